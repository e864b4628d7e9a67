//! Every way to finish a series, found by making every move. Positions are compared whole, never by a hash alone.

use foldhash::HashSet;

use super::allowance::CheckAllowance;
use super::flaw::{Excess, Flaw};
use crate::board::{Board, Color, Piece};
use crate::rules::{Position, Rules, Turn};

/// A few gigabytes, whatever the allowance.
const MOST_POSITIONS: usize = if cfg!(fuzzing) { 1 << 12 } else { 1 << 25 };
/// For a first look at a wide series, one in so many of its open positions is followed to the end.
const SAMPLED_ONE_IN: usize = 32;
const SMALLEST_SAMPLE: usize = 16;
const LARGEST_SAMPLE: usize = 1024;

/// The different positions in which the series can end, in an order that is part of the file formats. A line also
/// ends early, on a board that `is_settled`.
///
/// As a series grows wide, `look_over` is shown samples of its ends, and may object.
pub fn ends(
    rules: &dyn Rules,
    start: &Position,
    is_settled: impl Fn(&Board) -> bool,
    look_over: impl Fn(&[Position]) -> Result<(), Flaw>,
    allowance: &mut CheckAllowance,
) -> Result<Vec<Position>, Flaw> {
    let mut next_sample = SMALLEST_SAMPLE;
    let mut listing = SeriesListing::from(vec![*start]);
    while !listing.open.is_empty() {
        let size = (listing.open.len() / SAMPLED_ONE_IN).min(LARGEST_SAMPLE);
        if size >= next_sample {
            next_sample = 2 * size;
            let mut sample = SeriesListing::from(listing.open[..size].to_vec());
            while !sample.open.is_empty() {
                sample.advance(rules, start.side(), &is_settled, allowance)?;
                sample.open.truncate(size);
            }
            look_over(&sample.ends)?;
        }
        listing.advance(rules, start.side(), &is_settled, allowance)?;
    }
    listing.ends.sort_by_cached_key(|end| rank(end, start.side()));
    // A series that takes the last man ends there, and may come to the same end after different numbers of moves.
    listing.ends.dedup();
    Ok(listing.ends)
}

/// A series that is listed one move at a time. Open positions with different numbers of moves made are never equal,
/// so the earlier ones need not be kept.
#[derive(Default)]
struct SeriesListing {
    /// The positions that go on, all with the same number of moves made.
    open: Vec<Position>,
    ends: Vec<Position>,
    /// Room for those with one more move.
    next: Vec<Position>,
    seen: HashSet<Position>,
}

impl From<Vec<Position>> for SeriesListing {
    fn from(open: Vec<Position>) -> SeriesListing {
        SeriesListing { open, ..SeriesListing::default() }
    }
}

impl SeriesListing {
    /// Makes every move in each open position.
    fn advance(
        &mut self,
        rules: &dyn Rules,
        mover: Color,
        is_settled: &impl Fn(&Board) -> bool,
        allowance: &mut CheckAllowance,
    ) -> Result<(), Flaw> {
        let SeriesListing { open, ends, next, seen } = self;
        // The moves of one position all lead to different ones.
        let may_repeat = open.len() > 1;
        for position in open.iter() {
            let moves = rules.legal_moves(position);
            let count = next.len() + ends.len();
            allowance.spend(1 + moves.len())?;
            allowance.make_room(open.len() + count)?;
            if count > MOST_POSITIONS {
                return Err(Excess::Series(MOST_POSITIONS).into());
            }
            let room = seen.try_reserve(if may_repeat { moves.len() } else { 0 });
            if room.and(next.try_reserve(moves.len())).and(ends.try_reserve(1 + moves.len())).is_err() {
                return Err(Excess::Memory(count).into());
            }
            if moves.is_empty() {
                ends.push(*position);
            }
            for &mv in &moves {
                let after = rules.play(position, mv);
                if !may_repeat || seen.insert(after) {
                    let goes_on = after.side() == mover && !is_settled(after.board());
                    if goes_on { next.push(after) } else { ends.push(after) }
                }
            }
        }
        std::mem::swap(open, next);
        next.clear();
        seen.clear();
        Ok(())
    }
}

/// Where a turn leads, if it is legal and whole.
pub fn end_of(rules: &dyn Rules, start: &Position, turn: &Turn) -> Result<Position, Flaw> {
    let mut end = *start;
    for mv in turn.iter() {
        if end.side() != start.side() || !rules.has_move(&end, *mv) || !rules.goes_on(&end) {
            return Err(Flaw::IllegalMove(*mv, turn.clone()));
        }
        end = rules.play(&end, *mv);
    }
    if end.side() == start.side() && rules.outcome(&end).is_none() {
        return Err(Flaw::PartOfTurn(turn.clone()));
    }
    Ok(end)
}

/// Ends that leave the other side the same men come together, since they often fall to the same turn.
fn rank(end: &Position, mover: Color) -> impl Ord + use<> {
    let board = end.board();
    let men = [board.men(!mover).0, board.men(mover).0];
    let rights = (end.en_passant().0, end.castling().bits());
    (men, Piece::ALL.map(|piece| board.pieces(piece).0), rights, end.quiet_series(), end.moves_made())
}
