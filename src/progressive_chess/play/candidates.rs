//! The turns that look best, out of far too many to list.

use foldhash::HashMap;

use super::appraisal::Appraisal;
use super::branch::OpenBranch;
use super::guesses::Guesses;
use super::guided_beam::{BeamJudge, GuidedBeam};
use crate::board::Color;
use crate::progressive_chess::beam::{Beam, Link, Priority};
use crate::progressive_chess::eval::Intent;
use crate::rules::Position;
use crate::search::{Meter, SCORE_SCALE};

/// What the end of a series loses, in hundredths of a pawn, for each doubling of the better ones of its class.
const END_CROWDING: i32 = 20;
/// The guesses that are tried for each unit of the width: inside the series, and for its last move.
const TRIED: f32 = 1.7;
const TRIED_LAST: f32 = 5.0;
/// The nodes that the network's look at the end of a turn counts as.
pub const NODES_AN_ESTIMATE: u64 = 4;
/// What it costs to lay out a beam, and about what each of its positions costs.
const NODES_TO_BEGIN: u64 = 30;
const NODES_A_POSITION: u64 = 12;

/// One way to finish the series.
pub struct End {
    pub position: Position,
    /// The logarithm of the odds for the side that made it.
    pub estimate: f32,
    /// What it loses for the better ends that are like it, on the same scale.
    pub crowding: f32,
    cost: i32,
    link: Link,
}

pub struct SeriesCandidates {
    beam: Beam,
    is_complete: bool,
    /// The most promising first, and each position once.
    pub ends: Vec<End>,
}

impl SeriesCandidates {
    /// About what a beam of this width costs.
    pub fn usual_nodes(start: &Position, width: usize) -> u64 {
        let ends = (TRIED_LAST as u64) * (1 + NODES_AN_ESTIMATE);
        (width as u64).saturating_mul(u64::from(start.moves_left()) * NODES_A_POSITION + ends)
    }

    /// Nothing if the meter runs out, except that a width of one always gives a turn. The game must not be over.
    ///
    /// A beam that does not fit in its `memory` is narrower, and blurs its guesses so as to find other turns.
    pub fn new(
        appraisal: &Appraisal,
        start: &Position,
        wanted_width: usize,
        memory: usize,
        seed: u64,
        meter: &mut Meter,
    ) -> Option<SeriesCandidates> {
        let side = start.side();
        let width = wanted_width.min(Beam::widest(start, memory));
        let blur = (wanted_width as f32 / width as f32).log2();
        let guesses = Guesses::new(appraisal.rules, appraisal.network, Intent::BestTurn, blur, seed);
        let mut guided = GuidedBeam::new(Beam::new(appraisal.rules, start, width, seed), guesses);
        meter.count(NODES_TO_BEGIN);
        let mut judge = TurnJudge { appraisal, side, ends: Vec::new() };
        while guided.advance(&mut judge, meter)? {}
        let mut ends = judge.ends;
        ends.sort_by_cached_key(|end| (end.cost, end.position.key() ^ seed));
        ends.dedup_by_key(|end| end.position);
        let mut alike = HashMap::<u64, u32>::default();
        for end in &mut ends {
            let count = alike.entry(class(&end.position, side)).or_default();
            *count += 1;
            let crowding = END_CROWDING * count.ilog2() as i32;
            end.cost += crowding;
            end.crowding = crowding as f32 / SCORE_SCALE;
        }
        ends.sort_by_key(|end| end.cost);
        Some(SeriesCandidates { is_complete: guided.is_complete(), beam: guided.beam, ends })
    }

    /// Whether these are all the turns that there are.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The turn that leads to one of the ends.
    pub fn branch(&self, end: &End) -> OpenBranch {
        OpenBranch::new(self.beam.turn(end.link, None), end.position, end.estimate, end.crowding)
    }
}

/// Gathers the ends of a beam.
struct TurnJudge<'a> {
    appraisal: &'a Appraisal<'a>,
    side: Color,
    ends: Vec<End>,
}

impl TurnJudge<'_> {
    fn add(&mut self, link: Link, position: &Position, estimate: f32) {
        let cost = self.appraisal.threats.penalty(position, self.side) - (estimate * SCORE_SCALE) as i32;
        self.ends.push(End { position: *position, estimate, crowding: 0.0, cost, link });
    }
}

impl BeamJudge for TurnJudge<'_> {
    const CROWDING: i32 = 25;

    fn tries(&self, moves_left: u16) -> f32 {
        if moves_left == 1 { TRIED_LAST } else { TRIED }
    }

    #[inline(always)]
    fn judge(&mut self, link: Link, position: &Position, meter: &mut Meter) -> Option<Priority> {
        if position.side() != self.side {
            meter.count(NODES_AN_ESTIMATE);
            self.add(link, position, self.appraisal.estimate(position));
            return None;
        }
        Some(Priority { cost: self.appraisal.threats.penalty(position, self.side), class: class(position, self.side) })
    }

    fn stuck(&mut self, link: Link, position: &Position) {
        self.add(link, position, 0.0);
    }
}

/// The series of one class have taken the same men, and have their king on the same square.
#[inline(always)]
fn class(position: &Position, side: Color) -> u64 {
    (position.board().men(!side) | position.board().king(side).bitboard()).0
}
