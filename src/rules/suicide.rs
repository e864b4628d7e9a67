//! The moves of suicide chess: antichess, but when the side to move has no move, the side with fewer men wins.

use std::cmp::Ordering;

use super::antichess::{Antichess, LosingRules};
use super::move_rules::{MoveRules, Unplayable};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::MoveList;

/// The rules of suicide for a single move, as on FICS.
#[derive(Clone, Copy, Debug)]
pub struct Suicide;

impl LosingRules for Suicide {}

impl MoveRules for Suicide {
    const HAS_CASTLING: bool = false;
    const MUST_CAPTURE: bool = true;

    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        Antichess.add_moves(position, moves);
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        Antichess.outcome(position).map(|outcome| {
            match (outcome, position.ours().len().cmp(&position.theirs().len())) {
                (Outcome::NoMove(stuck), Ordering::Less) => Outcome::FewerMen(stuck),
                (Outcome::NoMove(stuck), Ordering::Greater) => Outcome::FewerMen(!stuck),
                (Outcome::NoMove(_), Ordering::Equal) => Outcome::Stalemate,
                _ => outcome,
            }
        })
    }

    #[inline(always)]
    fn is_dead_in_single_moves(&self, position: &Position) -> bool {
        Antichess.is_dead_in_single_moves(position)
    }

    fn set_up(&self, position: Position) -> Result<Position, Unplayable> {
        Antichess.set_up(position)
    }
}
