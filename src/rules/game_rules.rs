//! The rules of a game as everything else sees them.

use super::move_rules::{EarlyCheck, Unplayable};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::{Layout, Move, MoveList};

/// The rules of a game, one move at a time. A turn is the moves that one side makes until the other is to move.
pub trait Rules: Send + Sync {
    /// Whether series n has n moves. If not, every turn has one.
    fn is_progressive(&self) -> bool;

    /// Fills an empty list with the moves of the side to move. They are legal if [`Rules::goes_on`].
    fn add_moves(&self, position: &Position, moves: &mut MoveList);

    /// The number of those moves.
    fn count_moves(&self, position: &Position) -> u32;

    /// Whether that list would hold a move from any position.
    fn has_move(&self, position: &Position, mv: Move) -> bool;

    /// The position after a legal move.
    fn play(&self, position: &Position, mv: Move) -> Position;

    /// How the game has ended, if it has. Only a [`Game`](super::Game) knows of repetitions.
    fn outcome(&self, position: &Position) -> Option<Outcome>;

    /// Checks a position that comes from outside, and drops the rights that this game does not know.
    fn set_up(&self, position: Position) -> Result<Position, Unplayable>;

    /// Whether a side that can capture must.
    fn has_compulsory_capture(&self) -> bool;

    /// Whether the game has castling.
    fn has_castling(&self) -> bool;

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

    /// The position after moves from any position, if the side to move can make them all in this turn. The game must
    /// not be over.
    #[inline(always)]
    fn try_all(&self, start: &Position, moves: &[Move]) -> Option<Position> {
        moves.iter().try_fold(*start, |position, &mv| {
            (position.side() == start.side() && self.has_move(&position, mv)).then(|| self.play(&position, mv))
        })
    }

    /// The position after legal moves.
    fn play_all(&self, position: &Position, moves: &[Move]) -> Position {
        moves.iter().fold(*position, |position, &mv| self.play(&position, mv))
    }
}
