//! One look for good turns in one position.

use std::cell::Cell;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::candidates::Candidates;
use super::random::Sampler;
use crate::board::Move;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn, Walk, Walker};
use crate::search::Meter;

/// Most wins are sampled within so many nodes. Of those beyond, the beam search gets this share.
const BEAM_FROM: f32 = 8200.0;
const BEAM_SHARE: f32 = 0.53;

/// Weighs turns for a list of candidates.
pub trait Judge {
    /// What a turn can settle, so that no other needs a look.
    type Settled;

    /// Offers the turn to `list` at its cost, and adds the moves that this takes to `nodes`.
    fn weigh(
        &mut self,
        moves: &[Move],
        end: &Position,
        list: &mut Candidates,
        nodes: &mut u64,
    ) -> ControlFlow<Self::Settled>;
}

/// What is known of the size of a series.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Size {
    /// A walk of all its turns takes more moves than this.
    Over(u64),
    Walkable,
}

/// One look for good turns in one position.
pub struct TurnFinder<'a, 'b, J> {
    pub start: &'a Position,
    pub judge: J,
    pub list: Candidates,
    pub meter: &'a mut Meter<'b>,
}

impl<J: Judge> TurnFinder<'_, '_, J> {
    /// Learns more of the size of the series, in at most `most_moves` moves.
    pub fn measure(&mut self, walker: &mut Walker, known: Size, most_moves: u64) -> Size {
        if !matches!(known, Size::Over(tried) if most_moves >= 3 * tried) {
            return known;
        }
        let mut made = 0;
        let may_make = |moves| {
            made += moves;
            self.meter.count(moves);
            made <= most_moves && self.meter.has_time()
        };
        match walker.for_each_turn(&RULES, self.start, may_make, |_, _| ControlFlow::<()>::Continue(())) {
            Walk::Complete => Size::Walkable,
            _ => Size::Over(made),
        }
    }

    #[inline(always)]
    pub fn weigh(&mut self, moves: &[Move], end: &Position) -> ControlFlow<J::Settled> {
        let mut nodes = 0;
        let flow = self.judge.weigh(moves, end, &mut self.list, &mut nodes);
        self.meter.count(nodes);
        flow
    }

    /// Weighs every turn, or as many as `most_moves` reach.
    pub fn walk(&mut self, walker: &mut Walker, most_moves: u64) -> Walk<J::Settled> {
        let mut made = 0;
        let weighing = Cell::new(0);
        let may_make = |moves| {
            made += moves;
            self.meter.count(moves + weighing.take());
            made <= most_moves && self.meter.has_time()
        };
        let walk = walker.for_each_turn(&RULES, self.start, may_make, |moves, end| {
            let mut nodes = weighing.get();
            let flow = self.judge.weigh(moves, end, &mut self.list, &mut nodes);
            weighing.set(nodes);
            flow
        });
        self.meter.count(weighing.get());
        walk
    }

    /// Weighs random turns, and mutations of the best so far and of `seeds`, for about `nodes` nodes.
    /// The seeds must be turns of this position.
    pub fn sample(&mut self, sampler: &mut Sampler, seeds: &[Turn], nodes: u64) -> ControlFlow<J::Settled> {
        let until = self.meter.nodes() + nodes;
        sampler.forget();
        while self.meter.nodes() < until && self.meter.has_time() {
            sampler.mutate(seeds, &self.list);
            let mut nodes = 0;
            let flow = sampler
                .play(self.start, &mut nodes, |moves, end, nodes| self.judge.weigh(moves, end, &mut self.list, nodes));
            self.meter.count(nodes);
            flow?;
        }
        ControlFlow::Continue(())
    }

    /// Walks a series of known size, and searches any other in part. Says whether every turn was weighed.
    pub fn search(
        &mut self,
        tools: &mut Tools,
        size: Size,
        seeds: &[Turn],
        nodes: u64,
    ) -> ControlFlow<J::Settled, bool> {
        debug_assert!(RULES.outcome(self.start).is_none());
        match size {
            Size::Over(_) => {
                let sampler = &mut tools.sampler;
                let beam_nodes = ((nodes as f32 - BEAM_FROM) * BEAM_SHARE) as u64;
                if beam_nodes > 0 {
                    self.beam(&mut sampler.rng, &mut sampler.recent, beam_nodes)?;
                }
                self.sample(sampler, seeds, nodes.saturating_sub(beam_nodes)).map_continue(|()| false)
            }
            Size::Walkable => match self.walk(&mut tools.walker, u64::MAX) {
                Walk::Complete => ControlFlow::Continue(true),
                Walk::Cut => ControlFlow::Continue(false),
                Walk::Stopped(settled) => ControlFlow::Break(settled),
            },
        }
    }
}

/// One thread's two means to produce turns.
pub struct Tools {
    pub walker: Walker,
    pub sampler: Sampler,
}

impl Tools {
    pub fn new(memory: usize, seed: u64) -> Tools {
        Tools { walker: Walker::new(memory), sampler: Sampler::new(seed) }
    }
}
