//! The squares on which each side could capture within a few moves.

use super::checks::{BISHOP, CHECKERS, KNIGHT, QUEEN, ROOK, lines_to};
use super::sets::Sets;
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Piece, Rank, Square};

/// The moves that are looked ahead.
pub const STEPS: usize = 6;

/// The squares that some men attack after no move, after one move at most, and so on.
#[derive(Clone, Copy)]
pub struct Rings(pub [BitBoard; STEPS]);

impl Rings {
    /// The moves after which a square is attacked, or [`STEPS`].
    #[inline(always)]
    pub fn steps(&self, square: Square) -> usize {
        self.0.iter().filter(|ring| !ring.has(square)).count()
    }

    /// The least of those for several squares.
    #[inline(always)]
    pub fn steps_to_any(&self, squares: BitBoard) -> usize {
        self.0.iter().filter(|ring| ring.is_disjoint(squares)).count()
    }

    /// The sum of those for several squares.
    #[inline(always)]
    pub fn all_steps(&self, squares: BitBoard) -> usize {
        self.0.iter().map(|&ring| (squares - ring).len() as usize).sum()
    }
}

/// What one side's men can reach.
pub struct Range {
    pub all: Rings,
    /// That of each of the [`CHECKERS`]. A pawn may become a queen.
    pub pieces: [Rings; CHECKERS.len()],
    /// That of all but the queens.
    pub helpers: Rings,
}

/// For White on each of the two boards. Its king keeps off the squares that are `defended`, and its pieces give no check on
/// the way. Its men are taken to make way for each other in one move.
#[inline(always)]
pub fn reach(a: &Board, b: &Board, defended: [BitBoard; 2]) -> [Range; 2] {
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
    let [of_a, of_b] = [a, b].map(|board| lines_to(board.king(Black), board.men(Black)).0);
    let checks = |lane: usize| Sets([of_a[QUEEN], of_b[QUEEN], of_a[lane], of_b[lane]]);
    let knight_checks = Sets([of_a[KNIGHT], of_b[KNIGHT], of_a[KNIGHT], of_b[KNIGHT]]);

    let none = Rings([BitBoard::EMPTY; STEPS]);
    let mut ranges = [0, 1].map(|_| Range { all: none, pieces: [none; CHECKERS.len()], helpers: none });
    let mut own = ours;
    for step in 0..STEPS {
        let empty = Sets::all(BitBoard::FULL) - theirs - own;
        let (slanting, upright) = (diagonal.diagonal(empty), straight.straight(empty));
        let (leaps, walks) = (knights.knight(), kings.king() - defended);
        let bites = pawns.step(1, 1) | pawns.step(-1, 1);
        let slides = slanting | upright;
        let all = (slides | leaps | walks | bites).0;
        let barred = own | enemy_king;
        let pushed = pawns.step(0, 1) & empty;
        let double = (pushed & Sets::all(Rank::Third.bitboard())).step(0, 1) & empty;
        pawns = pawns | pushed | double | ((bites & theirs) - barred);
        let queens = (slides | pawns & Sets::all(Rank::Eighth.bitboard())) & queen_lanes;
        for (side, range) in ranges.iter_mut().enumerate() {
            range.all.0[step] = BitBoard(all[side] | all[side + 2]);
            range.helpers.0[step] = BitBoard(all[side + 2]);
            let pieces = [leaps.0[side], slanting.0[side + 2], upright.0[side + 2], queens.0[side]];
            for (rings, squares) in range.pieces.iter_mut().zip(pieces) {
                rings.0[step] = BitBoard(squares);
            }
        }
        diagonal = diagonal | ((slanting | queens) - barred - checks(BISHOP));
        straight = straight | ((upright | queens) - barred - checks(ROOK));
        knights = knights | (leaps - barred - knight_checks);
        kings = kings | (walks - barred);
        own = Sets::EMPTY;
    }
    ranges
}

#[test]
fn each_side_reaches_what_its_men_can_in_so_many_moves() {
    use crate::board::Square::{A8, B1, C3, D5, E7, G7, H1};

    let position = crate::notation::read_fen(&crate::rules::ITALIAN, "k7/8/8/8/8/7p/K7/1N6 w - - 0 9").unwrap();
    let (board, waiter) = (*position.board(), position.board().seen_by(Black));
    let [ours, theirs] = reach(&board, &waiter, [BitBoard::EMPTY; 2]);
    assert_eq!([B1, C3, D5, E7].map(|square| ours.all.steps(square)), [0, 0, 1, 2]);
    // The knight would have to check to attack the corner.
    assert_eq!(ours.pieces[KNIGHT].steps(A8), STEPS);
    // Black's board is upside down. Its pawn promotes with its second move.
    assert_eq!([G7, H1].map(|square| theirs.all.steps(square)), [0, 2]);
}
