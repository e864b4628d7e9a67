//! One game between two engines.

use std::time::Duration;

use super::adjudication::Adjudication;
use super::clock::{EngineLimits, GameClock};
use super::ending::{Cause, Ending, Failure, quoted};
use super::player::{Conditions, EngineScore, MoveRequest, Player};
use crate::board::Color;
use crate::rules::Game;

/// What is known of a turn beside its moves.
#[derive(Clone, Copy, Default)]
pub struct TurnNote {
    pub evaluation: Option<EngineScore>,
    pub time: Duration,
}

/// A game that has ended.
pub struct Played {
    pub game: Game,
    /// One for each turn after the opening.
    pub notes: Vec<TurnNote>,
    pub ending: Ending,
}

pub struct Referee<'a> {
    conditions: &'a Conditions,
    adjudication: &'a Adjudication,
    game: Game,
    /// White's, then Black's.
    clocks: [GameClock; 2],
    notes: Vec<TurnNote>,
    /// For White, after each turn.
    scores: Vec<Option<i64>>,
}

impl<'a> Referee<'a> {
    pub fn new(
        conditions: &'a Conditions,
        adjudication: &'a Adjudication,
        opening: Game,
        limits: [EngineLimits; 2],
    ) -> Referee<'a> {
        let clocks = limits.map(GameClock::new);
        Referee { conditions, adjudication, game: opening, clocks, notes: Vec::new(), scores: Vec::new() }
    }

    /// Has White and Black play the game out. Returns `None` if the match is stopped first.
    pub fn play(mut self, mut players: [&mut dyn Player; 2]) -> Option<Played> {
        let ending = self.play_out(&mut players)?;
        players.iter_mut().for_each(|player| player.end(&ending));
        Some(Played { game: self.game, notes: self.notes, ending })
    }

    fn play_out(&mut self, players: &mut [&mut dyn Player; 2]) -> Option<Ending> {
        for side in Color::ALL {
            if let Err(failure) = players[side as usize].begin(&self.game) {
                return failure.ending(side);
            }
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Some(Ending { winner: outcome.winner(), cause: Cause::Rules, reason: outcome.to_string() });
            }
            if let Some(ending) = self.adjudication.judge(&self.scores) {
                return Some(ending);
            }
            let side = self.game.side();
            match self.play_turn(players[side as usize]) {
                Ok(note) => {
                    let sign = if side == Color::White { 1 } else { -1 };
                    self.scores.push(note.evaluation.map(|evaluation| sign * i64::from(evaluation.score)));
                    self.clocks[side as usize].press(note.time);
                    self.notes.push(note);
                }
                Err(Failure::Forfeit(cause @ Cause::Time, _)) if !self.game.can_win(!side) => {
                    let reason = format!("{side:?} runs out of time, but {:?} cannot win", !side);
                    return Some(Ending { winner: None, cause, reason });
                }
                Err(failure) => return failure.ending(side),
            }
        }
    }

    fn play_turn(&mut self, player: &mut dyn Player) -> Result<TurnNote, Failure> {
        player.catch_up(&self.game)?;
        let side = self.game.side();
        let clock = &self.clocks[side as usize];
        let other_clock = &self.clocks[!side as usize];
        let time = clock.time_for_turn();
        let wait = time.map_or(self.conditions.timeout, |time| time + self.conditions.margin);
        let mut note = TurnNote::default();
        loop {
            let request = MoveRequest {
                game: &self.game,
                limits: clock.limits(note.time),
                other_clock: other_clock.limits(Duration::ZERO).clock,
                wait: wait.saturating_sub(note.time),
            };
            let reply = player.think(&request).map_err(|failure| match failure {
                Failure::Silent if time.is_some() => Failure::Forfeit(Cause::Time, "loses on time".into()),
                failure => failure,
            })?;
            note = TurnNote { evaluation: reply.evaluation.or(note.evaluation), time: note.time + reply.time };

            let illegal = |reason: &dyn std::fmt::Display| {
                Failure::Forfeit(Cause::IllegalMove, format!("plays the illegal {}: {reason}", quoted(&reply.moves)))
            };
            let turn = self.game.read_turn(&reply.moves).map_err(|error| illegal(&error.reason))?;
            self.game.push_all(&turn);
            if self.game.side() != side || self.game.outcome().is_some() {
                return Ok(note);
            } else if player.plays_whole_turns() {
                self.game.undo_turn();
                return Err(illegal(&"the series is not complete"));
            }
        }
    }
}
