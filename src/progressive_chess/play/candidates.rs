//! The turns that look best, out of far too many to list.

use foldhash::HashMap;

use super::appraisal::Appraisal;
use super::guesses::{COST_A_BIT, Guess, Guesses};
use super::threats::Threats;
use crate::board::Color;
use crate::progressive_chess::beam::{Beam, Link, Priority};
use crate::progressive_chess::eval::SeriesNetwork;
use crate::rules::{Position, ProgressiveChess, Turn};
use crate::search::{Budget, Meter, SCORE_SCALE, Stop};

/// What a series loses, in hundredths of a pawn, for each doubling of the better ones with the same captures and the same
/// king move: in the beam, and among its ends.
const CROWDING: i32 = 25;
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
        let mut beam = Beam::new(appraisal.rules, start, width, seed);
        let mut guesses = Guesses::new(appraisal, (wanted_width as f32 / width as f32).log2(), seed);
        meter.count(NODES_TO_BEGIN);
        let mut ends = Vec::new();
        let mut add = |position: &Position, estimate: f32, link| {
            let cost = appraisal.threats.penalty(position, side) - (estimate * SCORE_SCALE) as i32;
            ends.push(End { position: *position, estimate, crowding: 0.0, cost, link });
        };
        // For each position of the front: its cost, and the surprise of its moves.
        let mut paths = vec![(0, 0.0)];
        let mut surprises = Vec::new();
        while let Some(first) = beam.front().first() {
            let mut tries = 2 + (width as f32 * if first.moves_left() == 1 { TRIED_LAST } else { TRIED }) as usize;
            for (parent, &(cost, surprise)) in paths.iter().enumerate() {
                if let (false, Some(link)) = (guesses.add(&beam, parent, cost, surprise, meter), beam.link(parent)) {
                    add(&beam.front()[parent], 0.0, link);
                }
                if wanted_width > 1 && !meter.has_time() {
                    return None;
                }
            }
            // Many guesses lead to the same position, and those count as one try.
            guesses.keep_best(2 * tries);
            while tries > 0
                && let Some(Guess { surprise, parent, mv, .. }) = guesses.next()
            {
                let position = beam.front()[parent as usize];
                beam.try_move(parent as usize, &position, mv, |link, next| {
                    tries -= 1;
                    meter.count(1);
                    if next.side() != side {
                        meter.count(NODES_AN_ESTIMATE);
                        add(next, appraisal.estimate(next), link);
                        return None;
                    }
                    surprises.push(surprise);
                    let cost = appraisal.threats.penalty(next, side) + (COST_A_BIT * surprise) as i32;
                    Some(Priority { cost, class: class(next, side) })
                });
                if wanted_width > 1 && !meter.has_time() {
                    return None;
                }
            }
            guesses.keep_best(0);
            beam.advance(CROWDING);
            paths = beam.origins().map(|(serial, cost)| (cost, surprises[serial])).collect();
            surprises.clear();
        }
        let is_complete = guesses.is_complete() && beam.is_complete();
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
        Some(SeriesCandidates { beam, ends, is_complete })
    }

    /// Whether these are all the turns that there are.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn turn(&self, end: &End) -> Turn {
        self.beam.turn(end.link, None)
    }
}

/// The turn that the network likes best, of those that a beam of this width finds. The game must not be over.
pub fn best_of_beam(rules: ProgressiveChess, network: &SeriesNetwork, start: &Position, width: usize) -> Turn {
    let appraisal = Appraisal { rules, network, threats: &Threats::default() };
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let list = SeriesCandidates::new(&appraisal, start, width, usize::MAX, start.key(), &mut Meter::new(&budget));
    let list = list.expect("nothing stops it");
    list.turn(&list.ends[0])
}

/// The series of one class have taken the same men, and have their king on the same square.
#[inline(always)]
fn class(position: &Position, side: Color) -> u64 {
    (position.board().men(!side) | position.board().king(side).bitboard()).0
}
