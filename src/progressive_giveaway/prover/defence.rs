//! Listing the defender's turns: those that will be hardest to refute.

use std::ops::ControlFlow;

use super::attack::win_by_killer;
use super::goal::{Goal, Length, ProvenTurn};
use super::node::{Branch, Listing, Order};
use super::tables::Tables;
use super::thread::Prover;
use crate::board::Move;
use crate::progressive_giveaway::eval::{Forcing, Status, proof_costs};
use crate::progressive_giveaway::sampler::{Candidates, Judge, Pick, Sampler, Size, TurnFinder};
use crate::rules::{Position, Turn, Walk};

/// The killers to try after each turn, and the further tries that a kill earns.
const KILLERS_TRIED: usize = 2;
const KILL_REWARD: i32 = 2;
/// After a walk that was cut short, the turns not met are taken to need this many times the proof cost of those met.
const UNMET: f32 = 38.0;
/// The first look at a position only sizes it up, since most are never come back to. It walks so many moves, and weighs
/// the first few turns and then one in so many. What it misses makes the proof cost greater by this factor.
const FIRST_LOOK_MOVES: u64 = 1000;
const FIRST_LOOK_TURNS: u32 = 6;
const FIRST_LOOK_STRIDE: u32 = 6;
const FIRST_LOOK_MISSES: f32 = 8.0;
/// The next round and the last. They are short, since one hard turn is enough to send the attacker elsewhere.
const SECOND_LOOK: Look = Look { moves: 960, turns: 4, credit: 1 };
const LAST_LOOK: Look = Look { moves: 7000, turns: 57, credit: 18 };

/// The moves that a round walks, the turns that it lists, and its first credit for killers.
struct Look {
    moves: u64,
    turns: usize,
    credit: i32,
}

struct ByHardness<'a> {
    tables: &'a Tables,
    goal: Goal,
    is_first_look: bool,
    /// The turns that the walk has come to.
    reached: u32,
    /// The proof cost of refuting all the turns met that are not proven to lose.
    proof_cost: f64,
    met: u32,
    /// The sum over them of the fourth root of the attacker's proof cost to the defender's.
    odds: f32,
    /// The longest of the turns met that are.
    toughest: Option<ProvenTurn>,
    killers: &'a [Turn],
    sampler: &'a mut Sampler,
    forcing: &'a mut Forcing,
    /// Killers are tried for as long as they pay.
    credit: i32,
}

impl ByHardness<'_> {
    /// The turns that a first look has reached beyond those that it weighs all.
    fn late_turns(&self) -> u32 {
        if self.is_first_look { self.reached.saturating_sub(FIRST_LOOK_TURNS) } else { 0 }
    }

    /// Proves the attacker's win at `end` if a killer wins at once. Where the defender has thousands of turns, most
    /// fall to the same one, and this spares them a node each.
    fn kill(&mut self, end: &Position, nodes: &mut u64) -> Option<Length> {
        if self.credit <= 0 {
            return None;
        }
        self.credit -= 1;
        let before = *nodes;
        let killers = self.killers.iter().take(KILLERS_TRIED);
        let proof = win_by_killer(killers, self.sampler, self.forcing, self.goal.claim, end, nodes)?;
        self.credit += KILL_REWARD;
        let length = proof.length;
        self.tables.store(end, self.goal.claim, proof, *nodes - before);
        Some(length)
    }
}

impl Judge for ByHardness<'_> {
    /// A turn after which the attacker cannot win.
    type Settled = Branch;

    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Candidates, nodes: &mut u64) -> ControlFlow<Branch> {
        self.reached += 1;
        if !self.late_turns().is_multiple_of(FIRST_LOOK_STRIDE) {
            return ControlFlow::Continue(());
        }
        *nodes += 2;
        match self.tables.status(end, self.goal.claim).or_else(|| self.kill(end, nodes).map(Status::Proven)) {
            Some(Status::Proven(length)) => ProvenTurn::keep_tougher(&mut self.toughest, moves, length),
            Some(_) => return ControlFlow::Break(Branch::new(moves.into(), end.key(), Status::Disproven)),
            None => {
                let both = proof_costs(end, nodes);
                let proof_cost = both.of_claim(end, self.goal.claim);
                self.odds += (proof_cost / both.waiter).sqrt().sqrt();
                self.proof_cost += f64::from(proof_cost);
                self.met += 1;
                // A look that passes over turns lists none.
                if self.late_turns() == 0 {
                    list.offer(moves, end, -proof_cost);
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists the hardest of the turns that are not yet proven to lose, and returns the toughest of those that are.
    pub(super) fn list_defences(
        &mut self,
        position: &Position,
        goal: Goal,
        order: Order,
    ) -> (Listing, Option<ProvenTurn>) {
        debug_assert_ne!(position.side(), goal.attacker());
        let Order { round, size, known, .. } = order;
        let Prover { tables, tools, meter, forcing, killers, .. } = self;
        let is_first_look = round == 0;
        let look = if round < 2 { SECOND_LOOK } else { LAST_LOOK };
        let most_moves = if is_first_look { FIRST_LOOK_MOVES } else { look.moves };
        let list = Candidates::new(look.turns, known);
        let judge = ByHardness {
            tables,
            goal,
            is_first_look,
            reached: 0,
            proof_cost: 0.0,
            met: 0,
            odds: 0.0,
            toughest: None,
            killers: killers.of(position.series() + 1),
            sampler: &mut tools.sampler,
            forcing,
            credit: look.credit,
        };
        let mut finder = TurnFinder { start: position, judge, list, meter };
        let walk = finder.walk(&mut tools.walker, most_moves);
        let TurnFinder { judge, list, .. } = finder;
        let size = if matches!(walk, Walk::Complete) { Some(Size::Walkable) } else { size };
        let all_fit = list.least_left_off().is_none();
        let picks = list.into_picks();
        let skipped = judge.late_turns() - judge.late_turns() / FIRST_LOOK_STRIDE;
        let scale = 1.0 + skipped as f32 / (judge.reached - skipped).max(1) as f32;
        let left_off = judge.proof_cost + picks.iter().map(|pick| f64::from(pick.cost)).sum::<f64>();
        let listed =
            || picks.into_iter().map(|Pick { turn, key, cost }| Branch::new(turn, key, Status::Open(-cost))).collect();
        let (branches, unlisted) = match walk {
            Walk::Stopped(holding) => (vec![holding], Status::Disproven),
            _ if skipped > 0 => {
                let unmet = if matches!(walk, Walk::Cut) { UNMET } else { 1.0 };
                (Vec::new(), Status::Open(judge.proof_cost as f32 * scale * FIRST_LOOK_MISSES * unmet + 100.0))
            }
            Walk::Complete if all_fit => (listed(), Status::Proven(())),
            Walk::Complete => (listed(), Status::Open((left_off as f32).max(1.0))),
            Walk::Cut => (listed(), Status::Open(judge.proof_cost as f32 * UNMET + 1000.0)),
        };
        let odds = if judge.met > 0 { (judge.odds / judge.met as f32).ln() } else { 0.0 };
        let met = (judge.met as f32 * scale) as u32;
        (Listing { branches, size, unlisted: Some(unlisted), met, odds }, judge.toughest)
    }
}
