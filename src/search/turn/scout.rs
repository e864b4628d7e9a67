//! Finding good turns in a series that may have millions: all of them if they are few, else by mutation.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::RULES;
use super::shortlist::Shortlist;
use crate::board::{Move, MoveList};
use crate::p;
use crate::rules::{Position, Rules, Turn, Walk, Walker};
use crate::search::meter::Meter;

/// Weighs turns for a shortlist.
pub trait Judge {
    /// What a turn can settle, so that no other needs a look.
    type Settled;

    /// Offers the turn to `list` at its cost, and counts the moves that this takes.
    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Self::Settled>;
}

/// The moves that a walk over all turns takes.
#[derive(Clone, Copy, Debug)]
pub enum Size {
    Over(u64),
    Exactly(u64),
}

/// One thread's means to produce turns.
pub struct Scout {
    walker: Walker,
    pub rng: Rng,
    model: Vec<Move>,
    path: Vec<Move>,
}

impl Scout {
    pub fn new(memory: usize, seed: u64) -> Scout {
        Scout { walker: Walker::new(memory), rng: Rng::with_seed(seed), model: Vec::new(), path: Vec::new() }
    }

    /// Learns more of the size of a series, in at most `most_moves` moves.
    pub fn size(&mut self, start: &Position, known: Size, most_moves: u64, meter: &mut Meter) -> Size {
        if !matches!(known, Size::Over(tried) if most_moves >= 3 * tried) {
            return known;
        }
        let mut made = 0;
        let may_make = |moves| {
            made += moves;
            meter.count(moves);
            made <= most_moves && meter.has_time()
        };
        match self.walker.for_each_turn(&RULES, start, may_make, |_, _| ControlFlow::<()>::Continue(())) {
            Walk::Complete => Size::Exactly(made),
            _ => Size::Over(made),
        }
    }

    /// Weighs every turn of a series whose size is known, and samples any other. Says whether it weighed all.
    #[allow(clippy::too_many_arguments)]
    pub fn scout<J: Judge>(&mut self, start: &Position, size: Size, nodes: u64, seeds: &[Turn], judge: &mut J, list: &mut Shortlist, meter: &mut Meter) -> ControlFlow<J::Settled, bool> {
        match size {
            Size::Exactly(_) => match self.walk(start, u64::MAX, judge, list, meter) {
                Walk::Complete => ControlFlow::Continue(true),
                Walk::Cut => ControlFlow::Continue(false),
                Walk::Stopped(settled) => ControlFlow::Break(settled),
            },
            Size::Over(_) => self.sample(start, nodes, seeds, judge, list, meter).map_continue(|()| false),
        }
    }

    /// Weighs every turn, or as many as `most_moves` reach.
    pub fn walk<J: Judge>(
        &mut self,
        start: &Position,
        most_moves: u64,
        judge: &mut J,
        list: &mut Shortlist,
        meter: &mut Meter,
    ) -> Walk<J::Settled> {
        let (mut made, weighing) = (0, std::cell::Cell::new(0));
        let may_make = |moves| {
            made += moves;
            meter.count(moves + weighing.take());
            made <= most_moves && meter.has_time()
        };
        let walk = self.walker.for_each_turn(&RULES, start, may_make, |moves, end| {
            let mut nodes = weighing.get();
            let flow = judge.weigh(moves, end, list, &mut nodes);
            weighing.set(nodes);
            flow
        });
        meter.count(weighing.get());
        walk
    }

    /// Weighs the turn that is most like `model`, which may come from another position.
    pub fn imitate<J: Judge>(
        &mut self,
        start: &Position,
        model: &[Move],
        judge: &mut J,
        list: &mut Shortlist,
        meter: &mut Meter,
    ) -> ControlFlow<J::Settled> {
        self.model.clear();
        self.model.extend_from_slice(model);
        self.path.clear();
        self.finish(start, *start, usize::MAX, false, judge, list, meter)
    }

