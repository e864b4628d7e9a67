//! What the network is shown of a move inside a series. The side that makes it is always White.

use arrayvec::ArrayVec;
use cozy_chess::get_king_moves;

use super::approaches::{Approaches, EACH, FAR, Lengths, either, less};
use super::goals::GOALS;
use super::groups::{OFFSETS, offset, place_in_block};
use crate::board::Color::White;
use crate::board::{BitBoard, Board, Color, Move, Piece, Square, attacks};
use crate::rules::{EarlyCheck, Position};

/// The first input of each group. These are the same for all moves of a position.
const MAN: usize = 0;
const MOVES_LEFT: usize = MAN + Color::NUM * Piece::NUM * Square::NUM;
const SERIES: usize = MOVES_LEFT + 2 * MOST_MOVES;
const FLIGHTS: usize = SERIES + 2 * MOST_MOVES;
const NEAREST: usize = FLIGHTS + 9;
const AROUND_ENEMY: usize = NEAREST + GOALS * LENGTHS;
/// These are the same for all moves of a man, and each has a part for each kind of man.
const FROM: usize = AROUND_ENEMY + 9 * 12;
const FROM_BY_KING: usize = FROM + Piece::NUM * Square::NUM;
const FROM_BY_ENEMY: usize = FROM_BY_KING + Piece::NUM * AROUND;
const ROLE: usize = FROM_BY_ENEMY + Piece::NUM * OFFSETS;
const LATENESS: usize = ROLE + Piece::NUM * 32;
/// These are of the move.
const TO: usize = LATENESS + Piece::NUM * 4 * 2;
const TO_BY_KING: usize = TO + Piece::NUM * Square::NUM;
const TO_BY_ENEMY: usize = TO_BY_KING + Piece::NUM * AROUND;
const DEED: usize = TO_BY_ENEMY + Piece::NUM * OFFSETS;
const ROOM: usize = DEED + Piece::NUM * 7 * 4;
const PROMOTION: usize = ROOM + 9 * 3;
const ROUTE: usize = PROMOTION + Piece::NUM * 4;
pub const MOVE_INPUTS: usize = ROUTE + 4 * GOALS * ROUTES;

/// More moves, in a series or left of it, count as these.
const MOST_MOVES: usize = 14;
const LENGTHS: usize = FAR + 1;
/// A route has a length, may take all the moves that are left, and may be shorter than that of the man before, and than
/// that of any man.
const ROUTES: usize = 8 * 2 * 3;
/// The places beside a king that are told apart: five files and five ranks, and anywhere else.
const AROUND: usize = 26;

/// A position inside a series, ready to describe its moves.
pub struct Choice<'a> {
    /// The inputs that are on for all of them.
    pub on: ArrayVec<u16, { Square::NUM + 11 + GOALS }>,
    board: Board,
    side: Color,
    king: Square,
    /// The other king.
    enemy: Square,
    approaches: &'a Approaches,
    moves_left: u64,
    nearest: Lengths,
    /// The squares that the move before has left and reached.
    last: [BitBoard; 2],
    /// For each kind of man, where it attacks the square that was left.
    let_out: [BitBoard; Piece::NUM],
    /// The men that stand in the way of a bishop or a queen, and of a rook or a queen.
    screens: [BitBoard; 2],
    flights: usize,
}

/// A man that is to move.
pub struct Mover {
    pub on: [u16; 5],
    kind: usize,
    lengths: Lengths,
}

