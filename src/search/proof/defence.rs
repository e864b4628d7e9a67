//! Listing the defender's turns: those that will be hardest to refute.

use std::ops::ControlFlow;

use super::node::{Listing, Order};
use super::{Proof, Prover, Tables};
use crate::board::{Color, Move};
use crate::eval::{NEVER, efforts};
use crate::p;
use crate::rules::{Position, Walk};
use crate::search::turn::scout::Judge;
use crate::search::turn::shortlist::{Pick, Shortlist};

struct ByHardness<'a> {
    tables: &'a Tables,
    attacker: Color,
    /// The effort of refuting all the turns met that are not proven to lose.
    effort: f64,
    /// The longest of the turns met that are.
    toughest: Option<Proof>,
}

impl Judge for ByHardness<'_> {
    /// A turn after which the attacker cannot win.
    type Settled = Pick;

    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Pick> {
        *nodes += 2;
        match self.tables.decided(end) {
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
        let mut list = Shortlist::new((p!("D0", 8.) as usize) << (2 * round).min(11), known);
        let judge = &mut ByHardness { tables: self.tables, attacker: !position.side(), effort: 0.0, toughest: None };
        let most_moves = (p!("DCAP", 2000.) as u64) << (2 * round).min(48);
        let walk = self.scout.walk(position, most_moves, judge, &mut list, &mut self.meter);
        let all_fit = list.bound() == f32::INFINITY;
        let mut picks = list.into_picks();
        let unlisted = match walk {
            Walk::Complete if all_fit => 0.0,
            Walk::Complete => ((judge.effort + picks.iter().map(|pick| f64::from(pick.cost)).sum::<f64>()) as f32).max(1.0),
            Walk::Cut => judge.effort as f32 * p!("CUT", 10.) + 1000.0,
            Walk::Stopped(hold) => {
                picks = vec![hold];
                NEVER
            }
        };
        (Listing { picks, size, unlisted: Some(unlisted) }, judge.toughest.take())
    }
}
