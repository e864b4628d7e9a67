//! The rules of the games, and what follows from them alone: turns, games and perft.

mod antichess;
mod game;
mod outcome;
mod perft;
mod position;
mod progressive;
mod seen;
mod turn;
mod walk;

#[cfg(test)]
pub mod testing;

use std::ops::ControlFlow;

pub use antichess::Antichess;
pub use game::Game;
pub use outcome::Outcome;
pub use perft::{Perft, PerftError};
pub use position::Position;
pub use progressive::{MoveRules, Progressive, QUIET_SERIES_TO_DRAW};
pub use turn::Turn;
pub use walk::{Walk, Walker};

use crate::board::{Move, MoveList};

/// The rules of Progressive Giveaway.
pub const PROGRESSIVE_GIVEAWAY: Progressive<Antichess> = Progressive(Antichess);

/// The rules of a game, one move at a time. A turn is the moves that one side makes until the other is to move.
pub trait Rules: Send + Sync {
    /// Fills an empty list with the moves of the side to move. They are legal if the game is not over: see [`Rules::outcome`].
    fn add_moves(&self, position: &Position, moves: &mut MoveList);

    /// The position after a legal move.
    fn play(&self, position: &Position, mv: Move) -> Position;

    /// How the game has ended, if it has.
    fn outcome(&self, position: &Position) -> Option<Outcome>;

    /// The legal moves: none once the game is over.
    fn legal_moves(&self, position: &Position) -> MoveList {
        let mut moves = MoveList::new();
        if self.outcome(position).is_none() {
            self.add_moves(position, &mut moves);
        }
        moves
    }

    /// The position after legal moves.
    fn play_all(&self, position: &Position, moves: &[Move]) -> Position {
        moves.iter().fold(*position, |position, &mv| self.play(&position, mv))
    }

    /// Counts the different ways to finish the turn, in at most `memory` bytes.
    fn count_turns(&self, position: &Position, memory: usize) -> u64 {
        let mut turns = 0;
        let count = |_: &[Move], _: &Position| {
            turns += 1;
            ControlFlow::<()>::Continue(())
        };
        if self.outcome(position).is_none() {
            Walker::new(memory).for_each_turn(self, position, |_| true, count);
        }
        turns
    }

    /// Counts the move sequences over `turns` whole turns, and on request the arrangements of men that they end in,
    /// in at most `memory` bytes.
    fn perft(&self, position: &Position, turns: u32, placements: bool, memory: usize) -> Result<Perft, PerftError> {
        perft::count(self, position, turns, placements, memory)
    }
}
