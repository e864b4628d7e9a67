//! Counts, compiled for each game's own rules so that they are fast behind `dyn`.

use std::ops::ControlFlow;

use super::game_rules::Rules;
use super::perft::{self, MayGoOn, Perft, PerftError};
use super::position::Position;
use super::walk::{Walk, Walker};
use crate::board::Move;

/// Rules as a game holds them.
pub trait Counting: Rules {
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

impl<R: Rules> Counting for R {}