impl<'a> Choice<'a> {
    /// `last` is the move before, if it was of this series.
    #[inline(always)]
    pub fn new(
        position: &Position,
        early_check: EarlyCheck,
        last: Option<Move>,
        approaches: &'a Approaches,
    ) -> Choice<'a> {
        let side = position.side();
        let board = position.board().seen_by(side);
        let ours = board.men(White);
        let moves_left = u64::from(position.moves_left()).min(MOST_MOVES as u64);
        let mut on = ArrayVec::new();
        let mut add = |input: usize| on.push(input as u16);
        for square in board.occupied() {
            add(MAN
                + (board.index_on(square) + Piece::NUM * usize::from(!ours.has(square))) * Square::NUM
                + square as usize);
        }
        let mut nearest = FAR as u64 * EACH;
        for man in ours {
            let lengths = approaches.lengths(board.index_on(man), man);
            nearest = either(less(lengths, nearest), lengths, nearest);
        }
        let king = board.king(White);
        let flights = (get_king_moves(king) - ours - approaches.defended).len() as usize;
        let count = |moves: u16| usize::from(moves).min(MOST_MOVES) - 1;
        add(MOVES_LEFT + early_check as usize * MOST_MOVES + count(position.moves_left()));
        add(SERIES + usize::from(position.moves_made() == 0) * MOST_MOVES + count(position.series()));
        add(FLIGHTS + flights);
        for (goal, length) in nearest.to_le_bytes().into_iter().enumerate() {
            add(NEAREST + goal * LENGTHS + if u64::from(length) <= moves_left { length as usize } else { FAR });
        }
        let enemy = board.king(Color::Black);
        let attacked = board.attacked_by(White);
        for square in get_king_moves(enemy) {
            let place = place_in_block(square, enemy, 3);
            let state = if board.men(Color::Black).has(square) { 1 + board.index_on(square) } else { 0 };
            add(AROUND_ENEMY + 12 * place + 2 * state + usize::from(attacked.has(square)));
        }
        let mut screens = [BitBoard::EMPTY; 2];
        for (line, piece, sliders) in
            [(0, Piece::Bishop, board.diagonal_sliders()), (1, Piece::Rook, board.straight_sliders())]
        {
            for man in sliders & ours {
                screens[line] |= attacks(piece, White, man, board.occupied());
            }
        }
        let mut let_out = [BitBoard::EMPTY; Piece::NUM];
        let mut squares = [BitBoard::EMPTY; 2];
        if let Some(last) = last {
            let left = last.from().relative_to(side);
            squares = [left.bitboard(), last.to().relative_to(side).bitboard()];
            for piece in Piece::ALL {
                let_out[piece as usize] = attacks(piece, White, left, board.occupied());
            }
            let_out[Piece::Pawn as usize] = BitBoard(left.bitboard().0 >> 8);
        }
        Choice {
            on,
            board,
            side,
            king,
            enemy,
            approaches,
            moves_left,
            nearest,
            last: squares,
            let_out,
            screens,
            flights,
        }
    }

    /// The man on a square.
    #[inline(always)]
    pub fn mover(&self, from: Square) -> Mover {
        let from = from.relative_to(self.side);
        let kind = self.board.index_on(from);
        let has_just_moved = self.last[1].has(from);
        let was_let_out = self.let_out[kind].has(from) && !has_just_moved;
        let facts = [
            self.screens[0].has(from),
            self.screens[1].has(from),
            self.approaches.defended.has(from),
            has_just_moved,
            was_let_out,
        ];
        let role = facts.into_iter().fold(0, |bits, fact| 2 * bits + usize::from(fact));
        let on = [
            FROM + kind * Square::NUM + from as usize,
            FROM_BY_KING + kind * AROUND + self.place_by_king(from),
            FROM_BY_ENEMY + kind * OFFSETS + offset(from, self.enemy),
            ROLE + kind * 32 + role,
            LATENESS + (2 * kind + usize::from(has_just_moved)) * 4 + self.moves_left.min(4) as usize - 1,
        ];
        Mover { on: on.map(|input| input as u16), kind, lengths: self.approaches.lengths(kind, from) }
    }

    /// The inputs of a move of this `mover`, beside those of the position and the man.
    #[inline(always)]
    pub fn of_move(&self, mover: &Mover, mv: Move) -> [u16; 5 + GOALS] {
        let Mover { kind, .. } = *mover;
        let to = mv.to().relative_to(self.side);
        let goes_back = self.last[0].has(to) & self.last[1].has(mv.from().relative_to(self.side));
        let deed =
            4 * self.board.index_on(to) + 2 * usize::from(self.approaches.defended.has(to)) + usize::from(goes_back);
        let is_king = kind == Piece::King as usize;
        let extra = match mv.promotion() {
            Some(piece) => PROMOTION + 4 * piece as usize + self.moves_left.min(4) as usize - 1,
            None if is_king => {
                let others = self.board.men(White) - self.board.pieces(Piece::King);
                let flights = (get_king_moves(to) - others - self.approaches.defended).len() as usize;
                ROOM + 3 * flights + (flights.cmp(&self.flights) as isize + 1) as usize
            }
            None => PROMOTION,
        };
        let mut on = [0; 5 + GOALS];
        on[GOALS] = (TO + kind * Square::NUM + to as usize) as u16;
        on[GOALS + 1] = (TO_BY_KING + kind * AROUND + self.place_by_king(to)) as u16;
        on[GOALS + 2] = (DEED + kind * 7 * 4 + deed) as u16;
        on[GOALS + 3] = extra as u16;
        on[GOALS + 4] = (TO_BY_ENEMY + kind * OFFSETS + offset(to, self.enemy)) as u16;

        let lengths = self.approaches.lengths(mv.promotion().map_or(kind, |piece| piece as usize), to);
        // Pawns, queens and kings each have routes of their own, and the other pieces share theirs.
        let first = ROUTE + [0, 1, 1, 1, 2, 3][kind] * GOALS * ROUTES;
        // A check is given one move before the king could be taken.
        let moves = (self.moves_left - 1) * EACH + (1 << (8 * (GOALS - 2)));
        let gains = less(lengths, mover.lengths) + less(lengths, self.nearest);
        let in_time = 6 * lengths + 3 * (EACH - less(lengths, moves));
        let routes = gains + either(less(moves, lengths), 6 * 7 * EACH, in_time);
        for (goal, route) in routes.to_le_bytes().into_iter().enumerate() {
            on[goal] = (first + goal * ROUTES) as u16 + u16::from(route);
        }
        on
    }

    #[inline(always)]
    fn place_by_king(&self, square: Square) -> usize {
        let king = self.king as usize;
        let rank = (square as usize / 8 + 2).wrapping_sub(king / 8);
        let file = (square as usize % 8 + 2).wrapping_sub(king % 8);
        if rank < 5 && file < 5 { 5 * rank + file } else { AROUND - 1 }
    }
}
