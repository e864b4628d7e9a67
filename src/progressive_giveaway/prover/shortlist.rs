//! Narrowing the attacker's turns down, with estimates that are the dearer, the fewer turns are left.

use std::ops::RangeInclusive;

use super::node::Branch;
use super::thread::Prover;
use crate::progressive_giveaway::eval::{Status, proof_costs};
use crate::progressive_giveaway::sampler::Pick;
use crate::proofs::checker::Claim;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// In these series, once listing has had so many nodes, the rough estimate collects so many times the turns that are
/// wanted. The fine network looks once at the end of each, with this weight. A long list would slow the search for a
/// quick win, and earlier the network knows too little.
const SIFTED_SERIES: RangeInclusive<u16> = 6..=8;
const NODES_BEFORE_SIFTING: u64 = 27_000;
pub const SIFTED: usize = 16;
const SIFTING_WEIGHT: f32 = 0.57;
/// The weight of the fine estimate in the proof cost of a listed turn, beside that of the rough one.
const FINE_WEIGHT: f32 = 0.805;
/// The estimate of a listed turn is the best of many, and so too hopeful by about this factor.
const OPTIMISM: f32 = 3.3;
/// Up to this series, once listing has had so many nodes, a turn that looks harder than this is tried against so many
/// random replies.
const LAST_PROBED_SERIES: u16 = 6;
const NODES_BEFORE_PROBES: u64 = 30_000;
const LEAST_PROBED: f32 = 1e6;
const PROBES: u32 = 10;
/// The proof cost that a reply counts for if it is known to hold.
const HOLDING_REPLY: f32 = 1e20;
/// The factor that puts their mean proof cost in scale with that of a turn, and its weight there.
const PROBE_SCALE: f32 = 1.2e8;
const PROBE_WEIGHT: f32 = 0.5;

/// Whether more turns are collected than wanted, after `spent` nodes of listing.
pub fn is_sifted(position: &Position, spent: u64) -> bool {
    SIFTED_SERIES.contains(&position.series()) && spent >= NODES_BEFORE_SIFTING
}

/// The factor that takes one estimate to its weighted geometric mean with another.
fn toward(estimate: f32, other: f32, weight: f32) -> f32 {
    (other / estimate).powf(weight)
}

impl Prover<'_> {
    /// Keeps the best `wanted` turns. If there are more, it returns the rough proof cost of the one that is next in
    /// that estimate's order.
    pub(super) fn sift(
        &mut self,
        position: &Position,
        claim: Claim,
        picks: &mut Vec<Pick>,
        wanted: usize,
    ) -> Option<f32> {
        if picks.len() <= wanted {
            return None;
        }
        let next = picks.select_nth_unstable_by(wanted, |a, b| a.cost.total_cmp(&b.cost)).1.cost;
        let mut nodes = 0;
        picks.sort_by_cached_key(|Pick { turn, cost: rough, .. }| {
            let end = RULES.play_all(position, turn);
            let fine = proof_costs(&end, &mut nodes).of_claim(&end, claim);
            // Positive numbers have the order of their bits.
            (rough * toward(*rough, fine, SIFTING_WEIGHT)).to_bits()
        });
        self.meter.count(nodes);
        picks.truncate(wanted);
        Some(next)
    }

    /// The turns with better proof costs than the rough ones, after `spent` nodes of listing.
    pub(super) fn refine(&mut self, position: &Position, claim: Claim, picks: Vec<Pick>, spent: u64) -> Vec<Branch> {
        let has_probes = position.series() <= LAST_PROBED_SERIES && spent >= NODES_BEFORE_PROBES;
        let mut nodes = 0;
        let refine = |Pick { turn, key, mut cost }| {
            let end = RULES.play_all(position, &turn);
            let Some(fine) = self.forcing.fine_proof_cost(&end, claim, &mut nodes) else {
                return Branch::new(turn, key, Status::Disproven);
            };
            cost *= toward(cost, fine, FINE_WEIGHT) * OPTIMISM;
            if has_probes && cost >= LEAST_PROBED {
                cost *= toward(cost, self.probe(&end, claim, &mut nodes) * PROBE_SCALE, PROBE_WEIGHT);
            }
            Branch::new(turn, key, Status::Open(cost))
        };
        let branches = picks.into_iter().map(refine).collect();
        self.meter.count(nodes);
        branches
    }

    /// The mean proof cost after a random turn of the defender, taken over its fourth roots.
    fn probe(&mut self, position: &Position, claim: Claim, nodes: &mut u64) -> f32 {
        let after_reply = |_| {
            let (_, end) = self.tools.sampler.imitate(position, &[], nodes);
            match self.tables.status(&end, claim) {
                Some(Status::Proven(_)) => 1.0,
                Some(_) => HOLDING_REPLY,
                None => proof_costs(&end, nodes).of_claim(&end, claim),
            }
        };
        let roots = (0..PROBES).map(after_reply).map(|proof_cost| proof_cost.sqrt().sqrt());
        (roots.sum::<f32>() / PROBES as f32).powi(4)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU16;

    use super::super::Tables;
    use super::super::node::Order;
    use super::*;
    use crate::progressive_giveaway::sampler::{Keys, Size, Tools};
    use crate::proofs::book::Book;
    use crate::rules::testing::{plain_turns, position};
    use crate::search::{Budget, Meter, Stop};

    #[test]
    fn a_sifted_walk_is_not_over_before_it_has_listed_every_turn() {
        let start = position("7k/pp6/8/8/8/8/8/K7 b 6");
        let tables = Tables::new(0, Book::default(), None);
        let budget = Budget::new(Stop::default(), None, u64::MAX);
        let deepest = AtomicU16::new(0);
        let claim = Claim::wins(start.side());
        let mut prover = Prover::new(&tables, Meter::new(&budget), Tools::new(1 << 20, 0), &deepest);
        let mut known = Keys::default();
        let mut unlisted = None;
        while unlisted != Some(Status::Disproven) {
            let size = Some(Size::Walkable);
            let order = Order { round: 1, spent: NODES_BEFORE_SIFTING, size, known: known.clone(), seeds: Vec::new() };
            let (listing, None) = prover.list_attacks(&start, claim, order) else { panic!("no turn wins at once") };
            known.extend(listing.branches.iter().map(|branch| branch.key));
            unlisted = listing.unlisted;
        }
        let is_open =
            |end: &Position| prover.forcing.status(end, claim.aim, f32::INFINITY, &mut 0) != Status::Disproven;
        let open = plain_turns(&start).into_iter().map(|(_, end)| end).filter(is_open);
        assert!(known.len() > 100 && known == open.map(|end| end.key()).collect(), "{}", known.len());
    }
}
