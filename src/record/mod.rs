//! Game records: reading them as people print and type them, and writing them as PGN.
//!
//! The `lexer` cuts a text into words, and the `splitter` those into one score sheet a game. `interpret` has each sheet
//! replayed in every setting that its tags allow, until one makes all its moves legal.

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
mod typed;
mod word;

pub use error::{RecordError, RecordFault};
pub use game_record::Record;
pub use interpret::record as interpret;
pub use setting::{Defaults, EXACT_FEN_TAG, EXACT_VARIANT_TAG, layout_event};
pub use splitter::ScoreSheets;
pub use typed::play_score;

use std::io::{self, BufRead, Read};

use crate::files::{Lines, decoded_lines};
use crate::variant::Variant;

/// The games of a text, one at a time. A bad game does not spoil the next.
pub fn read(
    lines: Lines<impl BufRead>,
    defaults: Defaults,
) -> impl Iterator<Item = io::Result<Result<Record, RecordError>>> {
    ScoreSheets::new(lines, defaults.clone()).map(move |sheet| Ok(interpret::record(sheet?, &defaults)))
}

impl Record {
    /// The games of a text in PGN, or as people print them, one at a time. A bad game does not spoil the next.
    ///
    /// The text is UTF-8, or has a byte order mark. `variant` is that of the games that name none.
    ///
    /// ```
    /// use slavina::Record;
    ///
    /// let text = "Rossi-Bianchi 0-1\n\n1. b3\n2. c5 c4\n3. b:c4 Ab2 A:g7";
    /// let record = Record::read(text.as_bytes(), None).next().unwrap()?;
    /// assert_eq!(record.game.variant().name(), "progressive-giveaway");
    /// assert!(record.pgn().contains("1. b3 2. c5 c4 3. bxc4 Bb2 Bxg7 0-1"));
    /// # Ok::<(), slavina::RecordError>(())
    /// ```
    pub fn read(
        input: impl Read,
        variant: Option<&'static Variant>,
    ) -> impl Iterator<Item = Result<Record, RecordError>> {
        let games = read(decoded_lines(input, None), Defaults { variant, ..Defaults::default() });
        games.scan(false, |has_failed, game| {
            (!std::mem::replace(has_failed, game.is_err())).then(|| game.map_err(RecordError::unreadable)?)
        })
    }
}
