//! The best few of many turns.

use std::collections::HashSet;
use std::hash::BuildHasherDefault;

use crate::board::Move;
use crate::rules::{Position, Turn};
use crate::search::KeyHasher;

/// The keys of the positions that turns lead to.
pub type Keys = HashSet<u64, BuildHasherDefault<KeyHasher>>;

/// A turn that has made a list of candidates.
#[derive(Clone, Debug)]
pub struct Pick {
    pub turn: Turn,
    /// The key of the position after it.
    pub key: u64,
    /// Lower is better.
    pub cost: f32,
}

/// Keeps the turns of least cost.
pub struct Candidates {
    /// In no order, and up to twice `size` long between trims.
    picks: Vec<Pick>,
    size: usize,
    /// The turns that are or were on the list, or that the owner has already.
    known: Keys,
    bound: f32,
}

impl Candidates {
    pub fn new(size: usize, known: Keys) -> Candidates {
        Candidates { picks: Vec::new(), size, known, bound: f32::INFINITY }
    }

    /// A turn must cost less than this to get on the list. Every turn that was left off cost at least as much, so
    /// infinity means that none was.
    #[inline(always)]
    pub fn bound(&self) -> f32 {
        self.bound
    }

    #[inline(always)]
    pub fn offer(&mut self, moves: &[Move], end: &Position, cost: f32) {
        if cost < self.bound {
            self.add(moves, end.key(), cost);
        }
    }

    fn add(&mut self, moves: &[Move], key: u64, cost: f32) {
        if self.known.insert(key) {
            self.picks.push(Pick { turn: moves.into(), key, cost });
            if self.picks.len() > self.size + self.size / 4 {
                self.trim();
            }
        }
    }

    /// The better of two turns drawn at random.
    pub fn draw(&self, rng: &mut fastrand::Rng) -> Option<&Turn> {
        let (first, second) = (rng.choice(&self.picks)?, rng.choice(&self.picks)?);
        Some(if first.cost <= second.cost { &first.turn } else { &second.turn })
    }

    /// The list, in no order.
    pub fn into_picks(self) -> Vec<Pick> {
        self.picks
    }

    fn trim(&mut self) {
        self.bound = self.picks.select_nth_unstable_by(self.size, |a, b| a.cost.total_cmp(&b.cost)).1.cost;
        self.picks.truncate(self.size);
    }
}
