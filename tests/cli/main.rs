//! The command line, as a script sees it.

#[cfg(unix)]
mod analysis;
mod files;
mod flags;
mod installing;
#[cfg(unix)]
mod limits;
mod puzzles;
#[cfg(unix)]
mod readme;
mod safety;
mod tables;
#[cfg(unix)]
mod training;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const WON: &str = "8/5p2/8/6rp/8/1P6/5P1P/8 w - - 0 9";
const LOST: &str = "8/8/8/4n3/5P2/8/3kPP1P/1NB1K1N1 w - - 0 9";

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!().args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn row(args: &[&str]) -> Value {
    let (status, out, errors) = run(&[args, &["--json"]].concat(), "");
    assert_eq!((status, &*errors), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn analyse_has_every_promised_key() {
    let row = row(&["analyse", "--moves", "a2a3 c7c6,d8a5", "--nodes", "50000", "--no-book", "--seed", "5"]);
    assert_eq!(row["fen"], "rnb1kbnr/pp1ppppp/2p5/q7/8/P7/1PPPPPPP/RNBQKBNR w - - 0 3");
    assert_eq!(row["result"], "unknown");
    assert_eq!(row["best"].as_str().unwrap().split(',').count(), 3);
    assert_eq!(row["pv"][0], row["best"]);
    assert!(["score", "depth", "nodes", "ms"].iter().all(|key| row[key].is_i64()), "{row}");
}

#[test]
fn a_depth_alone_ends_the_search_and_is_kept_to() {
    assert_eq!(row(&["analyse", "--moves", "a3 c6 Qa5", "--depth", "2", "--no-book"])["depth"], 2);
}

#[test]
fn a_finished_game_has_its_result_and_no_turn() {
    for (fen, result) in
        [("8/8/8/8/8/8/8/7k w 3", "win"), ("8/8/8/8/8/8/8/7k b 2", "loss"), ("7b/8/8/8/8/8/8/1B6 b - - 10 2", "draw")]
    {
        let row = row(&["solve", "--fen", fen]);
        assert_eq!((&row["result"], &row["best"]), (&json!(result), &Value::Null));
    }
}

#[test]
fn text_shows_the_board_the_turn_and_the_result() {
    let (status, out, _) = run(&["solve", "--fen", "8/8/8/8/8/7p/P7/8 b - - 0 2", "--moves", "h2 h1=B"], "");
    assert_eq!(status, 0);
    for part in ["2  P . . . . . . .\n1  . . . . . . . b\n", "White to play series 3", "Best    a", "Result  White"] {
        assert!(out.contains(part), "{part} in {out}");
    }
    assert!(
        run(&["solve", "--fen", "8/8/p7/8/8/P7/8/7k w 5"], "")
            .1
            .contains("a4 a5  (a3a4,a4a5)\nResult  White wins in 1 series\n")
    );
}

#[test]
fn a_list_keeps_its_order_its_remarks_and_its_bad_lines() {
    let list = format!("# two good lines\r\n{WON} ; say \"hi\" ; <b>\r\n\r\n8/8 w 1 ; short\r\n{LOST}");
    for jobs in ["1", "3"] {
        let (status, out, errors) = run(&["solve", "-", "--json", "--jobs", jobs], &list);
        let rows = rows(&out);
        assert_eq!((status, rows.len()), (1, 3));
        assert_eq!([&rows[0]["fen"], &rows[0]["result"], &rows[0]["id"]], [WON, "win", "say \"hi\" ; <b>"]);
        assert_eq!(rows[1], json!({ "line": 4, "error": "the board has 2 ranks, not 8", "id": "short" }));
        assert_eq!([&rows[2]["fen"], &rows[2]["result"]], [LOST, "loss"]);
        assert!(errors.contains("standard input, line 4: the board has 2 ranks"), "{errors}");
    }
}

#[test]
fn a_position_gets_the_same_search_wherever_it_stands_in_a_list() {
    let rows = rows(&run(&["solve", "-", "--json", "--threads", "1"], &format!("{WON}\n{LOST}\n{WON}\n")).1);
    assert_eq!((&rows[0]["nodes"], &rows[0]["best"]), (&rows[2]["nodes"], &rows[2]["best"]));
}

#[test]
fn a_bad_position_is_status_1_and_a_bad_call_status_2() {
    for (args, status, message) in [
        (&["solve", "--fen", "8/8/8/8/8/8/8/K6k w 2"][..], 1, "--fen: White is to move, but series 2 is Black's"),
        (&["perft", "1", "--moves", "e4 d5 a6"], 1, "--moves: series 2, move 2: cannot play \"a6\""),
        (&["solve", "no-such-file.txt"], 2, "cannot read no-such-file.txt"),
        (&["solve", "-", "--moves", "e4"], 2, "either a FILE"),
        (&["perft", "1", "--variant", "shogi"], 2, "the variants are: progressive-giveaway"),
        (&["perft", "1", "--areas", "wings"], 2, "has no areas"),
        (&["perft", "1", "--variant", "guschess", "--areas", "a2-b3"], 2, "not the same for both sides"),
        (&["perft", "99"], 2, "at most 32"),
        (&["analyse", "--threads", "0"], 2, "--threads"),
        (&["dance"], 2, "dance"),
    ] {
        let (found, out, errors) = run(args, "");
        assert_eq!((found, &*out), (status, ""), "{args:?}");
        assert!(errors.contains(message), "{args:?}: {errors}");
    }
}

#[test]
fn turns_lists_as_many_as_it_counts() {
    let position = ["--moves", "b3 c5 c4"];
    assert_eq!(row(&[&["turns", "--count"], &position[..]].concat())["turns"], 253);
    let (_, out, _) = run(&[&["turns"], &position[..]].concat(), "");
    assert_eq!(out.lines().count(), 253);
    assert!(out.contains("b3c4,c1b2,b2g7  bxc4 Bb2 Bxg7\n"));
}

#[test]
fn bench_searches_the_pinned_number_of_nodes() {
    // Only a change to a search or its weights may change a number.
    for (variant, pinned) in [
        ("progressive-giveaway", "20204667"),
        ("guschess", "8001609"),
        ("chess", "8001273"),
        ("antichess", "6938995"),
        ("giveaway", "6938934"),
        ("suicide", "6938995"),
        ("progressive-italian", "6000988"),
        ("progressive-scottish", "6001393"),
    ] {
        let (_, out, _) = run(&["bench", "--variant", variant], "");
        let words: Vec<&str> = out.lines().last().unwrap().split(' ').collect();
        let [nodes, "nodes", speed, "nps"] = words[..] else { panic!("{out}") };
        assert!(speed.parse::<u64>().is_ok());
        assert_eq!(nodes, pinned, "{variant}");
    }
}

#[test]
fn a_list_is_searched_on_the_layout_that_was_asked_for() {
    let mate = "8/8/8/8/8/1B6/p1K5/k7 w - - 0 1\n";
    let result = |areas| {
        let (_, out, _) =
            run(&["solve", "-", "--variant", "guschess", "--areas", areas, "--depth", "3", "--json"], mate);
        rows(&out)[0]["result"].clone()
    };
    assert_eq!([result("wings"), result("centre")], [json!("win"), json!("unknown")]);
    let (_, out, _) = run(&["solve", "-", "--variant", "guschess"], mate);
    assert!(
        out.contains("Bb3b2#") && out.contains("White wins in 1 move\n") && out.contains("2 | p   . | K |"),
        "{out}"
    );
}

#[test]
fn a_list_may_be_epd() {
    let epd = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"back; rank\";";
    let (_, out, errors) = run(&["solve", "-", "--variant", "chess", "--json"], epd);
    assert_eq!(
        [&rows(&out)[0]["id"], &rows(&out)[0]["best"], &json!(errors)],
        ["back; rank", "a1a8", "Passed 1 of 1\n"]
    );
    let (_, out, errors) = run(&["mate", "-", "--json"], &format!("{epd}\n{epd} fmvn 3;"));
    assert!(errors.contains("line 1 is taken to be series 1") && !errors.contains("line 2"), "{errors}");
    assert_eq!(rows(&out)[1]["fen"], "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 3");
}

#[test]
fn a_refused_move_gets_its_true_cause() {
    for (args, cause) in [
        (&["mate", "--moves", "e4 e5 f6 Qh5"][..], "it gives check, and only the last move of a series may"),
        (&["mate", "--fen", "5k2/8/8/8/8/8/8/4K2R w 3", "--moves", "O-O"], "it gives check"),
        (
            &["turns", "--variant", "chess", "--fen", "k7/8/8/8/8/pp6/P1b5/K7 w - - 0 1", "--moves", "a4"],
            "cannot go to a4",
        ),
    ] {
        let errors = run(args, "").2;
        assert!(errors.contains(cause), "{args:?}: {errors}");
    }
}
