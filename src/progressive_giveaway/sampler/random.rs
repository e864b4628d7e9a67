//! Making single turns: at random, after a model, or as a small change to a good one.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::candidates::Candidates;
use super::recent::LatelyMet;
use super::sacrifices::keep_sacrifices;
use crate::board::{BitBoard, Move, MoveList, Piece, Rank, Square};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::vectorised::vectorised;

/// How far ahead in the model a legal move is looked for.
const MODEL_WINDOW: usize = 16;

/// The shares of turns that are random, and that come from a seed. The others come from the candidates.
const RANDOM: f32 = 0.131;
const SEEDED: f32 = 0.172;
/// The shares of mutations with another ending, another move, and an added move. The others drop a move.
const NEW_ENDING: f32 = 0.33;
const NEW_MOVE: f32 = 0.185;
const ADDED_MOVE: f32 = 0.124;
/// The share of turns for which many last moves are tried: all if they are few, and else those that offer a man.
const SWEPT: f32 = 0.897;

pub struct Sampler {
    pub(super) rng: Rng,
    /// The moves made so far.
    path: Vec<Move>,
    /// The moves to make next, wherever they are legal. The first of them is last.
    model: Vec<Move>,
    /// From this many moves on, the first choice is made at random.
    stray_at: usize,
    /// The ends that have been visited, and the positions whose last moves have been tried.
    pub(super) recent: LatelyMet,
}

impl Sampler {
    pub fn new(seed: u64) -> Sampler {
        let path = Vec::new();
        let model = Vec::new();
        Sampler { rng: Rng::with_seed(seed), path, model, stray_at: usize::MAX, recent: LatelyMet::default() }
    }

    /// Lets [`Sampler::play`] visit any turn again.
    pub fn forget(&mut self) {
        self.recent.forget(&mut self.rng);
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
        // Most turns have their last move swept, so a change to that alone would give nothing new.
        let (head, tail) = parent.split_at(self.rng.usize(..parent.len().max(2) - 1));
        let later = self.rng.usize(..tail.len());
        let x = self.rng.f32();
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
        if !self.recent.is_new(&position) {
            return ControlFlow::Continue(());
        }
        let mut moves = MoveList::new();
        if position.side() == start.side() {
            RULES.add_moves(&position, &mut moves);
        }
        if moves.is_empty() {
            return visit(&self.path, &position, nodes);
        }
        keep_sacrifices(&position, &mut moves, nodes);
        for &mv in &moves {
            *nodes += 1;
            let end = RULES.play(&position, mv);
            if self.recent.is_new(&end) {
                self.path.push(mv);
                visit(&self.path, &end, nodes)?;
                self.path.pop();
            }
        }
        ControlFlow::Continue(())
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
        let mut captures = MoveList::new();
        let strays = self.path.len() >= self.stray_at;
        Antichess::add_captures(position, &mut captures);
        if strays && captures.len() != 1 {
            self.stray_at = usize::MAX;
        } else if let Some(mv) = self.take_from_model(position, &captures) {
            return Some(mv);
        }
        if !captures.is_empty() {
            return self.rng.choice(&captures[..]).copied();
        }
        *nodes += 1;
        self.random_quiet_move(position)
    }

    /// Each man that can move is as likely as any other, so that a queen's many moves do not crowd out a pawn's one.
    #[inline(always)]
    fn random_quiet_move(&mut self, position: &Position) -> Option<Move> {
        let board = position.board();
        let side = position.side();
        let mut men = position.ours();
        while let Some(from) = self.random_square(men) {
            if let Some(to) = self.random_square(board.quiet_targets(side, from)) {
                let mv = Move::new(from, to);
                let promotes = to.rank() == Rank::Eighth.relative_to(side);
                let promotes = promotes && board.pieces(Piece::Pawn).has(from);
                return Some(if promotes { mv.promoting_to(Piece::ALL[self.rng.usize(1..Piece::NUM)]) } else { mv });
            }
            men ^= from.bitboard();
        }
        None
    }

    #[inline(always)]
    fn random_square(&mut self, squares: BitBoard) -> Option<Square> {
        squares.iter().nth(self.rng.u32(..squares.len().max(1)) as usize)
    }

    #[inline(always)]
    fn take_from_model(&mut self, position: &Position, captures: &[Move]) -> Option<Move> {
        let &next = self.model.last()?;
        if is_legal(position, captures, next) {
            return self.model.pop();
        }
        // A man that was sent another way may still get to where the model goes next.
        if let Some(detour) = self.path.last().map(|last| Move::new(last.to(), next.to()))
            && is_legal(position, captures, detour)
        {
            self.model.pop();
            return Some(detour);
        }
        for at in (self.model.len().saturating_sub(MODEL_WINDOW)..self.model.len() - 1).rev() {
            if is_legal(position, captures, self.model[at]) {
                return Some(self.model.remove(at));
            }
        }
        None
    }
}

/// This is no closure, since that would not be inlined, and so would miss the instructions of [`advance`].
#[inline(always)]
fn is_legal(position: &Position, captures: &[Move], mv: Move) -> bool {
    if captures.is_empty() { position.board().has_quiet_move(position.side(), mv) } else { captures.contains(&mv) }
}

vectorised! {
    /// Makes moves until only `moves_left` are left of the series that began at `start`, or until it ends.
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
}
