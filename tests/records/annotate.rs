//! `annotate` finds the errors.

use serde_json::json;

use super::*;

fn annotate(flags: &[&str], text: &str) -> String {
    output(&[&["annotate", "-", "--threads", "1", "--hash", "64", "--no-book"], flags].concat(), text)
}

fn turns(nodes: &str, text: &str) -> Vec<Value> {
    rows(&annotate(&["--json", "--nodes", nodes], text))[0]["turns"].as_array().unwrap().clone()
}

#[test]
fn both_players_throw_away_a_win_in_figura_forzoni() {
    let turns = turns("1000000", &FIGURA.replace("Ng5", "Ng6"));
    let marks: Vec<_> = turns[3..].iter().map(|turn| turn["mark"].as_str().unwrap_or("")).collect();
    assert_eq!(marks, ["", "", "throws-away-win", "throws-away-win", ""]);
    let better = turns[6]["better"][0].as_str().unwrap();
    let after = ["solve", "--json", "--no-book", "--fen", turns[6]["fen"].as_str().unwrap(), "--moves", better];
    assert_eq!(rows(&output(&after, ""))[0]["result"], "loss", "{better}");
}

#[test]
fn black_lets_a_win_slip_in_mori_forzoni() {
    let series_4 = &turns("1000000", MORI)[3];
    assert!(series_4["before"] == "win" && series_4["mark"].is_string(), "{series_4}");
    assert_eq!(series_4["better"][0], "a5d2,d2b2,h8h7,h7h2");
}

#[test]
fn a_blunder_in_chess_gets_a_mark_and_a_line_that_read_back() {
    let game = "[Variant \"chess\"]\n\n1. e4 {usual} e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxe5+ Nxe5 0-1";
    let marks: Vec<_> = turns("20000", game).iter().map(|turn| turn["mark"].clone()).collect();
    assert_eq!(json!(marks), json!([null, null, null, null, null, "walks-into-loss", "blunder", null]));

    let pgn = annotate(&["--pgn", "--nodes", "20000"], game);
    assert!(
        ["1. e4 {usual} 1... e5", "Nf6 $4", "(4. Qxf7#)"].iter().all(|part| pgn.replace('\n', " ").contains(part)),
        "{pgn}"
    );
    assert_eq!(output(&["replay", "-", "--pgn"], &pgn), pgn);
    assert!(annotate(&["--nodes", "20000"], game).contains("4. Qxe5+??\n     White blunders, from a proven win to -"));
}

#[test]
fn the_stated_result_is_kept_and_a_draw_counts_only_where_the_game_ends_in_it() {
    assert!(annotate(&["--nodes", "9"], "1. a3 2. c6 Qa5 0-1").ends_with("; the record says 0-1\n"));
    let repeated = "[Event \"x\"]\n\n1. f3 e5 2. g4 Nf6 3. Nh3 Ng8 4. Ng1 Nf6 5. Nh3 Ng8 6. Ng1";
    assert_eq!(turns("2000", repeated)[10]["after"], "draw");
    assert_eq!(turns("2000", &format!("{repeated} Qh4#"))[10]["after"], "loss");
}

#[test]
fn an_error_comes_with_the_line_that_punishes_it_in_every_form() {
    // The game goes on with the mate, or stops before it.
    for game in ["1. f3 e5 2. g4 Qh4#", "1. f3 e5 2. g4"].map(|moves| format!("[Variant \"chess\"]\n\n{moves}")) {
        let refutations: Vec<_> = turns("20000", &game).iter().map(|turn| turn["refutation"].clone()).collect();
        assert_eq!(json!(refutations[..3]), json!([null, null, ["d8h4"]]));
        assert!(annotate(&["--nodes", "20000"], &game).contains("Refutation: 2... Qh4#\n"));
        assert!(annotate(&["--nodes", "20000", "--pgn"], &game).replace('\n', " ").contains("(2. g4 Qh4#)"));
        assert!(annotate(&["--nodes", "20000", "--html"], &game).contains("title=\"2. g4??: Black wins\""));
    }
    let turns = turns("1000000", &FIGURA.replace("Ng5", "Ng6"));
    for (error, next) in [(&turns[5], &turns[6]), (&turns[6], &turns[7])] {
        let line: Vec<_> = error["refutation"].as_array().unwrap().iter().map(|turn| turn.as_str().unwrap()).collect();
        let call = ["replay", "-", "--json", "--fen", next["fen"].as_str().unwrap()];
        let won = if error["side"] == "white" { "0-1" } else { "1-0" };
        assert_eq!(rows(&output(&call, line.join(" ")))[0]["outcome"], won);
    }
}

