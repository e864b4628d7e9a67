//! What the book knows of each turn in a position.

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::ControlFlow;

use rayon::prelude::*;

use super::finishing::LONGEST_FINISH;
use super::lookup::Book;
use crate::board::Move;
use crate::proofs::checker::{Bounds, GameValue};
use crate::rules::{Position, Rules, Turn, Walk, Walker};

/// The moves that listing a series may take: a tenth of a second or so, since a person waits for it.
pub const USUAL_MOVES: u64 = 500_000;
/// The same on a clock that may be nearly out.
const HURRIED_MOVES: u64 = 20_000;
/// The same in a search of even fewer nodes. That is enough for series 2.
const FEWEST_MOVES: u64 = 512;
const WALK_MEMORY: usize = 32 << 20;

/// Every turn of a position, in the order of the turn generator.
#[derive(Default)]
pub struct TurnValues {
    /// Those that are not known to lose.
    pub open: Vec<ValuedTurn>,
    pub lost: Vec<ValuedTurn>,
}

#[derive(Clone)]
pub struct ValuedTurn {
    pub turn: Turn,
    pub end: Position,
    /// For the side that makes it.
    pub bounds: Bounds,
    /// The most series that a win or a loss takes, that of the turn included.
    pub length: u32,
    /// The winner's reply to a turn that loses, if the book has it.
    pub reply: Option<Turn>,
    pub ends_game: bool,
}

impl ValuedTurn {
    /// Whether the book says more of it than the rules do.
    pub fn is_from_book(&self) -> bool {
        self.bounds != Bounds::default() && !self.ends_game
    }
}

impl TurnValues {
    /// Whether the book says more of the turns than the rules do, or all lose at once.
    pub fn is_known(&self) -> bool {
        self.open.is_empty() || self.open.iter().chain(&self.lost).any(ValuedTurn::is_from_book)
    }

    /// What the turns add up to, and the most series that a win or a loss takes.
    pub fn bounds(&self) -> (Bounds, u32) {
        let most = |bound: fn(Bounds) -> GameValue| self.open.iter().map(|turn| bound(turn.bounds)).max();
        match most(|it| it.at_least).zip(most(|it| it.at_most)) {
            Some((at_least, at_most)) => (Bounds { at_least, at_most }, self.best().map_or(0, |best| best.length)),
            None => (GameValue::Loss.into(), self.lost.iter().map(|lost| lost.length).max().unwrap_or(0)),
        }
    }

    /// The quickest win, or else a turn that is proven not to lose.
    pub fn best(&self) -> Option<&ValuedTurn> {
        let safe = self.open.iter().filter(|turn| turn.bounds.at_least > GameValue::Loss);
        safe.min_by_key(|turn| (Reverse(turn.bounds.at_least), turn.length, Reverse(turn.bounds.at_most)))
    }

    /// The turns whose value is not known.
    pub fn undecided(&self) -> impl Iterator<Item = &ValuedTurn> {
        self.open.iter().filter(|turn| turn.bounds.value().is_none())
    }
}

/// The turns of a position and their ends, as far as `may_make` allows, and whether they are all.
pub fn list_turns(
    rules: &dyn Rules,
    position: &Position,
    mut may_make: impl FnMut(u64) -> bool,
) -> (Vec<(Turn, Position)>, bool) {
    let mut turns = Vec::new();
    let mut made = 0;
    let count = |moves| {
        made += moves;
        may_make(made)
    };
    let note = |moves: &[Move], end: &Position| {
        turns.push((Turn::from(moves), *end));
        ControlFlow::<()>::Continue(())
    };
    let walk = Walker::new(WALK_MEMORY).for_each_turn(rules, position, count, note);
    (turns, walk == Walk::Complete)
}

impl Book {
    /// Nothing if the game is over, or if listing the turns takes more moves than these. Proofs are checked on the
    /// current rayon pool.
    pub fn turn_values(&self, position: &Position, most_moves: u64) -> Option<TurnValues> {
        let may_make = |made| made <= most_moves && (made <= HURRIED_MOVES || self.has_time());
        let (turns, true) =
            self.rules.outcome(position).is_none().then(|| list_turns(&**self.rules, position, may_make))?
        else {
            return None;
        };
        let look_up = |(turn, end): (Turn, Position)| {
            let (bounds, length) = self.bounds(&end);
            let bounds = bounds.seen_by(position.side(), end.side());
            let reply = (bounds.at_most == GameValue::Loss).then(|| self.winner(&end)?.1.turn).flatten();
            ValuedTurn { turn, end, bounds, length: length + 1, reply, ends_game: self.rules.outcome(&end).is_some() }
        };
        let turns: Vec<_> = match self.has_stores() {
            true => turns.into_par_iter().with_max_len(64).map(look_up).collect(),
            false => turns.into_iter().map(look_up).collect(),
        };
        let (lost, open) = turns.into_iter().partition(|turn| turn.bounds.at_most == GameValue::Loss);
        Some(TurnValues { open, lost })
    }

    /// In a lost position, the turn that holds out longest, of those that a short walk meets.
    pub fn toughest(&self, position: &Position) -> Option<Turn> {
        let most_moves = self.nodes.lock().unwrap_or(u64::MAX).clamp(FEWEST_MOVES, HURRIED_MOVES);
        self.toughest_within(position, u32::MAX, most_moves)
    }

    /// The same for a walk of so many moves, which ends early once a turn has held out for the whole `length`. It is
    /// never shorter than the short walk, so the two agree wherever that finds such a turn.
    pub fn toughest_within(&self, position: &Position, length: u32, most_moves: u64) -> Option<Turn> {
        let made = Cell::new(0);
        let may_go_on = |moves| {
            made.set(made.get() + moves);
            made.get() <= most_moves
        };
        let mut toughest = None;
        let mut longest = (0, false);
        let compare = |moves: &[Move], end: &Position| {
            let rest = self.bounds(end).1;
            let goes_on = self.rules.outcome(end).is_none();
            if (rest, goes_on) >= longest {
                longest = (rest, goes_on);
                toughest = Some(moves.into());
            }
            // The book has no entry, and so no length, where it answers with a finishing turn.
            let lasts = 1 + if longest == (0, true) { LONGEST_FINISH } else { longest.0 };
            if lasts >= length && made.get() > HURRIED_MOVES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let _ = Walker::new(WALK_MEMORY).for_each_turn(&**self.rules, position, may_go_on, compare);
        toughest
    }
}
