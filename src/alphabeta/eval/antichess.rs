//! What the network of antichess and its kin is shown: where the men stand, who has moves to spare, and who can force
//! captures.

use super::men::{bucket, reach};
use crate::alphabeta::nnue::{Features, Inputs};
use crate::board::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, Board, Color, pawn_attacks};

#[derive(Clone, Copy)]
pub struct AntichessInputs;

/// The squares that one side attacks.
struct Ranges {
    of_pawns: BitBoard,
    of_leapers: BitBoard,
    of_sliders: BitBoard,
    all: BitBoard,
}

impl Ranges {
    #[inline(always)]
    fn of(board: &Board, side: Color) -> Ranges {
        let of_pawns = pawn_attacks(board.pawns(side), side);
        let of_leapers = reach(board, side, Knight) | reach(board, side, King);
        let of_sliders = reach(board, side, Bishop) | reach(board, side, Rook) | reach(board, side, Queen);
        Ranges { of_pawns, of_leapers, of_sliders, all: of_pawns | of_leapers | of_sliders }
    }
}

impl Inputs for AntichessInputs {
    const NAME: &str = "antichess";
    const IS_SYMMETRIC: bool = true;

    #[inline(always)]
    fn features(&self, board: &Board) -> Features {
        let ranges = [Ranges::of(board, Color::White), Ranges::of(board, Color::Black)];
        let mut features = Features { bucket: bucket(board), occupied: board.occupied(), ..Features::default() };
        for side in Color::ALL {
            let ours = &ranges[side as usize];
            let theirs = &ranges[!side as usize];
            let men = |piece| board.men(side) & board.pieces(piece);
            let by_pieces = (ours.of_leapers | ours.of_sliders) - board.occupied();
            let pushes = board.pawn_pushes(side);
            let planes = [
                men(Pawn),
                men(Knight),
                men(Bishop),
                men(Rook),
                men(Queen),
                men(King),
                ours.of_sliders - board.occupied(),
                pushes - theirs.all,
                // The ways to offer a man, by what would take it.
                (by_pieces | pushes) & theirs.of_pawns,
                (by_pieces | pushes) & theirs.of_leapers,
                (by_pieces | pushes) & theirs.of_sliders,
                board.men(side) & theirs.all,
            ];
            features.set(side, planes);
        }
        features
    }
}