#[test]
fn a_refutation_that_the_book_only_begins_runs_to_the_end() {
    let game = "a3 c6 Qa5 c4 Qc2 Qxh7";
    let call = ["analyse", "--json", "--threads", "1", "--nodes", "6000000", "--moves", "a3 c6 Qa5", "--rate"];
    let row = rows(&output(&[&call[..], &["c4 Qc2 Qxh7"]].concat(), "")).remove(0);
    let line = row["refutation"].as_array().unwrap().iter().map(|turn| turn.as_str().unwrap());
    let whole = line.fold(game.to_owned(), |whole, turn| whole + " " + turn);
    assert_eq!(rows(&output(&["replay", "-", "--json"], whole))[0]["outcome"], "0-1");
}

const SACRIFICE: &str = "[Variant \"chess\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Ng5?? {hasty} (3. Bb5) h6! 4. Nxf7?? Kxf7 *";

#[test]
fn a_move_has_one_mark_and_a_second_run_changes_nothing() {
    let first = annotate(&["--pgn", "--nodes", "20000"], SACRIFICE);
    let flat = first.replace('\n', " ");
    assert!(flat.contains("Ng5 $4 {hasty} (3. Bb5) {White blunders"), "{flat}");
    assert!(flat.contains("h6 $4 {The record has the mark !} {Black blunders, from -"), "{flat}");
    for nodes in ["20000", "30000"] {
        assert_eq!(annotate(&["--pgn", "--nodes", nodes], &first), first);
    }
    for text in [SACRIFICE, &first] {
        let page = annotate(&["--html", "--nodes", "20000"], text);
        assert!(
            page.contains(">Ng5??</button></span> <span class=\"comment\">hasty</span>")
                && page.contains(">h6??</button>")
        );
        assert_eq!(page.matches("blunders").count(), flat.matches("blunders").count());
    }
}

#[test]
fn an_earlier_review_that_was_wrong_is_withdrawn() {
    let wrong = "[Variant \"chess\"]\n\n1. e4 $4 {White blunders, from +0.20 to -3.00.} (1. d4) (1. e4 e5) (1. c4) *";
    assert!(annotate(&["--pgn", "--nodes", "2000"], wrong).ends_with("\n\n1. e4 (1. c4) *\n\n"));
}

#[test]
fn people_read_whites_scores_and_scripts_the_movers() {
    let queen_down = ["analyse", "--variant", "chess", "--depth", "3", "--moves", "e4 e5 Qh5 Nc6 Qxe5"];
    assert!(output(&queen_down, "").contains("estimate -"));
    assert!(rows(&output(&[&queen_down[..], &["--json"]].concat(), ""))[0]["score"].as_i64().unwrap() > 0);
    assert!(turns("20000", SACRIFICE)[5]["score_before"].as_i64().unwrap() > 0);
    let page = annotate(&["--html", "--nodes", "20000"], SACRIFICE);
    assert!(page.contains("title=\"4... Kxf7: -"), "{page}");
}

#[test]
fn even_a_short_search_gives_whole_lines_and_the_same_marks() {
    for nodes in ["300", "3000", "30000"] {
        let turns = turns(nodes, SACRIFICE);
        for error in &turns[4..6] {
            assert_eq!(error["mark"], "blunder", "{nodes}: {error}");
            assert_eq!([&error["refutation"], &error["better"]].map(|line| line.as_array().unwrap().len()), [6, 6]);
        }
    }
}
