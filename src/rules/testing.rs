//! Random positions and plain enumeration, for the tests of every layer.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub use super::PROGRESSIVE_GIVEAWAY as RULES;
use super::{Position, Rules};
use crate::board::{BitBoard, Board, Color, Move, Piece, Rank, Square};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn position(fen: &str) -> Position {
    crate::notation::read_fen(fen).unwrap()
}

/// Games that are not over, with up to `men` men a side. Half are pawns, so that blocks and en passant are common.
pub fn positions(men: usize, series: RangeInclusive<u16>) -> impl Strategy<Value = Position> {
    let army = || prop::collection::vec((0..Square::NUM, 0..10usize), 1..=men);
    let quiet = prop_oneof![Just(0u8), 7..10u8];
    (army(), army(), series, any::<u64>(), quiet)
        .prop_map(|(white, black, series, passed, quiet)| {
            let mut board = Board::default();
            for (side, army) in [(Color::White, white), (Color::Black, black)] {
                for (square, piece) in army {
                    let (square, piece) = (Square::index(square), Piece::try_index(piece).unwrap_or(Piece::Pawn));
                    if piece != Piece::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
                        board.put(square, side, piece);
                    }
                }
            }
            Position::at_series(board, series, BitBoard(passed), quiet)
        })
        .prop_filter("the game is over", |position| RULES.outcome(position).is_none())
}

/// Every move sequence that finishes the series, with no merging. There are none if the game is over.
pub fn plain_turns(start: &Position) -> Vec<(Vec<Move>, Position)> {
    let mut turns = Vec::new();
    for mv in RULES.legal_moves(start) {
        let next = RULES.play(start, mv);
        if next.side() != start.side() || RULES.outcome(&next).is_some() {
            turns.push((vec![mv], next));
        } else {
            turns.extend(plain_turns(&next).into_iter().map(|(rest, end)| ([&[mv], &rest[..]].concat(), end)));
        }
    }
    turns
}

/// What tells two ends of a turn apart: the whole position, or only the men if the mover ran out of moves.
pub fn end_of_turn(end: &Position) -> (Board, Option<Position>) {
    (*end.board(), (end.moves_made() == 0).then_some(*end))
}
