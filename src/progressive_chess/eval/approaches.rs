//! How many moves a man needs to reach each kind of goal. White moves, and its own men are taken to make way.

use super::goals::{GOALS, Goals};
use super::sets::Sets;
use crate::board::Color::Black;
use crate::board::{BitBoard, Board, Piece, Rank, Square, attacks};

/// The length of a route that is too long, or is not there.
pub const FAR: usize = 6;

/// A bishop, a rook or a queen seldom needs more moves.
const LONGEST_SLIDE: usize = 3;

/// A byte for each goal, so that one instruction works on all of them.
pub type Lengths = u64;
/// A one for each goal.
pub const EACH: Lengths = u64::from_le_bytes([1; GOALS]);

pub struct Approaches {
    /// For each kind of man, each rank and each number of moves: a byte for each goal, with the files from which that many
    /// moves are enough.
    within: [[[u64; FAR]; Rank::NUM]; Piece::NUM],
    /// The squares that Black attacks.
    pub defended: BitBoard,
}

impl Approaches {
    /// `board` has only Black's men. Routes of more than `longest` moves count as far.
    #[inline(always)]
    pub fn new(board: &Board, goals: &Goals, longest: usize) -> Approaches {
        let theirs = board.occupied();
        let king = board.king(Black);
        let last_rank = Rank::Eighth.bitboard();
        let defended = board.attacked_by(Black);
        let empty = Sets::all(!theirs);
        // A check would end the series, so a route goes on from none, unless the king is its goal.
        let barred = |piece| {
            let mut barred = Sets::all(attacks(piece, Black, king, theirs) | king.bitboard());
            barred.0[GOALS - 2] = 0;
            barred - goals[piece as usize]
        };
        let mut barred = Piece::ALL.map(barred);
        barred[Piece::King as usize] = Sets::all(defended | king.bitboard());

        let mut within = goals.map(|goals| [goals; FAR]);
        for moves in 1..FAR {
            let landings = |piece: Piece| within[piece as usize][moves - 1] - barred[piece as usize];
            let mut reached = [Sets::EMPTY; Piece::NUM];
            if moves <= longest {
                let queen = landings(Piece::Queen);
                let lesser = landings(Piece::Knight) | landings(Piece::Bishop) | landings(Piece::Rook);
                let promoted = (queen | lesser) & Sets::all(last_rank);
                let pawn = landings(Piece::Pawn) | promoted;
                let pushed = (pawn & empty).step(0, -1);
                let taken = pawn - empty;
                let double = (pushed & empty & Sets::all(Rank::Third.bitboard())).step(0, -1);
                reached[Piece::Pawn as usize] = pushed | double | taken.step(1, -1) | taken.step(-1, -1);
                reached[Piece::Knight as usize] = landings(Piece::Knight).knight();
                reached[Piece::King as usize] = landings(Piece::King).king();
                if moves <= LONGEST_SLIDE {
                    reached[Piece::Bishop as usize] = landings(Piece::Bishop).diagonal(empty);
                    reached[Piece::Rook as usize] = landings(Piece::Rook).straight(empty);
                    reached[Piece::Queen as usize] = queen.diagonal(empty) | queen.straight(empty);
                }
            }
            for (within, reached) in within.iter_mut().zip(reached) {
                within[moves] = within[moves - 1] | reached;
            }
        }
        let mut by_rank = [[[0; FAR]; Rank::NUM]; Piece::NUM];
        for (by_rank, within) in by_rank.iter_mut().zip(&within) {
            for (moves, sets) in within.iter().enumerate() {
                for (by_moves, files) in by_rank.iter_mut().zip(sets.transposed()) {
                    by_moves[moves] = files;
                }
            }
        }
        Approaches { within: by_rank, defended }
    }

    /// The moves that a man of this kind on this square needs for each goal.
    #[inline(always)]
    pub fn lengths(&self, kind: usize, square: Square) -> Lengths {
        let mut lengths = FAR as u64 * EACH;
        for files in self.within[kind][square as usize / 8] {
            lengths -= files >> (square as u32 % 8) & EACH;
        }
        lengths
    }
}

/// A one for each goal whose length in `a` is less than in `b`.
#[inline(always)]
pub fn less(a: Lengths, b: Lengths) -> Lengths {
    !((a | EACH << 7) - b) >> 7 & EACH
}

/// For each goal, the length in `a` if the byte of `is_a` is one, and else that in `b`.
#[inline(always)]
pub fn either(is_a: Lengths, a: Lengths, b: Lengths) -> Lengths {
    b ^ (a ^ b) & (is_a * 0xff)
}

#[test]
fn the_lengths_are_those_of_the_shortest_routes() {
    let position = crate::notation::read_fen(&crate::rules::ITALIAN, "r3k3/1p6/8/7p/8/8/8/4K3 w - - 0 9").unwrap();
    let board = position.board().only(position.theirs());
    let approaches = Approaches::new(&board, &super::goals::of_turn(&board), 5);
    let far = FAR as u8;
    assert_eq!(approaches.lengths(Piece::Rook as usize, Square::A1).to_le_bytes(), [far, 1, far, far, 2, 2, 2, 1]);
    assert_eq!(approaches.lengths(Piece::Pawn as usize, Square::C5).to_le_bytes(), [far, 3, far, far, 2, 5, 4, 3]);
}
