//! The turns that look best, out of far too many to list.

use super::score::bounded;
use super::threats::Threats;
use crate::board::{Color, Rank};
use crate::progressive_chess::beam::{Beam, Link, Priority};
use crate::progressive_chess::eval::SeriesTerms;
use crate::progressive_chess::linear::evaluate;
use crate::rules::{Position, ProgressiveChess, Turn};
use crate::search::Meter;

/// What a series loses in the beam for each doubling of the better ones with the same captures and the same king move.
const CROWDING: i32 = 20;
/// What it gains for each step of a pawn that will promote.
const CREDIT_A_STEP: i32 = 30;

/// One way to finish the series.
pub struct End {
    pub position: Position,
    /// For the side that made it.
    pub estimate: i32,
    link: Link,
}

pub struct SeriesCandidates {
    beam: Beam,
    /// The best first, and each position once.
    pub ends: Vec<End>,
}

impl SeriesCandidates {
    /// Nothing if the meter runs out, except that a width of one always gives a turn. The game must not be over.
    pub fn new(
        rules: ProgressiveChess,
        start: &Position,
        width: usize,
        seed: u64,
        threats: &Threats,
        meter: &mut Meter,
    ) -> Option<SeriesCandidates> {
        let mut beam = Beam::new(rules, start, width, seed);
        let mut ends = Vec::new();
        while !beam.front().is_empty() {
            for parent in 0..beam.front().len() {
                let moves = beam.expand(parent, |link, next| {
                    if next.side() == start.side() {
                        return Some(priority(next, threats));
                    }
                    ends.push(End { position: *next, estimate: -estimate(next), link });
                    None
                });
                if let Some(link) = beam.link(parent).filter(|_| moves == 0) {
                    ends.push(End { position: beam.front()[parent], estimate: 0, link });
                }
                meter.count(moves);
                if width > 1 && !meter.has_time() {
                    return None;
                }
            }
            beam.advance(CROWDING);
        }
        ends.sort_by_cached_key(|end| (-end.estimate, end.position.key() ^ seed));
        ends.dedup_by_key(|end| end.position);
        Some(SeriesCandidates { beam, ends })
    }

    /// Whether these are all the turns that there are.
    pub fn is_complete(&self) -> bool {
        self.beam.is_complete()
    }

    pub fn turn(&self, end: &End) -> Turn {
        self.beam.turn(end.link, None)
    }
}

/// For the side to move, at the start of its series.
pub fn estimate(position: &Position) -> i32 {
    bounded(evaluate::<SeriesTerms>(position))
}

/// Judges an unfinished series as if it ended here, but with credit for a pawn that can still promote and move on.
#[inline(always)]
fn priority(position: &Position, threats: &Threats) -> Priority {
    let pawns = position.board().seen_by(position.side()).pawns(Color::White);
    let steps = pawns.0.checked_ilog2().map(|square| (Rank::Eighth as u32 - square / 8).min(5));
    let credit = steps.filter(|&steps| steps < position.moves_left().into()).map_or(0, |steps| 6 - steps as i32);
    let king = position.board().king(position.side()).bitboard();
    let cost = evaluate::<SeriesTerms>(&position.after_pass()) - CREDIT_A_STEP * credit;
    Priority { cost: cost + threats.penalty(position, position.side()), class: (position.theirs() | king).0 }
}
