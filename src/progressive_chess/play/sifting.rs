//! Testing a turn of the attacker. A few hunts rule out most turns, and only one that passes them has all its replies
//! walked through.

use std::ops::ControlFlow;

use super::defence::{Defence, Tolerance, is_win};
use super::score::score_of;
use super::tree::Tree;
use crate::rules::{Position, Rules, Turn, Walk};

/// The beams that sift a turn: the width of each, the replies that it tests, and the nodes of their hunts.
const SIEVES: [(usize, usize, u64); 2] = [(24, 40, 5000), (300, 1000, 40_000)];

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
