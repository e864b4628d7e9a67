//! Listing the attacker's turns: those that leave the defender the least choice.

use std::ops::ControlFlow;

use super::goal::{Length, ProvenTurn};
use super::node::{Listing, Order};
use super::shortlist::{SIFTED, is_sifted};
use super::tables::Tables;
use super::thread::Prover;
use crate::board::Move;
use crate::progressive_giveaway::eval::{Forcing, Status, is_ending};
use crate::progressive_giveaway::sampler::{Candidates, Judge, Sampler, Size, TurnFinder};
use crate::proofs::checker::{Aim, Claim, cannot_win};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, QUIET_SERIES_TO_DRAW, Rules, Turn};

/// A turn that has just won next door is taken to be easier than it looks by this many times itself.
const KILLER_BONUS: f32 = 3.0;
/// The nodes of one round of listing, which are [`GROWTH`] times those of all earlier rounds.
const LEAST_NODES: f32 = 1000.0;
const MOST_NODES: f32 = 1e6;
const GROWTH: f32 = 1.4;
/// The share of the listing that may go into finding out whether the series is small enough to walk.
const MEASURING: f32 = 0.08;
/// The turns that the shortest round of sampling lists, and the power of the nodes by which they grow.
const SAMPLED_TURNS: f32 = 2.3;
const SAMPLED_GROWTH: f32 = 0.4;
const WALKED_GROWTH: f32 = 3.5;
const MOST_LISTED: usize = 2048;

/// The win that a turn is, if the game ends in it or in the next. Else the proof cost after it, which is not counted
/// beyond `bound`, or nothing if the claim fails there.
#[inline(always)]
pub fn win_at_once(
    forcing: &mut Forcing,
    claim: Claim,
    moves: &[Move],
    end: &Position,
    bound: f32,
    nodes: &mut u64,
) -> ControlFlow<ProvenTurn, Option<f32>> {
    let win = |series| ControlFlow::Break(ProvenTurn { turn: moves.into(), length: Length { series, work: 0 } });
    if end.moves_made() > 0 {
        // The attacker has run out of moves in mid-series.
        return win(1);
    }
    if end.quiet_series() >= QUIET_SERIES_TO_DRAW {
        let is_met = RULES.outcome(end).is_some_and(|outcome| claim.is_met_by(outcome.winner()));
        return if is_met { win(1) } else { ControlFlow::Continue(None) };
    }
    if claim.aim == Aim::Win && cannot_win(end.board(), claim.side) {
        return ControlFlow::Continue(None);
    }
    match forcing.status(end, claim.aim, bound, nodes) {
        Status::Proven(()) => win(2),
        status => ControlFlow::Continue(status.proof_cost()),
    }
}

/// The first win at once among the turns that are most like the `killers`.
#[inline(always)]
pub fn win_by_killer<'a>(
    mut killers: impl Iterator<Item = &'a Turn>,
    sampler: &mut Sampler,
    forcing: &mut Forcing,
    claim: Claim,
    position: &Position,
    nodes: &mut u64,
) -> Option<ProvenTurn> {
    killers.find_map(|killer| {
        let (moves, end) = sampler.imitate(position, killer, nodes);
        win_at_once(forcing, claim, moves, &end, 0.0, nodes).break_value()
    })
}

struct ByForcing<'a> {
    forcing: &'a mut Forcing,
    claim: Claim,
    /// Given only where looking up the end of each turn pays.
    tables: Option<&'a Tables>,
    /// How many times easier than it looks the next turn is taken to be.
    ease: f32,
}

