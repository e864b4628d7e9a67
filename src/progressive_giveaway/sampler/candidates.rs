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
    /// Once a turn has been left off, the least cost of any that was.
    least_left_off: Option<f32>,
}

impl Candidates {
    pub fn new(size: usize, known: Keys) -> Candidates {
        Candidates { picks: Vec::new(), size, known, least_left_off: None }
    }

    /// The least cost of a turn that did not fit, if any did not.
    pub fn least_left_off(&self) -> Option<f32> {
        self.least_left_off
    }

    /// A turn that costs this much is not worth an offer.
    #[inline(always)]
    pub fn bound(&self) -> f32 {
        self.least_left_off.unwrap_or(f32::INFINITY)
    }

    #[inline(always)]
    pub fn offer(&mut self, moves: &[Move], end: &Position, cost: f32) {
        if self.least_left_off.is_none_or(|least| cost < least) {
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
        let first = rng.choice(&self.picks)?;
        let second = rng.choice(&self.picks)?;
        Some(if first.cost <= second.cost { &first.turn } else { &second.turn })
    }

    /// The list, in no order.
    pub fn into_picks(self) -> Vec<Pick> {
        self.picks
    }

    fn trim(&mut self) {
        let (_, next, _) = self.picks.select_nth_unstable_by(self.size, |a, b| a.cost.total_cmp(&b.cost));
        self.least_left_off = Some(next.cost);
        self.picks.truncate(self.size);
    }
}
