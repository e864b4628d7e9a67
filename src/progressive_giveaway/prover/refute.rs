//! Refuting the defender's turns as they come, once the hardest that a walk has met are all refuted.

use super::attack::win_by_killer;
use super::goal::{Goal, Length, ProvenTurn};
use super::node::Branch;
use super::thread::{Prover, VISIT_NODES};
use crate::progressive_giveaway::backlog::Share;
use crate::progressive_giveaway::eval::Status;
use crate::rules::Position;

/// A thread hands its share back after so many nodes, or when so many turns have not fallen at once.
const MOST_NODES: u64 = 26_000;
const MOST_OPEN: usize = 8;
/// The killers that are tried before a turn gets a search of its own.
const KILLERS_TRIED: usize = 12;

impl Prover<'_> {
    /// Works on a share of a backlog that has had `spent` nodes. Returns the turns that did not fall at once, and the
    /// toughest of those that did.
    pub(super) fn refute_share(
        &mut self,
        share: &mut Share,
        goal: Goal,
        spent: u64,
    ) -> (Vec<Branch>, Option<ProvenTurn>) {
        let claimed = self.tables.claimed.part(spent);
        let until = self.meter.nodes() + MOST_NODES;
        let mut open: Vec<Branch> = Vec::new();
        let mut toughest = None;
        while open.len() < MOST_OPEN
            && open.last().is_none_or(|branch| !branch.status.is_closed())
            && let Some((moves, end)) = share.next(claimed, &mut self.meter, until)
        {
            match self.refute(&end, goal) {
                Status::Proven(length) => ProvenTurn::keep_tougher(&mut toughest, moves, length),
                // The depth limit is found again when the turn is searched.
                Status::BeyondHorizon => open.push(Branch::new(moves.into(), end.key(), Status::Open(1.0))),
                status => open.push(Branch::new(moves.into(), end.key(), status.with(()))),
            }
        }
        (open, toughest)
    }

    fn refute(&mut self, end: &Position, goal: Goal) -> Status<Length> {
        let mut nodes = 2;
        let known = self.tables.status(end, goal.claim).or_else(|| {
            let killers = self.killers.of(end.series()).iter().take(KILLERS_TRIED);
            let proof =
                win_by_killer(killers, &mut self.tools.sampler, &mut self.forcing, goal.claim, end, &mut nodes)?;
            let length = proof.length;
            self.killers.note(end, &proof.turn);
            self.tables.store(end, goal.claim, proof, nodes);
            Some(Status::Proven(length))
        });
        self.meter.count(nodes);
        known.unwrap_or_else(|| {
            self.meter.count(2 * VISIT_NODES);
            self.work(end, goal, 0)
        })
    }
}
