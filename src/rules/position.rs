//! Everything that the rules need to know of a moment in a game.

use crate::board::{BitBoard, Board, Color, Rank, pawn_attacks};

/// A moment in a game, at the start of a series or inside one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    pub(super) side: Color,
    /// One bit a file. At the start of a series: where the mover can capture en passant.
    /// Inside a series: where the mover's pawns have made a double step that ended beside an enemy pawn.
    pub(super) double_steps: u8,
    /// Quiet series in a row. A series under way counts from its first move until a capture or a pawn move.
    pub(super) quiet: u8,
    pub(super) series: u16,
    pub(super) moves_made: u16,
}

impl Position {
    /// The start of series number `series`. Of the squares `passed` by enemy pawns, it keeps those where en passant
    /// is possible. No pawn may stand on an end rank.
    pub fn at_series(board: Board, series: u16, passed: BitBoard, quiet: u8) -> Position {
        let side = Position::side_of_series(series);
        let rank = Rank::Sixth.relative_to(side);
        let files = ((passed & rank.bitboard()).0 >> (8 * rank as u32)) as u8;
        let victims = board.pawns(!side).0 >> (8 * Rank::Fifth.relative_to(side) as u32);
        let mut position = Position { board, side, double_steps: files & victims as u8, quiet, series, moves_made: 0 };
        position.keep_possible_en_passant();
        position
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

    /// The number of the series, which is also its length.
    #[inline(always)]
    pub fn series(&self) -> u16 {
        self.series
    }

    /// The moves already made in this series.
    #[inline(always)]
    pub fn moves_made(&self) -> u16 {
        self.moves_made
    }

    /// The moves still due in this series.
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

    /// A hash of the whole position.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let counters = u64::from(self.series) << 32 | u64::from(self.moves_made) << 16;
        self.board.key(counters | u64::from(self.quiet) << 8 | u64::from(self.double_steps))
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
