//! The rules of chess, Guschess, antichess and giveaway.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use slavina::{Color, Game, Outcome, Variant};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn game(variant: &str, fen: &str, moves: &str) -> Game {
    let mut game = Variant::named(variant).unwrap().game_from_fen(fen).unwrap();
    game.play(moves).unwrap();
    game
}

fn on_layout(layout: &str, fen: &str) -> Game {
    game("guschess", fen, "").restarted_on(&layout.parse().unwrap())
}

fn moves_from(game: &Game, square: &str) -> String {
    let mut moves: Vec<_> = game.legal_moves().iter().map(|mv| mv.to_string()).collect();
    moves.retain(|mv| mv.starts_with(square));
    moves.sort();
    moves.join(" ")
}

fn cases(text: &str) -> Vec<Vec<&str>> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(" ; ").collect()).collect()
}

fn perft(args: &[&str]) -> String {
    let output = cargo_bin_cmd!().args(["perft", "--json"]).args(args).unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["sequences"].to_string()
}

#[test]
fn perft_agrees_with_the_published_figures() {
    let cases = cases(include_str!("cases/perft-chess.txt"));
    assert_eq!(cases.len(), 16);
    for case in cases {
        assert_eq!(perft(&[case[2], "--variant", case[1], "--fen", case[0]]), case[3], "{case:?}");
    }
    assert_eq!(perft(&["4", "--variant", "guschess", "--areas", ""]), "197281");
}

#[test]
fn guschess_perft_agrees_with_the_referee() {
    let cases = cases(include_str!("cases/perft-guschess.txt"));
    assert_eq!(cases.len(), 7);
    for case in cases {
        for (depth, expected) in (1..).zip(case[2].split(' ')) {
            let call = [&depth.to_string(), "--variant", "guschess", "--areas", case[1], "--fen", case[0]];
            assert_eq!(perft(&call), expected, "{case:?}");
        }
    }
}

#[test]
fn a_pawn_steps_anywhere_in_its_area_and_keeps_its_double_step() {
    let fen = "4k3/8/8/8/8/8/1P6/4K3 w - - 0 1";
    assert_eq!(moves_from(&game("guschess", fen, ""), "b2"), "b2a2 b2a3 b2b3 b2b4");
    assert_eq!(moves_from(&game("guschess", fen, "b2b3 e8d8 b3a2 d8e8"), "a2"), "a2a3 a2a4 a2b2 a2b3");
}

#[test]
fn a_pinned_knight_steps_along_the_pin() {
    assert_eq!(moves_from(&game("guschess", "4r2k/8/8/8/4N3/8/8/4K3 w - - 0 1", ""), "e4"), "e4e5");
}

#[test]
fn areas_on_the_end_ranks() {
    let layout = "a1-b2 a7-b8";
    let game = on_layout(layout, "n6k/P7/8/8/8/8/1P6/R3K3 w Q - 0 1");
    assert_eq!(moves_from(&game, "a7"), "a7b7 a7b8b a7b8n a7b8q a7b8r");
    assert_eq!(moves_from(&game, "b2"), "b2a2 b2b3 b2b4");
    let mut game = on_layout(layout, "7k/8/8/8/8/8/8/R3K3 w Q - 0 1");
    game.play("a1b2").unwrap();
    assert_eq!(game.fen(), "7k/8/8/8/8/8/1R6/4K3 b - - 1 1");
}

#[test]
fn only_the_forward_diagonal_step_onto_the_passed_square_is_en_passant() {
    let mut game = on_layout("c3-d4 c5-d6", "4k3/3p4/8/2P5/8/8/8/4K3 b - - 7 1");
    game.play("d7d5 c5d6").unwrap();
    assert_eq!(game.fen(), "4k3/8/3P4/8/8/8/8/4K3 b - - 0 2");
    let backward = self::game("guschess", "4k3/pP6/8/8/8/8/8/4K3 b - - 0 1", "a7a5 b7a6");
    assert_eq!(backward.fen(), "4k3/8/P7/p7/8/8/8/4K3 b - - 1 2");
}

