//! One move of one man.

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};

use super::{Piece, Square};

/// One move of one man. It prints in coordinates: `e2e4`, `a7a8k`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

/// The moves of one position. Material is not limited, so this is well above the 218 of chess.
pub type MoveList = ArrayVec<Move, 512>;

/// The bits above the two squares hold a promotion's piece, or one of these.
const CASTLING: u16 = 6;
const EN_PASSANT: u16 = 7;

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square) -> Move {
        Move(from as u16 | (to as u16) << 6)
    }

    #[inline(always)]
    pub(crate) fn promoting_to(self, piece: Piece) -> Move {
        debug_assert_ne!(piece, Piece::Pawn);
        Move(self.0 | (piece as u16) << 12)
    }

    #[inline(always)]
    pub(crate) fn en_passant(self) -> Move {
        Move(self.0 | EN_PASSANT << 12)
    }

    /// The king's move as a castling.
    #[inline(always)]
    pub(crate) fn castling(self) -> Move {
        Move(self.0 | CASTLING << 12)
    }

    /// The move as a table stores it. No move is zero.
    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        (bits != 0).then_some(Move(bits))
    }

    /// Whether it is a castling.
    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.0 >> 12 == CASTLING
    }

    /// The square that the man leaves. In castling it is the king.
    #[inline(always)]
    pub fn from(self) -> Square {
        square(self.0)
    }

    /// The square that it goes to.
    #[inline(always)]
    pub fn to(self) -> Square {
        square(self.0 >> 6)
    }

    /// Whether this is a promotion, a castling or an en passant capture.
    #[inline(always)]
    pub(crate) fn is_special(self) -> bool {
        self.0 >> 12 != 0
    }

    /// Whether it is a capture en passant.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.0 >> 12 == EN_PASSANT
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Piece> {
        // `Piece::try_index` would cost a jump.
        const PIECES: [Option<Piece>; 8] = [
            None,
            Some(Piece::Knight),
            Some(Piece::Bishop),
            Some(Piece::Rook),
            Some(Piece::Queen),
            Some(Piece::King),
            None,
            None,
        ];
        PIECES[usize::from(self.0 >> 12 & 7)]
    }

    /// The square of the man that this move takes, if it takes one.
    #[inline(always)]
    pub(crate) fn victim(self) -> Square {
        if self.is_en_passant() { Square::new(self.to().file(), self.from().rank()) } else { self.to() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = ArrayString::<5>::new();
        for square in [self.from(), self.to()] {
            text.push(square.file().into());
            text.push(square.rank().into());
        }
        self.promotion().into_iter().for_each(|piece| text.push(piece.into()));
        f.write_str(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The square whose number is in the lowest six bits.
///
/// `Square::index` is a match with 64 arms. In a loop over moves, the compiler works out all of them beforehand.
#[inline(always)]
fn square(bits: u16) -> Square {
    Square::ALL[usize::from(bits & 63)]
}
