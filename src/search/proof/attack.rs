//! Listing the attacker's turns: those that leave the defender the least choice.

use std::ops::{ControlFlow, RangeInclusive};

use super::node::{Listing, MOST_LISTED, Order};
use super::{Length, Proof, Prover, Tables, Value};
use crate::board::Move;
use crate::eval::{Forcing, NEVER, is_ending};
use crate::proof::{Aim, Claim, cannot_win};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, QUIET_SERIES_TO_DRAW, Rules, Turn};
use crate::search::scout::{Judge, Scout, Shortlist, Size};

const KILLERS_A_SERIES: usize = 20;
/// The nodes of one round of listing, which are [`GROWTH`] times those of all earlier rounds.
const ROUND_NODES: RangeInclusive<f32> = 1250.0..=1e6;
const GROWTH: f32 = 1.9;
/// The share of the listing that may go into finding out whether the series is small enough to walk.
const MEASURING: f32 = 0.08;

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
        turns.truncate(KILLERS_A_SERIES);
    }

    pub fn of(&self, series: u16) -> &[Turn] {
        self.0.get(usize::from(series)).map_or(&[], |turns| turns)
    }
}

/// The win that a turn is, if the game ends in it or in the next. Else the effort after it, or at least `bound`.
#[inline(always)]
pub fn win_at_once(
    forcing: &mut Forcing,
    claim: Claim,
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
        let is_met = RULES.outcome(end).is_some_and(|outcome| claim.is_met_by(outcome.winner()));
        return if is_met { win(1) } else { ControlFlow::Continue(NEVER) };
    }
    let effort = match claim.aim {
        Aim::Win if cannot_win(end.board(), claim.side) => NEVER,
        Aim::Win => forcing.effort(end, bound, nodes),
        Aim::Hold => forcing.hold_effort(end, bound, nodes),
    };
    match effort {
        0.0 => win(2),
        effort => ControlFlow::Continue(effort),
    }
}

struct ByForcing<'a> {
    forcing: &'a mut Forcing,
    claim: Claim,
    /// Given only where looking up the end of each turn pays.
    tables: Option<&'a Tables>,
}

impl Judge for ByForcing<'_> {
    type Settled = Proof;

    #[inline(always)]
    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Shortlist, nodes: &mut u64) -> ControlFlow<Proof> {
        match self.tables.and_then(|tables| tables.value(end, self.claim)) {
            Some(Value::Won(length)) => {
                return ControlFlow::Break(Proof { turn: moves.into(), length: length.after_turn(0) });
            }
            Some(Value::Open(_)) => {}
            None => list.offer(moves, end, win_at_once(self.forcing, self.claim, moves, end, list.bound(), nodes)?),
        }
        ControlFlow::Continue(())
    }
}

impl Prover<'_> {
    /// Lists more turns, with more effort than all earlier rounds together. Returns a win at once, if it meets one.
    pub(super) fn list_attacks(&mut self, position: &Position, claim: Claim, order: Order) -> (Listing, Option<Proof>) {
        let Order { spent, mut size, known, seeds, .. } = order;
        let Prover { tables, tools, meter, forcing, killers, .. } = self;
        let nodes = (spent as f32 * GROWTH).clamp(*ROUND_NODES.start(), *ROUND_NODES.end()) as u64;
        let list = Shortlist::new(turns_to_list(size, known.len(), nodes), known);
        let judge = ByForcing { forcing, claim, tables: is_ending(position).then_some(tables) };
        let mut scout = Scout { start: position, judge, list, meter };
        let mut search = || {
            if !matches!(size, Some(Size::Walkable)) {
                killers
                    .of(position.series())
                    .iter()
                    .try_for_each(|killer| scout.imitate(&mut tools.sampler, killer))?;
            }
            let most_moves = ((spent + nodes) as f32 * MEASURING) as u64;
            size = size.map(|size| scout.measure(&mut tools.walker, size, most_moves));
            scout.search(tools, size.unwrap_or(Size::Over(0)), &seeds, nodes)
        };
        match search() {
            ControlFlow::Break(proof) => (Listing { picks: Vec::new(), size, unlisted: None, met: 0 }, Some(proof)),
            ControlFlow::Continue(weighed_all) => {
                let unlisted = weighed_all.then_some(scout.list.bound());
                (Listing { picks: scout.list.into_picks(), size, unlisted, met: 0 }, None)
            }
        }
    }
}

/// A whole walk is dear to repeat, so its list grows fast. A sample has few good turns for its nodes.
fn turns_to_list(size: Option<Size>, listed: usize, nodes: u64) -> usize {
    let turns = match size {
        Some(Size::Walkable) => listed as f32 * 3.2,
        _ => 3.0 * (nodes as f32 / ROUND_NODES.start()).powf(0.29),
    };
    (turns as usize).clamp(1, MOST_LISTED)
}
