//! Making single turns: at random, after a model, or as a small change to a good one.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::candidates::Candidates;
use super::sacrifices::keep_sacrifices;
use crate::board::{Move, MoveList};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// How far ahead in the model a legal move is looked for.
const MODEL_WINDOW: usize = 16;

/// The shares of turns that are random, and that come from a seed. The others come from the candidates.
const RANDOM: f32 = 0.07;
const SEEDED: f32 = 0.13;
/// The shares of mutations with another ending, another move, and an added move. The others drop a move.
const NEW_ENDING: f32 = 0.22;
const NEW_MOVE: f32 = 0.37;
const ADDED_MOVE: f32 = 0.11;
/// The share of turns for which many last moves are tried: all if they are few, and else those that offer a man.
const SWEPT: f32 = 0.8;
const FEW_MOVES: usize = 5;
const SEEN_SLOTS: usize = 1 << 13;

pub struct Sampler {
    rng: Rng,
    /// The moves made so far.
    path: Vec<Move>,
    /// The moves to make next, wherever they are legal. The first of them is last.
    model: Vec<Move>,
    /// From this many moves on, the first choice is made at random.
    stray_at: usize,
    /// The ends that have been visited. A new `salt` empties it at no cost.
    seen: Vec<u32>,
    salt: u64,
}

impl Sampler {
    pub fn new(seed: u64) -> Sampler {
        let (path, model, seen) = (Vec::new(), Vec::new(), Vec::new());
        Sampler { rng: Rng::with_seed(seed), path, model, stray_at: usize::MAX, seen, salt: 0 }
    }

    /// Lets [`Sampler::play`] visit any turn again.
    pub fn forget(&mut self) {
        self.seen.resize(SEEN_SLOTS, 0);
        self.salt = self.rng.u64(..);
    }

    /// A turn of random moves. The game must not be over.
    pub fn random_turn(&mut self, start: &Position) -> Turn {
        self.imitate(start, &[], &mut 0).0.into()
    }

    /// The turn that is most like `model`, and its end. The game must not be over.
    pub fn imitate(&mut self, start: &Position, model: &[Move], nodes: &mut u64) -> (&[Move], Position) {
        self.plan(&[], model, usize::MAX);
        let end = advance(self, *start, start, 0, nodes);
        (&self.path, end)
    }

    /// Plans a random turn, or a change to one of `seeds` or of `list`.
    pub fn mutate(&mut self, seeds: &[Turn], list: &Candidates) {
        let x = self.rng.f32();
        let parent = if x < RANDOM {
            None
        } else if x < RANDOM + SEEDED && !seeds.is_empty() {
            self.rng.choice(seeds)
        } else {
            list.draw(&mut self.rng)
        };
        let Some(parent) = parent else { return self.plan(&[], &[], 0) };
        let (head, tail) = parent.split_at(self.rng.usize(..parent.len()));
        let (later, x) = (self.rng.usize(..tail.len()), self.rng.f32());
        if x < NEW_ENDING {
            self.plan(head, &[], 0);
        } else if x < NEW_ENDING + NEW_MOVE {
            self.plan(head, &tail[1..], 0);
        } else if x < NEW_ENDING + NEW_MOVE + ADDED_MOVE {
            // One move more here, and one less later.
            self.plan(head, tail, 0);
            self.model.remove(tail.len() - 1 - later);
        } else {
            // One move less here, and one more later.
            self.plan(head, &tail[1..], head.len() + later);
        }
    }

    /// Plays what [`Sampler::mutate`] planned, and visits the turn unless it has lately. Mostly it tries many last
    /// moves instead: that move matters most, as the one that can offer a man to an enemy that it attacks.
    pub fn play<B>(
        &mut self,
        start: &Position,
        nodes: &mut u64,
        mut visit: impl FnMut(&[Move], &Position, &mut u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        *nodes += self.path.len() as u64;
        let moves_left = u16::from(self.rng.f32() < SWEPT);
        let position = advance(self, RULES.play_all(start, &self.path), start, moves_left, nodes);
        let mut moves = MoveList::new();
        if position.side() == start.side() {
            RULES.add_moves(&position, &mut moves);
        }
        if moves.is_empty() {
            return if self.is_new(&position) {
                visit(&self.path, &position, nodes)
            } else {
                ControlFlow::Continue(())
            };
        }
        if moves.len() > FEW_MOVES {
            *nodes += 2 + u64::from(keep_sacrifices(&position, &mut moves));
        }
        for &mv in &moves {
            *nodes += 1;
            let end = RULES.play(&position, mv);
            if self.is_new(&end) {
                self.path.push(mv);
                visit(&self.path, &end, nodes)?;
                self.path.pop();
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn is_new(&mut self, end: &Position) -> bool {
        let key = end.key() ^ self.salt;
        let check = (key >> 32) as u32;
        std::mem::replace(&mut self.seen[key as usize % SEEN_SLOTS], check) != check
    }

    fn plan(&mut self, path: &[Move], model: &[Move], stray_at: usize) {
        self.path.clear();
        self.path.extend_from_slice(path);
        self.model.clear();
        self.model.extend(model.iter().rev());
        self.stray_at = stray_at;
    }

    /// The next move, unless there is none.
    #[inline(always)]
    fn next_move(&mut self, position: &Position, nodes: &mut u64) -> Option<Move> {
        let (mut moves, strays) = (MoveList::new(), self.path.len() >= self.stray_at);
        Antichess::add_captures(position, &mut moves);
        if moves.is_empty() {
            // Most moves are the model's next, and need no list of the others.
            if !strays
                && let Some(&mv) = self.model.last()
                && position.board().has_quiet_move(position.side(), mv)
            {
                return self.model.pop();
            }
            Antichess::add_quiet_moves(position, &mut moves);
            *nodes += 1;
        }
        if strays && moves.len() > 1 {
            self.stray_at = usize::MAX;
        } else if let Some(mv) = self.take_from_model(&moves) {
            return Some(mv);
        }
        self.rng.choice(&moves[..]).copied()
    }

    #[inline(always)]
    fn take_from_model(&mut self, moves: &[Move]) -> Option<Move> {
        let (&next, last) = (self.model.last()?, self.path.last());
        // A man that was sent another way may still get to where the model goes next.
        let detour = || moves.iter().find(|mv| mv.to() == next.to() && last.is_some_and(|last| mv.from() == last.to()));
        if let Some(&mv) = moves.iter().find(|&&mv| mv == next).or_else(detour) {
            self.model.pop();
            return Some(mv);
        }
        let ahead = self.model.iter().rev().take(MODEL_WINDOW).position(|mv| moves.contains(mv))?;
        Some(self.model.remove(self.model.len() - 1 - ahead))
    }
}

/// Makes moves until only `moves_left` are left of the series that began at `start`, or until it ends.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
fn advance(sampler: &mut Sampler, from: Position, start: &Position, moves_left: u16, nodes: &mut u64) -> Position {
    let mut position = from;
    while position.side() == start.side()
        && position.moves_left() > moves_left
        && let Some(mv) = sampler.next_move(&position, nodes)
    {
        *nodes += 1;
        sampler.path.push(mv);
        position = RULES.play(&position, mv);
    }
    position
}
