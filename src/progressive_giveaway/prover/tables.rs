//! What all threads know.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::goal::{Goal, Length, ProvenTurn, Status};
use super::node::{Branch, ProofNode};
use crate::board::Color;
use crate::progressive_giveaway::book::{Book, Win};
use crate::progressive_giveaway::eval::NEVER;
use crate::progressive_giveaway::proof::{Aim, Claim, cannot_win};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{ShardedTable, Weight};

/// What all threads know. Losing an entry costs time, never correctness.
pub struct Tables {
    /// The positions that a side wins.
    pub(super) won: ShardedTable<(Color, ProvenTurn)>,
    /// The positions that a side does not lose.
    pub(super) not_lost: ShardedTable<(Color, ProvenTurn)>,
    /// Most searches never prove that a side does not lose, and are spared the lookups.
    pub(super) has_draws: AtomicBool,
    has_book: AtomicBool,
    pub(super) open: ShardedTable<Arc<Mutex<ProofNode>>>,
}

impl Tables {
    pub fn new(memory: usize) -> Tables {
        let part = memory / 12;
        let (won, not_lost, open) = (ShardedTable::new(4 * part), ShardedTable::new(part), ShardedTable::new(7 * part));
        Tables { won, not_lost, has_draws: AtomicBool::new(false), has_book: AtomicBool::new(false), open }
    }

    /// Makes the wins of the opening book count as proven, or not.
    pub fn use_book(&self, has_book: bool) {
        self.has_book.store(has_book, Relaxed);
    }

    pub fn book(&self) -> Option<&'static Book> {
        self.has_book.load(Relaxed).then(Book::built_in)
    }

    /// Looks at the winner of a position and at the proof, if there is one.
    fn read_won<T>(&self, position: &Position, look: impl FnOnce(&(Color, ProvenTurn)) -> T) -> Option<T> {
        match self.book().and_then(|book| book.win(position)) {
            Some(win) => Some(look(&(position.side(), win.into()))),
            None => self.won.read(position.key(), look),
        }
    }

    /// The winner of a position and how long it takes, if that is proven or the game is over: `None` for a draw.
    pub fn decided(&self, position: &Position) -> Option<(Option<Color>, Length)> {
        match RULES.outcome(position) {
            Some(outcome) => Some((outcome.winner(), Length::default())),
            None => self.read_won(position, |(winner, proof)| (Some(*winner), proof.length)),
        }
    }

    /// Whether a side is known not to lose, where no win is proven.
    pub fn does_not_lose(&self, position: &Position, side: Color) -> bool {
        cannot_win(position.board(), !side)
            || self.has_draws.load(Relaxed) && self.not_lost.read(draw_key(position, side), |_| ()).is_some()
    }

    /// Whether a claim is true, if that is known.
    pub fn value(&self, position: &Position, claim: Claim) -> Option<Status> {
        match (self.decided(position), claim.aim) {
            (Some((winner, length)), _) if claim.is_met_by(winner) => Some(Status::Won(length)),
            (Some(_), _) => Some(Status::Open(NEVER)),
            (None, Aim::Win) => self.does_not_lose(position, !claim.side).then_some(Status::Open(NEVER)),
            (None, Aim::AtLeastDraw) => {
                self.does_not_lose(position, claim.side).then_some(Status::Won(Length::default()))
            }
        }
    }

    /// The winner of a position, if that is proven, and the turn to make.
    pub fn proof(&self, position: &Position) -> Option<(Color, ProvenTurn)> {
        self.read_won(position, Clone::clone)
    }

    /// The turn that upholds a claim of the side to move, if one is proven to.
    pub fn turn(&self, position: &Position, claim: Claim) -> Option<Turn> {
        let turn = |(side, proof): &(Color, ProvenTurn)| (*side == claim.side).then(|| proof.turn.clone());
        let draw =
            || (claim.aim == Aim::AtLeastDraw).then(|| self.not_lost.read(draw_key(position, claim.side), turn))?;
        self.read_won(position, turn).or_else(draw)?
    }

    /// The `count` open turns that look best for the side to move, best first.
    pub fn leaders(&self, position: &Position, goal: Goal, count: usize) -> Vec<Branch> {
        let node = self.open.read(goal.key(position), Arc::clone);
        node.map_or(Vec::new(), |node| node.lock().leaders(count).into_iter().cloned().collect())
    }

    /// Remembers a proof that took `work` nodes, unless a shorter one is known.
    pub fn store(&self, position: &Position, Claim { side, aim }: Claim, proof: ProvenTurn, work: u64) {
        let key = if aim == Aim::Win { position.key() } else { draw_key(position, side) };
        self.put(aim, key, (side, proof), work);
    }

    pub(super) fn put(&self, aim: Aim, key: u64, entry: (Color, ProvenTurn), work: u64) {
        if aim == Aim::AtLeastDraw {
            self.has_draws.store(true, Relaxed);
        }
        let weight = Weight { bytes: 32 + 2 * entry.1.turn.len(), work };
        let table = if aim == Aim::Win { &self.won } else { &self.not_lost };
        table.put(key, entry, weight, |new, old| new.1.length.series < old.1.length.series);
    }
}

impl From<Win> for ProvenTurn {
    fn from(Win { turn, length }: Win) -> ProvenTurn {
        ProvenTurn { turn, length: Length { series: length, work: 0 } }
    }
}

fn draw_key(position: &Position, side: Color) -> u64 {
    Goal::unlimited(Claim::does_not_lose(side)).key(position)
}
