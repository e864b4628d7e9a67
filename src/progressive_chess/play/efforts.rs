//! The kinds of work at an open position, and what each has had.

use super::branch::STAGES;

/// The width of the first beam, and the factor by which each is wider than the last.
const FIRST_WIDTH: f32 = 4.0;
const WIDENING: f32 = 2.5;

/// The kinds of work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    /// Look for a mate in this series.
    Hunt,
    /// List turns with a beam that is wider than the last.
    List,
    /// Give a waiting turn its first test.
    Start,
    /// Go on with the test of a turn.
    Deepen,
    /// Go through all the turns, since none that was listed holds.
    Walk,
    /// Work out the exact value of an ending.
    Solve,
    /// Take a step in the search for a forced win of the side that leads.
    Force,
}

impl Chore {
    pub const ALL: [Chore; 7] =
        [Chore::Hunt, Chore::List, Chore::Start, Chore::Deepen, Chore::Walk, Chore::Solve, Chore::Force];
}

/// The nodes that each kind of work has had at a position, and what it would take to begin the costly ones.
#[derive(Default)]
pub struct Efforts {
    spent: [u64; Chore::ALL.len()],
    /// The threads that are at it now.
    pub busy: [u16; Chore::ALL.len()],
    beams: u8,
    /// The nodes of the turns at each stage of their test, other than the best.
    pub by_stage: [u64; STAGES],
    /// Nothing in the last series before the depth limit, where only a mate counts.
    pub nodes_to_walk: Option<u64>,
    /// Nothing unless it is an ending that may be solved.
    pub nodes_to_solve: Option<u64>,
    /// Whether a proof of this position is asked for.
    pub may_force: bool,
}

impl Efforts {
    pub fn new(nodes_to_walk: Option<u64>, nodes_to_solve: Option<u64>) -> Efforts {
        Efforts { nodes_to_walk, nodes_to_solve, ..Efforts::default() }
    }

    pub fn total(&self) -> u64 {
        self.spent.iter().sum()
    }

    pub fn of(&self, chore: Chore) -> u64 {
        self.spent[chore as usize]
    }

    /// The nodes that have gone into finding turns and testing them.
    pub fn on_turns(&self) -> u64 {
        self.total() - self.of(Chore::Hunt) - self.of(Chore::Solve) - self.of(Chore::Force)
    }

    /// Notes that a thread begins a job.
    pub fn begin(&mut self, chore: Chore) {
        self.busy[chore as usize] += 1;
    }

    /// Notes that it has ended after so many `nodes`.
    pub fn end(&mut self, chore: Chore, nodes: u64) {
        self.busy[chore as usize] -= 1;
        self.spent[chore as usize] += nodes;
    }

    /// The width of the next beam.
    pub fn width(&self) -> usize {
        (FIRST_WIDTH * WIDENING.powi(self.beams.into())) as usize
    }

    pub fn has_listed(&self) -> bool {
        self.beams > 0
    }

    pub fn widen(&mut self) {
        self.beams = self.beams.saturating_add(1);
    }
}
