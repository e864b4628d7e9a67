//! The search against plain minimax.

use std::sync::Arc;
use std::time::Instant;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;
use crate::board::Color;
use crate::rules::testing::{chess_positions, layouts, positions, seeded};
use crate::rules::{Game, Position};
use crate::search::{Purpose, Stop};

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
    let (game, purpose, stop, started) = (game.clone(), Purpose::Analyse, Stop::default(), Instant::now());
    let task = Task { game, purpose, limits, lines: 2, seed: 0, is_blind: false, has_book: false, stop, started };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| searcher.search(&task, &mut |_| {}))
}

/// Checks that every win or loss within `plies` is found, and that every one that is claimed is so. The games share
/// one small table, and some are about to be drawn by the fifty-move rule.
fn check(mut searcher: impl Searcher, games: impl Strategy<Value = Game>, count: usize, plies: u32) {
    let (mut runner, mut proven) = (TestRunner::new(seeded(1)), 0);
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
            game.clone().play(&line.turns.iter().map(|turn| format!("{turn} ")).collect::<String>()).unwrap();
        }
    }
    assert!(proven >= 10, "{proven}");
}

fn with_count(position: Position, quiet: u8) -> Position {
    Position::at_series(*position.board(), position.series(), position.en_passant(), quiet)
}

#[test]
fn short_mates_in_guschess_are_found_and_none_is_made_up() {
    let games =
        (chess_positions(7), layouts(), prop_oneof![Just(0), 96..100u8]).prop_map(|(position, layout, quiet)| {
            Game::new(Arc::new(Alternating(Chess::with_areas(layout))), with_count(position, quiet))
        });
    check(ChessSearcher::new(1 << 16), games, 250, 3);
}

#[test]
fn short_wins_in_antichess_are_found_and_none_is_made_up() {
    let games = (positions(3, 1..=2), prop_oneof![Just(0), 96..100u8])
        .prop_map(|(position, quiet)| Game::new(Arc::new(Alternating(Giveaway)), with_count(position, quiet)));
    check(AntichessSearcher::new(1 << 16), games, 150, 5);
}
