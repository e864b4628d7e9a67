//! Scores inside the search: estimates, and beyond them wins by their distance.

use crate::search::{GREATEST_ESTIMATE, Verdict};

/// The longest line, in plies.
pub const MAX_PLY: usize = 128;
/// The greatest depth, which leaves some plies for extensions and captures.
pub const MAX_DEPTH: u32 = MAX_PLY as u32 - 16;

/// The score of a game that is won on the board. Each ply on the way takes one off.
const WIN: i32 = 30_000;
pub const INFINITE: i32 = WIN + 1;
/// Scores at least this far from zero are proven. No pruning may ever make one up.
pub const PROVEN: i32 = WIN - 4 * MAX_PLY as i32;
/// The plies of a win from the endgame tables that still has such a score, at any ply and after any transposition.
pub const LONGEST_TABLE_WIN: usize = 2 * MAX_PLY;

#[inline(always)]
pub fn mate_in(ply: usize) -> i32 {
    WIN - ply as i32
}

#[inline(always)]
pub fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN
}

/// The plies from the root to the end of the game, for a proven score.
#[inline(always)]
pub fn plies_to_end(score: i32) -> i32 {
    WIN - score.abs()
}

/// Whether a search may be given these bounds.
#[inline(always)]
pub fn is_window(alpha: i32, beta: i32) -> bool {
    -INFINITE <= alpha && alpha < beta && beta <= INFINITE
}

/// The score counted from `plies` further down the line.
#[inline(always)]
pub fn moved(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score + score.signum() * plies } else { score }
}

#[inline(always)]
pub fn as_estimate(score: i32) -> i32 {
    score.clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
}

/// What an exact score proves.
pub fn verdict(score: i32) -> Verdict {
    match plies_to_end(score) as u32 {
        plies if score >= PROVEN => Verdict::Win(plies),
        plies if score <= -PROVEN => Verdict::Loss(plies),
        _ => Verdict::Unknown,
    }
}
