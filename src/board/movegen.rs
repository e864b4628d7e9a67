//! The moves of the men, with no regard to check or to compulsory capture.

use arrayvec::ArrayVec;
use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

use super::{BitBoard, Board, Color, File, Move, MoveList, Piece, Rank, Square};

const END_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// What one side's men attack. Sliders are looked up once, for captures and quiet moves alike.
pub struct Reach {
    side: Color,
    pawns: BitBoard,
    empty: BitBoard,
    /// Each man but the pawns, with the squares that it attacks. A queen is here twice, as bishop and as rook.
    pieces: ArrayVec<(Square, BitBoard), 128>,
    attacked: BitBoard,
}

impl Reach {
    #[inline(always)]
    pub fn new(board: &Board, side: Color) -> Reach {
        let pawns = board.pieces(Piece::Pawn) & board.men(side);
        let mut reach = Reach {
            side,
            pawns,
            empty: !board.occupied(),
            pieces: ArrayVec::new(),
            attacked: pawn_attacks(pawns, side),
        };
        board.for_each_piece(side, |from, attacks| {
            reach.pieces.push((from, attacks));
            reach.attacked |= attacks;
        });
        reach
    }

    /// Every square that some man attacks.
    #[inline(always)]
    pub fn attacked(&self) -> BitBoard {
        self.attacked
    }

    /// Adds the captures of `victims`, and the en passant captures onto the squares `passed`.
    #[inline(always)]
    pub fn add_captures(&self, victims: BitBoard, passed: BitBoard, promotions: &[Piece], moves: &mut MoveList) {
        for (targets, step) in pawn_captures(self.pawns, self.side) {
            add_pawn_moves(targets & victims, step, promotions, moves);
            for to in targets & passed {
                moves.push(pawn_move(to, step).en_passant());
            }
        }
        self.add_piece_moves(victims, moves);
    }

    /// Adds the moves to empty squares.
    #[inline(always)]
    pub fn add_quiet_moves(&self, promotions: &[Piece], moves: &mut MoveList) {
        let step = pawn_step(self.side);
        let once = shift(self.pawns, step) & self.empty;
        let twice = shift(once & Rank::Third.relative_to(self.side).bitboard(), step) & self.empty;
        for to in twice {
            moves.push(pawn_move(to, 2 * step));
        }
        add_pawn_moves(once, step, promotions, moves);
        self.add_piece_moves(self.empty, moves);
    }

    #[inline(always)]
    fn add_piece_moves(&self, targets: BitBoard, moves: &mut MoveList) {
        for &(from, attacks) in &self.pieces {
            for to in attacks & targets {
                moves.push(Move::new(from, to));
            }
        }
    }
}

impl Board {
    /// Every square that `side` attacks.
    #[inline(always)]
    pub fn attacked_by(&self, side: Color) -> BitBoard {
        let mut attacked = pawn_attacks(self.pieces(Piece::Pawn) & self.men(side), side);
        self.for_each_piece(side, |_, attacks| attacked |= attacks);
        attacked
    }

    /// The empty squares one step ahead of `side`'s pawns.
    #[inline(always)]
    pub fn pawn_pushes(&self, side: Color) -> BitBoard {
        shift(self.pieces(Piece::Pawn) & self.men(side), pawn_step(side)) & !self.occupied()
    }

    #[inline(always)]
    fn for_each_piece(&self, side: Color, mut visit: impl FnMut(Square, BitBoard)) {
        let (men, occupied) = (self.men(side), self.occupied());
        for from in men & self.pieces(Piece::Knight) {
            visit(from, get_knight_moves(from));
        }
        for from in men & self.pieces(Piece::King) {
            visit(from, get_king_moves(from));
        }
        for from in men & self.diagonal_sliders() {
            visit(from, get_bishop_moves(from, occupied));
        }
        for from in men & self.straight_sliders() {
            visit(from, get_rook_moves(from, occupied));
        }
    }
}

/// The squares that `side`'s `pawns` attack.
#[inline(always)]
pub fn pawn_attacks(pawns: BitBoard, side: Color) -> BitBoard {
    let [(west, _), (east, _)] = pawn_captures(pawns, side);
    west | east
}

/// The squares attacked towards the a-file and towards the h-file, each with the step that leads there.
#[inline(always)]
fn pawn_captures(pawns: BitBoard, side: Color) -> [(BitBoard, i32); 2] {
    let (west, east) = (pawn_step(side) - 1, pawn_step(side) + 1);
    [(shift(pawns & !File::A.bitboard(), west), west), (shift(pawns & !File::H.bitboard(), east), east)]
}

#[inline(always)]
fn pawn_step(side: Color) -> i32 {
    match side {
        Color::White => 8,
        Color::Black => -8,
    }
}

/// Pawns never stand on an end rank, so a rotation cannot wrap, and it serves both directions without a branch.
#[inline(always)]
fn shift(pawns: BitBoard, step: i32) -> BitBoard {
    BitBoard(pawns.0.rotate_left(step as u32))
}

#[inline(always)]
fn pawn_move(to: Square, step: i32) -> Move {
    Move::new(Square::index((to as i32 - step) as usize & 63), to)
}

#[inline(always)]
fn add_pawn_moves(targets: BitBoard, step: i32, promotions: &[Piece], moves: &mut MoveList) {
    for to in targets & !END_RANKS {
        moves.push(pawn_move(to, step));
    }
    for to in targets & END_RANKS {
        moves.extend(promotions.iter().map(|&piece| pawn_move(to, step).promoting_to(piece)));
    }
}
