//! Where a claim is given up or made harder, so that its table stays small. What is shown within a horizon is true.

use crate::board::Piece;
use crate::proofs::checker::{Aim, Claim};
use crate::rules::{Position, QUIET_SERIES_TO_DRAW};

const NEVER: u16 = u16::MAX;
/// A win of so many series may promote to any piece. A shorter one gets only a queen as the second piece on the board.
const SERIES_WITH_UNDERPROMOTION: u16 = 9;
/// From about this series on, more moves seldom change anything.
const LONG_SERIES: u16 = 10;

/// What a claim makes of a promotion that puts a second piece on the board. Such an ending has 64 times the placements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SecondPiece {
    Allowed,
    /// One of the two must be taken in the same series, or the game must end there.
    WithinSeries,
    /// The claim is given up there.
    Never,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Horizon {
    /// The first series that is not played.
    pub series: u16,
    /// The same with two pieces on the board, and the count of quiet series at which no series begins with them.
    pub wide_series: u16,
    pub wide_quiet: u8,
    /// From this series on, the claim must hold whatever lengths the series have, if they are no shorter and of the right
    /// parity. One table then serves them all.
    pub steady_from: u16,
    pub underpromotes: bool,
    /// Before this series, a promotion that is left out is still tried as a *raid*, which takes the enemy's piece in the
    /// same series. That costs little, and a queen would often give check too early.
    pub raids_before: u16,
}

impl Horizon {
    /// It cuts no line short.
    pub const NONE: Horizon = Horizon {
        series: NEVER,
        wide_series: NEVER,
        wide_quiet: QUIET_SERIES_TO_DRAW,
        steady_from: NEVER,
        underpromotes: true,
        raids_before: NEVER,
    };

    /// The game must end within so many series.
    fn within(position: &Position, length: u16) -> Horizon {
        let underpromotes = length >= SERIES_WITH_UNDERPROMOTION;
        let raids_before = position.series() + 2;
        Horizon { series: position.series() + length, underpromotes, raids_before, ..Horizon::NONE }
    }

    /// The horizon of the try with this number, from 0. Each costs more than the last, and in the end one settles the claim.
    /// That is so only if a second piece is allowed.
    pub fn of_try(position: &Position, claim: Claim, second_piece: SecondPiece, number: u16) -> Horizon {
        // Up to the end of a series of the claim's side.
        let near = Horizon::within(position, 2 * number + if claim.side == position.side() { 1 } else { 2 });
        let pawns = position.board().pieces(Piece::Pawn).len();
        // Two pawns promote to 16 pairs of pieces, which is too much for a first try at a draw.
        if second_piece == SecondPiece::Never || claim.aim != Aim::Win && number == 0 && pawns == 2 {
            return Horizon { wide_series: 0, underpromotes: false, ..near };
        } else if second_piece == SecondPiece::WithinSeries {
            return Horizon { wide_quiet: 0, underpromotes: false, ..near };
        } else if claim.aim == Aim::Win || number == 0 {
            return near;
        } else if pawns == 0 {
            return if number == 1 { near } else { Horizon::NONE };
        }
        let soon = Horizon { steady_from: position.series() + 2, underpromotes: false, ..Horizon::NONE };
        let later = Horizon { steady_from: soon.steady_from.max(LONG_SERIES), ..soon };
        match number {
            1 => Horizon { wide_series: position.series(), raids_before: near.raids_before, ..soon },
            2 => Horizon { wide_series: position.series() + 2, wide_quiet: 1, ..later },
            3 => Horizon { wide_quiet: 1, ..later },
            4 => Horizon { wide_quiet: 3, ..later },
            5 => Horizon { underpromotes: true, ..later },
            6 => Horizon { steady_from: later.steady_from + LONG_SERIES, ..Horizon::NONE },
            _ => Horizon::NONE,
        }
    }

    /// The count of quiet series whose table serves this one at the start of a series. Those that can reach no limit
    /// before the horizon are all alike.
    pub fn quiet_stand_in(&self, series: u16, quiet: u8) -> u8 {
        let limit = if self.wide_quiet == 0 { QUIET_SERIES_TO_DRAW } else { self.wide_quiet };
        if self.series.saturating_sub(series) < limit.saturating_sub(quiet).into() { 0 } else { quiet }
    }

    /// The series whose table serves this one.
    pub fn stand_in(&self, series: u16) -> u16 {
        if series < self.steady_from { series } else { self.steady_from + (series - self.steady_from) % 2 }
    }
}
