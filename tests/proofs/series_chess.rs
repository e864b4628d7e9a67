//! Proofs of Italian and Scottish progressive chess, and that no proof counts for another game.

use super::{Desk, bounds, rows, stored};

/// White wins, against each of some hundred turns.
const ROOKS: &str = "7k/6p1/8/8/8/8/R7/KR6 w - - 0 1";
const QUEEN: &str = "2q1k3/8/8/8/4K3/8/8/8 b - - 0 12";
/// No pawn can move, and each king guards its own.
const BLOCKED: &str = "8/8/4k3/4p3/4P3/4K3/8/8 w - - 0 9";

#[test]
fn a_win_a_loss_and_a_draw_are_saved_and_checked_in_both_games() {
    let desk = Desk::new();
    for variant in ["progressive-italian", "progressive-scottish"] {
        for (fen, result) in
            [(ROOKS, "win"), (QUEEN, "win"), ("7k/R7/8/8/8/8/8/KRN5 b - - 0 4", "loss"), (BLOCKED, "draw")]
        {
            let row = desk.row(&["solve", "--variant", variant, "--fen", fen, "--proof", "a.proof", "--force"]);
            assert_eq!((bounds(&row), row["proof"].as_str()), ([result; 3], Some("a.proof")), "{fen}");
            let checked = desk.rows(&["verify", "a.proof", "--fen", fen, "--expect", result]);
            assert_eq!((checked[0]["variant"].as_str(), bounds(&checked[0])), (Some(variant), [result; 3]), "{fen}");
        }
    }
}

#[test]
fn a_proof_of_one_game_is_never_taken_for_another() {
    let desk = Desk::new();
    let fen = QUEEN;
    let mate = "6rk/6pp/7N/8/8/8/8/K7 w - - 0 1";
    for (name, fen) in [("long", fen), ("short", mate)] {
        desk.row(&["solve", "--variant", "scottish", "--fen", fen, "--proof", &format!("{name}.proof")]);
    }
    for variant in ["italian", "progressive-giveaway"] {
        let (status, _, errors) =
            desk.run(&["verify", "short.proof", "--variant", variant, "--fen", mate, "--expect", "win"]);
        assert!(status == 1 && errors.contains("the proofs are of progressive-scottish"), "{errors}");
        let row = desk.row(&["book", "--book", "short.proof", "--variant", variant, "--fen", mate]);
        assert_eq!(row["result"], "unknown");
        let (status, _, errors) = desk.run(&["solve", "--variant", variant, "--fen", mate, "--proof", "short.proof"]);
        assert!(status == 2 && errors.contains("belongs to another game"), "{errors}");
    }
    assert_eq!(desk.row(&["book", "--book", "short.proof", "--fen", mate])["result"], "win");

    // Nor does it count for another game in a store that has both.
    let row = desk.row(&["solve", "--variant", "italian", "--fen", ROOKS, "--proof", "rooks.proof"]);
    desk.row(&["join", "both", "long.proof", "short.proof", "rooks.proof", &stored("proofs/e4.proof")]);
    desk.row(&["pack", "both"]);
    assert_eq!((desk.files("both").len(), desk.rows(&["verify", "both"]).len()), (3, 4));
    for (variant, fen, status) in
        [("italian", ROOKS, 0), ("scottish", ROOKS, 1), ("scottish", fen, 0), ("italian", fen, 1)]
    {
        assert_eq!(
            desk.run(&["verify", "both", "--variant", variant, "--fen", fen, "--expect", "win"]).0,
            status,
            "{variant} {fen}"
        );
    }
    let by_book = desk.row(&["solve", "--variant", "italian", "--fen", ROOKS, "--book", "both", "--nodes", "1"]);
    assert_eq!((&by_book["result"], &by_book["best"]), (&row["result"], &row["best"]));
}

#[test]
fn prove_refutes_the_second_series_that_allow_mate_and_goes_on_from_its_store() {
    let desk = Desk::new();
    let game = ["--variant", "italian", "--moves", "e4"];
    let prove = |nodes| desk.row(&[&["prove", "mine", "--threads", "1", "--nodes", nodes][..], &game].concat());
    let safe = desk.row(&[&["turns", "--safe", "--count"][..], &game].concat())["turns"].as_u64().unwrap();
    let first = prove("6000000");
    assert!(first["result"] == "unknown" && first["open"].as_u64().unwrap() <= safe, "{first}");
    let again = prove("1");
    assert!(
        again["open"] == first["open"] && again["proofs"] == 0 && again["nodes"].as_u64() >= first["nodes"].as_u64()
    );

    let page = desk.row(&["book", "--book", "mine", "--moves", "e4"]);
    assert_eq!(page["lost"].as_array().unwrap().len() as u64, first["proofs"].as_u64().unwrap());
    assert_eq!(desk.run(&["verify", "mine", "--moves", "e4 e5 Nc6", "--expect", "win"]).0, 0);
    assert_eq!(desk.run(&["verify", "mine", "--moves", "e4 e5 f6", "--expect", "win"]).0, 1);
}

#[test]
fn prove_ends_once_the_position_is_decided() {
    let desk = Desk::new();
    for (fen, result) in [(ROOKS, "win"), ("7k/R7/8/8/8/8/8/KRN5 b - - 0 4", "loss"), (BLOCKED, "draw")] {
        assert_eq!(desk.row(&["prove", "mine", "--variant", "scottish", "--fen", fen])["result"], result);
        assert_eq!(desk.run(&["verify", "mine", "--fen", fen, "--expect", result]).0, 0);
    }
}

#[test]
fn a_forced_win_in_the_opening_is_saved_in_parts() {
    let desk = Desk::new();
    let game = ["--variant", "scottish", "--moves", "d4 f5 Kf7"];
    // On a slow machine, rows of progress come first.
    let row =
        desk.rows(&[&["prove", "mine", "--threads", "1", "--nodes", "400000000"][..], &game].concat()).pop().unwrap();
    assert!(row["result"] == "win" && row["proofs"].as_u64().unwrap() > 1, "{row}");
    assert_eq!(desk.run(&[&["verify", "mine", "--expect", "win"][..], &game].concat()).0, 0);
}

#[test]
fn the_theory_that_comes_with_the_project_is_valid() {
    let desk = Desk::new();
    // All of the long proofs would take minutes.
    let [short, italian, scottish] = ["short", "long/italian/c6-Qa5.proof", "long/scottish/c6-Qa5.proof"]
        .map(|part| stored(&format!("theory/{part}")));
    let (status, out, errors) = desk.run(&["verify", &short, &italian, &scottish, "--json"]);
    assert_eq!(status, 0, "{errors}");
    let after_check = "rnb1kbnr/pp1ppppp/2p5/q7/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 3";
    let wins = rows(&out).into_iter().filter(|row| row["fen"] == after_check && row["result"] == "win");
    assert_eq!(wins.count(), 2);
    for (variant, moves, lost) in
        [("italian", "e4", 139), ("scottish", "e4", 139), ("italian", "d4", 17), ("scottish", "d4", 17)]
    {
        let page = desk.row(&["book", "--book", &stored("theory/short"), "--variant", variant, "--moves", moves]);
        assert_eq!(page["lost"].as_array().unwrap().len(), lost, "{variant} {moves}");
    }
}
