//! The moves of the men, with no regard to check or to compulsory capture.

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_quiets, get_rook_moves};

use super::attacks::{attacks, has_several};
use super::men::Board;
use super::moves::{Move, MoveList};
use super::{BitBoard, Color, File, Piece, Rank, Square};

pub(super) const END_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// How many captures a side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captures {
    None,
    One(Move),
    Several,
}

impl Board {
    /// What [`Board::add_captures`] would add, if a pawn has a choice of promotions. No list is made.
    #[inline(always)]
    pub fn captures(&self, side: Color, passed: BitBoard) -> Captures {
        let victims = self.men(!side);
        let (mut takers, mut taken) = (BitBoard::EMPTY, BitBoard::EMPTY);
        for (targets, step) in pawn_captures(self.pawns(side), side) {
            takers |= shift(targets & (victims | passed), -step);
            taken |= targets & (victims | passed);
        }
        let promotes = !taken.is_disjoint(END_RANKS);
        self.for_each_piece(side, |from, attacks| {
            takers |= BitBoard(u64::from(!attacks.is_disjoint(victims)) << from as u32);
            taken |= attacks & victims;
        });
        match takers.next_square().zip(taken.next_square()) {
            None => Captures::None,
            Some(_) if has_several(takers) | has_several(taken) | promotes => Captures::Several,
            Some((from, to)) if passed.has(to) => Captures::One(Move::new(from, to).en_passant()),
            Some((from, to)) => Captures::One(Move::new(from, to)),
        }
    }

    /// Adds `side`'s captures, with those en passant onto the squares `passed`.
    #[inline(always)]
    pub fn add_captures(&self, side: Color, passed: BitBoard, promotions: &[Piece], moves: &mut MoveList) {
        let victims = self.men(!side);
        for (targets, step) in pawn_captures(self.pawns(side), side) {
            add_pawn_moves(targets & victims, step, promotions, moves);
            for to in targets & passed {
                moves.push(pawn_move(to, step).en_passant());
            }
        }
        self.add_piece_moves(side, victims, moves);
    }

    /// Adds `side`'s moves to empty squares.
    #[inline(always)]
    pub fn add_quiet_moves(&self, side: Color, promotions: &[Piece], moves: &mut MoveList) {
        let step = pawn_step(side);
        let once = self.pawn_pushes(side);
        let empty = !self.occupied();
        for to in shift(once & Rank::Third.relative_to(side).bitboard(), step) & empty {
            moves.push(pawn_move(to, 2 * step));
        }
        add_pawn_moves(once, step, promotions, moves);
        self.add_piece_moves(side, empty, moves);
    }

    /// Whether [`Board::add_quiet_moves`] would add this move, which may come from another position of a game
    /// without castling, and with the same promotions.
    #[inline(always)]
    pub fn has_quiet_move(&self, side: Color, mv: Move) -> bool {
        let from = mv.from();
        let to = mv.to();
        let promotes = self.pieces(Piece::Pawn).has(from) & END_RANKS.has(to);
        self.men(side).has(from)
            && self.quiet_targets(side, from).has(to)
            && if promotes { mv.promotion().is_some() } else { !mv.is_special() }
    }

    /// Whether a man of `side` can make a move that is no castling or capture en passant, with the promotions of chess.
    #[inline(always)]
    pub fn has_plain_move(&self, side: Color, mv: Move) -> bool {
        let from = mv.from();
        let Some(piece) = self.piece_on(from).filter(|_| self.men(side).has(from)) else { return false };
        let attacked = attacks(piece, side, from, self.occupied());
        let targets = match piece {
            Piece::Pawn => attacked & self.men(!side) | get_pawn_quiets(from, side, self.occupied()),
            _ => attacked - self.men(side),
        };
        let promotes = piece == Piece::Pawn && END_RANKS.has(mv.to());
        targets.has(mv.to()) && mv.promotion().map_or(!promotes, |piece| promotes && piece != Piece::King)
    }

    /// One step of a pawn of `side` that does not promote, if there is any.
    #[inline(always)]
    pub fn first_push(&self, side: Color) -> Option<Move> {
        (self.pawn_pushes(side) - END_RANKS).next_square().map(|to| pawn_move(to, pawn_step(side)))
    }

    /// The empty squares that a man of `side` can go to from `from`.
    #[inline(always)]
    pub fn quiet_targets(&self, side: Color, from: Square) -> BitBoard {
        match self.piece_on(from) {
            Some(Piece::Pawn) => get_pawn_quiets(from, side, self.occupied()),
            Some(piece) => attacks(piece, side, from, self.occupied()) - self.occupied(),
            None => BitBoard::EMPTY,
        }
    }

    /// Every square that `side` attacks.
    #[inline(always)]
    pub fn attacked_by(&self, side: Color) -> BitBoard {
        pawn_attacks(self.pawns(side), side) | self.attacked_by_pieces(side)
    }

    /// The squares that `side`'s men other than pawns attack.
    #[inline(always)]
    pub fn attacked_by_pieces(&self, side: Color) -> BitBoard {
        let mut attacked = BitBoard::EMPTY;
        self.for_each_piece(side, |_, attacks| attacked |= attacks);
        attacked
    }

    /// The empty squares one step ahead of `side`'s pawns.
    #[inline(always)]
    pub fn pawn_pushes(&self, side: Color) -> BitBoard {
        shift(self.pawns(side), pawn_step(side)) & !self.occupied()
    }

    #[inline(always)]
    fn add_piece_moves(&self, side: Color, targets: BitBoard, moves: &mut MoveList) {
        self.for_each_piece(side, |from, attacks| {
            for to in attacks & targets {
                moves.push(Move::new(from, to));
            }
        });
    }

    /// Visits each man but the pawns, with the squares that it attacks. A queen comes twice, as bishop and as rook.
    #[inline(always)]
    fn for_each_piece(&self, side: Color, mut visit: impl FnMut(Square, BitBoard)) {
        let men = self.men(side);
        let occupied = self.occupied();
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
pub(super) fn pawn_captures(pawns: BitBoard, side: Color) -> [(BitBoard, i32); 2] {
    let west = pawn_step(side) - 1;
    let east = pawn_step(side) + 1;
    [(shift(pawns & !File::A.bitboard(), west), west), (shift(pawns & !File::H.bitboard(), east), east)]
}

#[inline(always)]
pub(super) fn pawn_step(side: Color) -> i32 {
    match side {
        Color::White => 8,
        Color::Black => -8,
    }
}

/// Pawns never stand on an end rank, so a rotation cannot wrap, and it serves both directions without a branch.
#[inline(always)]
pub(super) fn shift(pawns: BitBoard, step: i32) -> BitBoard {
    BitBoard(pawns.0.rotate_left(step as u32))
}

#[inline(always)]
pub(super) fn pawn_move(to: Square, step: i32) -> Move {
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
