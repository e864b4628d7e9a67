//! The pawn structure, on a board where our pawns go up.

use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, File, pawn_attacks};

/// Ranks 4 to 6.
const OUTPOST_RANKS: BitBoard = BitBoard(0x0000_ffff_ff00_0000);

/// What follows from the pawns alone, for one side.
#[derive(Clone, Copy, Default)]
pub struct Pawns {
    /// The whole files that have one of ours.
    pub files: BitBoard,
    /// Those with another in front.
    pub doubled: BitBoard,
    pub isolated: BitBoard,
    pub passed: BitBoard,
    /// Advanced squares that our pawns defend, and that theirs cannot come to attack.
    pub outposts: BitBoard,
}

impl Pawns {
    #[inline(always)]
    pub fn of(board: &Board) -> Pawns {
        let (ours, theirs) = (board.pawns(White), board.pawns(Black));
        let (files, doubled) = (files(ours), ours & all_behind(ours));
        Pawns {
            files,
            doubled,
            isolated: ours - beside(files),
            passed: ours - doubled - held_back_by(theirs),
            outposts: (pawn_attacks(ours, White) & OUTPOST_RANKS) - beside(all_behind(theirs)),
        }
    }
}

/// The squares where a pawn of ours is not passed, because of `theirs`.
#[inline(always)]
pub fn held_back_by(theirs: BitBoard) -> BitBoard {
    all_behind(theirs | beside(theirs))
}

#[inline(always)]
pub fn ahead(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 << 8)
}

#[inline(always)]
pub fn behind(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 >> 8)
}

#[inline(always)]
pub fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares - File::A.bitboard()).0 >> 1 | (squares - File::H.bitboard()).0 << 1)
}

#[inline(always)]
fn all_behind(squares: BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].into_iter().fold(squares.0 >> 8, |bits, shift| bits | bits >> shift))
}

#[inline(always)]
fn files(squares: BitBoard) -> BitBoard {
    BitBoard(((squares | all_behind(squares)).0 & 0xff) * File::A.bitboard().0)
}
