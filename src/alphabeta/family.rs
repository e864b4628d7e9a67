//! What the search needs to know of a family of games.

use super::eval::{self, AntichessInputs, ChessInputs};
use super::nnue::{Inputs, Nnue};
use super::score::mate_in;
use crate::board::{Captures, Checks, Layout, Move, MoveList};
use crate::rules::{Alternating, Antichess, Chess, LosingRules, Outcome, Position, Rules};

pub trait Family: Sync {
    /// Whether to move and to gain men are nearly always good. Exchange evaluation and the pruning of moves by
    /// margins rest on that.
    const IS_ORTHODOX: bool;

    /// What is worked out once for each position.
    type Threats: Copy;

    type Inputs: Inputs;

    /// The network, and what it is shown.
    fn network(&self) -> (&'static Nnue, Self::Inputs);

    fn threats(&self, position: &Position) -> Self::Threats;

    /// Whether the mover is in check. In the losing games a compulsory capture counts as one: there too the replies
    /// are few, and no evaluation holds.
    fn in_check(threats: Self::Threats) -> bool;

    /// The captures of which the mover must make one.
    #[inline(always)]
    fn compulsory(_threats: Self::Threats) -> Captures {
        Captures::None
    }

    /// Fills an empty list with the moves that change the material.
    fn add_noisy(&self, position: &Position, threats: Self::Threats, moves: &mut MoveList);

    /// Fills an empty list with the other moves.
    fn add_quiet(&self, position: &Position, threats: Self::Threats, moves: &mut MoveList);

    /// Whether that list would hold a move from another position. It may overlook a castling.
    fn has_quiet(&self, position: &Position, threats: Self::Threats, mv: Move) -> bool;

    fn rules(&self) -> &impl Rules;

    /// The score of a side that has no move.
    fn without_moves(&self, position: &Position, threats: Self::Threats, ply: usize) -> i32;

    /// The score, if the game is over for a reason that needs no list of the moves.
    fn terminal_score(&self, position: &Position, threats: Self::Threats, ply: usize) -> Option<i32>;

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        self.rules().play(position, mv)
    }
}

impl Family for Alternating<Chess> {
    const IS_ORTHODOX: bool = true;

    type Threats = Checks;

    type Inputs = ChessInputs;

    fn network(&self) -> (&'static Nnue, ChessInputs) {
        (&eval::CHESS, ChessInputs::new(self.areas().unwrap_or(&Layout::EMPTY)))
    }

    #[inline(always)]
    fn threats(&self, position: &Position) -> Checks {
        position.board().checks(position.side())
    }

    #[inline(always)]
    fn in_check(checks: Checks) -> bool {
        !checks.checkers.is_empty()
    }

    #[inline(always)]
    fn add_noisy(&self, position: &Position, checks: Checks, moves: &mut MoveList) {
        self.0.moves(position, checks).add::<true, false>(moves);
    }

    #[inline(always)]
    fn add_quiet(&self, position: &Position, checks: Checks, moves: &mut MoveList) {
        self.0.moves(position, checks).add::<false, true>(moves);
    }

    fn has_quiet(&self, position: &Position, checks: Checks, mv: Move) -> bool {
        self.0.moves(position, checks).has_quiet(mv)
    }

    #[inline(always)]
    fn rules(&self) -> &impl Rules {
        self
    }

    #[inline(always)]
    fn without_moves(&self, _: &Position, checks: Checks, ply: usize) -> i32 {
        if Self::in_check(checks) { -mate_in(ply) } else { 0 }
    }

    #[inline(always)]
    fn terminal_score(&self, position: &Position, _: Checks, _: usize) -> Option<i32> {
        self.0.is_dead(position).then_some(0)
    }
}

impl<R: LosingRules> Family for Alternating<R> {
    const IS_ORTHODOX: bool = false;

    type Threats = Captures;

    type Inputs = AntichessInputs;

    fn network(&self) -> (&'static Nnue, AntichessInputs) {
        (&eval::ANTICHESS, AntichessInputs)
    }

    #[inline(always)]
    fn threats(&self, position: &Position) -> Captures {
        position.board().captures(position.side(), position.en_passant())
    }

    #[inline(always)]
    fn in_check(captures: Captures) -> bool {
        captures != Captures::None
    }

    #[inline(always)]
    fn compulsory(captures: Captures) -> Captures {
        captures
    }

    #[inline(always)]
    fn add_noisy(&self, position: &Position, captures: Captures, moves: &mut MoveList) {
        if Self::in_check(captures) {
            Antichess::add_captures(position, moves);
        }
    }

    #[inline(always)]
    fn add_quiet(&self, position: &Position, captures: Captures, moves: &mut MoveList) {
        if !Self::in_check(captures) {
            R::add_quiet_moves(position, moves);
        }
    }

    #[inline(always)]
    fn has_quiet(&self, position: &Position, captures: Captures, mv: Move) -> bool {
        !Self::in_check(captures) && position.board().has_quiet_move(position.side(), mv)
    }

    #[inline(always)]
    fn rules(&self) -> &impl Rules {
        self
    }

    #[inline(always)]
    fn without_moves(&self, position: &Position, _: Captures, ply: usize) -> i32 {
        let winner = self.0.outcome(position).and_then(Outcome::winner);
        winner.map_or(0, |winner| if winner == position.side() { mate_in(ply) } else { -mate_in(ply) })
    }

    #[inline(always)]
    fn terminal_score(&self, position: &Position, captures: Captures, ply: usize) -> Option<i32> {
        match Self::in_check(captures) {
            true => None,
            false if !Antichess::can_move(position) => Some(self.without_moves(position, captures, ply)),
            false => self.0.is_dead_in_single_moves(position).then_some(0),
        }
    }
}
