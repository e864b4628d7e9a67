//! All the replies to a turn of the attacker. A few hunts rule out most turns, and only one that passes them has its
//! replies walked through.

use std::ops::ControlFlow;

use super::score::score_of;
use super::tree::Tree;
use crate::board::Move;
use crate::rules::{Position, Rules, Turn, Walk};
use crate::search::{Line, Verdict};

/// The beams that sift a turn: the width of each, the replies that it tests, and the nodes of their hunts.
const SIEVES: [(usize, usize, u64); 2] = [(24, 40, 5000), (300, 1000, 40_000)];

/// How hard the replies are hunted, and how many may stand that.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub nodes: u64,
    pub most_safe: usize,
}

/// A position in which every turn loses, but for some that are still open.
pub struct Defence {
    pub position: Position,
    /// The open turns and their ends, the strongest first.
    pub open: Vec<(Turn, Position)>,
    /// Of the others, the one that holds out longest, and the attacker's line after it.
    toughest: Option<(Turn, Line)>,
}

impl Defence {
    pub fn new(position: Position, open: Vec<(Turn, Position)>) -> Defence {
        Defence { position, open, toughest: None }
    }

    fn note(&mut self, turn: &[Move], line: &Line) {
        if self.toughest.as_ref().is_none_or(|(_, other)| line.rank() < other.rank()) {
            self.toughest = Some((turn.into(), line.clone()));
        }
    }

    /// Takes in the attacker's win at the `end` of a turn, if that is an open one.
    pub fn close(&mut self, end: &Position, win: &Line) {
        if let Some(index) = self.open.iter().position(|(_, open)| open == end) {
            let (turn, _) = self.open.remove(index);
            self.note(&turn, win);
        }
    }

    /// The line that proves the loss, once no turn is open.
    pub fn loss(&self) -> Option<Line> {
        self.toughest.clone().filter(|_| self.open.is_empty()).map(|(turn, line)| line.after(turn))
    }
}

pub fn is_win(line: &Line) -> bool {
    matches!(line.verdict, Verdict::Win(_))
}

impl Tree<'_> {
    /// Hunts for a mate after every turn of a position. Nothing if too many stand that, or if one is proven to hold.
    ///
    /// The `saves` are turns that have passed the sieves and then held next door. One that does so here is added.
    pub(super) fn defence(&mut self, position: &Position, limit: Tolerance, saves: &mut Vec<Turn>) -> Option<Defence> {
        self.looks_lost(position, limit, saves).then_some(())?;
        let mut defence = Defence::new(*position, Vec::new());
        let walk = self.for_each_turn(position, |tree, turn, end| {
            match tree.prove_by_mate(end, limit.nodes) {
                Some(line) if is_win(&line) => defence.note(turn, &line),
                None if defence.open.len() < limit.most_safe => defence.open.push((turn.into(), *end)),
                _ => {
                    saves.push(turn.into());
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        (walk == Walk::Complete).then_some(())?;
        let tables = self.tables;
        defence.open.sort_by_cached_key(|(_, end)| score_of(tables.network.outlook(end, tables.rules.0.0).rest));
        Some(defence)
    }

    /// Whether the `saves` and the best replies of some beams are within the limit.
    fn looks_lost(&mut self, position: &Position, limit: Tolerance, saves: &[Turn]) -> bool {
        let rules = self.tables.rules;
        let saved = saves.iter().rev().filter_map(|turn| rules.try_all(position, turn));
        let shortened = |nodes: u64| Tolerance { nodes: nodes.min(limit.nodes), ..limit };
        let [.., (_, _, longest)] = SIEVES;
        self.mostly_lose(saved.filter(|end| end.side() != position.side()), shortened(longest))
            && SIEVES.into_iter().all(|(width, tested, nodes)| {
                let Some(replies) = self.beam(position, width) else { return false };
                self.mostly_lose(replies.ends.iter().take(tested).map(|reply| reply.position), shortened(nodes))
            })
    }

    fn mostly_lose(&mut self, mut ends: impl Iterator<Item = Position>, limit: Tolerance) -> bool {
        let mut safe = 0;
        ends.all(|end| match self.prove_by_mate(&end, limit.nodes) {
            Some(line) => is_win(&line),
            None => {
                safe += 1;
                safe <= limit.most_safe
            }
        })
    }
}
