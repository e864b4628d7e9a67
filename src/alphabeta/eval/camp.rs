//! A board from one side's point of view.

use super::attacks::Attacks;
use crate::alphabeta::nnue::{BUCKETS, FACT_PLANES, Facts, Features};
use crate::board::Piece::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, Board, Color};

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
    pub fn men_by_kind(self) -> [BitBoard; Piece::NUM] {
        [self.men(Pawn), self.men(Knight), self.men(Bishop), self.men(Rook), self.men(Queen), self.men(King)]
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

/// What a network is shown of a camp, besides where its men stand.
pub type Description = ([BitBoard; Piece::NUM], [Facts; FACT_PLANES]);

/// The features of a board, given how to `describe` each camp. The stage of the game goes by the men that are left.
#[inline(always)]
pub fn features(board: &Board, describe: impl Fn(Camp<'_>) -> Description) -> Features {
    let bucket = (board.occupied().len().saturating_sub(2) as usize / 4).min(BUCKETS - 1);
    let mut features = Features { bucket, occupied: board.occupied(), ..Features::default() };
    let attacks = Attacks::of_both(board, Color::White);
    let white = Camp::new(board, Color::White, &attacks);
    let (squares, facts) = describe(white);
    features.set(Color::White, [white.men_by_kind(), squares], facts);
    let (squares, facts) = describe(white.enemy());
    features.set(Color::Black, [white.enemy().men_by_kind(), squares], facts);
    features
}
