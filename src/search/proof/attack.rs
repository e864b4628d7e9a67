//! Listing the attacker's turns: those that leave the defender the least choice.

use std::ops::ControlFlow;

use super::node::{Listing, Order};
use super::{Length, Proof, Prover};
use crate::board::Move;
use crate::eval::Forcing;
use crate::p;
use crate::rules::{Position, QUIET_SERIES_TO_DRAW, Turn};
use crate::search::turn::scout::{Judge, Size};
use crate::search::turn::shortlist::Shortlist;

/// Recent winning turns, by series. Positions that differ in the defender's last moves often fall to the same one.
#[derive(Default)]
pub struct Killers(Vec<Vec<Turn>>);

impl Killers {
    pub fn note(&mut self, position: &Position, turn: &Turn) {
        let series = usize::from(position.series());
        if self.0.len() <= series {
            self.0.resize(series + 1, Vec::new());
        }
        let turns = &mut self.0[series];
        turns.retain(|killer| killer != turn);
        turns.insert(0, turn.clone());
        turns.truncate(p!("KILL", 24.) as usize);
    }

    fn of(&self, position: &Position) -> &[Turn] {
        self.0.get(usize::from(position.series())).map_or(&[], |turns| turns)
    }
}

struct ByForcing<'a>(&'a mut Forcing);

impl Judge for ByForcing<'_> {
    type Settled = Proof;

    #[inline(always)]
    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Proof> {
        let win = |series| ControlFlow::Break(Proof { turn: moves.into(), length: Length { series, work: 0 } });
        if end.moves_made() > 0 {
            // The attacker has run out of moves in mid-series.
            return win(1);
        }
        if end.quiet_series() < QUIET_SERIES_TO_DRAW {
            let effort = self.0.effort(end, list.bound(), nodes);
            if effort == 0.0 {
                return win(2);
            }
            list.offer(moves, end, effort);
        }
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists more turns, with more effort than all earlier rounds together. Returns a win at once, if it meets one.
    pub(super) fn list_attacks(&mut self, position: &Position, order: Order) -> (Listing, Option<Proof>) {
        let Order { round, spent, mut size, known, seeds } = order;
        let Prover { scout, meter, forcing, killers, .. } = self;
        let nodes = (spent as f32 * p!("GROW", 2.)).clamp(p!("N0", 1500.), p!("NMAX", 1e6)) as u64;
        let length = match size {
            Some(Size::Exactly(_)) => (known.len() as f32 * p!("KGROW", 2.)).max(p!("M0", 3.)),
            _ => p!("M0", 3.) * (nodes as f32 / p!("N0", 1500.)).powf(p!("KPOW", 0.5)),
        };
        let mut list = Shortlist::new((length as usize).min(1 << 14), known);
        let (judge, mut whole) = (&mut ByForcing(forcing), false);
        let _ = round;
        let mut scout_turns = || {
            if !matches!(size, Some(Size::Exactly(_))) {
                for killer in killers.of(position) {
                    let n = meter.nodes(); let f = scout.imitate(position, killer, judge, &mut list, meter); crate::tune::stat("killer", 0, round.min(4), meter.nodes() - n, f.is_break()); f?;
                }
            }
            size = size.map(|size| scout.size(position, size, ((spent + nodes) as f32 * p!("DRY", 0.5)) as u64, meter));
            whole = scout.scout(position, size.unwrap_or(Size::Over(0)), nodes, &seeds, judge, &mut list, meter)?;
            ControlFlow::Continue(())
        };
        let proof = scout_turns().break_value();
        let unlisted = whole.then_some(list.bound());
        (Listing { picks: if proof.is_some() { Vec::new() } else { list.into_picks() }, size, unlisted }, proof)
    }
}
