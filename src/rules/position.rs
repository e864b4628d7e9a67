//! Everything that the rules need to know of a moment in a game.

use std::hash::{Hash, Hasher};

use crate::board::{BitBoard, Board, Castling, Color, Move, Piece, Rank, pawn_attacks};

/// A moment in a game, at the start of a series or inside one. In a game of one move a turn, each move is a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    pub(super) side: Color,
    pub(super) castling: Castling,
    /// One bit a file. At the start of a series: where the mover can capture en passant.
    /// Inside a series: where the mover's pawns have made a double step that ended beside an enemy pawn.
    pub(super) double_steps: u8,
    /// Quiet series in a row. A series under way counts from its first move until a capture or a pawn move.
    pub(super) quiet: u8,
    pub(super) series: u16,
    pub(super) moves_made: u16,
}

/// One word is much quicker to hash than seven fields, and the checker does little else.
impl Hash for Position {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl Position {
    /// The start of series number `series`. Of the squares `passed` by enemy pawns, it keeps those where en passant
    /// is possible. No pawn may stand on an end rank.
    pub fn at_series(board: Board, series: u16, passed: BitBoard, quiet: u8) -> Position {
        let side = Position::side_of_series(series);
        let rank = Rank::Sixth.relative_to(side);
        let files = ((passed & rank.bitboard()).0 >> (8 * rank as u32)) as u8;
        let victims = board.pawns(!side).0 >> (8 * Rank::Fifth.relative_to(side) as u32);
        let castling = Castling::NONE;
        let double_steps = files & victims as u8;
        let mut position = Position { board, side, castling, double_steps, quiet, series, moves_made: 0 };
        position.keep_possible_en_passant();
        position
    }

    /// The same position with those of these rights whose king and rook are at home.
    pub fn with_castling(self, castling: Castling) -> Position {
        Position { castling: castling.possible_on(&self.board), ..self }
    }

    /// The same men with the other side to move, as if after a move that cannot be undone.
    #[inline(always)]
    pub fn after_pass(&self) -> Position {
        Position { side: !self.side, double_steps: 0, quiet: 0, series: self.series.wrapping_add(1), ..*self }
    }

    /// The same in a series that ends after so many more moves. Its number is then not that of any game.
    pub fn with_moves_left(&self, moves: u16) -> Position {
        Position { series: self.moves_made + moves, ..*self }
    }

    /// The same men at the start of the series under way. That is how a FEN shows a game that has ended inside it.
    pub fn with_no_move_made(&self) -> Position {
        Position { moves_made: 0, double_steps: if self.moves_made == 0 { self.double_steps } else { 0 }, ..*self }
    }

    /// The same just after a move that cannot be undone.
    #[inline(always)]
    pub fn with_no_quiet_series(&self) -> Position {
        Position { quiet: 0, ..*self }
    }

    /// The same with the a-file and the h-file swapped, and without castling.
    pub fn mirrored(&self) -> Position {
        let board = self.board.mirrored();
        let double_steps = self.double_steps.reverse_bits();
        Position { board, double_steps, castling: Castling::NONE, ..*self }
    }

    /// White has the odd series.
    pub fn side_of_series(series: u16) -> Color {
        if series % 2 == 1 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline(always)]
    pub fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub fn castling(&self) -> Castling {
        self.castling
    }

    /// The men of the side to move.
    #[inline(always)]
    pub fn ours(&self) -> BitBoard {
        self.board.men(self.side)
    }

    /// The men of the waiting side.
    #[inline(always)]
    pub fn theirs(&self) -> BitBoard {
        self.board.men(!self.side)
    }

    /// The number of the series, which in a progressive game is also its length.
    #[inline(always)]
    pub fn series(&self) -> u16 {
        self.series
    }

    /// The moves already made in this series.
    #[inline(always)]
    pub fn moves_made(&self) -> u16 {
        self.moves_made
    }

    /// The moves still due in this series of a progressive game.
    #[inline(always)]
    pub fn moves_left(&self) -> u16 {
        self.series - self.moves_made
    }

    /// The series in a row without a capture or a pawn move.
    #[inline(always)]
    pub fn quiet_series(&self) -> u8 {
        self.quiet
    }

    /// The squares onto which the side to move can capture en passant now.
    #[inline(always)]
    pub fn en_passant(&self) -> BitBoard {
        let files = if self.moves_made == 0 { self.double_steps } else { 0 };
        BitBoard(u64::from(files) << (8 * Rank::Sixth.relative_to(self.side) as u32))
    }

    /// The squares that pawns have passed and may be taken on: now, or inside a series at the start of the next.
    pub fn passed(&self) -> BitBoard {
        let rank = if self.moves_made == 0 { Rank::Sixth } else { Rank::Third };
        BitBoard(u64::from(self.double_steps) << (8 * rank.relative_to(self.side) as u32))
    }

    /// Whether a legal move is one that only an area allows.
    pub fn is_area_move(&self, mv: Move) -> bool {
        let from = mv.from();
        let to = mv.to();
        let files = to.file() as i32 - from.file() as i32;
        let ranks = to.rank() as i32 - from.rank() as i32;
        match self.board.piece_on(from) {
            _ if self.theirs().has(mv.victim()) => false,
            Some(Piece::Pawn) => files != 0 || (ranks > 0) != (self.side == Color::White),
            Some(Piece::Knight) => (files * ranks).abs() != 2,
            Some(Piece::Bishop) => files.abs() != ranks.abs(),
            Some(Piece::Rook) => files * ranks != 0,
            _ => false,
        }
    }

    /// A hash of the whole position.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let counters = u64::from(self.series) << 32 | u64::from(self.moves_made) << 16;
        let rights = u64::from(self.castling.bits()) << 48 | u64::from(self.double_steps);
        self.board.key(counters | u64::from(self.quiet) << 8 | rights)
    }

    /// A hash of what makes a position the same as an earlier one, in a game of one move a turn.
    #[inline(always)]
    pub fn repetition_key(&self) -> u64 {
        self.board.key(u64::from(self.castling.bits()) << 9 | (self.side as u64) << 8 | u64::from(self.double_steps))
    }

    /// Forgets the double steps that cannot be punished, so that equal positions compare equal.
    #[inline(always)]
    pub(super) fn keep_possible_en_passant(&mut self) {
        if self.double_steps != 0 {
            let possible = pawn_attacks(self.board.pawns(self.side), self.side) & !self.board.occupied();
            self.double_steps &= (possible.0 >> (8 * Rank::Sixth.relative_to(self.side) as u32)) as u8;
        }
    }
}
