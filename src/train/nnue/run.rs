//! The examples that a network learns from: runs of positions that follow each other in a game.
//!
//! Such positions share most of their inputs. So a run takes a seventh of the memory of its boards, and a pass over it
//! has to touch only the inputs that change.

use arrayvec::ArrayVec;

use crate::board::{Board, Color, Move};

/// The positions of a run are much alike, so a batch needs many runs.
pub const LONGEST_RUN: usize = 24;

#[derive(Clone)]
pub struct Run<I> {
    pub inputs: I,
    board: Board,
    side: Color,
    /// The moves from each position to the next.
    moves: ArrayVec<Move, { LONGEST_RUN - 1 }>,
    /// Not a number for a position that is passed over.
    targets: ArrayVec<f32, LONGEST_RUN>,
}

/// A position of a game, and the result that its mover should expect, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Example {
    pub board: Board,
    pub side: Color,
    pub target: f32,
    /// The move that was made, unless the run ends here.
    pub best: Option<Move>,
}

impl<I> Run<I> {
    pub fn new(inputs: I, board: Board, side: Color, target: Option<f32>) -> Run<I> {
        let targets = [target.unwrap_or(f32::NAN)].into_iter().collect();
        Run { inputs, board, side, moves: ArrayVec::new(), targets }
    }

    /// Adds the position after a move. One without a target is passed over.
    pub fn push(&mut self, mv: Move, target: Option<f32>) {
        self.moves.push(mv);
        self.targets.push(target.unwrap_or(f32::NAN));
    }

    /// The positions that have a target.
    pub fn count(&self) -> usize {
        self.targets.iter().filter(|target| !target.is_nan()).count()
    }

    #[inline(always)]
    pub fn samples(&self) -> impl Iterator<Item = Example> {
        let mut board = self.board;
        let mut side = self.side;
        let mut moves = self.moves.iter();
        let samples = self.targets.iter().map(move |&target| {
            let sample = Example { board, side, target, best: moves.next().copied() };
            if let Some(mv) = sample.best {
                board = board.after(side, mv);
                side = !side;
            }
            sample
        });
        samples.filter(|sample| !sample.target.is_nan())
    }
}
