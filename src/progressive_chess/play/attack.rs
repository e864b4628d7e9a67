//! The attacker's turns in one position, in the order of what their proofs are likely to cost.
//!
//! A turn that leaves no safe reply is seldom among those that the network likes best. So thousands go through a funnel
//! of ever wider beams, where the network judges how surely each reply allows a mate.

use std::ops::ControlFlow;

use super::ambition::Ambition;
use super::batch::about_turns;
use super::candidates::{NODES_AN_ESTIMATE, SeriesCandidates};
use super::threats::Threats;
use super::tree::Tree;
use crate::board::Move;
use crate::progressive_chess::eval::probability;
use crate::rules::{Position, Rules, Turn};

/// The candidates come from a beam, which has one unit of width for so many of them.
const CANDIDATES_A_WIDTH: usize = 8;
/// Up to this series a walk adds others, out of at most so many turns.
const LAST_WALKED_SERIES: u16 = 6;
const MOST_WALKED: usize = 2_500_000;
/// Up to this series the turns are so few that even the first attempt looks at those without a check.
const LAST_SMALL_SERIES: u16 = 4;
/// What counts against a candidate for each factor of e in the number of its replies, beside the logarithm of its odds.
const SIZE_COST: f32 = 1.0;
/// The width of each beam of the funnel, and one in how many turns pass it, if those are not too few. Only a turn that
/// may leave safe replies gets the last.
const FUNNEL: [(usize, usize); 3] = [(4, 6), (24, 4), (300, 1)];
const FEWEST_KEPT: usize = 64;
/// The replies of a beam that are judged, for each unit of its width.
const JUDGED_A_WIDTH: usize = 4;
/// A safe reply costs as much as so many that allow mate, if it leaves the attacker the usual odds.
const SAFE_COST: f32 = 3e6;
const USUAL_ODDS: f32 = 2.0;

/// A turn of the attacker.
pub struct Thrust {
    pub turn: Turn,
    pub end: Position,
    replies: f32,
    /// The less, the better.
    cost: f32,
}

impl Tree<'_> {
    /// The turns that are worth a test, the most promising first. With `is_last`, all their replies must allow mate.
    pub fn attack(&mut self, position: &Position, is_last: bool, ambition: Ambition) -> Vec<Thrust> {
        let mut thrusts = self.candidates(position, ambition);
        thrusts.iter_mut().for_each(|thrust| thrust.cost = 0.0);
        for &(width, one_in) in &FUNNEL[..FUNNEL.len() - usize::from(is_last)] {
            for thrust in &mut thrusts {
                let Some(safe) = self.safe_replies(&thrust.end, width, is_last) else { return Vec::new() };
                thrust.cost = thrust.cost.max(thrust.replies + SAFE_COST * safe);
            }
            let kept = (thrusts.len() / one_in).max(FEWEST_KEPT);
            keep_best(&mut thrusts, kept);
        }
        thrusts
    }

    fn candidates(&mut self, position: &Position, ambition: Ambition) -> Vec<Thrust> {
        let tables = self.tables;
        let rules = tables.rules;
        let mut thrusts = Vec::new();
        let mut worst = f32::INFINITY;
        let mut consider = |tree: &mut Self, turn: &[Move], end: &Position| {
            let replies = about_turns(&rules, end);
            if replies > ambition.most_replies || rules.outcome(end).is_some() {
                return;
            }
            tree.meter.count(NODES_AN_ESTIMATE);
            let cost = tables.network.outlook(end, rules.0.0).value() + SIZE_COST * replies.ln();
            if cost < worst {
                thrusts.push(Thrust { turn: turn.into(), end: *end, replies, cost });
            }
            if thrusts.len() > 2 * ambition.candidates {
                keep_best(&mut thrusts, ambition.candidates);
                worst = thrusts.last().map_or(worst, |thrust| thrust.cost);
            }
        };
        if let Some(list) = self.beam(position, ambition.candidates / CANDIDATES_A_WIDTH) {
            list.ends.iter().for_each(|end| consider(self, &list.branch(end).turn, &end.position));
        }
        if position.series() <= LAST_WALKED_SERIES {
            let only_checks = ambition.only_checks && position.series() > LAST_SMALL_SERIES;
            let mut walked = 0;
            self.for_each_turn(position, |tree, turn, end| {
                if !only_checks || rules.is_check(end) {
                    consider(tree, turn, end);
                }
                walked += 1;
                if walked < MOST_WALKED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        keep_best(&mut thrusts, ambition.candidates);
        thrusts
    }

    /// How many replies of a beam the network expects to allow no mate. Unless `is_last`, the stronger ones count for more.
    fn safe_replies(&mut self, position: &Position, width: usize, is_last: bool) -> Option<f32> {
        let tables = self.tables;
        let replies = self.beam(position, width)?;
        let weight = |end: &Position| {
            if tables.rules.outcome(end).is_some() {
                return 1.0;
            }
            self.meter.count(NODES_AN_ESTIMATE);
            let outlook = tables.network.outlook(end, tables.rules.0.0);
            probability(-outlook.mate) * if is_last { 1.0 } else { (USUAL_ODDS - outlook.rest).exp() }
        };
        Some(replies.ends.iter().take(JUDGED_A_WIDTH * width).map(|reply| &reply.position).map(weight).sum())
    }

    pub(super) fn beam(&mut self, position: &Position, width: usize) -> Option<SeriesCandidates> {
        let threats = Threats::default();
        let appraisal = self.tables.appraisal(&threats);
        SeriesCandidates::new(&appraisal, position, width, self.memory, self.seed, &mut self.meter)
    }
}

/// Sorts them, and keeps each end once.
fn keep_best(thrusts: &mut Vec<Thrust>, count: usize) {
    thrusts.sort_by_cached_key(|thrust| (thrust.end.key(), thrust.cost.to_bits()));
    thrusts.dedup_by_key(|thrust| thrust.end);
    thrusts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    thrusts.truncate(count);
}
