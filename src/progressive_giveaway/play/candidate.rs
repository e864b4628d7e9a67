//! A turn that might be played, and what speaks for it.

use std::ops::ControlFlow;

use crate::board::Move;
use crate::progressive_giveaway::eval::{Forcing, NEVER, efforts, lead, outlook};
use crate::progressive_giveaway::prover::{BEYOND, Length, Tables, Value};
use crate::progressive_giveaway::sampler::{Judge, Shortlist};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::Verdict;

/// A test of fewer nodes than this says little.
pub const SHORT_TEST: f32 = 35_000.0;
/// The opponent's effort is believed up to this many times the nodes of the test.
const TRUST: f32 = 1500.0;
/// The weight of the first guess in the opponent's effort, beside that of the test.
const GUESS_WEIGHT: f32 = 0.2;

/// What is known of both sides' wins after a turn of ours.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub ours: Value,
    pub theirs: Value,
    /// The effort of their win before any search.
    guess: f32,
    /// Our lead before the turn.
    lead: f32,
    quiet_series: u8,
    /// The nodes of their proof search that the turn has survived.
    pub tested: u64,
}

impl Prospect {
    /// What is proven if the turn is made.
    pub fn verdict(&self) -> Verdict {
        match (self.ours, self.theirs) {
            (Value::Won(length), _) => Verdict::Win(length.series + 1),
            (_, Value::Won(length)) => Verdict::Loss(length.series + 1),
            (Value::Open(NEVER), Value::Open(NEVER)) => Verdict::Draw,
            _ => Verdict::Unknown,
        }
    }

    /// How good the turn may be. Wins lie above 1, the quickest first; losses below -1, the toughest first.
    pub fn hope(&self) -> f32 {
        self.worth(NEVER)
    }

    /// The same, but their win is taken to be hard only as far as the turn has been tested.
    pub fn merit(&self) -> f32 {
        self.worth((self.tested as f32 + SHORT_TEST) * TRUST)
    }

    fn worth(&self, most_effort: f32) -> f32 {
        let span = |length: Length| length.series as f32 + (length.work as f32).ln_1p() / 64.0;
        match (self.ours, self.theirs) {
            (Value::Won(length), _) => 2.0 + 1.0 / (1.0 + span(length)),
            (_, Value::Won(length)) => -2.0 - 1.0 / (1.0 + span(length)),
            (Value::Open(ours), Value::Open(theirs)) => {
                let theirs = match theirs {
                    NEVER => NEVER,
                    BEYOND.. => self.guess,
                    _ => (theirs.powf(1.0 - GUESS_WEIGHT) * self.guess.powf(GUESS_WEIGHT)).min(most_effort),
                };
                outlook(ours, theirs, self.lead, self.quiet_series)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub turn: Turn,
    pub end: Position,
    pub prospect: Prospect,
    /// The threads that are searching it now.
    pub visitors: u16,
}

/// Weighs turns by how good they may be to play.
pub struct ByHope<'a> {
    start: &'a Position,
    lead: f32,
    tables: &'a Tables,
    forcing: &'a mut Forcing,
}

impl<'a> ByHope<'a> {
    pub fn new(start: &'a Position, tables: &'a Tables, forcing: &'a mut Forcing) -> ByHope<'a> {
        ByHope { start, lead: lead(start), tables, forcing }
    }

    pub fn candidate(&mut self, turn: Turn) -> Candidate {
        let end = RULES.play_all(self.start, &turn);
        Candidate { turn, end, prospect: self.prospect(&end, &mut 0), visitors: 0 }
    }

    /// Our prospect at `end`, from the rules, the tables, or else the evaluation.
    fn prospect(&mut self, end: &Position, nodes: &mut u64) -> Prospect {
        let never = Value::Open(NEVER);
        let (ours, theirs) = match self.tables.decided(end) {
            Some((Some(winner), length)) if winner == self.start.side() => (Value::Won(length), never),
            Some((Some(_), length)) => (never, Value::Won(length)),
            Some((None, _)) => (never, never),
            None => match self.forcing.effort(end, NEVER, nodes) {
                0.0 => (Value::Won(Length { series: 1, work: 0 }), never),
                effort => {
                    let unless_held =
                        |side, effort| if self.tables.holds(end, side) { never } else { Value::Open(effort) };
                    let us = self.start.side();
                    (unless_held(!us, effort), unless_held(us, efforts(end, nodes).mover))
                }
            },
        };
        let guess = if let Value::Open(effort) = theirs { effort } else { 0.0 };
        Prospect { ours, theirs, guess, lead: self.lead, quiet_series: end.quiet_series(), tested: 0 }
    }
}

impl Judge for ByHope<'_> {
    type Settled = std::convert::Infallible;

    fn weigh(
        &mut self,
        moves: &[Move],
        end: &Position,
        list: &mut Shortlist,
        nodes: &mut u64,
    ) -> ControlFlow<Self::Settled> {
        list.offer(moves, end, -self.prospect(end, nodes).hope());
        ControlFlow::Continue(())
    }
}
