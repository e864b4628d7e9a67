//! The rules of a game as everything else sees them.

use std::any::Any;
use std::ops::ControlFlow;

use super::move_rules::{EarlyCheck, Unplayable};
use super::outcome::Outcome;
use super::perft::{self, MayGoOn, Perft, PerftError};
use super::position::Position;
use super::walk::{Walk, Walker};
use crate::board::{Layout, Move, MoveList};

/// The rules of a game, one move at a time. A turn is the moves that one side makes until the other is to move.
pub trait Rules: Any + Send + Sync {
    /// Whether series n has n moves. If not, every turn has one.
    fn is_progressive(&self) -> bool;

    /// Fills an empty list with the moves of the side to move. They are legal if [`Rules::goes_on`].
    fn add_moves(&self, position: &Position, moves: &mut MoveList);

    /// The number of those moves.
    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u32 {
        let mut moves = MoveList::new();
        self.add_moves(position, &mut moves);
        moves.len() as u32
    }

    /// The position after a legal move.
    fn play(&self, position: &Position, mv: Move) -> Position;

    /// How the game has ended, if it has. Only a [`Game`] knows of repetitions.
    fn outcome(&self, position: &Position) -> Option<Outcome>;

    /// Checks a position that comes from outside, and drops the rights that this game does not know.
    fn set_up(&self, position: Position) -> Result<Position, Unplayable>;

    /// Whether a side that can capture must.
    fn has_compulsory_capture(&self) -> bool;

    /// Whether the side to move is in check.
    fn is_check(&self, _position: &Position) -> bool {
        false
    }

    /// What becomes of a check before the last move of a series, in a game that has both.
    fn early_check(&self) -> Option<EarlyCheck> {
        None
    }

    /// The free areas, in a game that has them.
    fn areas(&self) -> Option<&Layout> {
        None
    }

    /// The moves still due in this turn.
    #[inline(always)]
    fn moves_left(&self, position: &Position) -> u16 {
        if self.is_progressive() { position.moves_left() } else { 1 }
    }

    /// Whether moves can still be made: the game is not over, or only by a draw that players may pass over.
    fn goes_on(&self, position: &Position) -> bool {
        self.outcome(position).is_none_or(Outcome::leaves_moves)
    }

    /// The legal moves: none unless the game [goes on](Rules::goes_on).
    fn legal_moves(&self, position: &Position) -> MoveList {
        let mut moves = MoveList::new();
        if self.goes_on(position) {
            self.add_moves(position, &mut moves);
        }
        moves
    }

    /// The position after legal moves.
    fn play_all(&self, position: &Position, moves: &[Move]) -> Position {
        moves.iter().fold(*position, |position, &mv| self.play(&position, mv))
    }

    /// Counts the different ways to finish the turn, in at most `memory` bytes. Nothing if it is stopped.
    fn count_turns(&self, position: &Position, memory: usize, may_go_on: MayGoOn) -> Option<u64> {
        let mut turns = 0;
        let count = |_: &[Move], _: &Position| {
            turns += 1;
            ControlFlow::<()>::Continue(())
        };
        let is_cut =
            self.goes_on(position) && Walker::new(memory).for_each_turn(self, position, may_go_on, count) == Walk::Cut;
        (!is_cut).then_some(turns)
    }

    /// Counts the move sequences over `turns` whole turns, and on request the arrangements of men that they end in,
    /// in at most `memory` bytes.
    fn perft(
        &self,
        position: &Position,
        turns: u32,
        placements: bool,
        memory: usize,
        may_go_on: MayGoOn,
    ) -> Result<Perft, PerftError> {
        perft::count(self, position, turns, placements, memory, may_go_on)
    }
}
