//! The engine as a player and a solver, through the library. Node limits keep every test repeatable.

use std::collections::HashSet;
use std::time::Duration;

use slavina::{Color, Engine, Game, Limits, Options, Report, Variant, Verdict};

fn variant() -> &'static Variant {
    Variant::named("progressive-giveaway").unwrap()
}

fn game(fen: &str) -> Game {
    variant().game_from_fen(fen).unwrap()
}

fn after(moves: &str) -> Game {
    let mut game = variant().new_game();
    game.play(moves).unwrap();
    game
}

fn engine(settings: &[(&str, &str)]) -> Engine {
    let mut options = Options::default();
    options.own_book = false;
    for (name, value) in settings {
        options.set(name, value).unwrap();
    }
    Engine::new(variant(), options).unwrap()
}

fn nodes(nodes: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits
}

fn play_best(game: &mut Game, report: &Report) {
    game.play(&report.best().unwrap().to_string()).unwrap();
}

/// FEN and result, easiest first.
fn proven() -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("cases/proven.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(" ; ").collect::<Vec<_>>()).map(|fields| (fields[0], fields[1])).collect()
}

#[test]
fn agrees_with_an_independent_solver() {
    for (threads, hash, least) in [("1", "64", 50), ("4", "1", 35)] {
        let mut solved = 0;
        for (fen, result) in proven() {
            let verdict = engine(&[("Threads", threads), ("Hash", hash)]).solve(&game(fen), &nodes(1_500_000)).verdict;
            if verdict != Verdict::Unknown {
                assert_eq!(verdict.name(), result, "{fen}");
                solved += 1;
            }
        }
        assert!(solved >= least, "{solved} with {threads} threads");
    }
}

#[test]
fn a_proven_win_is_played_out_within_its_length() {
    let mut played = 0;
    for (fen, _) in proven().into_iter().filter(|&(_, result)| result == "win").take(30) {
        let mut game = game(fen);
        let mut winner = engine(&[]);
        let mut loser = engine(&[]);
        let us = game.side();
        let Verdict::Win(within) = winner.solve(&game, &nodes(1_000_000)).verdict else { continue };
        for _ in 0..within {
            if game.outcome().is_none() {
                // The winner gets no time: it must know its way.
                let report = if game.side() == us {
                    winner.analyse(&game, &nodes(0))
                } else {
                    loser.analyse(&game, &nodes(50_000))
                };
                play_best(&mut game, &report);
            }
        }
        assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(us), "{fen}");
        played += 1;
    }
    assert!(played >= 25, "{played}");
}

#[test]
fn finds_the_wins_that_were_missed_in_the_published_games() {
    let figura = "b3 c5 c4 bxc4 Bb2 Bxg7 Bxg7 Bxa1 Qc7 Qxh2 Rxh2 Rxh7 Rxf7 Rxe7 Rxd7";
    for moves in [figura, &format!("{figura} Bxd7 Rh7 Ne7 Ng6 Bf5 Bxc2"), "a3 c6 Qa5 c4 Qc2 Qxh7"] {
        assert_eq!(engine(&[]).solve(&after(moves), &nodes(200_000_000)).verdict.name(), "win", "{moves}");
    }
}

#[test]
fn one_thread_with_a_node_limit_is_repeatable() {
    let run = || {
        let report = engine(&[("MultiPV", "3"), ("Hash", "1")]).analyse(&after("a3 c6 Qa5"), &nodes(1_000_000));
        (report.lines, report.nodes, report.depth)
    };
    assert_eq!(run(), run());
}

#[test]
fn has_a_whole_turn_in_series_14_with_no_time_at_all() {
    let mut limits = Limits::default();
    limits.movetime = Some(Duration::ZERO);
    let mut game = game("1nb1k1n1/8/8/8/8/8/8/B1B1B1B1 b - - 0 14");
    let report = engine(&[("Threads", "2")]).analyse(&game, &limits);
    play_best(&mut game, &report);
    assert_eq!(game.side(), Color::White);
}

#[test]
fn a_lost_side_holds_out_longest() {
    // Every turn loses, and Rg2 lasts longest.
    let report = engine(&[("MultiPV", "9")]).analyse(&game("8/3np3/6r1/1P6/8/8/1R6/8 w - - 0 1"), &nodes(5_000_000));
    let lengths: Vec<u32> = report
        .lines
        .iter()
        .map(|line| match line.verdict {
            Verdict::Loss(series) => series,
            other => panic!("{other:?}"),
        })
        .collect();
    assert_eq!(report.verdict, Verdict::Loss(lengths[0]));
    assert!(lengths.is_sorted_by(|a, b| a >= b) && lengths[0] > lengths[lengths.len() - 1], "{lengths:?}");
}

#[test]
fn a_search_that_proves_a_loss_ends_by_itself() {
    let lost = game("8/P7/8/8/7p/8/8/8 b - - 0 4");
    assert_eq!(engine(&[]).analyse(&lost, &Limits::default()).verdict.name(), "loss");
    assert_eq!(engine(&[("Threads", "3")]).solve(&lost, &Limits::default()).verdict.name(), "loss");
}

#[test]
fn the_side_that_is_ahead_does_not_let_the_tenth_quiet_series_pass() {
    let mut game = game("8/8/4n3/6R1/1b2p3/1P2k3/4k3/8 w - - 9 3");
    let report = engine(&[]).analyse(&game, &nodes(30_000));
    assert_eq!(report.verdict, Verdict::Unknown);
    play_best(&mut game, &report);
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_draw_is_claimed_only_when_proven() {
    let bishops = |quiet| game(&format!("7b/8/8/8/8/8/8/1B6 w - - {quiet} 5"));
    assert_eq!(engine(&[]).solve(&bishops(7), &Limits::default()).verdict, Verdict::Draw);
    let mut shallow = Limits::default();
    shallow.depth = Some(2);
    assert_eq!(engine(&[]).solve(&bishops(0), &shallow).verdict, Verdict::Draw);
    assert_eq!(engine(&[]).solve(&game("8/8/3b3N/8/8/3P4/4K3/1B6 w - - 0 9"), &shallow).verdict, Verdict::Draw);
    // With blocked pawns it is a draw too, but only the tenth quiet series shows that.
    let with_pawns = |quiet| game(&format!("7b/8/8/p7/P7/8/8/1B6 w - - {quiet} 5"));
    assert_eq!(engine(&[]).solve(&with_pawns(7), &Limits::default()).verdict, Verdict::Draw);
    assert_eq!(engine(&[]).solve(&with_pawns(0), &shallow).verdict, Verdict::Unknown);
}

#[test]
fn several_lines_begin_with_different_turns_best_first() {
    for game in [after("a3 c6 Qa5"), after("e4")] {
        let report = engine(&[("MultiPV", "4")]).analyse(&game, &nodes(2_000_000));
        assert_eq!(report.lines.iter().map(|line| &line.turns[0]).collect::<HashSet<_>>().len(), 4);
        let proven_wins = report.lines.iter().take_while(|line| line.verdict.name() == "win").count();
        assert!(report.lines[proven_wins..].is_sorted_by(|a, b| a.score >= b.score), "{report:?}");
    }
}

#[test]
fn inside_a_series_the_turn_is_the_rest_of_it() {
    let report = engine(&[]).analyse(&after("a3 c6 Qa5 c4"), &nodes(20_000));
    assert_eq!(report.best().unwrap().len(), 2);
}
