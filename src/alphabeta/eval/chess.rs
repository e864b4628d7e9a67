//! What the network of chess and Guschess is shown: where the men stand, where they can go, and which are in danger.
//!
//! It knows a layout only by the steps that the men can take in it, so it needs no training on each.

use cozy_chess::get_king_moves;

use super::areas::Doors;
use super::endings;
use super::men::{bucket, reach};
use crate::alphabeta::nnue::{Features, Inputs};
use crate::board::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, Board, Color, File, Layout, pawn_attacks};

/// The inputs on one layout.
#[derive(Clone, Copy)]
pub struct ChessInputs(Doors);

impl ChessInputs {
    pub fn new(layout: &Layout) -> ChessInputs {
        ChessInputs(Doors::of(layout))
    }
}

/// The squares that one side attacks.
pub struct Attacks {
    pub by_pawns: BitBoard,
    by_bishops: BitBoard,
    pub by_rooks: BitBoard,
    by_queens: BitBoard,
    /// By minor pieces or pawns.
    pub by_minors: BitBoard,
    all: BitBoard,
}

impl Attacks {
    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Attacks {
        let by_pawns = pawn_attacks(board.pawns(side), side);
        let by_bishops = reach(board, side, Bishop);
        let by_rooks = reach(board, side, Rook);
        let by_queens = reach(board, side, Queen);
        let by_minors = by_pawns | by_bishops | reach(board, side, Knight);
        let all = by_minors | by_rooks | by_queens | get_king_moves(board.king(side));
        Attacks { by_pawns, by_bishops, by_rooks, by_queens, by_minors, all }
    }
}

impl Inputs for ChessInputs {
    const NAME: &str = "chess";

    #[inline(always)]
    fn features(&self, board: &Board) -> Features {
        let attacks = [Attacks::of(board, Color::White), Attacks::of(board, Color::Black)];
        let doors = self.0;
        let empty = !board.occupied();
        let mut features = Features { bucket: bucket(board), occupied: board.occupied(), ..Features::default() };
        for side in Color::ALL {
            let ours = &attacks[side as usize];
            let theirs = &attacks[!side as usize];
            let men = |piece| board.men(side) & board.pieces(piece);
            let attacked_by_lesser_men = (theirs.by_pawns - men(Pawn))
                | theirs.by_minors & board.straight_sliders()
                | theirs.by_rooks & men(Queen);
            let planes = [
                men(Pawn),
                men(Knight),
                men(Bishop),
                men(Rook),
                men(Queen),
                men(King),
                doors.steps(men(Pawn)) & empty,
                doors.steps(men(Knight)) & empty,
                doors.straight_steps(men(Bishop)) & empty | ours.by_bishops,
                doors.diagonal_steps(men(Rook)) & empty | ours.by_rooks,
                ours.by_queens,
                board.men(side) & (attacked_by_lesser_men | (theirs.all - ours.all)),
            ];
            features.set(side, planes);
            // Each side sees its king on the same wing, so what is learnt on one wing serves on both.
            features.is_mirrored[side as usize] = board.king(side).file() < File::E;
        }
        features
    }

    #[inline(always)]
    fn estimate(&self, board: &Board, side: Color, network: i32) -> i32 {
        endings::estimate(board, side, self.0.exist(), network)
    }
}
