//! Who attacks a square, and which men shield a king.

use cozy_chess::{
    get_between_rays, get_bishop_moves, get_bishop_rays, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves, get_rook_rays,
};

use super::men::Board;
use super::{BitBoard, Color, Piece, Square};

/// What bears on a king.
#[derive(Clone, Copy, Debug)]
pub struct Checks {
    pub king: Square,
    pub checkers: BitBoard,
    /// The king's own men that may move only along their line to it.
    pub pinned: BitBoard,
}

impl Board {
    /// The square of a side's king, in a game where it has exactly one.
    #[inline(always)]
    pub fn king(&self, side: Color) -> Square {
        Square::index((self.pieces(Piece::King) & self.men(side)).0.trailing_zeros() as usize & 63)
    }

    /// The men of both sides that would attack `square` if only the squares `occupied` held men.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: BitBoard) -> BitBoard {
        let attackers = get_pawn_attacks(square, Color::White) & self.pawns(Color::Black)
            | get_pawn_attacks(square, Color::Black) & self.pawns(Color::White)
            | get_knight_moves(square) & self.pieces(Piece::Knight)
            | get_king_moves(square) & self.pieces(Piece::King)
            | get_bishop_moves(square, occupied) & self.diagonal_sliders()
            | get_rook_moves(square, occupied) & self.straight_sliders();
        attackers & occupied
    }

    /// The bishops, rooks and queens of both sides that would attack `square` on an empty board.
    #[inline(always)]
    pub fn aligned_sliders(&self, square: Square) -> BitBoard {
        get_bishop_rays(square) & self.diagonal_sliders() | get_rook_rays(square) & self.straight_sliders()
    }

    /// Whether the king of `side` is attacked.
    #[inline(always)]
    pub fn is_in_check(&self, side: Color) -> bool {
        !self.attackers(self.king(side), self.occupied()).is_disjoint(self.men(!side))
    }

    /// The checks and pins against the king of `side`.
    #[inline(always)]
    pub fn checks(&self, side: Color) -> Checks {
        let king = self.king(side);
        let theirs = self.men(!side);
        let leapers = get_pawn_attacks(king, side) & self.pieces(Piece::Pawn)
            | get_knight_moves(king) & self.pieces(Piece::Knight);
        let mut checks = Checks { king, checkers: leapers & theirs, pinned: BitBoard::EMPTY };
        for slider in self.aligned_sliders(king) & theirs {
            let between = get_between_rays(slider, king) & self.occupied();
            if between.is_empty() {
                checks.checkers |= slider.bitboard();
            } else if !has_several(between) {
                checks.pinned |= between - theirs;
            }
        }
        checks
    }
}

/// The squares that a man of `side` attacks from `square`.
#[inline(always)]
pub fn attacks(piece: Piece, side: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, side),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

/// In moves of a king.
#[inline(always)]
pub fn distance(from: Square, to: Square) -> u32 {
    (from.file() as u32).abs_diff(to.file() as u32).max((from.rank() as u32).abs_diff(to.rank() as u32))
}

/// Whether there are two squares or more.
#[inline(always)]
pub fn has_several(squares: BitBoard) -> bool {
    squares.0 & squares.0.wrapping_sub(1) != 0
}
