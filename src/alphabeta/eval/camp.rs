//! A board from one side's point of view.

use super::attacks::Attacks;
use crate::alphabeta::nnue::{BUCKETS, Features};
use crate::board::{BitBoard, Board, Color, Piece};

/// One side's men and what they attack, and the same of the other side.
#[derive(Clone, Copy)]
pub struct Camp<'a> {
    pub board: &'a Board,
    pub side: Color,
    pub ours: &'a Attacks,
    pub theirs: &'a Attacks,
}

impl<'a> Camp<'a> {
    /// `attacks` are those of `side`, and then those of the other.
    #[inline(always)]
    pub fn new(board: &'a Board, side: Color, [ours, theirs]: &'a [Attacks; 2]) -> Self {
        Camp { board, side, ours, theirs }
    }

    #[inline(always)]
    pub fn men(self, piece: Piece) -> BitBoard {
        self.all_men() & self.board.pieces(piece)
    }

    #[inline(always)]
    pub fn all_men(self) -> BitBoard {
        self.board.men(self.side)
    }

    #[inline(always)]
    pub fn enemy(self) -> Self {
        Camp { board: self.board, side: !self.side, ours: self.theirs, theirs: self.ours }
    }
}

/// The features of a board, to which `describe` adds each camp. The stage of the game goes by the men that are left.
#[inline(always)]
pub fn features(board: &Board, describe: impl Fn(&mut Features, Camp<'_>)) -> Features {
    let bucket = (board.occupied().len().saturating_sub(2) as usize / 4).min(BUCKETS - 1);
    let mut features = Features { bucket, occupied: board.occupied(), ..Features::default() };
    let attacks = Attacks::of_both(board, Color::White);
    let white = Camp::new(board, Color::White, &attacks);
    describe(&mut features, white);
    describe(&mut features, white.enemy());
    features
}
