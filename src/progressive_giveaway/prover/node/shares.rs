//! A defender's backlog: when it begins, and what its shares tell the node.

use super::{Branch, Listing, ProofNode, Role};
use crate::progressive_giveaway::backlog::{Backlog, Claimed, Share};
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::sampler::Size;
use crate::rules::Position;

/// The rounds in which a defender looks for its hardest turns, before all the others are taken as they come.
const LOOKS: u32 = 3;
/// What each share that comes back leaves of the proof cost of the turns that are not listed, and of their number.
const COST_LEFT: f32 = 0.9;
const TURNS_LEFT: f32 = 0.8;

impl ProofNode {
    /// Call this after a round of listing at `position`.
    pub fn begin_backlog_if_due(&mut self, position: &Position, claimed: &Claimed) {
        if self.role == Role::Defender && self.rounds >= LOOKS && matches!(self.unlisted, Some(Status::Open(_))) {
            // Classes name no turn, so one that lasts as long as theirs must be known.
            let by_class = self.proof.as_ref().is_some_and(|toughest| toughest.length.series >= 3);
            self.backlog = Backlog::of(Share::all(position, claimed.new_salt(), by_class));
        }
    }

    /// Ends a [`Job::Refute`](super::Job::Refute) that took `work` nodes and left these turns `open`.
    pub fn hand_back(&mut self, share: Share, open: Vec<Branch>, work: u64) {
        self.backlog.hand_back(share);
        self.refuted += 1;
        let is_done = self.backlog.is_empty();
        let unlisted = match self.unlisted {
            _ if open.iter().any(|branch| branch.status == Status::Disproven) => Some(Status::Disproven),
            _ if is_done => Some(Status::Proven(())),
            Some(Status::Open(proof_cost)) => Some(Status::Open((proof_cost * COST_LEFT).max(1.0))),
            closed => closed,
        };
        let size = Some(if is_done { Size::Walkable } else { self.size });
        let met = if is_done { 0 } else { (self.left_off as f32 * TURNS_LEFT) as u32 + open.len() as u32 };
        self.add(Listing { branches: open, size, unlisted, met, odds: self.odds }, work);
    }
}
