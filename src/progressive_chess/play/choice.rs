//! Choosing among the turns of one position as their results come in.

use super::round::Round;
use crate::rules::Turn;
use crate::search::{INFINITE, Line, Verdict};

/// The estimate where every turn that was tried is lost, though not all were tried.
pub const DOOMED: i32 = -5000;

impl Line {
    /// A line of which nothing is known yet, or one in a game that is over.
    pub(super) fn empty(verdict: Verdict, estimate: i32) -> Line {
        Line::new(Vec::new(), verdict, verdict.score().unwrap_or(estimate))
    }

    /// The same line for the other side, which makes `turn` before it.
    pub(super) fn after(mut self, turn: Turn) -> Line {
        self.turns.insert(0, turn);
        Line { turns: self.turns, ..Line::empty(self.verdict.of_turn(false), -self.score) }
    }
}

pub struct Choice {
    round: Round,
    wanted: usize,
    /// The best so far, best first.
    lines: Vec<Line>,
    judged: usize,
    searched: usize,
    unproven: usize,
}

impl Choice {
    /// A choice of the `wanted` best lines.
    pub fn new(round: Round, wanted: usize) -> Choice {
        Choice { round, wanted, lines: Vec::new(), judged: 0, searched: 0, unproven: 0 }
    }

    /// The rank that a line must beat to be kept.
    pub fn bar(&self) -> i32 {
        self.lines.get(self.wanted - 1).map_or(-INFINITE, Line::rank)
    }

    /// Whether another turn should be judged.
    pub fn wants_more(&self) -> bool {
        let (more, Choice { round, .. }) = (self.wanted - 1, self);
        self.bar() < INFINITE / 4 && self.unproven < round.breadth() + more && self.searched < round.patience() + more
    }

    /// Adds the result of one more turn. One that took no search does not try the patience.
    pub fn add(&mut self, line: Line, was_searched: bool) {
        self.judged += 1;
        self.searched += usize::from(was_searched);
        self.unproven += usize::from(line.verdict == Verdict::Unknown);
        self.lines.insert(self.lines.partition_point(|better| better.rank() >= line.rank()), line);
        self.lines.truncate(self.wanted);
    }

    /// What is proven of the position, given the number of its `turns` if that is known, and its best lines.
    /// A turn that is not `refuted` yet is better than any that is.
    pub fn conclude(mut self, turns: Option<usize>, unrefuted: Option<Turn>) -> (Verdict, Vec<Line>) {
        let verdict = match self.lines.first().map(|line| line.verdict) {
            Some(win @ Verdict::Win(_)) => win,
            Some(verdict) if turns == Some(self.judged) && self.unproven == 0 => verdict,
            Some(Verdict::Loss(_)) | None => {
                let hope = unrefuted
                    .map(|turn| vec![turn])
                    .or_else(|| (!self.lines.is_empty()).then(|| self.lines.remove(0).turns));
                self.lines.splice(..0, hope.map(|turns| Line { turns, ..Line::empty(Verdict::Unknown, DOOMED) }));
                self.lines.truncate(self.wanted);
                Verdict::Unknown
            }
            _ => Verdict::Unknown,
        };
        (verdict, self.lines)
    }
}
