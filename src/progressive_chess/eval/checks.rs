//! The squares from which White's pieces could give check, and how near each of those checks comes to a mate.

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

use super::sets::Sets;
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Piece, Square, has_several, pawn_attacks};

/// The kind of piece in each lane of the sets.
pub const CHECKERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
pub const KNIGHT: usize = 0;
pub const BISHOP: usize = 1;
pub const ROOK: usize = 2;
pub const QUEEN: usize = 3;
/// The most flights that a check may leave, and still be told apart.
pub const MOST_FLIGHTS: usize = 2;

/// White's men are taken to make way for the piece that checks.
pub struct CheckSquares {
    pub all: Sets<4>,
    /// Those that no man can block.
    pub unblocked: Sets<4>,
    /// The squares on which Black's men, other than the king, could take.
    pub defended: BitBoard,
    /// Any squares from which the piece leaves at most none of the open flights, one and so on.
    pub leaving: [Sets<4>; MOST_FLIGHTS + 1],
    /// Any from which it guards several.
    pub guarding_several: Sets<4>,
}

impl CheckSquares {
    /// Only Black's men on the `board` count. The flights are those of [`open_flights`].
    #[inline(always)]
    pub fn new(board: &Board, flights: Sets<4>) -> CheckSquares {
        let theirs = board.men(Black);
        let king = board.king(Black);
        let walls = theirs - king.bitboard();
        let defenders = board.only(walls);
        let by_pieces = defenders.attacked_by_pieces(Black);
        let blocked = theirs | by_pieces | defenders.pawn_pushes(Black);

        let mut leaving = [Sets::all(BitBoard::FULL); MOST_FLIGHTS + 1];
        let mut guarding = [Sets::EMPTY; 2];
        for flight in get_king_moves(king) - theirs {
            let is_open = flights.where_has(flight);
            let guards = lines_to(flight, walls) & is_open;
            let misses = is_open - guards;
            for most in (1..=MOST_FLIGHTS).rev() {
                leaving[most] = (leaving[most] - misses) | leaving[most - 1];
            }
            leaving[0] = leaving[0] - misses;
            guarding = [guarding[0] | guards, guarding[1] | guarding[0] & guards];
        }
        CheckSquares {
            all: lines_to(king, theirs),
            unblocked: lines_to(king, blocked),
            defended: by_pieces | pawn_attacks(defenders.pawns(Black), Black),
            leaving,
            guarding_several: guarding[1],
        }
    }

    /// The checks that only the king can answer.
    #[inline(always)]
    pub fn unanswered(&self) -> Sets<4> {
        self.unblocked - Sets::all(self.defended)
    }
}

/// For each kind of piece, the empty squares beside Black's king that no other white man attacks.
#[inline(always)]
pub fn open_flights(board: &Board) -> Sets<4> {
    let king = board.king(Black);
    let ours = board.men(White);
    let occupied = board.occupied() - king.bitboard();
    let mut attacked = Sets::all(pawn_attacks(board.pawns(White), White) | get_king_moves(board.king(White)));
    for (lane, piece) in CHECKERS.into_iter().enumerate() {
        let men = board.pieces(piece) & ours;
        let mut attacks = BitBoard::EMPTY;
        for man in men {
            attacks |= crate::board::attacks(piece, White, man, occupied);
        }
        let mut by_kind = Sets::all(attacks);
        by_kind.0[lane] = if has_several(men) { attacks.0 } else { 0 };
        attacked = attacked | by_kind;
    }
    Sets::all(get_king_moves(king) - board.men(Black)) - attacked
}

/// The squares from which each kind of piece attacks a `square`.
#[inline(always)]
pub fn lines_to(square: Square, walls: BitBoard) -> Sets<4> {
    let (diagonal, straight) = (get_bishop_moves(square, walls), get_rook_moves(square, walls));
    Sets::of([get_knight_moves(square), diagonal, straight, diagonal | straight])
}
