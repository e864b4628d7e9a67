//! Listing the defender's turns: those that will be hardest to refute.

use std::ops::ControlFlow;

use super::Length;
use super::attack::win_at_once;
use super::node::{Listing, Order};
use super::{Proof, Prover, Tables};
use crate::board::{Color, Move};
use crate::eval::Forcing;
use crate::eval::{NEVER, efforts};
use crate::p;
use crate::rules::Turn;
use crate::rules::{Position, Walk};
use crate::search::turn::sampler::Sampler;
use crate::search::turn::scout::{Judge, Scout};
use crate::search::turn::shortlist::{Pick, Shortlist};

struct ByHardness<'a> {
    tables: &'a Tables,
    attacker: Color,
    /// The effort of refuting all the turns met that are not proven to lose.
    effort: f64,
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
        let proof = self.killers.iter().take(p!("KIN", 2.41) as usize).find_map(|killer| {
            let (moves, next) = self.sampler.imitate(end, killer, nodes);
            win_at_once(self.forcing, moves, &next, f32::MIN_POSITIVE, nodes).break_value()
        })?;
        self.credit += p!("KPAY", 3.52) as i32;
        let length = proof.length;
        self.tables.store(end, self.attacker, proof, *nodes - before);
        Some(length)
    }
}

impl Judge for ByHardness<'_> {
    /// A turn after which the attacker cannot win.
    type Settled = Pick;

    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Pick> {
        *nodes += 2;
        match self.tables.decided(end).or_else(|| Some((Some(self.attacker), self.kill(end, nodes)?))) {
            Some((winner, length)) if winner == Some(self.attacker) => {
                let length = length.after_turn(0);
                if self.toughest.as_ref().is_none_or(|toughest| toughest.length < length) {
                    self.toughest = Some(Proof { turn: moves.into(), length });
                }
            }
            Some(_) => return ControlFlow::Break(Pick { turn: moves.into(), key: end.key(), cost: -NEVER }),
            None => {
                let effort = efforts(end, nodes).mover;
                self.effort += f64::from(effort);
                list.offer(moves, end, -effort);
            }
        }
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists the hardest of the turns that are not yet proven to lose, and returns the toughest of those that are.
    pub(super) fn list_defences(&mut self, position: &Position, order: Order) -> (Listing, Option<Proof>) {
        let Order { round, size, known, .. } = order;
        let Prover { tables, tools, meter, forcing, killers, .. } = self;
        let list = Shortlist::new(((p!("D0", 4.27) * p!("DKG", 8.9).powi(round as i32)) as usize).min(2048), known);
        let judge = ByHardness {
            tables,
            attacker: !position.side(),
            effort: 0.0,
            toughest: None,
            killers: killers.of(position.series() + 1),
            sampler: &mut tools.sampler,
            forcing,
            credit: if round > 0 { p!("KCRED", 23.1) as i32 } else { p!("KCRED0", 1.18) as i32 },
        };
        let mut scout = Scout { start: position, judge, list, meter };
        let walk = scout.walk(&mut tools.walker, (p!("DCAP", 817.0) * p!("DG", 6.47).powi(round as i32)) as u64);
        let Scout { judge, list, .. } = scout;
        let all_fit = list.bound() == f32::INFINITY;
        let mut picks = list.into_picks();
        let unlisted = match walk {
            Walk::Complete if all_fit => 0.0,
            Walk::Complete => {
                ((judge.effort + picks.iter().map(|pick| f64::from(pick.cost)).sum::<f64>()) as f32).max(1.0)
            }
            Walk::Cut => judge.effort as f32 * p!("CUT", 18.4) + 1000.0,
            Walk::Stopped(hold) => {
                picks = vec![hold];
                NEVER
            }
        };
        (Listing { picks, size, unlisted: Some(unlisted) }, judge.toughest)
    }
}