impl Judge for ByForcing<'_> {
    type Settled = ProvenTurn;

    #[inline(always)]
    fn weigh(
        &mut self,
        moves: &[Move],
        end: &Position,
        list: &mut Candidates,
        nodes: &mut u64,
    ) -> ControlFlow<ProvenTurn> {
        match self.tables.and_then(|tables| tables.status(end, self.claim)) {
            Some(Status::Proven(length)) => {
                return ControlFlow::Break(ProvenTurn { turn: moves.into(), length: length.after_turn(0) });
            }
            Some(_) => {}
            None => {
                let bound = list.bound() * self.ease;
                if let Some(proof_cost) = win_at_once(self.forcing, self.claim, moves, end, bound, nodes)? {
                    list.offer(moves, end, proof_cost / self.ease);
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl TurnFinder<'_, '_, ByForcing<'_>> {
    /// Weighs the turns that are most like the killers. The later a killer won and the more of it is legal here, the
    /// more it is believed.
    fn try_killers(&mut self, sampler: &mut Sampler, killers: &[Turn]) -> ControlFlow<ProvenTurn> {
        for (age, killer) in killers.iter().enumerate() {
            let mut nodes = 0;
            let (moves, end) = sampler.imitate(self.start, killer, &mut nodes);
            let likeness = moves.iter().filter(|mv| killer.contains(mv)).count() as f32 / moves.len() as f32;
            self.judge.ease = 1.0 + KILLER_BONUS * likeness.powi(4) / (1.0 + age as f32).sqrt();
            self.meter.count(nodes);
            self.weigh(moves, &end)?;
        }
        self.judge.ease = 1.0;
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists more turns, with more nodes than all earlier rounds together. Returns a win at once, if it meets one.
    pub(super) fn list_attacks(
        &mut self,
        position: &Position,
        claim: Claim,
        order: Order,
    ) -> (Listing, Option<ProvenTurn>) {
        debug_assert_eq!(position.side(), claim.side);
        let Order { spent, mut size, known, seeds, .. } = order;
        let Prover { tables, tools, meter, forcing, killers, .. } = self;
        let nodes = (spent as f32 * GROWTH).clamp(LEAST_NODES, MOST_NODES) as u64;
        let wanted = turns_to_list(size, known.len(), nodes);
        let is_sifted = is_sifted(position, spent);
        let list = Candidates::new(if is_sifted { wanted * SIFTED } else { wanted }, known);
        let judge = ByForcing { forcing, claim, tables: is_ending(position).then_some(tables), ease: 1.0 };
        let mut finder = TurnFinder { start: position, judge, list, meter };
        let mut search = || {
            if !matches!(size, Some(Size::Walkable)) {
                finder.try_killers(&mut tools.sampler, killers.of(position.series()))?;
            }
            let most_moves = ((spent + nodes) as f32 * MEASURING) as u64;
            size = size.map(|size| finder.measure(&mut tools.walker, size, most_moves));
            finder.search(tools, size.unwrap_or(Size::Over(0)), &seeds, nodes)
        };
        match search() {
            ControlFlow::Break(proof) => {
                (Listing { branches: Vec::new(), size, unlisted: None, met: 0, odds: 0.0 }, Some(proof))
            }
            ControlFlow::Continue(weighed_all) => {
                let not_collected = finder.list.least_left_off();
                let mut picks = finder.list.into_picks();
                let sifted_out = if is_sifted { self.sift(position, claim, &mut picks, wanted) } else { None };
                let unlisted =
                    weighed_all.then(|| sifted_out.or(not_collected).map_or(Status::Disproven, Status::Open));
                let branches = self.refine(position, claim, picks, spent);
                (Listing { branches, size, unlisted, met: 0, odds: 0.0 }, None)
            }
        }
    }
}

/// A whole walk is dear to repeat, so its list grows fast. A sample has few good turns for its nodes.
fn turns_to_list(size: Option<Size>, listed: usize, nodes: u64) -> usize {
    let turns = match size {
        Some(Size::Walkable) => listed as f32 * WALKED_GROWTH,
        _ => SAMPLED_TURNS * (nodes as f32 / LEAST_NODES).powf(SAMPLED_GROWTH),
    };
    (turns as usize).clamp(1, MOST_LISTED)
}
