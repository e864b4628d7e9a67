//! Every way to finish a series, found by making every move. Positions are compared whole, never by a hash alone.

use foldhash::{HashSet, HashSetExt};

use crate::board::{Board, Color, Piece};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// A few gigabytes. A false claim about a huge series must not take all the memory.
const MOST_POSITIONS: usize = if cfg!(fuzzing) { 1 << 12 } else { 1 << 25 };

/// Most series of a proof are forced, and have fewer.
const USUAL_POSITIONS: usize = 24;

/// The different positions in which the series can end, in an order that is part of the file formats. A line also
/// ends early, on a board that `is_settled`. `watch` sees each position and whether it is an end, and may object.
pub fn ends(
    start: &Position,
    is_settled: impl Fn(&Board) -> bool,
    mut watch: impl FnMut(&Position, bool) -> Result<(), String>,
) -> Result<Vec<Position>, String> {
    let (mut seen, mut ahead, mut ends) = (HashSet::with_capacity(USUAL_POSITIONS), vec![*start], Vec::new());
    while let Some(position) = ahead.pop() {
        let goes_on = position == *start || position.side() == start.side() && !is_settled(position.board());
        let moves = if goes_on { RULES.legal_moves(&position) } else { Default::default() };
        watch(&position, moves.is_empty())?;
        if moves.is_empty() {
            ends.push(position);
        }
        if seen.try_reserve(moves.len()).and(ends.try_reserve(1)).is_err() {
            return Err(format!("the series has more than {} positions, too many for the memory", seen.len()));
        }
        ahead.extend(moves.iter().map(|&mv| RULES.play(&position, mv)).filter(|&next| seen.insert(next)));
        if seen.len() > MOST_POSITIONS {
            return Err(format!("the series has more than {MOST_POSITIONS} positions, too many to check"));
        }
    }
    ends.sort_by_cached_key(|end| rank(end, start.side()));
    Ok(ends)
}

/// Where a turn leads, if it is legal and whole.
pub fn end_of(start: &Position, turn: &Turn) -> Result<Position, String> {
    let mut end = *start;
    for mv in turn.iter() {
        if end.side() != start.side() || !RULES.legal_moves(&end).contains(mv) {
            return Err(format!("{mv} in {turn} is not legal"));
        }
        end = RULES.play(&end, *mv);
    }
    if end.side() == start.side() && RULES.outcome(&end).is_none() {
        return Err(format!("{turn} is not a whole turn"));
    }
    Ok(end)
}

/// Ends that leave the other side the same men come together, since they often fall to the same turn.
fn rank(end: &Position, mover: Color) -> impl Ord + use<> {
    let board = end.board();
    let men = [board.men(!mover).0, board.men(mover).0];
    (men, Piece::ALL.map(|piece| board.pieces(piece).0), end.en_passant().0, end.quiet_series(), end.moves_made())
}
