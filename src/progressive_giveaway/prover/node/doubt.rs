//! What speaks against an attacker's turn, beside the proof cost after it.
//!
//! Most turns that look good do not win, and the work on them is lost. A turn that wins refutes one defence after
//! another, and one that does not gets stuck on the defence that holds.

use super::ProofNode;

/// Each of these is a power by which the doubt grows: of the most work that an open defence has withstood, in units
/// of so many nodes; of the defences that are open, and that are under attack; and of their [`ProofNode::odds`].
const STUCK_POWER: f32 = 2.1;
const STUCK_NODES: f32 = 11_000.0;
const OPEN_POWER: f32 = 1.33;
const STARTED_POWER: f32 = 0.76;
const ODDS_POWER: f32 = 0.27;
/// It shrinks by these powers of the defences that are refuted, and of the proof cost of the defender's own win, up to
/// this logarithm.
const REFUTED_POWER: f32 = 0.63;
const DISPROOF_POWER: f32 = 0.38;
const MOST_DISPROOF: f32 = 45.0;
/// The logarithm that puts it in scale with a turn that is not tried yet, in series 7 and for each further one up to
/// the last that differs. A search raises the proof cost the more, the earlier the series.
const DOUBT_BASE: f32 = -1.8;
const DOUBT_A_SERIES: f32 = 0.7;
const LAST_SERIES: u16 = 9;

impl ProofNode {
    /// For a defender, how many times worse than its proof cost the turn that led here is taken to be.
    pub fn doubt(&self) -> f32 {
        let stuck = self.started.iter().map(|branch| branch.work).max().unwrap_or(0);
        let against = STUCK_POWER * (stuck as f32 / STUCK_NODES).ln_1p()
            + OPEN_POWER * (self.open_turns().0 as f32).ln_1p()
            + STARTED_POWER * (self.started.len() as f32).ln_1p()
            + ODDS_POWER * self.odds;
        let in_favour =
            REFUTED_POWER * (self.refuted as f32).ln_1p() + DISPROOF_POWER * self.disproof.ln().min(MOST_DISPROOF);
        let scale = DOUBT_BASE + DOUBT_A_SERIES * (f32::from(self.moves.min(LAST_SERIES)) - 7.0);
        (against - in_favour + scale).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Job, Listing, Role};
    use super::*;
    use crate::progressive_giveaway::prover::{Length, Status};
    use crate::progressive_giveaway::sampler::{Pick, Size};
    use crate::rules::Turn;

    /// A defender with ten open turns, after a million nodes on the first with this result.
    fn after_work(value: Status) -> ProofNode {
        let mut node = ProofNode::new(Role::Defender, 1e9, 1e12, 6);
        let picks = (0..10).map(|key| Pick { turn: Turn::default(), key, cost: -1e6 }).collect();
        node.add(Listing { picks, size: Some(Size::Walkable), unlisted: Some(0.0), met: 10, odds: 0.0 }, 1);
        let Job::Descend(branch) = node.take_job() else { panic!("all turns are listed") };
        node.update(branch.key, value, None, 1_000_000);
        node
    }

    #[test]
    fn work_counts_against_a_turn_only_if_it_refutes_nothing() {
        let stuck = after_work(Status::Open(1e6)).doubt();
        let advanced = after_work(Status::Won(Length::default())).doubt();
        assert!(stuck > 1000.0 * advanced, "{stuck} {advanced}");
    }
}
