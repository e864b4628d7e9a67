//! Every way to finish a series, found by making every move. Positions are compared whole, never by a hash alone.

use foldhash::HashSet;

use crate::board::{Board, Color, Piece};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// A few gigabytes. A false claim about a huge series must not take all the memory.
const MOST_POSITIONS: usize = if cfg!(fuzzing) { 1 << 12 } else { 1 << 25 };

/// The different positions in which the series can end, in an order that is part of the file formats. A line also
/// ends early, on a board that `is_settled`.
pub fn ends(start: &Position, is_settled: impl Fn(&Board) -> bool) -> Result<Vec<Position>, String> {
    let (mut seen, mut ahead, mut ends) = (HashSet::default(), vec![*start], Vec::new());
    while let Some(position) = ahead.pop() {
        let goes_on = position == *start || position.side() == start.side() && !is_settled(position.board());
        let moves = if goes_on { RULES.legal_moves(&position) } else { Default::default() };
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

/// Ends that leave the other side the same men come together, since they often fall to the same turn.
fn rank(end: &Position, mover: Color) -> impl Ord + use<> {
    let board = end.board();
    let men = [board.men(!mover).0, board.men(mover).0];
    (men, Piece::ALL.map(|piece| board.pieces(piece).0), end.en_passant().0, end.quiet_series(), end.moves_made())
}
