//! The hunts for a mate in one series, which grow longer each time that the search comes back to them.

use std::sync::atomic::Ordering::Relaxed;

use super::hunts::Hunted;
use super::tree::Tree;
use crate::progressive_chess::mate::{Finding, Hunt, SWEPT_PER_CHASED};
use crate::rules::Position;
use crate::search::Line;

/// The nodes of the first hunt in a position. Each that starts afresh is so many times as long as the last.
pub const FIRST_HUNT: u64 = 1000;
const GROWTH: u64 = 3;
/// What it costs to lay out a hunt.
const NODES_TO_BEGIN: u64 = 200;
/// From so many nodes on a hunt is kept, and goes on in steps of a quarter of its length, up to the longest.
pub const LONG_HUNT: u64 = 24_000;
const LONGEST_STEP: u64 = 500_000;
/// The nodes of the first spell of a hunt, and the part of each spell that goes to the pictures of the killers.
const SHORTEST_SPELL: u64 = 8192;
const PICTURES_ONE_IN: u64 = 4;
/// A short hunt can seldom prove that a series of more moves than this has no mate. So its sweep has only a small share
/// beside the chase, which grows to an even one at so many nodes.
const SWEPT_AT_ONCE: u16 = 4;
const LEAST_SWEEP: f32 = 0.2;
const EVEN_SWEEP: f32 = 300_000.0;

/// About the nodes that [`Tree::hunt`] takes after a hunt of so many.
pub fn next_hunt(hunted: u64) -> u64 {
    if GROWTH * hunted < LONG_HUNT {
        FIRST_HUNT.max(GROWTH * hunted)
    } else {
        (hunted / 4).clamp(LONG_HUNT, LONGEST_STEP)
    }
}

impl Tree<'_> {
    /// The proven line of a position, if it is known or a hunt of about so many `nodes` finds a mate.
    pub fn prove_by_mate(&mut self, position: &Position, nodes: u64) -> Option<Line> {
        self.known(position, position).or_else(|| {
            let before = self.meter.nodes();
            let finding = self.work_on(&Hunt::new(self.tables.rules, position, self.memory, 1), 0, nodes);
            match self.remember(position, finding, self.meter.nodes() - before) {
                Finding::Mate(mate) => Some(Line::mating(mate)),
                Finding::NoMate | Finding::Open => None,
            }
        })
    }

    /// Looks for a mate for longer than before, and puts what it finds into the tables.
    pub(super) fn hunt(&mut self, position: &Position) -> Finding {
        let Hunted::For(hunted) = self.tables.hunted(position) else { return Finding::NoMate };
        let rules = self.tables.rules;
        let before = self.meter.nodes();
        self.meter.count(NODES_TO_BEGIN);
        let step = next_hunt(hunted);
        let (finding, nodes) = if let Some(mate) = self.killers.find_before_hunt(rules, position, &mut self.meter) {
            return self.remember(position, Finding::Mate(mate), self.meter.nodes() - before);
        } else if step < LONG_HUNT {
            (self.work_on(&Hunt::new(rules, position, self.memory, 1), 0, step), self.meter.nodes() - before)
        } else {
            let long = self.tables.long_hunts.get(rules, position);
            let earlier = long.nodes.load(Relaxed);
            // One that has had to make way starts afresh.
            let finding = self.work_on(&long.hunt, earlier, if earlier == 0 { step.max(2 * hunted) } else { step });
            let nodes = self.meter.nodes() - before;
            (finding, long.nodes.fetch_add(nodes, Relaxed) + nodes)
        };
        self.remember(position, finding, nodes)
    }

    /// Gives so many `nodes` to a hunt that has had `earlier` ones. Between its ever longer spells, the pictures of the
    /// killers are tried.
    fn work_on(&mut self, hunt: &Hunt, earlier: u64, nodes: u64) -> Finding {
        let rules = self.tables.rules;
        let first_node = self.meter.nodes();
        loop {
            let spent = self.meter.nodes() - first_node;
            let finding = hunt.finding();
            if let Finding::Mate(mate) = &finding {
                self.killers.add(rules, hunt.start(), mate.clone());
            }
            if finding != Finding::Open || spent >= nodes || !self.meter.has_time() {
                return finding;
            }
            let spell = (2 * (earlier + spent)).max(SHORTEST_SPELL).min(nodes - spent);
            let for_pictures = spell / PICTURES_ONE_IN;
            let swept_per_chased = match hunt.start().moves_left() {
                ..=SWEPT_AT_ONCE => SWEPT_PER_CHASED,
                _ => ((earlier + spent) as f32 / EVEN_SWEEP).clamp(LEAST_SWEEP, SWEPT_PER_CHASED),
            };
            if hunt.work_by_shares(&mut self.meter, spell - for_pictures, swept_per_chased) == Finding::Open
                && let Some(mate) =
                    self.killers.find_similar(rules, hunt.start(), for_pictures, self.memory / 4, &mut self.meter)
            {
                hunt.end_with(mate);
            }
        }
    }

    /// Keeps what a hunt of so many `nodes` has found.
    fn remember(&self, position: &Position, finding: Finding, nodes: u64) -> Finding {
        match &finding {
            Finding::Mate(turn) => self.tables.add_proof(position, Line::mating(turn.clone()), nodes),
            Finding::NoMate => self.tables.add_hunt(position, Hunted::ToTheEnd, nodes),
            Finding::Open => self.tables.add_hunt(position, Hunted::For(nodes), nodes),
        }
        finding
    }
}
