//! The hunts for a mate in one series, which grow longer each time that the search comes back to them.

use std::sync::atomic::Ordering::Relaxed;

use super::batch::about_turns;
use super::hunts::Hunted;
use super::mate_beam::guess_mate;
use super::tree::Tree;
use crate::progressive_chess::mate::{Finding, Hunt, SWEPT_PER_CHASED};
use crate::rules::{Position, ProgressiveChess, Turn};
use crate::search::Line;

/// The nodes of the first hunt in a position. Each that starts afresh is so many times as long as the last.
const FIRST_HUNT: u64 = 400;
const GROWTH: u64 = 3;
/// The network's guesses find most mates sooner than the mate finder does. So a hunt of fewer nodes has only those.
const GUESSES_ONLY: u64 = 5000;
/// More nodes than these seldom help them. Nor do they get more than one for so many turns, since the sweep is then as quick.
const LONGEST_GUESS: u64 = 200_000;
const TURNS_A_GUESS: f32 = 4.0;
/// What it costs to lay out a hunt.
const NODES_TO_BEGIN: u64 = 200;
/// From so many nodes on a hunt is kept, and goes on in steps of a quarter of its length, up to the longest.
pub const LONG_HUNT: u64 = 24_000;
const LONGEST_STEP: u64 = 500_000;
/// The nodes of the first spell of a hunt, and the part of each spell that goes to the pictures of the killers.
const SHORTEST_SPELL: u64 = 8192;
const PICTURES_ONE_IN: u64 = 4;
/// The nodes of the sweep for each of the chase, in the hunts that start afresh.
const EARLY_SWEEP: f32 = 1.0;

/// About the nodes that [`Tree::hunt`] takes after a hunt of so many.
pub fn next_hunt(hunted: u64) -> u64 {
    if GROWTH * hunted < LONG_HUNT {
        FIRST_HUNT.max(GROWTH * hunted)
    } else {
        (hunted / 4).clamp(LONG_HUNT, LONGEST_STEP)
    }
}

/// The nodes for the network's guesses in the next hunt, if it has any. It does each time that the nodes which have been
/// `hunted` are about to reach a power of [`GROWTH`].
fn nodes_to_guess(rules: ProgressiveChess, position: &Position, hunted: u64) -> Option<u64> {
    let step = next_hunt(hunted);
    let nodes = if step < LONG_HUNT { step } else { hunted + step };
    let most = LONGEST_GUESS.min((about_turns(&rules, position) / TURNS_A_GUESS) as u64);
    (nodes <= most && hunted.checked_ilog(GROWTH) != nodes.checked_ilog(GROWTH)).then_some(nodes)
}

impl Tree<'_> {
    /// The proven line of a position, if it is known or hunts of about so many `nodes` find a mate. One that has had
    /// half as many is not hunted again.
    pub fn prove_by_mate(&mut self, position: &Position, nodes: u64) -> Option<Line> {
        let until = self.meter.nodes() + nodes;
        let mut line = self.known(position, position);
        if line.is_none() && self.tables.hunted(position) >= Hunted::For(nodes / 2) {
            return None;
        }
        while line.is_none() && self.meter.nodes() < until && self.meter.has_time() {
            match self.hunt(position) {
                Finding::Mate(mate) => line = Some(Line::mating(mate)),
                Finding::NoMate => break,
                Finding::Open => {}
            }
        }
        line
    }

    /// Looks for a mate for longer than before, and puts what it finds into the tables.
    pub(super) fn hunt(&mut self, position: &Position) -> Finding {
        let Hunted::For(hunted) = self.tables.hunted(position) else { return Finding::NoMate };
        let rules = self.tables.rules;
        let before = self.meter.nodes();
        let step = next_hunt(hunted);
        let mate = self.killers.find_before_hunt(rules, position, step, &mut self.meter);
        let guessed = if mate.is_none() { nodes_to_guess(rules, position, hunted) } else { None };
        let (finding, nodes) = if let Some(mate) = mate.or_else(|| self.guess(position, guessed?)) {
            (Finding::Mate(mate), self.meter.nodes() - before)
        } else if step < GUESSES_ONLY && guessed.is_some() {
            (Finding::Open, step)
        } else if step < LONG_HUNT {
            self.meter.count(NODES_TO_BEGIN);
            (self.work_on(&Hunt::new(rules, position, self.memory, 1), 0, step, EARLY_SWEEP), step)
        } else {
            let before = self.meter.nodes();
            let long = self.tables.long_hunts.get(rules, position);
            let earlier = long.nodes.load(Relaxed);
            // One that has had to make way starts afresh.
            let step = if earlier == 0 { step.max(2 * hunted) } else { step };
            let finding = self.work_on(&long.hunt, earlier, step, SWEPT_PER_CHASED);
            let nodes = self.meter.nodes() - before;
            (finding, long.nodes.fetch_add(nodes, Relaxed) + nodes)
        };
        self.remember(position, finding, nodes)
    }

    /// Follows the network's guesses for about so many `nodes`.
    fn guess(&mut self, position: &Position, nodes: u64) -> Option<Turn> {
        let rules = self.tables.rules;
        let mate = guess_mate(rules, &self.tables.network, position, nodes, self.memory, &mut self.meter)?;
        self.killers.add(rules, position, mate.clone());
        Some(mate)
    }

    /// Gives so many `nodes` to a hunt that has had `earlier` ones. Between its ever longer spells, the pictures of the
    /// killers are tried.
    fn work_on(&mut self, hunt: &Hunt, earlier: u64, nodes: u64, swept_per_chased: f32) -> Finding {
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
