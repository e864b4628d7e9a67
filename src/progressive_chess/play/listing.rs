//! Finding the turns of an open position: the promising ones by a beam, and at last all of them by a walk.

use std::cell::RefCell;
use std::ops::ControlFlow;

use foldhash::HashSet;

use super::batch::{TurnBatch, WalkCursor};
use super::branch::{ClosedBranch, OpenBranch};
use super::candidates::SeriesCandidates;
use super::threats::Threats;
use super::tree::Tree;
use crate::board::Move;
use crate::rules::{Position, Walk, Walker};
use crate::search::Line;

/// The turns that a beam adds: so many, and so many more for each unit of its width, up to the most.
const FEWEST_LISTED: usize = 8;
const LISTED_A_WIDTH: usize = 4;
const MOST_LISTED: usize = 2048;
/// A walk pauses when it has met so many turns that hold for now, and one more for so many that it has been through.
const FEWEST_SURVIVORS: usize = 8;
const TURNS_A_SURVIVOR: usize = 256;

impl Tree<'_> {
    /// The best turns of a beam that are not `known`. There are none if the meter runs out, unless its width is one.
    pub(super) fn list(
        &mut self,
        position: &Position,
        width: usize,
        threats: &Threats,
        known: &HashSet<u64>,
    ) -> TurnBatch {
        let appraisal = self.tables.appraisal(threats);
        let seed = self.seed ^ width as u64;
        let Some(candidates) = SeriesCandidates::new(&appraisal, position, width, self.memory, seed, &mut self.meter)
        else {
            return TurnBatch::default();
        };
        let wanted = if candidates.is_complete() {
            MOST_LISTED
        } else {
            MOST_LISTED.min(FEWEST_LISTED + LISTED_A_WIDTH * width.min(MOST_LISTED))
        };
        let mut new = candidates.ends.iter().filter(|end| !known.contains(&end.position.key()));
        let listed = new.by_ref().take(wanted);
        let open = listed.map(|end| candidates.branch(end)).collect();
        TurnBatch { open, is_all: candidates.is_complete() && new.next().is_none(), ..TurnBatch::default() }
    }

    /// Goes on through all the turns that are not `known` for about so many `nodes`, and refutes those that allow an easy
    /// mate.
    pub(super) fn walk(&mut self, start: &Position, cursor: WalkCursor, known: &HashSet<u64>, nodes: u64) -> TurnBatch {
        let tables = self.tables;
        let memory = self.memory;
        let threats = Threats::default();
        let appraisal = tables.appraisal(&threats);
        let done = if cursor.memory == memory { cursor.turns } else { 0 };
        let mut last_node = u64::MAX;
        let mut turns = 0;
        let mut open = Vec::new();
        let mut best: Option<ClosedBranch> = None;
        let walk = self.for_each_turn(start, |tree, moves, end| {
            turns += 1;
            if turns <= done || known.contains(&end.key()) {
                return ControlFlow::Continue(());
            }
            let before = tree.meter.nodes();
            last_node = last_node.min(before.saturating_add(nodes));
            match tree.known(start, end).or_else(|| tree.hunt(end).mate().map(Line::mating)) {
                Some(line) => {
                    let branch =
                        ClosedBranch { line: line.after(moves.into()), end: *end, work: tree.meter.nodes() - before };
                    best = best.take().into_iter().chain([branch]).max_by_key(|it| (it.line.rank(), it.work));
                }
                None => open.push(OpenBranch::new(moves.into(), *end, appraisal.estimate(end), 0.0)),
            }
            let is_enough =
                open.len() >= FEWEST_SURVIVORS + turns / TURNS_A_SURVIVOR || tree.meter.nodes() >= last_node;
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        TurnBatch {
            open,
            closed: Vec::from_iter(best),
            is_all: walk == Walk::Complete,
            cursor: Some(WalkCursor { turns: turns.max(done), memory }),
        }
    }

    /// Visits the turns of a position and their ends, for as long as the meter allows.
    pub(super) fn for_each_turn(
        &mut self,
        start: &Position,
        mut visit: impl FnMut(&mut Self, &[Move], &Position) -> ControlFlow<()>,
    ) -> Walk<()> {
        let rules = self.tables.rules;
        let mut walker = Walker::new(self.memory);
        let tree = RefCell::new(self);
        let may_make = |moves| {
            let meter = &mut tree.borrow_mut().meter;
            meter.count(moves);
            meter.has_time()
        };
        walker.for_each_turn(&rules, start, may_make, |moves, end| visit(&mut tree.borrow_mut(), moves, end))
    }
}
