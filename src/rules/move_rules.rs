//! What a game says of single moves. [`Alternating`](super::Alternating) and [`Progressive`](super::Progressive)
//! make turns of them.

use super::outcome::Outcome;
use super::position::Position;
use crate::board::{Color, Layout, Move, MoveList};

/// Why no game can go on from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unplayable {
    Kings { side: Color, kings: u32 },
    WaitingInCheck(Color),
}

/// The rules of a parent game.
pub trait MoveRules: Send + Sync + 'static {
    /// Whether a position can hold castling rights.
    const HAS_CASTLING: bool = true;

    /// Whether a side that can capture must.
    const MUST_CAPTURE: bool = false;

    /// Fills an empty list with the moves that the side to move may make.
    fn add_moves(&self, position: &Position, moves: &mut MoveList);

    /// The number of those moves.
    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u32 {
        let mut moves = MoveList::new();
        self.add_moves(position, &mut moves);
        moves.len() as u32
    }

    /// Whether that list would hold a move from any position.
    #[inline(always)]
    fn has_move(&self, position: &Position, mv: Move) -> bool {
        is_listed(self, position, mv)
    }

    /// How the game has ended on the board, if it has.
    fn outcome(&self, position: &Position) -> Option<Outcome>;

    /// Checks a position that comes from outside, and drops the rights that this game does not know.
    fn set_up(&self, position: Position) -> Result<Position, Unplayable>;

    /// Whether the men that are left make a dead draw, but only when the sides take single moves in turn.
    fn is_dead_in_single_moves(&self, _position: &Position) -> bool {
        false
    }

    /// Whether the move that led here ends the series, even if more moves are due.
    fn cuts_series_short(&self, _position: &Position) -> bool {
        false
    }

    /// Whether the side to move is in check.
    fn is_check(&self, _position: &Position) -> bool {
        false
    }

    /// What becomes of a check before the last move of a series, if these moves are made for series.
    fn early_check(&self) -> Option<EarlyCheck> {
        None
    }

    /// The free areas, in a game that has them.
    #[inline(always)]
    fn areas(&self) -> Option<&Layout> {
        None
    }

    /// Forgets the captures en passant that the board allows but the game does not.
    #[inline(always)]
    fn keep_legal_en_passant(&self, _position: &mut Position) {}
}

/// [`MoveRules::has_move`] by way of the list.
pub fn is_listed(rules: &(impl MoveRules + ?Sized), position: &Position, mv: Move) -> bool {
    position.ours().has(mv.from()) && {
        let mut moves = MoveList::new();
        rules.add_moves(position, &mut moves);
        moves.contains(&mv)
    }
}

/// What becomes of a check before the last move of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyCheck {
    /// The Italian rule.
    Forbidden,
    /// The Scottish rule.
    EndsSeries,
}
