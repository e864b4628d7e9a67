//! What a table says of a position.

use crate::board::{Move, MoveList};
use crate::rules::{Outcome, Position, QUIET_PLIES_TO_DRAW, Rules};

/// The value for the side to move, when the count for the fifty-move rule is at zero.
///
/// A win or a loss has two distances. The *DTZ* (distance to zeroing) is the plies until that count starts anew or the
/// game ends, if the winner hurries there and the loser delays it. The *length* is the most moves that the loser makes
/// in the rest of the game, if the winner always hurries so.
///
/// The upper byte holds the result and the DTZ, and the lower the length. A win has all its bits inverted, so that the
/// greater of two wins is the quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableValue(pub u16);

impl TableValue {
    pub const DRAW: TableValue = TableValue(0);

    pub fn win(dtz: u8, length: u8) -> TableValue {
        TableValue(!u16::from_be_bytes([dtz, length]))
    }

    pub fn loss(dtz: u8, length: u8) -> TableValue {
        TableValue(u16::from_be_bytes([dtz + 1, length]))
    }

    /// Of a game that has ended in this position.
    pub fn of_outcome(outcome: Outcome, position: &Position) -> TableValue {
        match outcome.winner() {
            Some(winner) if winner == position.side() => TableValue::win(0, 0),
            Some(_) => TableValue::loss(0, 0),
            None => TableValue::DRAW,
        }
    }

    /// As a file has it. The length mostly grows with the DTZ, so the lower byte has only what is left of it.
    #[inline(always)]
    pub fn to_bytes(self) -> [u8; 2] {
        [(self.0 >> 8) as u8, self.length().wrapping_sub(self.dtz() / 2)]
    }

    #[inline(always)]
    pub fn from_bytes(upper: u8, lower: u8) -> TableValue {
        let result = TableValue(u16::from(upper) << 8);
        let length = lower.wrapping_add(result.dtz() / 2);
        TableValue(result.0 | u16::from(if result.is_win() { !length } else { length }))
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 >= 0x8000
    }

    #[inline(always)]
    pub fn is_draw(self) -> bool {
        self.0 < 0x100
    }

    #[inline(always)]
    pub fn dtz(self) -> u8 {
        let upper = (self.0 >> 8) as u8;
        if self.is_win() { !upper } else { upper.saturating_sub(1) }
    }

    #[inline(always)]
    pub fn length(self) -> u8 {
        if self.is_win() { !self.0 as u8 } else { self.0 as u8 }
    }

    /// The value when so many plies have already been counted for the fifty-move rule.
    pub fn after_quiet_plies(self, plies: u8) -> TableValue {
        let is_in_time = self.dtz() == 0 || self.dtz().saturating_add(plies) <= QUIET_PLIES_TO_DRAW;
        if is_in_time { self } else { TableValue::DRAW }
    }

    /// The value of the move that has led here, for the side that made it.
    #[inline(always)]
    pub fn of_move(self, is_zeroing: bool) -> TableValue {
        let dtz = if is_zeroing { 1 } else { self.dtz() + 1 };
        if self.is_draw() || dtz > QUIET_PLIES_TO_DRAW {
            TableValue::DRAW
        } else if self.is_win() {
            TableValue::loss(dtz, self.length().saturating_add(1))
        } else {
            TableValue::win(dtz, self.length())
        }
    }

    /// The value of having the choice of two moves.
    #[inline(always)]
    pub fn or(self, other: TableValue) -> TableValue {
        if self.is_win() || other.is_win() {
            TableValue(self.0.max(other.0))
        } else if self.is_draw() || other.is_draw() {
            TableValue::DRAW
        } else {
            TableValue::loss(self.dtz().max(other.dtz()), self.length().max(other.length()))
        }
    }
}

/// The value of a position that may have an en passant capture, or a side with no men. `stored` has that of any other.
#[inline]
pub fn value_of<E>(
    rules: &(impl Rules + ?Sized),
    position: &Position,
    stored: &impl Fn(&Position) -> Result<TableValue, E>,
) -> Result<TableValue, E> {
    if position.en_passant().is_empty() && !position.ours().is_empty() && !position.theirs().is_empty() {
        stored(position)
    } else {
        value_by_moves(rules, position, stored)
    }
}

/// The value that follows from those one move on. This is the definition that every table must meet.
pub fn value_by_moves<E>(
    rules: &(impl Rules + ?Sized),
    position: &Position,
    stored: &impl Fn(&Position) -> Result<TableValue, E>,
) -> Result<TableValue, E> {
    let position = &position.with_no_quiet_series();
    if let Some(outcome) = rules.outcome(position) {
        return Ok(TableValue::of_outcome(outcome, position));
    }
    let mut moves = MoveList::new();
    rules.add_moves(position, &mut moves);
    let or_move = |best: TableValue, &mv: &Move| {
        let next = rules.play(position, mv);
        Ok(best.or(value_of(rules, &next, stored)?.of_move(next.quiet_series() == 0)))
    };
    moves.iter().try_fold(TableValue::loss(0, 0), or_move)
}
