//! The moves of giveaway: antichess with castling.

use super::antichess::{Antichess, LosingRules};
use super::move_rules::{MoveRules, Unplayable};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::MoveList;

/// The rules of giveaway for a single move. Attacked squares do not matter to castling.
#[derive(Clone, Copy, Debug)]
pub struct Giveaway;

impl LosingRules for Giveaway {
    #[inline(always)]
    fn add_quiet_moves(position: &Position, moves: &mut MoveList) {
        Antichess::add_quiet_moves(position, moves);
        let open = position.castling().open(position.side(), position.board().occupied());
        open.for_each(|castle| moves.push(castle.as_move()));
    }
}

impl MoveRules for Giveaway {
    const MUST_CAPTURE: bool = true;

    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        Antichess::add_captures(position, moves);
        if moves.is_empty() {
            Giveaway::add_quiet_moves(position, moves);
        }
    }

    /// A side that can castle has a king's move too.
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        Antichess.outcome(position)
    }

    #[inline(always)]
    fn is_dead_in_single_moves(&self, position: &Position) -> bool {
        Antichess.is_dead_in_single_moves(position)
    }

    fn set_up(&self, position: Position) -> Result<Position, Unplayable> {
        Ok(position)
    }
}
