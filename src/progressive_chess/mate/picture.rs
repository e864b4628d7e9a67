//! Mating pictures: where the men stood in a mate that was found, and a quick search for a way to get them there again.
//!
//! Positions that differ a little mostly fall to the same picture, though by other routes and in another order.

use arrayvec::ArrayVec;
use cozy_chess::get_king_moves;

use super::last_move::mating_move;
use crate::board::{Move, Piece, Square, attacks};
use crate::progressive_chess::beam::{Beam, Priority};
use crate::progressive_chess::routes::{FAR, Routes, Terrain};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::Meter;

const MOST_MEN: usize = 6;
/// The routes are only estimates, so a picture may seem too far away by this many moves.
const SLACK: i32 = 1;
/// What it costs to lay out the routes to one square.
const NODES_A_ROUTE: u64 = 32;
/// A longer series has moves to spare, and is left to the chase.
const LONGEST_SERIES: u16 = 16;

/// The men that were moved to attack the mated king or a square beside it.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(ArrayVec<(Piece, Square), MOST_MEN>);

impl Picture {
    /// The picture of a series that mates from `start`.
    pub fn of(rules: ProgressiveChess, start: &Position, mate: &[Move]) -> Picture {
        let side = start.side();
        let board = *rules.play_all(start, mate).board();
        let king = board.king(!side);
        let zone = get_king_moves(king) | king.bitboard();
        let walls = board.occupied() - king.bitboard();
        let moved = board.men(side).iter().filter(|&square| mate.iter().any(|mv| mv.to() == square));
        let men = moved.filter_map(|square| Some((board.piece_on(square)?, square)));
        Picture(
            men.filter(|&(piece, square)| !attacks(piece, side, square, walls).is_disjoint(zone))
                .take(MOST_MEN)
                .collect(),
        )
    }

    /// Looks for a mate with a beam of this `width` that leads the men to their squares.
    pub fn find(&self, rules: ProgressiveChess, start: &Position, width: usize, meter: &mut Meter) -> Option<Turn> {
        if start.moves_left() > LONGEST_SERIES || !meter.has_time() {
            return None;
        }
        let terrain = Terrain::new(start);
        let routes: Vec<Routes> =
            self.0.iter().map(|&(piece, square)| terrain.routes_to_check(piece, square)).collect();
        meter.count(NODES_A_ROUTE * routes.len() as u64);
        let mut beam = Beam::new(rules, start, width, 0);
        while !beam.front().is_empty() {
            for parent in 0..beam.front().len() {
                meter.has_time().then_some(())?;
                let mut mate = None;
                let moves = beam.expand(parent, |link, next| {
                    if next.side() != start.side() {
                        return None;
                    }
                    let cost = distance(&routes, next);
                    if cost > i32::from(next.moves_left()) + SLACK {
                        return None;
                    }
                    mate = mate.or_else(|| Some((link, mating_move(rules, next)?)));
                    (next.moves_left() > 1).then_some(Priority { cost, class: next.theirs().0 })
                });
                meter.count(moves);
                if let Some((link, mv)) = mate {
                    return Some(beam.turn(link, Some(mv)));
                }
            }
            beam.advance(1);
        }
        None
    }
}

/// The moves that the nearest men need to the ends of all the `routes`.
fn distance(routes: &[Routes], position: &Position) -> i32 {
    let mut nearest = [FAR; MOST_MEN];
    for man in position.ours() {
        let kind = position.board().index_on(man);
        for (nearest, routes) in nearest.iter_mut().zip(routes) {
            *nearest = routes[kind][man as usize].min(*nearest);
        }
    }
    nearest[..routes.len()].iter().copied().map(i32::from).sum()
}
