//! Choosing among the turns of one position as their results come in.

use super::round::Round;
use super::score::ALL_TRIED_LOSE;
use crate::rules::Turn;
use crate::search::{INFINITE, Line, Verdict};

pub struct Choice {
    wanted: usize,
    /// The best so far, best first.
    lines: Vec<Line>,
    judged: usize,
    searched: usize,
    most_searched: usize,
    unproven: usize,
    most_unproven: usize,
}

impl Choice {
    /// A choice of the `wanted` best lines, which judges so many `extra` turns beyond those of the round.
    pub fn new(round: Round, wanted: usize, extra: usize) -> Choice {
        Choice {
            wanted,
            lines: Vec::new(),
            judged: 0,
            searched: 0,
            most_searched: round.most_turns() + extra,
            unproven: 0,
            most_unproven: round.breadth() + extra,
        }
    }

    /// The rank that a line must beat to be kept.
    pub fn alpha(&self) -> i32 {
        self.lines.get(self.wanted - 1).map_or(-INFINITE, Line::rank)
    }

    /// Whether another turn should be judged.
    pub fn wants_more(&self) -> bool {
        self.alpha() < INFINITE / 4 && self.unproven < self.most_unproven && self.searched < self.most_searched
    }

    /// Adds the result of one more turn. One that took no search does not count towards the limit.
    pub fn add(&mut self, line: Line, was_searched: bool) {
        self.judged += 1;
        self.searched += usize::from(was_searched);
        self.unproven += usize::from(line.verdict == Verdict::Unknown);
        self.lines.insert(self.lines.partition_point(|better| better.rank() >= line.rank()), line);
        self.lines.truncate(self.wanted);
    }

    /// What is proven of the position, given the number of its `turns` if that is known.
    pub fn verdict(&self, turns: Option<usize>) -> Verdict {
        match self.lines.first().map(|line| line.verdict) {
            Some(win @ Verdict::Win(_)) => win,
            Some(verdict) if turns == Some(self.judged) && self.unproven == 0 => verdict,
            _ => Verdict::Unknown,
        }
    }

    /// The best line, with the verdict on the position. A turn that is `untried` is better than any that loses.
    pub fn conclude(self, turns: Option<usize>, untried: Option<Turn>) -> Option<Line> {
        let verdict = self.verdict(turns);
        let best = self.lines.into_iter().next()?;
        if verdict == Verdict::Unknown && best.is_lost() {
            return Some(Line::new(untried.map_or(best.turns, |turn| vec![turn]), verdict, ALL_TRIED_LOSE));
        }
        Some(Line { verdict, ..best })
    }
}
