//! The terms that only a board with areas has. They ask only which squares are joined, so they suit any layout.

use super::pawns::{Pawns, ahead, behind, beside, held_back_by};
use super::terms::{
    BISHOP_CAN_CHANGE_COLOUR, BISHOP_PAIR_WITH_AREAS, IN_AREA, MATERIAL_WITH_AREAS, PASSER_CAN_BE_STOPPED,
    PAWN_CAN_BECOME_PASSED, PAWN_CAN_PASS_BLOCKER, PAWN_CAN_RETREAT, SHELTER_CAN_BE_MENDED, THREAT_BY_AREA_STEP,
    WEAK_PAWN_CAN_CHANGE_FILE,
};
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Layout, Piece, Rank, Square, has_several, pawn_attacks};
use crate::network::linear::Tally;

/// Where the walls of a layout are missing, so that all men can take their area steps at once.
#[derive(Clone)]
pub struct Doors {
    covered: BitBoard,
    /// The squares that are joined to the next on their rank, and to the next on their file.
    east: BitBoard,
    north: BitBoard,
}

impl Doors {
    pub fn of(layout: &Layout) -> Doors {
        let joined = |files, ranks| {
            let is_joined =
                |&square: &Square| square.try_offset(files, ranks).is_some_and(|next| layout.steps(square).has(next));
            layout.covered().iter().filter(is_joined).collect()
        };
        Doors { covered: layout.covered(), east: joined(1, 0), north: joined(0, 1) }
    }

    #[inline(always)]
    fn sideways(&self, from: BitBoard) -> BitBoard {
        BitBoard((from & self.east).0 << 1 | from.0 >> 1 & self.east.0)
    }

    #[inline(always)]
    fn up_or_down(&self, from: BitBoard) -> BitBoard {
        ahead(from & self.north) | behind(from) & self.north
    }

    /// The steps that change file.
    #[inline(always)]
    fn across(&self, from: BitBoard) -> BitBoard {
        let sideways = self.sideways(from);
        sideways | self.up_or_down(sideways)
    }

    #[inline(always)]
    pub fn count(&self, board: &Board, pawns: &Pawns, tally: &mut impl Tally) {
        let (ours, empty) = (board.men(White), !board.occupied());
        let (our_pawns, their_pawns) = (board.pawns(White), board.pawns(Black));
        for piece in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
            let men = ours & board.pieces(piece);
            tally.add(MATERIAL_WITH_AREAS + piece as usize, men.len());
            tally.add(IN_AREA + piece as usize, (men & self.covered).len());
        }
        let bishops = ours & board.pieces(Piece::Bishop);
        tally.add(BISHOP_PAIR_WITH_AREAS, has_several(bishops).into());
        tally.add(BISHOP_CAN_CHANGE_COLOUR, (bishops & (self.sideways(empty) | self.up_or_down(empty))).len());

        let (blocked, open) = (our_pawns - behind(empty), empty & behind(empty));
        tally.add(PAWN_CAN_PASS_BLOCKER, (blocked & self.across(open)).len());
        let above_empty = ahead(empty & self.north);
        tally.add(PAWN_CAN_RETREAT, (our_pawns & (above_empty | self.sideways(above_empty))).len());
        tally.add(WEAK_PAWN_CAN_CHANGE_FILE, ((pawns.doubled | pawns.isolated) & self.across(empty)).len());
        for square in pawns.passed & held_back_by(self.across(their_pawns) & empty) {
            tally.add(PASSER_CAN_BE_STOPPED + square.rank() as usize, 1);
        }
        for square in (our_pawns - pawns.passed) & self.across(empty - held_back_by(their_pawns)) {
            tally.add(PAWN_CAN_BECOME_PASSED + square.rank() as usize, 1);
        }

        let reach = (self.across(our_pawns) | behind(our_pawns) & self.north) & empty;
        let king = board.king(White).bitboard();
        tally.add(SHELTER_CAN_BE_MENDED, (ahead(king | beside(king)) & reach).len());
        let steps = reach - pawn_attacks(their_pawns, Black) - Rank::Eighth.bitboard();
        tally.add(THREAT_BY_AREA_STEP, (pawn_attacks(steps, White) & (board.men(Black) - their_pawns)).len());
    }
}