    /// Weighs random turns, and mutations of the best so far and of `seeds`, for about `nodes` nodes.
    /// The seeds must be turns of this position.
    pub fn sample<J: Judge>(
        &mut self,
        start: &Position,
        nodes: u64,
        seeds: &[Turn],
        judge: &mut J,
        list: &mut Shortlist,
        meter: &mut Meter,
    ) -> ControlFlow<J::Settled> {
        let until = meter.nodes() + nodes;
        while meter.nodes() < until && meter.has_time() {
            let x = self.rng.f32();
            let parent = if x < p!("RAND", 0.15) {
                None
            } else if x < p!("RAND", 0.15) + p!("SEEDS", 0.25) && !seeds.is_empty() {
                self.rng.choice(seeds)
            } else {
                list.draw(&mut self.rng)
            };
            let parent: &[Move] = parent.map_or(&[], |turn| turn);
            let cut = self.rng.usize(..parent.len().max(1));
            let (kept, tail) = parent.split_at(cut);
            self.path.clear();
            self.path.extend_from_slice(kept);
            self.model.clear();
            self.model.extend_from_slice(tail);
            let mut random_at = cut;
            let x = self.rng.f32();
            if x < p!("TAIL", 0.25) || tail.is_empty() {
                self.model.clear();
            } else if x < p!("TAIL", 0.25) + p!("SWAP", 0.25) {
                self.model.remove(0);
            } else {
                let other = self.rng.usize(cut..parent.len());
                if self.rng.bool() {
                    self.model.remove(other - cut);
                } else {
                    self.model.remove(0);
                    random_at = other;
                }
            }
            let sweep = self.rng.f32() < p!("SWEEP", 0.2);
            meter.count(cut as u64);
            self.finish(start, RULES.play_all(start, &self.path), random_at, sweep, judge, list, meter)?;
        }
        ControlFlow::Continue(())
    }

    /// Goes on from `path` to the end of the series, with the model's moves where they are legal.
    #[allow(clippy::too_many_arguments)]
    fn finish<J: Judge>(
        &mut self,
        start: &Position,
        mut position: Position,
        mut random_at: usize,
        sweep: bool,
        judge: &mut J,
        list: &mut Shortlist,
        meter: &mut Meter,
    ) -> ControlFlow<J::Settled> {
        let mut nodes = 0;
        let flow = 'play: loop {
            let mut moves = MoveList::new();
            if position.side() == start.side() {
                RULES.add_moves(&position, &mut moves);
            }
            if moves.is_empty() {
                break judge.weigh(&self.path, &position, list, &mut nodes);
            }
            if sweep && position.moves_left() == 1 {
                for &mv in &moves {
                    nodes += 1;
                    self.path.push(mv);
                    let flow = judge.weigh(&self.path, &RULES.play(&position, mv), list, &mut nodes);
                    self.path.pop();
                    if flow.is_break() {
                        break 'play flow;
                    }
                }
                break ControlFlow::Continue(());
            }
            let mv = if self.path.len() >= random_at && moves.len() > 1 {
                random_at = usize::MAX;
                None
            } else {
                self.take_from_model(&moves)
            };
            let mv = mv.unwrap_or_else(|| moves[self.rng.usize(..moves.len())]);
            nodes += p!("STEP", 2.) as u64;
            self.path.push(mv);
            position = RULES.play(&position, mv);
        };
        meter.count(nodes);
        flow
    }

    fn take_from_model(&mut self, moves: &[Move]) -> Option<Move> {
        if p!("DEST", 1.) > 0. && let Some(&next) = self.model.first() && !moves.contains(&next) && let Some(&last) = self.path.last() {
            if let Some(&mv) = moves.iter().find(|mv| mv.to() == next.to() && mv.from() == last.to()) {
                self.model.remove(0);
                return Some(mv);
            }
        }
        let index = self.model.iter().take(16).position(|mv| moves.contains(mv))?;
        Some(self.model.remove(index))
    }
}

/// A turn of random moves. The game must not be over.
pub fn random_turn(start: &Position, rng: &mut Rng) -> Turn {
    let (mut position, mut moves) = (*start, Vec::new());
    while position.side() == start.side() && let Some(mv) = rng.choice(RULES.legal_moves(&position)) {
        moves.push(mv);
        position = RULES.play(&position, mv);
    }
    moves[..].into()
}
