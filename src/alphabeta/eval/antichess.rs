//! The terms of antichess and its kin: above all, who has moves to spare and who can force captures.

use std::sync::LazyLock;

use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Piece, pawn_attacks};
use crate::network::linear::{OPENING, Tally, TermWeights, Terms, count_men, groups, place};
use crate::rules::Position;

/// The counts that a group tells apart.
const COUNTS: usize = 16;

groups! {
    MATERIAL: 6,
    PLACE: 6 * 32,
    MEN: COUNTS + 1,
    HAS_KING: 1,
    BLOCKED_PAWN: 1,
    /// The groups below have a half for the mover, then a half for the waiter.
    /// The squares that a side can move to where it will not be taken, in twos.
    SAFE_SQUARES: 2 * COUNTS,
    /// Those where it will.
    OFFERS: 2 * COUNTS,
    /// The enemy men that it attacks.
    VICTIMS: 2 * 4,
    /// The empty squares that its long-range men attack, in twos: there the enemy can feed them.
    SLIDER_RANGE: 2 * COUNTS,
}

#[derive(Clone)]
pub struct AntichessTerms;

impl Terms for AntichessTerms {
    type Structure = ();

    const GROUPS: &'static [(&'static str, usize)] = GROUPS;
    /// Here the men alone say next to nothing.
    const MARGIN: i32 = 1 << 20;

    fn fitted() -> &'static TermWeights {
        static FITTED: LazyLock<TermWeights> = LazyLock::new(|| {
            TermWeights::read::<AntichessTerms>(include_str!("../../../data/weights/antichess.txt"))
                .expect("a test reads them")
        });
        &FITTED
    }

    #[inline(always)]
    fn count_material(&self, position: &Position, tally: &mut impl Tally) -> i32 {
        count_men(position, &Piece::ALL, MATERIAL, tally);
        (position.board().occupied().len() as i32 - 4).clamp(0, OPENING)
    }

    #[inline(always)]
    fn count_structure(&self, position: &Position, tally: &mut impl Tally) {
        for side in [!position.side(), position.side()] {
            tally.change_sides();
            for square in position.board().pawns(side) {
                tally.add(PLACE + place(Piece::Pawn, square.relative_to(side)), 1);
            }
        }
    }

    #[inline(always)]
    fn count_rest(&self, position: &Position, (): &(), tally: &mut impl Tally) {
        count_side(&position.board().seen_by(!position.side()), 1, tally);
        tally.change_sides();
        count_side(&position.board().seen_by(position.side()), 0, tally);
    }
}

#[inline(always)]
fn count_side(board: &Board, half: usize, tally: &mut impl Tally) {
    let (ours, empty, pawns) = (board.men(White), !board.occupied(), board.pawns(White));
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King] {
        for square in ours & board.pieces(piece) {
            tally.add(PLACE + place(piece, square), 1);
        }
    }
    tally.add(MEN + COUNTS.min(ours.len() as usize), 1);
    tally.add(HAS_KING, (!ours.is_disjoint(board.pieces(Piece::King))).into());
    let pushes = board.pawn_pushes(White);
    tally.add(BLOCKED_PAWN, pawns.len() - pushes.len());

    let (by_pieces, defended) = (board.attacked_by_pieces(White), board.attacked_by(Black));
    let reach = by_pieces & empty | pushes;
    let mut add = |group, size: usize, count: u32| tally.add(group + half * size + (count as usize).min(size - 1), 1);
    add(SAFE_SQUARES, COUNTS, (reach - defended).len().div_ceil(2));
    add(OFFERS, COUNTS, (reach & defended).len());
    add(VICTIMS, 4, ((by_pieces | pawn_attacks(pawns, White)) & board.men(Black)).len());
    add(SLIDER_RANGE, COUNTS, (slider_attacks(board) & empty).len().div_ceil(2));
}

#[inline(always)]
fn slider_attacks(board: &Board) -> BitBoard {
    let (ours, occupied) = (board.men(White), board.occupied());
    let diagonal = (ours & board.diagonal_sliders()).iter().map(|from| cozy_chess::get_bishop_moves(from, occupied));
    let straight = (ours & board.straight_sliders()).iter().map(|from| cozy_chess::get_rook_moves(from, occupied));
    diagonal.chain(straight).fold(BitBoard::EMPTY, |all, one| all | one)
}
