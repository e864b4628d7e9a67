//! Game records: reading them as people print and type them, reviewing them, and writing them as PGN.
//!
//! [`RecordReader`] reads the games of a text, [`Review`] finds the errors in one, and [`Record::pgn`] writes it.

// The `lexer` cuts a text into words, and the `splitter` those into one score sheet a game. `interpret` has each sheet
// replayed in every setting that its tags allow, until one makes all its moves legal.
mod conclusion;
mod error;
mod game_record;
mod interpret;
mod lexer;
mod note_text;
pub(crate) mod pgn;
mod reader;
mod remarks;
mod replay;
mod results;
mod review;
mod score_sheet;
mod setting;
mod splitter;
mod tags;
mod typed;
mod variation;
mod word;

pub use encoding_rs::Encoding;
pub use error::{RecordError, RecordFault};
pub use game_record::Record;
#[cfg(feature = "arena")]
pub(crate) use interpret::record as interpret;
pub use pgn::Note;
#[cfg(not(target_family = "wasm"))]
pub use pgn::today;
pub use reader::RecordReader;
pub use review::{Judgement, Mistake, Review, ReviewPage, TurnReview};
pub(crate) use setting::{EXACT_FEN_TAG, EXACT_VARIANT_TAG};
pub use setting::{ReadOptions, layout_event};
#[cfg(feature = "arena")]
pub(crate) use splitter::ScoreSheets;
pub use variation::Variation;
