//! A legal game, and what is said of it.

use super::pgn::{self, Note};
use super::results;
use super::setting::{EXACT_FEN_TAG, EXACT_VARIANT_TAG};
use super::tags::{FORMAT, FORMAT_TAG, known_tag, title};
use crate::rules::{Game, Outcome};

/// The tags that PGN wants first, with their values when nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// The tags that follow from the game, and so are written anew.
const DERIVED: [&str; 9] =
    ["Result", "Variant", "VariantMen", "Areas", "SetUp", "FEN", EXACT_FEN_TAG, EXACT_VARIANT_TAG, FORMAT_TAG];

/// A legal game, and what is said of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Where it begins in its file.
    pub line: u64,
    /// A title above the moves is the tag `Event`.
    pub tags: Vec<(String, String)>,
    /// The start and the moves.
    pub game: Game,
    /// Each comes after so many moves, and they are in order.
    pub notes: Vec<(usize, Note)>,
    /// The result that the record states, which may not be on the board.
    pub result: Option<&'static str>,
    /// What had to be assumed, or does not add up.
    pub warnings: Vec<String>,
}

impl Record {
    /// A game of which nothing is said.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("guschess").unwrap().new_game();
    /// game.play("a2b3 e5")?;
    /// let mut record = slavina::Record::new(game);
    /// record.tags.push(("White".into(), "Vargas".into()));
    /// assert!(record.pgn().ends_with("\n\n1. a2b3 e5 *\n\n"));
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn new(game: Game) -> Record {
        Record { line: 1, tags: Vec::new(), game, notes: Vec::new(), result: None, warnings: Vec::new() }
    }

    /// Puts an earlier state of the game in its place, and drops the notes on what came later.
    pub fn go_back_to(&mut self, game: Game) {
        let made = game.moves().count();
        self.notes.retain(|&(after, _)| after <= made);
        self.game = game;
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

    /// [`Game::state`], and the result that the record states if the board has not the same.
    pub fn state(&self) -> String {
        self.game.state() + &self.stated_result()
    }

    /// [`Game::diagram`], with that state below the board.
    pub fn diagram(&self) -> String {
        self.game.diagram() + &self.stated_result()
    }

    fn stated_result(&self) -> String {
        let stated = self.result.filter(|&result| Some(result) != self.game.outcome().map(Outcome::score));
        stated.map_or(String::new(), |result| format!("; the record says {result}"))
    }

    /// The tags of the record that do not depend on how its moves are written, in PGN's order.
    pub(crate) fn common_tags(&self) -> Vec<(&str, String)> {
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
        let mut tags = self.common_tags();
        let start = self.game.at_start().fen();
        tags.push(("Variant", self.game.variant().name().into()));
        if start != self.game.variant().new_game().fen() {
            tags.extend([("SetUp", "1".into()), ("FEN", start)]);
        }
        pgn::write(&tags, &self.game, &self.notes, self.score())
    }

    /// Its moves and notes on one line, without tags or a result, as a [variation](Note::Variation) has them.
    ///
    /// ```
    /// let record = slavina::Record::read("1. b3 {loses} 2. c5 c4 0-1".as_bytes(), None).next().unwrap()?;
    /// assert_eq!(record.movetext(), "1. b3 {loses} 2. c5 c4");
    /// # Ok::<(), slavina::RecordError>(())
    /// ```
    pub fn movetext(&self) -> String {
        pgn::write(&[], &self.game, &self.notes, "").trim().replace('\n', " ")
    }
}
