//! What speaks against an attacker's turn, beside the proof cost after it.
//!
//! Most turns that look good do not win, and the work on them is lost. A turn that wins refutes one defence after
//! another, and one that does not gets stuck on the defence that holds.

use super::{Doubt, ProofNode};

/// Each of these is a power by which the doubt grows: of the most work that an open defence has withstood, in units
/// of so many nodes; of the defences that are open, and that are under attack; and of their [`ProofNode::odds`].
const STUCK_POWER: f32 = 2.34;
const STUCK_NODES: f32 = 5700.0;
const OPEN_POWER: f32 = 1.43;
const STARTED_POWER: f32 = 0.76;
const ODDS_POWER: f32 = 0.288;
/// It shrinks by these powers of the defences that are refuted, and of the proof cost of the defender's own win, up to
/// this logarithm.
const REFUTED_POWER: f32 = 0.718;
const DISPROOF_POWER: f32 = 0.38;
const MOST_DISPROOF: f32 = 45.0;
/// The logarithm that puts it in scale with a turn that is not tried yet, in series 7 and for each further one up to
/// the last that differs. A search raises the proof cost the more, the earlier the series.
const DOUBT_BASE: f32 = -2.11;
const DOUBT_A_SERIES: f32 = 0.65;
const LAST_SERIES: u16 = 9;

impl ProofNode {
    /// For a defender.
    pub fn doubt(&self) -> Doubt {
        let stuck = self.started.iter().map(|branch| branch.work).max().unwrap_or(0);
        let against = STUCK_POWER * (stuck as f32 / STUCK_NODES).ln_1p()
            + OPEN_POWER * (self.open_turns().0 as f32).ln_1p()
            + STARTED_POWER * (self.started.len() as f32).ln_1p()
            + ODDS_POWER * self.odds;
        let disproof = self.disproof.proof_cost().map_or(MOST_DISPROOF, |cost| cost.ln().min(MOST_DISPROOF));
        let in_favour = REFUTED_POWER * (self.refuted as f32).ln_1p() + DISPROOF_POWER * disproof;
        let scale = DOUBT_BASE + DOUBT_A_SERIES * (f32::from(self.moves.min(LAST_SERIES)) - 7.0);
        let is_busy = (self.walking || self.backlog.is_taken()) && self.branches().next().is_none();
        Doubt { factor: (against - in_favour + scale).exp(), is_busy }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Branch, Job, Listing, Role};
    use super::*;
    use crate::progressive_giveaway::eval::Status;
    use crate::progressive_giveaway::prover::Length;
    use crate::progressive_giveaway::sampler::Size;
    use crate::rules::Turn;

    /// A defender with ten open turns, after a million nodes on the first with this result.
    fn after_work(status: Status<Length>) -> ProofNode {
        let mut node = ProofNode::new(Role::Defender, 1e9, Status::Open(1e12), 6);
        let branches = (0..10).map(|key| Branch::new(Turn::default(), key, Status::Open(1e6))).collect();
        node.add(
            Listing { branches, size: Some(Size::Walkable), unlisted: Some(Status::Proven(())), met: 10, odds: 0.0 },
            1,
        );
        let Job::Descend(branch) = node.take_job() else { panic!("all turns are listed") };
        node.update(branch.key, status, None, 1_000_000);
        node
    }

    #[test]
    fn a_busy_turn_is_avoided_only_while_a_thread_is_below_it() {
        let mut defender = ProofNode::new(Role::Defender, 1e9, Status::Open(1e12), 6);
        assert!(!defender.doubt().is_busy && matches!(defender.take_job(), Job::List(_)) && defender.doubt().is_busy);

        let mut node = ProofNode::new(Role::Attacker, 1e9, Status::Disproven, 5);
        let branches =
            [(0, 1e3), (1, 1e6)].map(|(key, cost)| Branch::new(Turn::default(), key, Status::Open(cost))).into();
        node.add(
            Listing { branches, size: Some(Size::Walkable), unlisted: Some(Status::Disproven), met: 0, odds: 0.0 },
            1,
        );
        let descend = |node: &mut ProofNode| if let Job::Descend(branch) = node.take_job() { branch.key } else { 9 };
        assert_eq!([descend(&mut node), descend(&mut node)], [0, 0]);
        for next in [1, 0] {
            node.update(0, Status::Open(1e3), Some(Doubt { factor: 1.0, is_busy: true }), 1);
            assert_eq!(descend(&mut node), next);
        }
    }

    #[test]
    fn work_counts_against_a_turn_only_if_it_refutes_nothing() {
        let stuck = after_work(Status::Open(1e6)).doubt().factor;
        let advanced = after_work(Status::Proven(Length::default())).doubt().factor;
        assert!(stuck > 1000.0 * advanced, "{stuck} {advanced}");
    }
}
