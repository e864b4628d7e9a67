//! What the network is shown of all that one side could do in its next series. That side is always White.

use cozy_chess::get_king_moves;

use super::checks::{CHECKERS, CheckSquares, MOST_FLIGHTS, QUEEN, ROOK, open_flights};
use super::groups::{InputGroups, place_in_block};
use super::promotions::{self, LONGEST_RUN, NEVER};
use super::reach::{Range, STEPS};
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Piece, Square};

/// The sets of pieces that are told apart.
pub const ARMIES: usize = 24;
/// The values of [`Rings::steps`](super::reach::Rings::steps).
const DISTANCES: usize = STEPS + 1;

pub struct Prospects<'a> {
    board: &'a Board,
    range: &'a Range,
    /// The squares that Black attacks.
    defended: BitBoard,
    /// Those of the series.
    moves: usize,
    checks: CheckSquares,
    /// The moves to a queen that does not check at once.
    to_queen: usize,
}

impl<'a> Prospects<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, range: &'a Range, defended: BitBoard, moves: usize) -> Prospects<'a> {
        let checks = CheckSquares::new(board, open_flights(board));
        let to_queen = range.pieces[QUEEN].steps_to_any(!BitBoard(checks.all.0[QUEEN]));
        let to_queen = if to_queen == STEPS { NEVER } else { to_queen + 1 };
        Prospects { board, range, defended, moves, checks, to_queen }
    }

    #[inline(always)]
    pub fn army(&self) -> usize {
        let minors = self.count(Piece::Knight) + self.count(Piece::Bishop);
        12 * self.count(Piece::Queen).min(1) + 4 * self.count(Piece::Rook).min(2) + minors.min(3)
    }

    #[inline(always)]
    pub fn describe(&self, groups: &mut InputGroups) {
        groups.one(ARMIES, self.army());
        groups.one(9, self.count(Piece::Pawn));
        groups.one(12, (self.range.all.0[0] - self.board.occupied()).len() as usize / 4);
        self.describe_captures(groups);
        self.describe_pawns(groups);
        self.describe_attack(groups);
    }

    /// How soon it can take each piece, and with which men.
    #[inline(always)]
    fn describe_captures(&self, groups: &mut InputGroups) {
        let Prospects { board, range, defended, .. } = *self;
        let pieces = self.their_pieces();
        let kind = |piece| board.index_on(piece) - 1;
        groups.some(4 * DISTANCES, pieces.iter().map(|piece| kind(piece) * DISTANCES + range.all.steps(piece)));
        let takers = |piece: Square| bits([0, 1, ROOK].map(|lane| range.pieces[lane].0[1] & piece.bitboard()));
        let by_helpers = |piece| (4 * kind(piece) + range.helpers.steps(piece).min(3)) * 8 + takers(piece);
        groups.some(4 * 4 * 8, pieces.iter().map(by_helpers));
        for &ring in &range.all.0[..3] {
            groups.one(9, (board.pawns(Black) & ring).len() as usize);
        }
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let loose = pieces - defended;
        groups.one(8, bits([board.pieces(Piece::Queen) & loose, board.pieces(Piece::Rook) & loose, minors & loose]));
    }

    /// How soon it can promote and stop Black's pawns, and the moves that this leaves.
    #[inline(always)]
    fn describe_pawns(&self, groups: &mut InputGroups) {
        let Prospects { board, range, to_queen, .. } = *self;
        let (alone, victims) = promotions::by_itself(board);
        let [helped, quietly] = promotions::with_help(board, &range.all, BitBoard(self.checks.all.0[ROOK]));
        let to_heavy = if self.count(Piece::Queen) > 0 { 0 } else { quietly.min(to_queen) };
        groups.one(4, victims.len() as usize);
        groups.one(12 * 8, 8 * self.spare(to_queen, 3, 12) + self.spare(alone, 1, 8));
        groups.one(16, self.spare(alone.min(helped), 4, 16));
        groups.one(16, self.spare(to_heavy, 4, 16));

        let runners = promotions::runners(board);
        let threat = |pawn| runners.iter().filter(|it| !it.has(pawn)).count() * DISTANCES + range.all.steps(pawn);
        let runners = runners[LONGEST_RUN - 1];
        groups.some(LONGEST_RUN * DISTANCES, runners.iter().map(threat));
        // A queen or a rook takes two men in about three moves.
        let first = if self.count(Piece::Rook) > 0 { 0 } else { to_heavy };
        for prey in [self.their_pieces(), self.their_pieces() | runners] {
            groups.one(24, self.spare(first + (3 * prey.len() as usize).div_ceil(2), 12, 24));
        }
    }

    /// How exposed Black's king is.
    #[inline(always)]
    fn describe_attack(&self, groups: &mut InputGroups) {
        let Prospects { board, range, checks, .. } = self;
        let king = board.king(Black);
        let theirs = board.men(Black);
        let to_check = |lane: usize| range.pieces[lane].steps_to_any(BitBoard(checks.all.0[lane]));
        groups.one(DISTANCES, (0..CHECKERS.len()).map(to_check).fold(STEPS, usize::min));
        for &ring in &range.all.0[..2] {
            groups.one(9, (get_king_moves(king) - theirs - ring).len() as usize);
        }
        let neighbour = |square| {
            let state = bits([checks.defended, theirs].map(|set| set & Square::bitboard(square)));
            (4 * place_in_block(square, king, 3) + state) * 6 + range.helpers.steps(square).min(5)
        };
        groups.some(9 * 4 * 6, get_king_moves(king).iter().map(neighbour));

        let unanswered = checks.unanswered();
        let flights = |lane: usize| checks.leaving.iter().filter(|it| it.0[lane] & unanswered.0[lane] == 0).count();
        const FLIGHTS: usize = MOST_FLIGHTS + 2;
        groups.one(
            FLIGHTS * FLIGHTS * 8,
            (FLIGHTS * flights(QUEEN) + flights(ROOK)) * 8 + self.spare(self.to_queen, 0, 8),
        );

        let colour = if BitBoard::LIGHT_SQUARES.has(king) { BitBoard::LIGHT_SQUARES } else { BitBoard::DARK_SQUARES };
        let [ours, theirs] = [White, Black].map(|side| board.pieces(Piece::Bishop) & board.men(side));
        groups.one(16, bits([ours & colour, ours - colour, theirs & colour, theirs - colour]));
    }

    /// The moves that are left after those that are `needed`, as one of `size` values, of which `lacking` stand for too few.
    #[inline(always)]
    fn spare(&self, needed: usize, lacking: usize, size: usize) -> usize {
        (self.moves + lacking).saturating_sub(needed).min(size - 1)
    }

    #[inline(always)]
    fn count(&self, piece: Piece) -> usize {
        (self.board.pieces(piece) & self.board.men(White)).len() as usize
    }

    #[inline(always)]
    fn their_pieces(&self) -> BitBoard {
        self.board.men(Black) - self.board.pieces(Piece::Pawn) - self.board.pieces(Piece::King)
    }
}

/// A bit for each set that is not empty.
#[inline(always)]
fn bits<const N: usize>(sets: [BitBoard; N]) -> usize {
    sets.into_iter().fold(0, |bits, set| 2 * bits + usize::from(!set.is_empty()))
}
