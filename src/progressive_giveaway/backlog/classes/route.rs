//! The turn that leads to one board, if there is one.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::class::{Class, ExampleBoard};
use super::distances::Distances;
use crate::board::{Move, Piece, Square};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// In a long series, showing that there is no turn can take far more than this.
const MOST_NODES: u64 = 16_000;
const DISTANCE_NODES: u64 = 8;
const OUT_OF_REACH: usize = 1 << 16;

pub enum Route {
    /// With the end of the turn.
    Found(Position),
    None,
    Unknown,
}

impl Route {
    /// Looks for a turn that takes the men, in the order of their squares, to the example. It is left in `path`.
    pub fn find(
        start: &Position,
        class: &Class,
        example: &ExampleBoard,
        path: &mut Vec<Move>,
        nodes: &mut u64,
    ) -> Route {
        path.clear();
        let mut search =
            RouteSearch { class, example, distances: HashMap::default(), seen: HashSet::default(), path, nodes: 0 };
        let men: ExampleBoard = start.ours().iter().collect();
        let lacking = men.iter().enumerate().map(|(man, &from)| search.distance(start, man, from)).sum();
        let route = search.search(start, &men, lacking);
        *nodes += search.nodes;
        route
    }
}

struct RouteSearch<'a> {
    class: &'a Class,
    example: &'a ExampleBoard,
    distances: HashMap<(usize, Piece, Square), usize>,
    seen: HashSet<(ExampleBoard, Position)>,
    path: &'a mut Vec<Move>,
    nodes: u64,
}

impl RouteSearch<'_> {
    /// Tries every move after which the distances that are `lacking` still fit into the series. Spare moves are made
    /// first, since near the goal there may be none.
    fn search(&mut self, position: &Position, men: &ExampleBoard, lacking: usize) -> Route {
        let moves = RULES.legal_moves(position);
        self.nodes += 1 + moves.len() as u64;
        if self.nodes > MOST_NODES {
            return Route::Unknown;
        }
        let mut options = Vec::new();
        for (man, &from) in men.iter().enumerate() {
            let others = lacking - self.distance(position, man, from);
            for &mv in moves.iter().filter(|mv| mv.from() == from && !position.theirs().has(mv.victim())) {
                let next = RULES.play(position, mv);
                options.push((others + self.distance(&next, man, mv.to()), man, mv, next));
            }
        }
        options.retain(|&(lacking, ..)| lacking < position.moves_left().into());
        options.sort_by_key(|&(lacking, ..)| Reverse(lacking));
        for (lacking, man, mv, next) in options {
            let mut men = men.clone();
            men[man] = mv.to();
            self.path.push(mv);
            if next.side() != position.side() {
                return Route::Found(next);
            } else if self.seen.insert((men.clone(), next))
                && let route @ (Route::Found(_) | Route::Unknown) = self.search(&next, &men, lacking)
            {
                return route;
            }
            self.path.pop();
        }
        Route::None
    }

    fn distance(&mut self, position: &Position, man: usize, from: Square) -> usize {
        let board = position.board();
        let Some((side, piece)) = board.man_on(from) else { return OUT_OF_REACH };
        let Some(enemy) = board.men(!side).next_square() else { return OUT_OF_REACH };
        *self.distances.entry((man, piece, from)).or_insert_with(|| {
            self.nodes += DISTANCE_NODES;
            let distances = Distances::new((side, piece), from, enemy);
            distances.to(self.class.men[man].piece, self.example[man].bitboard()).unwrap_or(OUT_OF_REACH)
        })
    }
}
