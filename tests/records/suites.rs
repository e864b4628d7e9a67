//! Test suites, as `analyse` and `solve` score them.

use super::*;

const MATE_IN_2: &str = "k7/8/2K5/8/8/8/8/7R w - -";
const MATED_IN_1: &str = "k7/8/1K6/8/8/8/8/7R b - -";

/// Asserts whether each line is passed, in both commands.
fn assert_passes(flags: &[&str], tests: &[(String, bool)]) -> Vec<Value> {
    let suite: String = tests.iter().map(|(line, _)| format!("% a comment\n{line}\n")).collect();
    let call = |command| {
        let (status, out, errors) =
            run(&[&[command, "-", "--json", "--threads", "1", "--hash", "16"], flags].concat(), &suite);
        assert!(status == 0 && errors.contains(&format!("of {}", tests.len())), "{errors}");
        for ((line, passes), row) in tests.iter().zip(rows(&out)) {
            assert_eq!(row["passed"], *passes, "{command} {line}: {row}");
        }
        rows(&out)
    };
    call("analyse");
    call("solve")
}

#[test]
fn a_mate_passes_if_it_is_proven_and_short_enough() {
    let tests = [
        (MATE_IN_2, "dm 1;", false),
        (MATE_IN_2, "bm #2; ep 00:00; 11/12;", true),
        (MATE_IN_2, "dm 3;", true),
        (MATE_IN_2, "bm #-2;", false),
        (MATE_IN_2, "bm Kb6 Kc7 dm 2", true),
        (MATE_IN_2, "; bm Rh2; id \"two\";", false),
        (MATE_IN_2, "c0 \"a \\\" b\"; bm Kb6 Kc7;", true),
        (MATED_IN_1, "bm #-1;", true),
        (MATED_IN_1, "bm #1;", false),
    ];
    let tests = tests.map(|(fen, operations, passes)| (format!("{fen} {operations}"), passes));
    for limit in [["--nodes", "200000"], ["--depth", "6"]] {
        let rows = assert_passes(&[&["--variant", "chess"], &limit[..]].concat(), &tests);
        assert_eq!((&rows[0]["result"], &rows[5]["id"]), (&"win".into(), &"two".into()));
    }
}

#[test]
fn the_search_goes_on_after_a_longer_win() {
    // Morphy's problem: 1. Ra6! wins by zugzwang, and many moves win later.
    let morphy = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
    let flags = ["--variant", "chess", "--nodes", "500000"];
    assert_passes(
        &flags,
        &[(format!("{morphy} bm Ra6; dm 2;"), true), ("kbK5/pp6/RP6/8/8/8/8/8 b - - bm #-1;".into(), true)],
    );
}

#[test]
fn in_a_progressive_game_the_length_counts_the_movers_series() {
    let after_two = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3";
    let tests = [(format!("{after_two} dm 1;"), true), (format!("{after_two} bm #-1;"), false)];
    assert_passes(&["--variant", "italian", "--nodes", "300000"], &tests);

    let ending = "8/5p2/8/6rp/8/1P6/5P1P/8 w 9";
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w 1";
    let tests =
        [(format!("{ending} dm 1;"), true), (format!("{start} dm 1;"), false), (format!("{start} dm 9;"), true)];
    assert_eq!(assert_passes(&["--nodes", "300000"], &tests)[1]["result"], "win");
}
