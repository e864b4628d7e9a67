//! Random positions and plain enumeration, for the tests of every layer.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::alternating::Alternating;
use super::chess::Chess;
use super::game_rules::Rules;
use super::position::Position;
use super::series_chess::ProgressiveChess;
use crate::board::{BitBoard, Board, Castling, Color, Layout, Move, Piece, Rank, Square};

pub use super::PROGRESSIVE_GIVEAWAY as RULES;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn position(fen: &str) -> Position {
    crate::notation::read_fen(&RULES, fen).unwrap()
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
                    let square = Square::index(square);
                    let piece = Piece::try_index(piece).unwrap_or(Piece::Pawn);
                    if piece != Piece::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
                        board.put(square, side, piece);
                    }
                }
            }
            Position::at_series(board, series, BitBoard(passed), quiet)
        })
        .prop_filter("the game is over", |position| RULES.outcome(position).is_none())
}

/// Playable chess positions with up to `men` more men a side. Kings and rooks are often at home, with their rights.
pub fn chess_positions(men: usize) -> impl Strategy<Value = Position> {
    let king = |home: Square| prop_oneof![Just(home), (0..Square::NUM).prop_map(Square::index)];
    (positions(men, 1..=2), king(Square::E1), king(Square::E8), any::<u64>(), any::<u64>()).prop_filter_map(
        "the position is not playable",
        |(position, white, black, rooks, passed)| {
            let kings = position.board().pieces(Piece::King);
            let mut board = kings.iter().fold(*position.board(), Board::without);
            for corner in BitBoard::CORNERS & BitBoard(rooks) {
                board.put(corner, if corner.rank() == Rank::First { Color::White } else { Color::Black }, Piece::Rook);
            }
            board.put(white, Color::White, Piece::King);
            board.put(black, Color::Black, Piece::King);
            let position = Position::at_series(board, position.series(), BitBoard(passed), 0);
            Alternating(Chess::ORTHODOX).set_up(position.with_castling(Castling::read("KQkq")?)).ok()
        },
    )
}

/// The same at the start of a series of progressive chess, in a game that is not over.
pub fn series_positions(
    rules: ProgressiveChess,
    men: usize,
    series: RangeInclusive<u16>,
) -> impl Strategy<Value = Position> {
    (chess_positions(men), series, any::<u64>()).prop_filter_map("the game is over", move |(chess, series, passed)| {
        let position = Position::at_series(*chess.board(), series, BitBoard(passed), 0).with_castling(chess.castling());
        rules.set_up(position).ok().filter(|position| rules.outcome(position).is_none())
    })
}

/// Layouts of either symmetry, from empty to crowded, with areas on the end ranks too.
pub fn layouts() -> impl Strategy<Value = Layout> {
    (prop::collection::vec((0..Square::NUM, 1..4i8), 0..30), any::<bool>()).prop_map(|(areas, turned)| {
        let image = |square: Square| if turned { square.flip_rank().flip_file() } else { square.flip_rank() };
        let mut text = String::new();
        for (corner, shape) in areas {
            let a = Square::index(corner);
            let Some(b) = a.try_offset(shape & 1, shape >> 1) else { continue };
            let tries = [format!("{text} {a}-{b}"), format!("{text} {a}-{b} {}-{}", image(a), image(b))];
            text = tries.into_iter().find(|text| text.parse::<Layout>().is_ok()).unwrap_or(text);
        }
        text.parse().unwrap()
    })
}

/// Every move sequence that finishes the series, with no merging. There are none if the game is over.
pub fn plain_turns(start: &Position) -> Vec<(Vec<Move>, Position)> {
    plain_turns_under(&RULES, start)
}

/// The same in any progressive game.
pub fn plain_turns_under(rules: &impl Rules, start: &Position) -> Vec<(Vec<Move>, Position)> {
    let mut turns = Vec::new();
    for mv in rules.legal_moves(start) {
        let next = rules.play(start, mv);
        if next.side() != start.side() || rules.outcome(&next).is_some() {
            turns.push((vec![mv], next));
        } else {
            turns.extend(
                plain_turns_under(rules, &next).into_iter().map(|(rest, end)| ([&[mv], &rest[..]].concat(), end)),
            );
        }
    }
    turns
}

/// What tells two ends of a turn apart: the whole position, or only the men if the mover ran out of moves.
pub fn end_of_turn(end: &Position) -> (Board, Option<Position>) {
    (*end.board(), (end.moves_made() == 0).then_some(*end))
}
