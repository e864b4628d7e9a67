//! What the inputs of both families ask of a board.

use crate::alphabeta::nnue::BUCKETS;
use crate::board::{BitBoard, Board, Color, Piece, attacks};

/// The stage of a game goes by the men that are left.
#[inline(always)]
pub fn bucket(board: &Board) -> usize {
    (board.occupied().len().saturating_sub(2) as usize / 4).min(BUCKETS - 1)
}

/// The squares that a side's men of one kind attack.
#[inline(always)]
pub fn reach(board: &Board, side: Color, piece: Piece) -> BitBoard {
    let mut attacked = BitBoard::EMPTY;
    for from in board.men(side) & board.pieces(piece) {
        attacked |= attacks(piece, side, from, board.occupied());
    }
    attacked
}
