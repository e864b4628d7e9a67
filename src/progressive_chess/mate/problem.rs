//! What a problemist asks of a mate: is it the shortest, the only one, and one by the Italian rule alone?

use super::{Finding, find_one};
use crate::rules::{EarlyCheck, Position, ProgressiveChess, Rules, SCOTTISH, Turn};
use crate::search::Budget;

/// Whether a mate has a rival that is no longer. Another order of the same moves is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Duals {
    /// It is proven that there is none.
    Unique,
    /// One such series.
    Dual(Turn),
    /// It was not asked, or the search reached its limit.
    Unknown,
}

/// The shortest mate that can be found, given one, and whether it is proven that none is shorter.
pub fn shorten(
    rules: ProgressiveChess,
    start: &Position,
    mut mate: Turn,
    budget: &Budget,
    memory: usize,
) -> (Turn, bool) {
    // An Italian mate falls on the last move.
    while rules.0.0 == EarlyCheck::EndsSeries && mate.len() > 1 {
        match find_one(rules, &start.with_moves_left(mate.len() as u16 - 1), budget, memory) {
            Finding::Mate(shorter) => mate = shorter,
            Finding::NoMate => break,
            Finding::Open => return (mate, false),
        }
    }
    (mate, true)
}

/// Looks for another mate after each other move at each point of this one, from its end back.
pub fn duals(rules: ProgressiveChess, start: &Position, mate: &Turn, budget: &Budget, memory: usize) -> Duals {
    let start = start.with_moves_left(mate.len() as u16);
    let is_mate = |end: &Position| rules.outcome(end).and_then(|outcome| outcome.winner()) == Some(start.side());
    for made in (0..mate.len()).rev() {
        let fork = rules.play_all(&start, &mate[..made]);
        for mv in rules.legal_moves(&fork).into_iter().filter(|&mv| mv != mate[made]) {
            let next = rules.play(&fork, mv);
            let rest = match next.side() == start.side() {
                false if is_mate(&next) => Turn::default(),
                true if rules.outcome(&next).is_none() => match find_one(rules, &next, budget, memory) {
                    Finding::Mate(rest) => rest,
                    Finding::NoMate => continue,
                    Finding::Open => return Duals::Unknown,
                },
                _ => continue,
            };
            return Duals::Dual(Turn::from(&[&mate[..made], &[mv], &rest].concat()[..]));
        }
    }
    Duals::Unique
}

/// Whether the mated side would have a way out, if that did not give check too early.
pub fn is_italian_mate(rules: ProgressiveChess, start: &Position, mate: &Turn) -> bool {
    // Played by the Scottish rules, the end keeps a capture en passant that gives check.
    rules.0.0 == EarlyCheck::Forbidden && !SCOTTISH.legal_moves(&SCOTTISH.play_all(start, mate)).is_empty()
}
