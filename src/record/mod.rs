//! Game records: reading them as people print and type them, and writing them as PGN.
//!
//! A text is cut into `words`, the words into one `sheet` a game, and a sheet is `replay`ed in each `setting` that
//! its tags allow, until one makes all its moves legal.

mod conclusion;
mod error;
mod lexer;
pub mod pgn;
mod remarks;
mod replay;
mod results;
pub mod review;
mod setting;
mod splitter;
mod tags;

pub use error::{Cause, RecordError};
pub use setting::{Defaults, EXACT_FEN_TAG, EXACT_VARIANT_TAG, layout_event};

use std::io;

use crate::files::Lines;
use crate::rules::{Game, Outcome};
use crate::variant::Variant;
use pgn::Note;
use splitter::Sheets;

/// Raised only if a later release must read a record differently. Every release reads all the earlier formats.
const FORMAT: &str = "1";
const FORMAT_TAG: &str = "SlavinaRecord";
/// The tags that PGN wants first, with their values when nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// The tags that follow from the game, and so are written anew.
const DERIVED: [&str; 9] =
    ["Result", "Variant", "VariantMen", "Areas", "SetUp", "FEN", EXACT_FEN_TAG, EXACT_VARIANT_TAG, FORMAT_TAG];

/// A legal game, and what is said of it.
#[derive(Clone, Debug)]
pub struct Record {
    /// Where it begins in its file.
    pub line: u64,
    /// A title above the moves is the tag `Event`.
    pub tags: Vec<(String, String)>,
    pub variant: &'static Variant,
    pub game: Game,
    /// Each comes after so many moves, and they are in order.
    pub notes: Vec<(usize, Note)>,
    /// The result that the record states, which may not be on the board.
    pub result: Option<&'static str>,
    /// What had to be assumed, or does not add up.
    pub warnings: Vec<String>,
}

/// The games of a text, one at a time. A bad game does not spoil the next.
pub fn read(lines: Lines, defaults: Defaults) -> impl Iterator<Item = io::Result<Result<Record, RecordError>>> {
    Sheets::new(lines, defaults.clone()).map(move |sheet| Ok(replay::record(sheet?, &defaults)))
}

impl Record {
    /// A game of which nothing is said.
    pub fn new(variant: &'static Variant, game: Game) -> Record {
        Record { line: 1, tags: Vec::new(), variant, game, notes: Vec::new(), result: None, warnings: Vec::new() }
    }

    /// The value of a tag, unless it is missing or says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        known_tag(&self.tags, name)
    }

    /// The players and the event, as far as they are known.
    pub fn title(&self) -> Option<String> {
        title(&self.tags)
    }

    /// The stated result if PGN has it, or else the one on the board, or else `*`.
    pub fn score(&self) -> &'static str {
        self.result
            .filter(|&result| result != results::DOUBLE_FORFEIT)
            .or(self.game.outcome().map(Outcome::score))
            .unwrap_or("*")
    }

    /// The tags of the record that do not depend on how its moves are written, in PGN's order.
    pub fn common_tags(&self) -> Vec<(&str, String)> {
        let given = |name| self.tags.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str());
        let mut tags: Vec<_> =
            ROSTER.iter().map(|&(name, unknown)| (name, given(name).unwrap_or(unknown).into())).collect();
        tags.extend([("Result", self.score().into()), (FORMAT_TAG, FORMAT.into())]);
        let is_other = |name: &str| !DERIVED.contains(&name) && ROSTER.iter().all(|&(known, _)| known != name);
        tags.extend(self.tags.iter().filter(|(name, _)| is_other(name)).map(|(name, value)| (&**name, value.clone())));
        tags.extend(self.game.areas().map(|layout| ("Areas", layout.to_string())));
        tags
    }

    /// The game in PGN, with a number for each series.
    pub fn pgn(&self) -> String {
        let (mut tags, start) = (self.common_tags(), self.game.at_start().fen());
        tags.push(("Variant", self.variant.name().into()));
        if start != self.variant.new_game().fen() {
            tags.extend([("SetUp", "1".into()), ("FEN", start)]);
        }
        pgn::write(&tags, &self.game, &self.notes, self.score())
    }
}

fn known_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let value = tags.iter().find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim());
    value.filter(|value| !matches!(*value, "" | "?" | "-"))
}

fn title(tags: &[(String, String)]) -> Option<String> {
    let [white, black, event] = ["White", "Black", "Event"].map(|name| known_tag(tags, name));
    let players = white.or(black).map(|_| format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?")));
    match (players, event) {
        (Some(players), Some(event)) => Some(format!("{players} ({event})")),
        (players, event) => players.or(event.map(String::from)),
    }
}
