//! Narrowing the attacker's turns down, with estimates that are the dearer, the fewer turns are left.

use std::ops::RangeInclusive;

use super::goal::{BEYOND, Status};
use super::thread::Prover;
use crate::progressive_giveaway::eval::proof_costs;
use crate::progressive_giveaway::proof::Claim;
use crate::progressive_giveaway::sampler::Pick;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// In these series, once listing has had so many nodes, the rough estimate collects so many times the turns that are
/// wanted. The fine network looks once at the end of each, with this weight. A long list would slow the search for a
/// quick win, and earlier the network knows too little.
const SIFTED_SERIES: RangeInclusive<u16> = 6..=8;
const NODES_BEFORE_SIFTING: u64 = 27_000;
const SIFTED: usize = 16;
const SIFTING_WEIGHT: f32 = 0.57;
/// The weight of the fine estimate in the proof cost of a listed turn, beside that of the rough one.
const FINE_WEIGHT: f32 = 0.74;
/// The estimate of a listed turn is the best of many, and so too hopeful by about this factor.
const OPTIMISM: f32 = 3.7;
/// Up to this series, once listing has had so many nodes, a turn that looks harder than this is tried against so many
/// random replies.
const LAST_PROBED_SERIES: u16 = 6;
const NODES_BEFORE_PROBES: u64 = 30_000;
const LEAST_PROBED: f32 = 1e6;
const PROBES: u32 = 9;
/// The proof cost that a reply counts for if it is known to hold.
const HOLDING_REPLY: f32 = 1e20;
/// The factor that puts their mean proof cost in scale with that of a turn, and its weight there.
const PROBE_SCALE: f32 = 1.2e8;
const PROBE_WEIGHT: f32 = 0.5;

/// The turns to collect for a list of so many, after `spent` nodes of listing.
pub fn turns_to_collect(position: &Position, wanted: usize, spent: u64) -> usize {
    if SIFTED_SERIES.contains(&position.series()) && spent >= NODES_BEFORE_SIFTING { wanted * SIFTED } else { wanted }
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
            (rough * (fine / rough).powf(SIFTING_WEIGHT)).to_bits()
        });
        self.meter.count(nodes);
        picks.truncate(wanted);
        Some(next)
    }

    /// Replaces the rough proof cost of each turn with a better one, after `spent` nodes of listing.
    pub(super) fn refine(&mut self, position: &Position, claim: Claim, picks: &mut [Pick], spent: u64) {
        let (has_probes, mut nodes) = (position.series() <= LAST_PROBED_SERIES && spent >= NODES_BEFORE_PROBES, 0);
        for Pick { turn, cost, .. } in picks {
            let end = RULES.play_all(position, turn);
            let fine = self.forcing.fine_proof_cost(&end, claim, &mut nodes);
            *cost *= (fine / *cost).powf(FINE_WEIGHT) * OPTIMISM;
            if has_probes && (LEAST_PROBED..BEYOND).contains(cost) {
                *cost *= (self.probe(&end, claim, &mut nodes) * PROBE_SCALE / *cost).powf(PROBE_WEIGHT);
            }
        }
        self.meter.count(nodes);
    }

    /// The mean proof cost after a random turn of the defender, taken over its fourth roots.
    fn probe(&mut self, position: &Position, claim: Claim, nodes: &mut u64) -> f32 {
        let after_reply = |_| {
            let (_, end) = self.tools.sampler.imitate(position, &[], nodes);
            match self.tables.value(&end, claim) {
                Some(Status::Won(_)) => 1.0,
                Some(Status::Open(_)) => HOLDING_REPLY,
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
    use crate::progressive_giveaway::book::Book;
    use crate::progressive_giveaway::eval::NEVER;
    use crate::progressive_giveaway::sampler::{Keys, Size, Tools};
    use crate::rules::testing::{plain_turns, position};
    use crate::search::{Budget, Meter, Stop};

    #[test]
    fn a_sifted_walk_is_not_over_before_it_has_listed_every_turn() {
        let start = position("7k/pp6/8/8/8/8/8/K7 b 6");
        let (tables, budget) = (Tables::new(0, Book::default(), None), Budget::new(Stop::default(), None, u64::MAX));
        let (deepest, claim) = (AtomicU16::new(0), Claim::wins(start.side()));
        let mut prover = Prover::new(&tables, Meter::new(&budget), Tools::new(1 << 20, 0), &deepest);
        let (mut known, mut unlisted) = (Keys::default(), None);
        while unlisted != Some(NEVER) {
            let size = Some(Size::Walkable);
            let order = Order { round: 1, spent: NODES_BEFORE_SIFTING, size, known: known.clone(), seeds: Vec::new() };
            let (listing, None) = prover.list_attacks(&start, claim, order) else { panic!("no turn wins at once") };
            known.extend(listing.picks.iter().map(|pick| pick.key));
            unlisted = listing.unlisted;
        }
        let is_open = |end: &Position| prover.forcing.proof_cost(end, NEVER, &mut 0) < NEVER;
        let open = plain_turns(&start).into_iter().map(|(_, end)| end).filter(is_open);
        assert!(known.len() > 100 && known == open.map(|end| end.key()).collect(), "{}", known.len());
    }
}
