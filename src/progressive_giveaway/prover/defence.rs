//! Listing the defender's turns: those that will be hardest to refute.

use std::ops::ControlFlow;

use super::attack::win_at_once;
use super::node::{Listing, MOST_LISTED, Order};
use super::tables::Tables;
use super::thread::Prover;
use super::{Goal, Length, Proof, Value};
use crate::board::Move;
use crate::progressive_giveaway::eval::{Forcing, NEVER, efforts};
use crate::progressive_giveaway::sampler::{Judge, Pick, Sampler, Scout, Shortlist, Size};
use crate::rules::{Position, Turn, Walk};

/// The killers to try after each turn, and the further tries that a kill earns.
const KILLERS_TRIED: usize = 2;
const KILL_REWARD: i32 = 3;
/// After a walk that was cut short, the turns not met are taken to need this many times the effort of those met.
const UNMET: f32 = 50.0;
/// The turns that the first round lists and the moves that it walks, and how both grow with each further round. The
/// first is a glance, since one hard turn is enough to send the attacker elsewhere.
const FIRST_TURNS: f32 = 5.5;
const TURNS_GROWTH: f32 = 17.7;
const FIRST_MOVES: f32 = 600.0;
const MOVES_GROWTH: f32 = 8.4;

struct ByHardness<'a> {
    tables: &'a Tables,
    goal: Goal,
    /// The effort of refuting all the turns met that are not proven to lose.
    effort: f64,
    met: u32,
    /// The longest of the turns met that are.
    toughest: Option<Proof>,
    killers: &'a [Turn],
    sampler: &'a mut Sampler,
    forcing: &'a mut Forcing,
    /// Killers are tried for as long as they pay.
    credit: i32,
}

impl ByHardness<'_> {
    /// Proves the attacker's win at `end` if a killer wins at once. Where the defender has thousands of turns, most
    /// fall to the same one, and this spares them a node each.
    fn kill(&mut self, end: &Position, nodes: &mut u64) -> Option<Length> {
        if self.credit <= 0 {
            return None;
        }
        self.credit -= 1;
        let before = *nodes;
        let proof = self.killers.iter().take(KILLERS_TRIED).find_map(|killer| {
            let (moves, next) = self.sampler.imitate(end, killer, nodes);
            win_at_once(self.forcing, self.goal.claim, moves, &next, f32::MIN_POSITIVE, nodes).break_value()
        })?;
        self.credit += KILL_REWARD;
        let length = proof.length;
        self.tables.store(end, self.goal.claim, proof, *nodes - before);
        Some(length)
    }
}

impl Judge for ByHardness<'_> {
    /// A turn after which the attacker cannot win.
    type Settled = Pick;

    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Pick> {
        *nodes += 2;
        match self.tables.value(end, self.goal.claim).or_else(|| self.kill(end, nodes).map(Value::Won)) {
            Some(Value::Won(length)) => {
                let length = length.after_turn(0);
                if self.toughest.as_ref().is_none_or(|toughest| toughest.length < length) {
                    self.toughest = Some(Proof { turn: moves.into(), length });
                }
            }
            Some(_) => return ControlFlow::Break(Pick { turn: moves.into(), key: end.key(), cost: -NEVER }),
            None => {
                let effort = self.goal.guess(end, efforts(end, nodes));
                self.effort += f64::from(effort);
                self.met += 1;
                list.offer(moves, end, -effort);
            }
        }
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists the hardest of the turns that are not yet proven to lose, and returns the toughest of those that are.
    pub(super) fn list_defences(&mut self, position: &Position, goal: Goal, order: Order) -> (Listing, Option<Proof>) {
        let Order { round, size, known, .. } = order;
        let Prover { tables, tools, meter, forcing, killers, .. } = self;
        let (turns, most_moves) =
            (FIRST_TURNS * TURNS_GROWTH.powi(round as i32), FIRST_MOVES * MOVES_GROWTH.powi(round as i32));
        let list = Shortlist::new((turns as usize).min(MOST_LISTED), known);
        let judge = ByHardness {
            tables,
            goal,
            effort: 0.0,
            met: 0,
            toughest: None,
            killers: killers.of(position.series() + 1),
            sampler: &mut tools.sampler,
            forcing,
            credit: if round > 0 { 23 } else { 1 },
        };
        let mut scout = Scout { start: position, judge, list, meter };
        let walk = scout.walk(&mut tools.walker, most_moves as u64);
        let Scout { judge, list, .. } = scout;
        let size = if matches!(walk, Walk::Complete) { Some(Size::Walkable) } else { size };
        let all_fit = list.bound() == f32::INFINITY;
        let mut picks = list.into_picks();
        let unlisted = match walk {
            Walk::Complete if all_fit => 0.0,
            Walk::Complete => {
                ((judge.effort + picks.iter().map(|pick| f64::from(pick.cost)).sum::<f64>()) as f32).max(1.0)
            }
            Walk::Cut => judge.effort as f32 * UNMET + 1000.0,
            Walk::Stopped(hold) => {
                picks = vec![hold];
                NEVER
            }
        };
        (Listing { picks, size, unlisted: Some(unlisted), met: judge.met }, judge.toughest)
    }
}
