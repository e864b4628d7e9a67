//! `puzzles`, and the set that it has made for the site.

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde_json::Value;
use slavina::{Color, Engine, Game, Limits, Options, Variant, Verdict};

use super::{rows, run};

const SET: &str = include_str!("../../data/puzzles.jsonl");

fn game(puzzle: &Value) -> Game {
    Variant::named(puzzle["variant"].as_str().unwrap()).unwrap().game_from_fen(puzzle["fen"].as_str().unwrap()).unwrap()
}

fn line(puzzle: &Value) -> impl Iterator<Item = &str> {
    puzzle["line"].as_array().unwrap().iter().map(|turn| turn.as_str().unwrap())
}

/// Plain minimax: whether `side` wins before series `limit` begins.
fn wins(game: &mut Game, side: Color, limit: u16) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(side);
    } else if game.turn_number() >= limit {
        return false;
    }
    let moves = game.legal_moves();
    let is_mover = game.side() == side;
    let decides = |mv| {
        game.play_move(mv).unwrap();
        let is_won = wins(game, side, limit);
        game.undo_move();
        is_won == is_mover
    };
    moves.into_iter().any(decides) == is_mover
}

/// By that, how many different first turns solve a puzzle of one turn.
fn solutions(puzzle: &Value) -> u64 {
    let start = game(puzzle);
    let limit = start.turn_number() + if start.is_progressive_chess() { 1 } else { 2 };
    let mut ends = HashSet::new();
    let _ = start.for_each_turn(|turn| {
        let mut after = start.clone();
        after.play_turn(turn).unwrap();
        if wins(&mut after, start.side(), limit) {
            // Mates that differ only in the rights that are left count once.
            ends.insert(if start.is_progressive_chess() { after.diagram() } else { after.fen_and_moves() });
        }
        ControlFlow::<()>::Continue(())
    });
    ends.len() as u64
}

#[test]
fn the_set_has_each_grade_of_each_game_and_every_line_ends_in_the_solvers_win() {
    let puzzles = rows(SET);
    let different = |keys: &[&str]| {
        puzzles.iter().map(|it| keys.iter().map(|key| &it[key]).collect::<Vec<_>>()).collect::<HashSet<_>>().len()
    };
    assert!(puzzles.len() >= 300);
    assert_eq!(different(&["id"]), puzzles.len());
    assert_eq!(different(&["variant", "grade"]), 3 * 5);
    for puzzle in &puzzles {
        let mut game = game(puzzle);
        let solver = game.side();
        line(puzzle).for_each(|turn| game.play(turn).unwrap());
        assert_eq!(game.outcome().unwrap().winner(), Some(solver), "{puzzle}");
        assert!(game.turns().len() as u64 <= puzzle["within"].as_u64().unwrap(), "{puzzle}");
    }
}

#[test]
fn minimax_bears_out_every_win_of_one_turn_and_counts_the_solutions_of_a_sample() {
    let puzzles = rows(SET);
    let of_one_turn = || puzzles.iter().filter(|puzzle| puzzle["within"].as_u64() <= Some(2));
    for puzzle in of_one_turn() {
        let start = game(puzzle);
        let mut after = start.clone();
        after.play(line(puzzle).next().unwrap()).unwrap();
        assert!(wins(&mut after, start.side(), start.turn_number() + 2), "{puzzle}");
    }
    let is_small = |puzzle: &&Value| puzzle["goal"] == "win" || game(puzzle).turn_number() <= 4;
    let sample: Vec<_> = of_one_turn().filter(is_small).step_by(12).collect();
    assert!(sample.len() >= 10);
    sample.into_iter().for_each(|puzzle| assert_eq!(puzzle["solutions"], solutions(puzzle), "{puzzle}"));
}

#[test]
fn another_seed_proves_every_win_of_two_turns_again() {
    let mut options = Options::default();
    options.own_book = false;
    options.hash = 16;
    options.seed = 7;
    let mut limits = Limits::default();
    limits.nodes = Some(3_000_000);
    let mut engine = Engine::new(Variant::standard(), options).unwrap();
    let puzzles: Vec<_> = rows(SET).into_iter().filter(|puzzle| puzzle["within"].as_u64() > Some(2)).collect();
    assert!(!puzzles.is_empty());
    for puzzle in puzzles {
        let game = game(&puzzle);
        let turn = game.read_turn(line(&puzzle).next().unwrap()).unwrap();
        assert!(matches!(engine.rate(&game, &turn, &limits).unwrap().verdict, Verdict::Win(_)), "{puzzle}");
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_as_text_and_as_json() {
    for variant in ["progressive-giveaway", "progressive-scottish"] {
        let call = ["puzzles", "--variant", variant, "--count", "2", "--seed", "3"];
        let (status, sheet, _) = run(&call, "");
        let puzzles = rows(&run(&[&call[..], &["--json"]].concat(), "").1);
        assert_eq!((status, puzzles.len()), (0, 2));
        for (number, puzzle) in (1..).zip(&puzzles) {
            assert!(sheet.contains(puzzle["fen"].as_str().unwrap()));
            assert!(sheet.contains(&format!("Solution {number}: {}\n", puzzle["algebraic"].as_str().unwrap())));
        }
    }
    let (status, _, errors) = run(&["puzzles", "--variant", "chess"], "");
    assert!(status == 2 && errors.contains("only for the progressive games"), "{errors}");
}
