//! Making single turns: at random, after a model, or as a small change to a good one.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::shortlist::Shortlist;
use crate::board::{Move, MoveList};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// How far ahead in the model a legal move is looked for.
const MODEL_WINDOW: usize = 16;

/// The shares of turns that are random, and that come from a seed. The others come from the shortlist.
const RANDOM: f32 = 0.29;
const SEEDED: f32 = 0.13;
/// The shares of mutations with another ending, another move, and an added move. The others drop a move.
const NEW_ENDING: f32 = 0.52;
const NEW_MOVE: f32 = 0.3;
const ADDED_MOVE: f32 = 0.11;
/// The share of turns for which every last move is tried.
const SWEPT: f32 = 0.35;

pub struct Sampler {
    rng: Rng,
    /// The moves made so far.
    path: Vec<Move>,
    /// The moves to make next, wherever they are legal.
    model: Vec<Move>,
    /// From this many moves on, the first choice is made at random.
    stray_at: usize,
}

impl Sampler {
    pub fn new(seed: u64) -> Sampler {
        Sampler { rng: Rng::with_seed(seed), path: Vec::new(), model: Vec::new(), stray_at: usize::MAX }
    }

    /// A turn of random moves. The game must not be over.
    pub fn random_turn(&mut self, start: &Position) -> Turn {
        self.imitate(start, &[], &mut 0).0.into()
    }

    /// The turn that is most like `model`, and its end. The game must not be over.
    pub fn imitate(&mut self, start: &Position, model: &[Move], nodes: &mut u64) -> (&[Move], Position) {
        self.plan(&[], model, usize::MAX);
        let end = self.advance(*start, start, 0, nodes);
        (&self.path, end)
    }

    /// Plans a random turn, or a change to one of `seeds` or of `list`.
    pub fn mutate(&mut self, seeds: &[Turn], list: &Shortlist) {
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
            self.model.remove(later);
        } else {
            // One move less here, and one more later.
            self.plan(head, &tail[1..], head.len() + later);
        }
    }

    /// Plays what [`Sampler::mutate`] planned, and visits the turn. Now and then it visits every last move instead:
    /// that move matters most, as the one that can offer a man to an enemy that it attacks.
    pub fn play<B>(
        &mut self,
        start: &Position,
        nodes: &mut u64,
        mut visit: impl FnMut(&[Move], &Position, &mut u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        *nodes += self.path.len() as u64;
        let moves_left = u16::from(self.rng.f32() < SWEPT);
        let position = self.advance(RULES.play_all(start, &self.path), start, moves_left, nodes);
        let mut moves = MoveList::new();
        if position.side() == start.side() {
            RULES.add_moves(&position, &mut moves);
        }
        if moves.is_empty() {
            return visit(&self.path, &position, nodes);
        }
        for &mv in &moves {
            *nodes += 1;
            self.path.push(mv);
            visit(&self.path, &RULES.play(&position, mv), nodes)?;
            self.path.pop();
        }
        ControlFlow::Continue(())
    }

    fn plan(&mut self, path: &[Move], model: &[Move], stray_at: usize) {
        self.path.clear();
        self.path.extend_from_slice(path);
        self.model.clear();
        self.model.extend_from_slice(model);
        self.stray_at = stray_at;
    }

    /// Makes moves until only `moves_left` are left of the series that began at `start`, or until it ends.
    fn advance(&mut self, mut position: Position, start: &Position, moves_left: u16, nodes: &mut u64) -> Position {
        while position.side() == start.side() && position.moves_left() > moves_left {
            let mut moves = MoveList::new();
            RULES.add_moves(&position, &mut moves);
            if moves.is_empty() {
                break;
            }
            let mv = if self.path.len() >= self.stray_at && moves.len() > 1 {
                self.stray_at = usize::MAX;
                None
            } else {
                self.take_from_model(&moves)
            };
            let mv = mv.unwrap_or_else(|| moves[self.rng.usize(..moves.len())]);
            // Choosing a move costs about as much as making it.
            *nodes += 2;
            self.path.push(mv);
            position = RULES.play(&position, mv);
        }
        position
    }

    fn take_from_model(&mut self, moves: &[Move]) -> Option<Move> {
        let (&next, last) = (self.model.first()?, self.path.last());
        // A man that was sent another way may still get to where the model goes next.
        let detour = || moves.iter().find(|mv| mv.to() == next.to() && last.is_some_and(|last| mv.from() == last.to()));
        if let Some(&mv) = moves.iter().find(|&&mv| mv == next).or_else(detour) {
            self.model.remove(0);
            return Some(mv);
        }
        let index = self.model.iter().take(MODEL_WINDOW).position(|mv| moves.contains(mv))?;
        Some(self.model.remove(index))
    }
}
