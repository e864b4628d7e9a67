//! What to work on next at the root of a search.
//!
//! Each kind of work has a share of the nodes, and the kind that is furthest behind its share comes next. The player
//! and the solver differ only in their shares.

use super::goal::{Length, is_draw_near};
use crate::board::Color;
use crate::progressive_giveaway::eval::{Status, is_ending};
use crate::proofs::checker::Claim;
use crate::rules::Position;

/// A job adds one part in so many to the nodes of its kind, and so many nodes at most.
const JOB_PART: u64 = 16;
const LONGEST_JOB: u64 = 100_000;
/// A job that found nothing to do is charged this much, so that the thread turns to another.
pub const LEAST_CHARGE: u64 = 500;

/// The kinds of work. "We" are the side to move at the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Look for more turns that might be played.
    Propose,
    /// Try to prove that we win.
    Win,
    /// Let the opponent try to prove a win after one of our turns.
    Test,
    /// Try to prove that every turn loses.
    Loss,
    /// Try to prove that one more turn wins, for another line to report.
    Press,
    /// Try to prove that we do not lose.
    OurDraw,
    /// Try to prove that they do not.
    TheirDraw,
}

impl Work {
    const ALL: [Work; 7] =
        [Work::Propose, Work::Win, Work::Test, Work::Loss, Work::Press, Work::OurDraw, Work::TheirDraw];

    /// What it tries to prove.
    pub fn claim(self, us: Color) -> Claim {
        match self {
            Work::Propose | Work::Win | Work::Press => Claim::wins(us),
            Work::Test | Work::Loss => Claim::wins(!us),
            Work::OurDraw => Claim::does_not_lose(us),
            Work::TheirDraw => Claim::does_not_lose(!us),
        }
    }
}

/// So many nodes of work on a proof: for `Test` and `Press` from the end of a turn, and else from the root.
#[derive(Clone, Copy)]
pub struct ProofJob {
    pub work: Work,
    pub from: Position,
    pub nodes: u64,
}

/// What is known of the four claims about the root, and the nodes that each kind of work has had.
pub struct Scheduler {
    pub root: Position,
    pub win: Status<Length>,
    pub loss: Status<Length>,
    pub our_draw: Status<Length>,
    pub their_draw: Status<Length>,
    spent: [u64; Work::ALL.len()],
}

impl Scheduler {
    pub fn new(root: Position) -> Scheduler {
        let open = Status::Open(1.0);
        Scheduler { root, win: open, loss: open, our_draw: open, their_draw: open, spent: [0; Work::ALL.len()] }
    }

    pub fn spent(&self, work: Work) -> u64 {
        self.spent[work as usize]
    }

    /// The nodes of all kinds.
    pub fn total(&self) -> u64 {
        self.spent.iter().sum()
    }

    /// A job at the root, of the kind that is furthest behind its share. Nothing if no kind that is needed has one.
    pub fn next(&self, share: impl Fn(Work) -> f32) -> Option<ProofJob> {
        let shares = Work::ALL.into_iter().filter(|&work| self.is_needed(work)).map(|work| (work, share(work)));
        let leads =
            shares.filter(|&(_, share)| share > 0.0).map(|(work, share)| (work, self.spent(work) as f32 / share));
        let (work, _) = leads.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(ProofJob { work, from: self.root, nodes: (self.spent(work) / JOB_PART).min(LONGEST_JOB) })
    }

    /// What a draw's work proves reaches the search for a loss or a win through the tables.
    fn is_needed(&self, work: Work) -> bool {
        match work {
            Work::Win => !self.win.is_closed() && !self.loss.is_proven(),
            Work::Loss => !self.loss.is_closed(),
            Work::OurDraw => !self.our_draw.is_closed() && !self.loss.is_closed(),
            Work::TheirDraw => !self.their_draw.is_closed() && !self.win.is_closed(),
            Work::Propose | Work::Test | Work::Press => true,
        }
    }

    /// Half a draw gets a share in so far as the whole looks nearer than a win or a loss, up to `most`.
    pub fn share_of_draw(&self, most: f32) -> f32 {
        if !is_draw_near(&self.root) || self.win.is_proven() || self.loss.is_proven() {
            return 0.0;
        }
        let half = |draw: Status<Length>, other_win| match draw.is_proven() || other_win == Status::Disproven {
            true => Some(1.0),
            false => draw.proof_cost(),
        };
        let draw = half(self.our_draw, self.loss).zip(half(self.their_draw, self.win));
        let decision = [self.win, self.loss].into_iter().filter_map(Status::proof_cost).reduce(f32::min);
        let least = if is_ending(&self.root) { 0.3 } else { 0.02 };
        let share = |((ours, theirs), decision): ((f32, f32), f32)| 0.2 * decision / ours.max(theirs).max(1.0);
        draw.zip(decision).map_or(least, share).clamp(least, most)
    }

    /// Takes in what a job has found of a claim about the root.
    pub fn update(&mut self, work: Work, status: Status<Length>) {
        match work {
            Work::Win => self.win.update(status),
            Work::Loss => self.loss.update(status),
            Work::OurDraw => self.our_draw.update(status),
            Work::TheirDraw => self.their_draw.update(status),
            Work::Propose | Work::Test | Work::Press => {}
        }
    }

    pub fn charge(&mut self, work: Work, nodes: u64) {
        self.spent[work as usize] += nodes.max(LEAST_CHARGE);
    }
}
