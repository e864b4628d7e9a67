//! The rules, against perft figures from an independent referee and against two published games.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use slavina::{Color, Game, Outcome, Variant};

fn variant() -> &'static Variant {
    Variant::named("progressive-giveaway").unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = variant().game_from_fen(fen).unwrap();
    game.play(moves).unwrap();
    game
}

/// The series of a game as printed: a title, then a series a line, then a remark.
fn series_of(record: &str) -> Vec<String> {
    let moves_of = |(series, line): (usize, &str)| line.split(' ').take(series).collect::<Vec<_>>().join(",");
    (1..).zip(record.lines().skip(2)).map(moves_of).collect()
}

#[test]
fn perft_agrees_with_the_referee() {
    let cases: Vec<&str> = include_str!("cases/perft-progressive.txt").lines().skip(1).collect();
    assert_eq!(cases.len(), 20);
    for case in cases {
        let [fen, variant, turns, sequences, placements, _] = case.split(" ; ").collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let call = ["perft", turns, "--variant", variant, "--fen", fen, "--placements", "--json"];
        let row: Value = serde_json::from_slice(&cargo_bin_cmd!().args(call).unwrap().stdout).unwrap();
        assert_eq!(row["sequences"].to_string(), sequences, "{case}");
        assert_eq!(row["placements"].to_string(), placements, "{case}");
    }
}

#[test]
fn figura_forzoni_replays_once_its_misprint_is_mended() {
    let printed = series_of(include_str!("cases/figura-forzoni.txt")).join(" ");
    let mut game = variant().new_game();
    let error = game.play(&printed).unwrap_err();
    assert_eq!((error.series, error.number, &*error.text), (6, 4, "Ng5"));

    game.play(&printed.replace("Ng5", "Ng6")).unwrap();
    assert_eq!(game.fen(), "8/8/8/8/2P5/2b5/r7/1N2KBN1 w - - 0 9");
    game.play("Nxc3,Nxa2").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::NoMen(Color::Black)));
}

#[test]
fn mori_forzoni_replays_as_printed() {
    let mut game = variant().new_game();
    game.play(&series_of(include_str!("cases/mori-forzoni.txt")).join(" ")).unwrap();
    assert_eq!(game.fen(), "4k3/3b4/2p5/8/8/7n/8/1N3Bb1 w - - 0 9");
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_side_that_runs_out_of_moves_in_mid_series_wins() {
    let game = game("8/8/p7/8/8/P7/8/7k w - - 0 5", "a3a4,a4a5");
    assert_eq!(game.outcome(), Some(Outcome::NoMove(Color::White)));
    assert_eq!(game.legal_moves(), []);
}

#[test]
fn the_tenth_quiet_series_draws_unless_it_leaves_a_win_on_the_board() {
    assert_eq!(game("7b/8/8/8/8/8/8/1B6 b - - 9 2", "h8g7").outcome(), None);
    assert_eq!(game("7b/8/8/8/8/8/8/1B6 b - - 9 2", "h8g7,g7h8").outcome(), Some(Outcome::QuietSeries));
    assert_eq!(game("7b/p7/8/8/8/8/8/1B6 b - - 9 2", "a7a6,h8g7").fen(), "8/6b1/p7/8/8/8/8/1B6 w - - 0 3");
    assert_eq!(game("8/8/8/k7/8/P7/8/8 b - - 9 2", "a5b5,b5a4").outcome(), Some(Outcome::NoMove(Color::White)));
}

#[test]
fn en_passant_needs_a_pawn_that_stayed_and_an_empty_square_behind_it() {
    let passed =
        |moves| game("2b4k/1p1p4/8/2P5/8/8/8/7K b - - 0 4", moves).fen().split(' ').nth(3).unwrap().to_string();
    assert_eq!(passed("b7b5,d7d5,h8h7,h7h8"), "b6d6");
    assert_eq!(passed("b7b5,d7d5,d5d4,h8h7"), "b6");
    assert_eq!(passed("d7d5,d5d4,h8h7,h7h8"), "-");
    assert_eq!(
        game("3k4/3p4/8/2P5/8/8/8/7K b - - 0 4", "d7d5,d8e8,e8e7,e7d6").fen(),
        "8/8/3k4/2Pp4/8/8/8/7K w - - 0 5"
    );
}

#[test]
fn en_passant_is_compulsory_and_only_the_first_move_of_a_series() {
    let legal = |moves| format!("{:?}", game("7k/8/8/1pP2Pp1/8/8/8/8 w - b6g6 0 3", moves).legal_moves());
    assert_eq!(legal(""), "[c5b6, f5g6]");
    assert_eq!(legal("c5b6"), "[f5f6, b6b7]");
}
