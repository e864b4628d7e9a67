//! What a line of EPD expects: the best turn (`bm`, `am`), and how soon the game ends (`dm`, `bm #N`).

use super::error::EntryError;
use super::goal::MateGoal;
use crate::board::Move;
use crate::notation::{Epd, MoveError};
use crate::rules::{Game, Turn};
use crate::search::{Limits, Report, Verdict};

/// What a test expects of a search. [`ListEntry::expectation`](super::ListEntry::expectation) gives one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expectation {
    /// Each turn may be only a beginning.
    best: Vec<Turn>,
    avoid: Vec<Turn>,
    goal: Option<MateGoal>,
}

impl Expectation {
    /// Nothing if the line has none of the opcodes.
    pub(super) fn read(epd: &Epd, game: &Game) -> Result<Option<Expectation>, EntryError> {
        let mut expected = Expectation::default();
        for opcode in ["bm", "am", "dm"] {
            for operands in epd.operands(opcode) {
                expected.add(opcode, operands, game)?;
            }
        }
        Ok(Some(expected).filter(|expected| *expected != Expectation::default()))
    }

    fn add(&mut self, opcode: &'static str, operands: &str, game: &Game) -> Result<(), EntryError> {
        let operation = || format!("{opcode} {operands}");
        let words = operands.split(|c: char| c.is_whitespace() || c == '"').filter(|word| !word.is_empty());
        let is_length = |word: &&str| opcode == "dm" || opcode == "bm" && word.starts_with('#');
        let (lengths, moves): (Vec<_>, Vec<_>) = words.partition(is_length);
        if lengths.is_empty() && moves.is_empty() {
            return Err(EntryError::NoOperand(opcode));
        }
        for length in lengths {
            let goal = MateGoal::read(length).ok_or_else(|| EntryError::Length(operation()))?;
            self.goal = Some(self.goal.map_or(Some(goal), |other| goal.and(other)).ok_or(EntryError::WinAndLoss)?);
        }
        let turns =
            turns(&moves, game).map_err(|error| EntryError::Move { operation: operation(), error: error.into() })?;
        if opcode == "am" { &mut self.avoid } else { &mut self.best }.extend(turns);
        Ok(())
    }

    /// Whether the test is passed by a search of `game` with this best turn and this verdict.
    pub fn is_met_by(&self, game: &Game, best: Option<&Turn>, verdict: Verdict) -> bool {
        let is_among =
            |wanted: &[Turn]| wanted.iter().any(|it| best.is_some_and(|turn| can_begin_with(game, turn, it)));
        (self.best.is_empty() || is_among(&self.best))
            && (self.avoid.is_empty() || best.is_some() && !is_among(&self.avoid))
            && self.goal.is_none_or(|goal| goal.is_met_by(verdict))
    }

    /// Runs the test's `search` of `game`. If a win or a loss of some length is expected, it looks for one so short.
    ///
    /// That may take several calls of `search`, which share the `limits`. Each should begin with empty tables, or a
    /// longer proof from an earlier one may end it. The report is the last call's, with the nodes and time of all.
    pub fn search(&self, game: &Game, limits: &Limits, mut search: impl FnMut(&Limits) -> Report) -> Report {
        match self.goal {
            Some(goal) => goal.search(game, limits, search),
            None => search(limits),
        }
    }
}

/// Words are different turns, and commas join the moves of one. Without a comma, words that can follow each other in
/// the series are one turn.
fn turns(words: &[&str], game: &Game) -> Result<Vec<Turn>, MoveError> {
    let read = |moves: &str| game.read_turn(moves);
    if !game.variant().is_progressive() {
        return words.iter().flat_map(|word| word.split(',')).filter(|word| !word.is_empty()).map(read).collect();
    }
    let text = words.join(" ");
    let apart = text.replace(", ", ",").split_whitespace().map(read).collect::<Result<Vec<_>, _>>();
    match read(&words.join(",")) {
        _ if text.contains(',') || words.is_empty() => apart,
        Ok(series) => Ok(vec![series]),
        Err(error) => apart.map_err(|_| error),
    }
}

/// Whether a turn begins so, in this order of its moves or in another that ends alike.
fn can_begin_with(game: &Game, turn: &Turn, beginning: &Turn) -> bool {
    let rules = game.rules();
    let start = game.position();
    let reached = rules.play_all(start, beginning);
    let mut rest: Vec<Move> = turn.to_vec();
    for mv in beginning.iter() {
        if let Some(index) = rest.iter().position(|other| other == mv) {
            rest.remove(index);
        }
    }
    turn.get(..beginning.len()).is_some_and(|head| rules.play_all(start, head) == reached)
        || rules.try_all(start, &[&beginning[..], &rest].concat()) == Some(rules.play_all(start, turn))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    fn after_two_series(operations: &str) -> (Game, Result<Option<Expectation>, EntryError>) {
        let mut game = Variant::italian().new_game();
        game.play("e4 e5 Nc6").unwrap();
        let expected = Expectation::read(&Epd::read(&format!("MEN w - - {operations};")), &game);
        (game, expected)
    }

    #[test]
    fn a_series_meets_its_beginning_and_its_other_orders_and_a_win_any_greater_length() {
        for (operations, passes) in [
            ("bm Bc4 Qh5 Qxf7#", true),
            ("bm Qf3 Bc4 Qxf7#", true),
            ("bm Qh5", true),
            ("bm Bc4 Nf3", false),
            ("bm Bb5 Bd3", false),
            ("bm Nf3,d4 Bc4, Qh5", true),
            ("am Qh5", false),
            ("bm Bc4; am Bc4,d3", true),
            ("dm 2", true),
            ("#3", true),
            ("bm #1", false),
            ("bm #-2", false),
            ("bm #2 Bc4", true),
            ("bm Nf3; dm 2", false),
            ("bm Bc4; dm 1; bm #2", false),
        ] {
            let (game, expected) = after_two_series(operations);
            let mate = game.read_turn("Bc4,Qh5,Qxf7").unwrap();
            assert_eq!(
                expected.unwrap().unwrap().is_met_by(&game, Some(&mate), Verdict::Win(3)),
                passes,
                "{operations}"
            );
        }
    }

    #[test]
    fn a_test_that_cannot_be_read_is_refused() {
        for (operations, message) in [
            ("bm", "bm has no operand"),
            ("dm two", "dm two: the length"),
            ("bm #0", "bm #0: the length"),
            ("dm 99999999999", "the length"),
            ("dm 2; bm #-2", "a win and for a loss"),
            ("am Qh8", "am Qh8: series 3, move 1"),
        ] {
            let error = after_two_series(operations).1.unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
