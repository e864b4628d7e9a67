//! The search against plain minimax.

use std::sync::Arc;
use std::time::Instant;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::searcher::{AntichessSearcher, ChessSearcher};
use crate::board::{BitBoard, Board, Color, Piece, Square};
use crate::rules::testing::{chess_positions, layouts, positions, seeded};
use crate::rules::{Alternating, Chess, Game, Giveaway, Position, Suicide};
use crate::search::{Limits, Line, Purpose, Report, Searcher, Task, Verdict};

/// Whether `attacker` can force a win within `plies`, by trying everything.
fn wins(game: &mut Game, attacker: Color, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(attacker);
    }
    let is_attacking = game.side() == attacker;
    let mut results = game.legal_moves().into_iter().map(|mv| {
        game.push(mv);
        let result = wins(game, attacker, plies - 1);
        game.undo_move();
        result
    });
    plies > 0 && if is_attacking { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

fn search(searcher: &mut dyn Searcher, game: &Game, limits: Limits, threads: usize) -> Report {
    let game = game.clone();
    let purpose = Purpose::Analyse;
    let started = Instant::now();
    let task = Task { game, purpose, limits, lines: 2, seed: 0, has_book: false, has_store: false, started };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| searcher.search(&task, &mut |_| {}))
}

/// Checks that every win or loss within `plies` is found, and that every one that is claimed is so. The games share
/// one small table, and some are about to be drawn by the fifty-move rule.
fn check(mut searcher: impl Searcher, games: impl Strategy<Value = Game>, count: usize, plies: u32) {
    let mut runner = TestRunner::new(seeded(1));
    let mut proven = 0;
    // What threads find within a node limit is a matter of luck, so they come last, and are only held to their claims.
    for threads in std::iter::repeat_n(1, count).chain(std::iter::repeat_n(2, count / 2)) {
        let mut game = games.new_tree(&mut runner).unwrap().current();
        let limits = Limits { depth: Some(plies + 6), nodes: Some(300_000), ..Limits::default() };
        let report = search(&mut searcher, &game, limits, threads);
        let us = game.side();
        if let Verdict::Win(claimed) | Verdict::Loss(claimed) = report.verdict {
            let winner = if report.verdict.name() == "win" { us } else { !us };
            assert!(claimed > plies || wins(&mut game, winner, claimed), "{report:?} in {}", game.fen());
            proven += usize::from((1..=plies).contains(&claimed));
        } else if threads == 1 {
            assert!(!wins(&mut game, us, plies) && !wins(&mut game, !us, plies), "{report:?} in {}", game.fen());
        }
        for line in &report.lines {
            assert_runs_to_its_end(&game, line);
        }
    }
    assert!(proven >= 10, "{proven}");
}

fn assert_runs_to_its_end(game: &Game, line: &Line) {
    let mut end = game.clone();
    end.play(&line.turns.iter().map(|turn| format!("{turn} ")).collect::<String>()).unwrap();
    if let Verdict::Win(plies) | Verdict::Loss(plies) = line.verdict {
        let winner = if line.verdict.name() == "win" { game.side() } else { !game.side() };
        let found = (line.turns.len() as u32, end.outcome().and_then(|outcome| outcome.winner()));
        assert_eq!(found, (plies, Some(winner)), "{line:?} in {}", game.fen());
    }
}

/// Checks that the exact search, with next to no help from alpha-beta, finds the quickest win in two moves.
fn check_mates(mut searcher: impl Searcher, games: impl Strategy<Value = Game>, count: usize) {
    let mut runner = TestRunner::new(seeded(1));
    let mut proven = 0;
    for _ in 0..count {
        let mut game = games.new_tree(&mut runner).unwrap().current();
        let report = search(&mut searcher, &game, Limits { depth: Some(1), mate: Some(2), ..Limits::default() }, 1);
        let us = game.side();
        let is_over = game.outcome().is_some();
        let quickest = (1..=4).find(|&plies| !is_over && wins(&mut game, us, plies));
        let found = if let Verdict::Win(plies @ 1..=4) = report.verdict { Some(plies) } else { None };
        assert!(is_over || found == quickest, "{report:?} in {}", game.fen());
        report.lines.iter().for_each(|line| assert_runs_to_its_end(&game, line));
        proven += usize::from(quickest > Some(2));
    }
    assert!(proven >= 5, "{proven}");
}

fn with_count(position: Position, quiet: u8) -> Position {
    Position::at_series(*position.board(), position.series(), position.en_passant(), quiet)
}

#[test]
fn short_mates_in_guschess_are_found_and_none_is_made_up() {
    let games =
        (chess_positions(7), layouts(), prop_oneof![Just(0), 96..100u8]).prop_map(|(position, layout, quiet)| {
            Game::new("guschess", Arc::new(Alternating(Chess::with_areas(layout))), with_count(position, quiet))
        });
    check(ChessSearcher::new(1 << 16, true), &games, 250, 3);
    check_mates(ChessSearcher::new(1 << 16, true), &games, 250);
}

#[test]
fn short_wins_in_antichess_are_found_and_none_is_made_up() {
    let games = (positions(3, 1..=2), prop_oneof![Just(0), 96..100u8]).prop_map(|(position, quiet)| {
        Game::new("giveaway", Arc::new(Alternating(Giveaway)), with_count(position, quiet))
    });
    check(AntichessSearcher::new(Giveaway, 1 << 16), &games, 150, 5);
    check_mates(AntichessSearcher::new(Giveaway, 1 << 16), &games, 300);
}

/// Few men, and among them pawns that block each other, so that many games end in a stalemate.
#[test]
fn short_wins_in_suicide_are_found_and_none_is_made_up() {
    let games = (positions(2, 1..=2), prop::collection::vec(8..48usize, 1..=2)).prop_map(|(position, blocked)| {
        let mut board: Board = *position.board();
        for squares in blocked.into_iter().map(|index| [index, index + 8].map(Square::index)) {
            if squares.iter().all(|&square| !board.occupied().has(square)) {
                board.put(squares[0], Color::White, Piece::Pawn);
                board.put(squares[1], Color::Black, Piece::Pawn);
            }
        }
        let start = Position::at_series(board, position.series(), BitBoard::EMPTY, 0);
        Game::new("suicide", Arc::new(Alternating(Suicide)), start)
    });
    check(AntichessSearcher::new(Suicide, 1 << 16), &games, 300, 5);
    check_mates(AntichessSearcher::new(Suicide, 1 << 16), &games, 600);
}
