//! The squares on which each side could capture within a few moves.

use super::sets::Sets;
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Piece, Rank};

/// The moves that are looked ahead.
pub const STEPS: usize = 4;

/// For White on each of the two boards, the squares that it attacks after no move, one move and so on. Its king keeps off
/// the squares that are `defended`. Its men are taken to make way for each other in one move.
#[inline(always)]
pub fn reach(a: &Board, b: &Board, defended: [BitBoard; 2]) -> [[BitBoard; STEPS]; 2] {
    // The first two lanes are for the queens of the two boards, and the others for the bishops or the rooks.
    let both = |men: &dyn Fn(&Board) -> BitBoard| Sets::of([men(a), men(b), men(a), men(b)]);
    let ours = both(&|board| board.men(White));
    let theirs = both(&|board| board.men(Black));
    let with_queens =
        |piece| ours & Sets::of([a.pieces(Piece::Queen), b.pieces(Piece::Queen), a.pieces(piece), b.pieces(piece)]);
    let queen_lanes = Sets([!0, !0, 0, 0]);
    let mut diagonal = with_queens(Piece::Bishop);
    let mut straight = with_queens(Piece::Rook);
    let mut knights = ours & both(&|board| board.pieces(Piece::Knight));
    let mut kings = ours & both(&|board| board.pieces(Piece::King));
    let mut pawns = ours & both(&|board| board.pieces(Piece::Pawn));
    let defended = Sets::of([defended[0], defended[1], defended[0], defended[1]]);
    let enemy_king = theirs & both(&|board| board.pieces(Piece::King));

    let mut rings = [[BitBoard::EMPTY; STEPS]; 2];
    let mut own = ours;
    for step in 0..STEPS {
        let empty = Sets::all(BitBoard::FULL) - theirs - own;
        let (slanting, upright) = (diagonal.diagonal(empty), straight.straight(empty));
        let (leaps, walks) = (knights.knight(), kings.king() - defended);
        let bites = pawns.step(1, 1) | pawns.step(-1, 1);
        let all = (slanting | upright | leaps | walks | bites).0;
        for (side, rings) in rings.iter_mut().enumerate() {
            rings[step] = BitBoard(all[side] | all[side + 2]);
        }
        let pushed = pawns.step(0, 1) & empty;
        let double = (pushed & Sets::all(Rank::Third.bitboard())).step(0, 1) & empty;
        let barred = own | enemy_king;
        pawns = pawns | pushed | double | ((bites & theirs) - barred);
        let promoted = pawns & Sets::all(Rank::Eighth.bitboard());
        let queens = (((slanting | upright) - barred) | promoted) & queen_lanes;
        diagonal = diagonal | (slanting - barred) | queens;
        straight = straight | (upright - barred) | queens;
        knights = knights | (leaps - barred);
        kings = kings | (walks - barred);
        own = Sets::EMPTY;
    }
    rings
}

#[test]
fn each_side_reaches_what_its_men_can_in_so_many_moves() {
    use crate::board::Square::{A8, B1, C3, D5, E7, G7, H1};

    let position = crate::notation::read_fen(&crate::rules::ITALIAN, "k7/8/8/8/8/7p/8/KN6 w - - 0 9").unwrap();
    let (board, waiter) = (*position.board(), position.board().seen_by(Black));
    let [ours, theirs] = reach(&board, &waiter, [BitBoard::EMPTY; 2]);
    let moves = |rings: [BitBoard; STEPS], square| rings.iter().position(|ring| ring.has(square)).map(|step| step + 1);
    assert_eq!([B1, C3, D5, E7, A8].map(|square| moves(ours, square)), [Some(1), Some(1), Some(2), Some(3), Some(4)]);
    // Black's board is upside down. Its pawn promotes with its second move.
    assert_eq!([G7, H1].map(|square| moves(theirs, square)), [Some(1), Some(3)]);
}