#[test]
fn steps_inside_an_area_count_towards_both_draws() {
    let shuffle = "a2a3 a7a6 a3a2 a6a7 ";
    assert_eq!(game("guschess", START, shuffle).outcome(), None);
    assert_eq!(game("guschess", START, &shuffle.repeat(2)).outcome(), Some(Outcome::Repetition));
    let late = "4k3/8/8/8/8/8/P1P5/4K3 w - - 99 80";
    assert_eq!(game("guschess", late, "a2a3").outcome(), Some(Outcome::FiftyMoves));
    for (variant, mv) in [("guschess", "a2a4"), ("guschess", "c2c3"), ("chess", "a2a3")] {
        assert_eq!(game(variant, late, mv).outcome(), None);
    }
}

#[test]
fn a_mate_comes_before_the_fifty_move_draw() {
    assert_eq!(game("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8#").outcome(), Some(Outcome::Mate(Color::White)));
    assert_eq!(game("chess", "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7").outcome(), Some(Outcome::Stalemate));
}

#[test]
fn bishops_of_one_colour_are_a_dead_draw_only_without_areas() {
    let dead = Some(Outcome::DeadPosition);
    for fen in ["4k3/8/8/8/8/8/8/4K3 w - -", "4k3/8/8/8/8/8/8/4KN2 w - -", "4kb2/8/8/8/8/8/8/4K3 w - -"] {
        assert_eq!((game("chess", fen, "").outcome(), game("guschess", fen, "").outcome()), (dead, dead));
    }
    let bishops = "4kb2/8/8/8/8/8/8/2B1K3 w - -";
    assert_eq!((game("chess", bishops, "").outcome(), on_layout("none", bishops).outcome()), (dead, dead));
    assert_eq!(game("guschess", bishops, "").outcome(), None);
    assert_eq!(game("chess", "4kb2/8/8/8/8/8/8/4KB2 w - -", "").outcome(), None);
}

#[test]
fn players_may_pass_over_a_repetition() {
    let game = game("chess", START, &("Nf3 Nf6 Ng1 Ng8 ".repeat(2) + "e4"));
    assert_eq!(game.outcome(), None);
}

#[test]
fn only_giveaway_castles_among_the_losing_games_and_even_through_attack() {
    let fen = "5r2/8/8/8/8/8/7P/4K2R w K - 0 1";
    assert_eq!(game("giveaway", fen, "O-O").fen(), "5r2/8/8/8/8/8/7P/5RK1 b - - 1 1");
    assert_eq!(game("antichess", fen, "").fen(), "5r2/8/8/8/8/8/7P/4K2R w - - 0 1");
    assert_eq!(game("antichess", "8/8/8/8/8/8/p7/R7 w - - 0 1", "Rxa2").outcome(), Some(Outcome::NoMen(Color::Black)));
}

#[test]
fn a_fen_keeps_only_the_rights_that_apply() {
    for (typed, written) in [
        ("r3k3/8/8/8/8/8/8/4K2R w KQkq e6 3 0", "r3k3/8/8/8/8/8/8/4K2R w Kq - 3 1"),
        ("7k/8/8/KPp4r/8/8/8/8 w - c6 0 9", "7k/8/8/KPp4r/8/8/8/8 w - - 0 9"),
        ("7k/8/8/KPp5/8/8/8/8 w - c6", "7k/8/8/KPp5/8/8/8/8 w - c6 0 1"),
        ("r3k3/8/8/8/8/8/8/4K3 b 7", "r3k3/8/8/8/8/8/8/4K3 b q - 0 7"),
    ] {
        assert_eq!(game("chess", typed, "").fen(), written);
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let chess = Variant::named("chess").unwrap();
    for (fen, message) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has 0 kings"),
        ("4k3/8/8/8/8/8/8/3KK3 w - -", "White has 2 kings"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check, but is not to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 10000", "move number"),
    ] {
        assert!(chess.game_from_fen(fen).unwrap_err().to_string().contains(message), "{fen}");
    }
    for (moves, message) in [
        ("e4 e5 O-O", "White's move 2: cannot play \"O-O\": castling is not allowed now"),
        ("e4 f5 Qh5+ a6", "Black's move 2: cannot play \"a6\": the king would be in check"),
        ("a2b3", "the pawn on a2 cannot go to b3"),
        ("f3 e5 g4 Qh4 a3", "the game is over: Black mates"),
    ] {
        let error = chess.new_game().play(moves).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
