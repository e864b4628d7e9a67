//! Listing the attacker's turns: those that leave the defender the least choice.

use std::ops::ControlFlow;

use super::node::{Listing, Order};
use super::{Length, Proof, Prover};
use crate::board::Move;
use crate::eval::{Forcing, NEVER};
use crate::p;
use crate::rules::{Antichess, Rules};
use crate::rules::{Position, QUIET_SERIES_TO_DRAW, Turn};
use crate::search::turn::RULES;
use crate::search::turn::scout::{Judge, Scout, Size};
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
        turns.truncate(p!("KILL", 20.0) as usize);
    }

    pub fn of(&self, series: u16) -> &[Turn] {
        self.0.get(usize::from(series)).map_or(&[], |turns| turns)
    }
}

/// The win that a turn is, if the game ends in it or in the next. Else the effort after it, or at least `bound`.
#[inline(always)]
pub fn win_at_once(
    forcing: &mut Forcing,
    moves: &[Move],
    end: &Position,
    bound: f32,
    nodes: &mut u64,
) -> ControlFlow<Proof, f32> {
    let win = |series| ControlFlow::Break(Proof { turn: moves.into(), length: Length { series, work: 0 } });
    if end.moves_made() > 0 {
        // The attacker has run out of moves in mid-series.
        return win(1);
    }
    if end.quiet_series() >= QUIET_SERIES_TO_DRAW {
        return ControlFlow::Continue(NEVER);
    }
    match forcing.effort(end, bound, nodes) {
        0.0 => win(2),
        effort => ControlFlow::Continue(effort),
    }
}

struct ByForcing<'a>(&'a mut Forcing);

impl Judge for ByForcing<'_> {
    type Settled = Proof;

    #[inline(always)]
    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Proof> {
        let effort = win_at_once(self.0, moves, end, list.bound(), nodes)?;
        list.offer(moves, end, effort);
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists more turns, with more effort than all earlier rounds together. Returns a win at once, if it meets one.
    pub(super) fn list_attacks(&mut self, position: &Position, order: Order) -> (Listing, Option<Proof>) {
        let Order { spent, mut size, known, seeds, .. } = order;
        let Prover { tools, meter, forcing, killers, .. } = self;
        let nodes = (spent as f32 * p!("GROW", 1.91)).clamp(p!("N0", 1250.0), p!("NMAX", 1e6)) as u64;
        let length = match size {
            Some(Size::Exactly(_)) => (known.len() as f32 * p!("KGROW", 3.22)).max(p!("M0", 1.39)),
            _ => p!("M0", 1.39) * (nodes as f32 / p!("N0", 1250.0)).powf(p!("KPOW", 0.287)),
        };
        let list = Shortlist::new((length as usize).clamp(1, 1 << 11), known);
        let mut scout = Scout { start: position, judge: ByForcing(forcing), list, meter };
        let mut search = || {
            if !matches!(size, Some(Size::Exactly(_))) {
                killers
                    .of(position.series())
                    .iter()
                    .try_for_each(|killer| scout.imitate(&mut tools.sampler, killer))?;
            }
            if p!("PRE", 0.) > 0. && spent == 0 && !Antichess::must_capture(position) {
                return scout.search(tools, Size::Over(0), &seeds, nodes);
            }
            size = size
                .map(|size| scout.measure(&mut tools.walker, size, ((spent + nodes) as f32 * p!("DRY", 0.0788)) as u64));
            scout.search(tools, size.unwrap_or(Size::Over(0)), &seeds, nodes)
        };
        match search() {
            ControlFlow::Break(proof) => (Listing { picks: Vec::new(), size, unlisted: None }, Some(proof)),
            ControlFlow::Continue(weighed_all) => {
                let unlisted = weighed_all.then_some(scout.list.bound());
                let mut picks = scout.list.into_picks();
                if p!("REFINE", 0.) > 0. {
                    let mut n = 0;
                    for pick in &mut picks {
                        pick.cost = forcing.refine(&RULES.play_all(position, &pick.turn), &mut n);
                    }
                    meter.count(n);
                }
                (Listing { picks, size, unlisted }, None)
            }
        }
    }
}
