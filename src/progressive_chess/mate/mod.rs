//! The mate finder of progressive chess: is there a mate in this series?
//!
//! Two searches take turns on every thread. The chase aims at one mating net after another, and finds most mates
//! quickly. The sweep tries everything that a sound bound allows, and so finds the rest or proves that there is none.

mod bound;
mod chase;
mod last_move;
mod net;
mod picture;
mod problem;
mod report;
mod sweep;
mod visited;

#[cfg(test)]
mod tests;

pub use last_move::mating_move;
pub use picture::Picture;
pub use problem::Duals;
pub use report::{MateFinder, Mates};

use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::rules::{Position, ProgressiveChess, Turn};
use crate::search::{Budget, Meter};
use chase::Chase;
use sweep::Sweep;

/// The most nodes that the sweep makes without a look at the limits.
const SLICE: u64 = 8192;
/// Its first slice has so many for each that it may make against one of the chase.
const FIRST_SLICE: f32 = 512.0;
/// The sweep's nodes are the cheaper, so this gives each search about half of the time.
pub const SWEPT_PER_CHASED: f32 = 2.0;
/// With fewer moves left, the sweep is done before the chase has laid out its routes.
const SHORTEST_CHASE: u16 = 4;

/// What is known of the mates in a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Mate(Turn),
    NoMate,
    Open,
}

impl Finding {
    pub fn mate(self) -> Option<Turn> {
        if let Finding::Mate(turn) = self { Some(turn) } else { None }
    }
}

/// Hunts on every thread of the current rayon pool.
pub fn find_one(rules: ProgressiveChess, start: &Position, budget: &Budget, memory: usize) -> Finding {
    let hunt = Hunt::new(rules, start, memory, rayon::current_num_threads());
    rayon::broadcast(|_| hunt.work(&mut Meter::new(budget), u64::MAX));
    hunt.finding()
}

/// The search of one series. Any number of threads may work on it, stop, and go on later.
pub struct Hunt {
    rules: ProgressiveChess,
    start: Position,
    beam_memory: usize,
    sweep: Sweep,
    chase: OnceLock<Chase>,
    mate: OnceLock<Turn>,
}

impl Hunt {
    /// The game must not be over. The hunt stays within `memory` bytes with so many `threads` at work.
    pub fn new(rules: ProgressiveChess, start: &Position, memory: usize, threads: usize) -> Hunt {
        debug_assert!(threads > 0);
        debug_assert!(start.moves_left() > 0);

        let sweep = Sweep::new(rules, start, memory / 4 * 3);
        let beam_memory = memory / 4 / threads;
        Hunt { rules, start: *start, beam_memory, sweep, chase: OnceLock::new(), mate: OnceLock::new() }
    }

    /// The position in which the series begins, or goes on.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Takes a mate that was found in another way.
    pub fn end_with(&self, mate: Turn) {
        self.mate.get_or_init(|| mate);
    }

    pub fn finding(&self) -> Finding {
        // The sweep reports a mate before it gives up the branch, so this order misses none.
        let is_complete = self.sweep.is_complete();
        match self.mate.get() {
            Some(turn) => Finding::Mate(turn.clone()),
            None if is_complete => Finding::NoMate,
            None => Finding::Open,
        }
    }

    /// Works for about `nodes`, or until the question is settled or the meter runs out.
    pub fn work(&self, meter: &mut Meter, nodes: u64) -> Finding {
        self.work_by_shares(meter, nodes, SWEPT_PER_CHASED)
    }

    /// The same with so many nodes of the sweep for each of the chase. With fewer it finds a mate sooner, and proves later
    /// that there is none.
    pub fn work_by_shares(&self, meter: &mut Meter, nodes: u64, swept_per_chased: f32) -> Finding {
        let first_slice = (FIRST_SLICE * swept_per_chased.max(0.5)) as u64;
        let first = meter.nodes();
        let mut swept = 0;
        let mut chased = 0;
        while self.finding() == Finding::Open && meter.nodes() - first < nodes && meter.has_time() {
            let before = meter.nodes();
            if swept as f32 > swept_per_chased * chased as f32 && self.chase(meter) {
                chased += meter.nodes() - before;
                continue;
            }
            // A first short slice settles the small cases, and later ones are long enough to make few visits to the
            // lock.
            self.sweep.run(meter, swept.clamp(first_slice, SLICE).min(nodes - (before - first)), |moves| {
                self.mate.get_or_init(|| moves.into());
                ControlFlow::Break(())
            });
            swept += meter.nodes() - before;
            if meter.nodes() == before && self.finding() == Finding::Open {
                meter.wait();
            }
        }
        self.finding()
    }

    /// Runs one beam. Returns false if there was none to run.
    fn chase(&self, meter: &mut Meter) -> bool {
        if self.start.moves_left() < SHORTEST_CHASE {
            return false;
        }
        let chase = self.chase.get_or_init(|| Chase::new(self.rules, &self.start, self.beam_memory));
        let before = meter.nodes();
        if let Some(turn) = chase.run(meter, || self.finding() == Finding::Open) {
            self.mate.get_or_init(|| turn);
        }
        meter.nodes() > before
    }
}
