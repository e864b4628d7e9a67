//! A turn that might be played, and what speaks for it.

use std::ops::ControlFlow;

use crate::board::Move;
use crate::progressive_giveaway::eval::{Forcing, Status, lead, proof_costs, turn_value};
use crate::progressive_giveaway::prover::{Length, Tables};
use crate::progressive_giveaway::sampler::{Candidates, Judge};
use crate::proofs::checker::Aim;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Idea, Verdict};

/// A test of fewer nodes than this says little.
pub const SHORT_TEST: f32 = 35_000.0;
/// The opponent's proof cost is believed up to this many times the nodes of the test.
const TRUST: f32 = 1e7;
/// The weight of the first guess in the opponent's proof cost, beside that of the test.
const FIRST_GUESS: f32 = 0.2;
/// A win of ours that the depth limit hides counts as one of this proof cost.
const HIDDEN_WIN: f32 = 1e30;

/// What is known of both sides' wins after a turn of ours.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub ours: Status<Length>,
    pub theirs: Status<Length>,
    /// The proof cost of their win before any search.
    guess: f32,
    /// Our lead before the turn.
    lead: f32,
    quiet_series: u8,
    /// The nodes of their proof-number search that the turn has survived.
    pub tested: u64,
}

impl Prospect {
    /// What is proven if the turn is made.
    pub fn verdict(&self) -> Verdict {
        match (self.ours, self.theirs) {
            (Status::Proven(length), _) => Verdict::Win(length.series + 1),
            (_, Status::Proven(length)) => Verdict::Loss(length.series + 1),
            (Status::Disproven, Status::Disproven) => Verdict::Draw,
            _ => Verdict::Unknown,
        }
    }

    /// How good the turn may be. Wins lie above 1, the quickest first; losses below -1, the toughest first.
    pub fn hope(&self) -> f32 {
        self.worth(f32::INFINITY)
    }

    /// The same, but their win is taken to be hard only as far as the turn has been tested.
    pub fn merit(&self) -> f32 {
        self.worth((self.tested as f32 + SHORT_TEST) * TRUST)
    }

    fn worth(&self, most_proof_cost: f32) -> f32 {
        let span = |length: Length| length.series as f32 + (length.work as f32).ln_1p() / 64.0;
        match (self.ours, self.theirs) {
            (Status::Proven(length), _) => 2.0 + 1.0 / (1.0 + span(length)),
            (_, Status::Proven(length)) => -2.0 - 1.0 / (1.0 + span(length)),
            (ours, theirs) => {
                let ours = if ours == Status::BeyondHorizon { Some(HIDDEN_WIN) } else { ours.proof_cost() };
                let tested =
                    |cost: f32| (cost.powf(1.0 - FIRST_GUESS) * self.guess.powf(FIRST_GUESS)).min(most_proof_cost);
                let theirs =
                    if theirs == Status::BeyondHorizon { Some(self.guess) } else { theirs.proof_cost().map(tested) };
                turn_value(ours, theirs, self.lead, self.quiet_series)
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
    /// Whether a twin of it is known to win.
    pub is_twin: bool,
}

impl Candidate {
    pub fn idea(&self) -> Idea<'_> {
        Idea { turn: &self.turn, end: self.end, verdict: self.prospect.verdict() }
    }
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
        Candidate { turn, end, prospect: self.prospect(&end, &mut 0), visitors: 0, is_twin: false }
    }

    /// Our prospect at `end`, from the rules, the tables, or else the evaluation.
    fn prospect(&mut self, end: &Position, nodes: &mut u64) -> Prospect {
        let never = Status::Disproven;
        let (ours, theirs) = match self.tables.decided(end) {
            Some((Some(winner), length)) if winner == self.start.side() => (Status::Proven(length), never),
            Some((Some(_), length)) => (never, Status::Proven(length)),
            Some((None, _)) => (never, never),
            None => {
                match self.forcing.status(end, Aim::Win, f32::INFINITY, nodes).with(Length { series: 1, work: 0 }) {
                    won @ Status::Proven(_) => (won, never),
                    ours => {
                        let unless_drawn =
                            |side, status| if self.tables.does_not_lose(end, side) { never } else { status };
                        let us = self.start.side();
                        (unless_drawn(!us, ours), unless_drawn(us, Status::Open(proof_costs(end, nodes).mover)))
                    }
                }
            }
        };
        let guess = theirs.proof_cost().unwrap_or_default();
        Prospect { ours, theirs, guess, lead: self.lead, quiet_series: end.quiet_series(), tested: 0 }
    }
}

impl Judge for ByHope<'_> {
    type Settled = std::convert::Infallible;

    fn weigh(
        &mut self,
        moves: &[Move],
        end: &Position,
        list: &mut Candidates,
        nodes: &mut u64,
    ) -> ControlFlow<Self::Settled> {
        list.offer(moves, end, -self.prospect(end, nodes).hope());
        ControlFlow::Continue(())
    }
}
