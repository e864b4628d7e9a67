//! Game records: reading them as people print and type them, and writing them as PGN.
//!
//! A text is cut into `words`, the words into one `sheet` a game, and a sheet is `replay`ed in each `setting` that
//! its tags allow, until one makes all its moves legal.

mod conclusion;
mod error;
mod game_record;
mod interpret;
mod lexer;
pub mod pgn;
mod remarks;
mod replay;
mod results;
pub mod review;
mod score_sheet;
mod setting;
mod splitter;
mod tags;
mod word;

pub use error::{RecordError, RecordFault};
pub use game_record::Record;
pub use setting::{Defaults, EXACT_FEN_TAG, EXACT_VARIANT_TAG, layout_event};

use std::io;

use crate::files::Lines;
use splitter::ScoreSheets;

/// The games of a text, one at a time. A bad game does not spoil the next.
pub fn read(lines: Lines, defaults: Defaults) -> impl Iterator<Item = io::Result<Result<Record, RecordError>>> {
    ScoreSheets::new(lines, defaults.clone()).map(move |sheet| Ok(interpret::record(sheet?, &defaults)))
}
