//! What people and their programs really write, beyond the standard and the usual score.

use serde_json::json;

use super::*;

const CHESS: [&str; 2] = ["--variant", "chess"];
const ITALIAN: [&str; 2] = ["--variant", "progressive-italian"];
const TAGS: &str = "[Event \"x\"]\n\n";
const FOUR_MOVES: &str = "e2e4 e7e5 g1f3 b8c6";

fn row(flags: &[&str], text: &str) -> Value {
    let [row] = rows(&output(&[&["replay", "-", "--json"], flags].concat(), text)).try_into().unwrap();
    row
}

#[test]
fn moves_in_prose_are_played_or_left_but_never_without_a_word() {
    let start = "1. e4 e5 2. Bc4 Nc6 3. Qh5";
    let five = "e2e4 e7e5 f1c4 b8c6 d1h5";
    for (rest, more, warning) in [
        ("and now Black went wrong with 3... Nf6 4. Qxf7#", " g8f6 h5f7", "are taken to be played"),
        ("and now Black went wrong with 3... Nf6\n4. Qxf7#", " g8f6 h5f7", "are taken to be played"),
        ("and Black resigned in view of 3... Nf6 4. Qxf7#", "", "are not played"),
        ("1-0 before the reply 3... Nf6 4. Qxf7#", "", "are not played"),
        ("and the usual reply is not 3... Nf6\n3... g6 4. Qf3", " g7g6 h5f3", "are not played"),
        ("and then came the reply g6", "", "are not played"),
        ("1-0\n\nA second game began with the moves 1. d4 d5", "", "line 3 is taken for prose"),
    ] {
        let (row, errors) = warned(&CHESS, format!("{start} {rest}"));
        assert!(turns_of(&row) == format!("{five}{more}") && errors.contains(warning), "{rest}: {row} {errors}");
    }
    assert_eq!(games(&CHESS, format!("{start} with an eye on f7")), [five]);
}

#[test]
fn a_game_with_tags_is_chess_if_it_is_legal_chess_and_numbered_so() {
    for (text, variant) in [
        ("[Event \"Club\"]\n\n1. d4 Nf6 1-0", "chess"),
        ("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8#", "chess"),
        ("[Event \"Club\"]\n\n1. d4 2. Nf6 1-0", "progressive-giveaway"),
        ("[Event \"Club\"]\n\n1. a3 2. c6; Qa5 1-0", "progressive-giveaway"),
        ("[Event \"Club\"]\n\n1. a3 c6 2. -- Qa5 3. h3 -- 4. h4", "progressive-giveaway"),
        ("1. d4 Nf6 1-0", "progressive-giveaway"),
    ] {
        assert_eq!(row(&[], text)["variant"], variant, "{text}");
    }
}

#[test]
fn a_fen_counts_without_its_quotes_or_its_brackets() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    for form in ["[FEN _]", "[fen '_']", "[Event Club]\n[White A]\n[FEN: _]", "FEN: _", "_"] {
        assert_eq!(row(&[], &format!("{}\n\n1. e4 *", form.replace('_', fen)))["start"], fen, "{form}");
    }
    assert_eq!(games(&CHESS, "1. e4 e5 [a remark]\n[White thinks]\n2. Nf3 Nc6"), [FOUR_MOVES]);
}

#[test]
fn in_tagged_games_of_one_move_a_turn_a_semicolon_begins_a_comment() {
    for tags in [TAGS, "[Variant \"guschess\"]\n", "[Event \"x\"] "] {
        assert_eq!(games(&[], format!("{tags}1. e4 e5 2. Nf3; Nc6 is usual {{\n*")), ["e2e4 e7e5 g1f3"], "{tags}");
        assert_eq!(games(&[], format!("{tags}1. e4 e5 (1... c5 ; sharp :)\n2. Nf3) 2. Nf3 Nc6 *")), [FOUR_MOVES]);
    }
    assert_eq!(
        games(&[], "[SlavinaRecord \"1\"]\n[Variant \"chess\"]\n\n1. e4 (1. d4; d5) e5 2. Nf3 Nc6 *"),
        [FOUR_MOVES]
    );
}

#[test]
fn a_result_may_stand_above_the_moves() {
    for title in ["Rossi-Bianchi 0-1", "# Rossi-Bianchi, 0:1 (1994)", "Rossi-Bianchi\n0-1", "0-1 Rossi-Bianchi"] {
        assert_eq!(row(&[], &format!("{title}\n\n1. a3 2. c6 Qa5"))["result"], "0-1", "{title}");
    }
    assert_eq!(row(&[], "Rossi-Bianchi, game 1/2\n1. a3")["result"], Value::Null);
    assert!(warned(&[], "Rossi-Bianchi 0-1\n1. a3 1-0").1.contains("its result is 1-0, but it says 0-1 too"));
}

#[test]
fn odd_pgn_reads_like_the_clean_one() {
    for text in [
        "[Event \"x\"]\n\n1. e4 1. e5 2. Nf3 2. Nc6 *",
        "[Event \"x\"]\n\n1. e4 {as in\n[Event \"y\"]\n[Site \"z\"]\n\nlast year} e5 2. Nf3 Nc6 *",
        "[Site \"a\\\"]\n\n1. e4 e5 2. Nf3 Nc6 *",
        "[Site \"a\\\"] [Round \"1\"]\n\n1. e4 e5 2. Nf3 Nc6 *",
    ] {
        for between in ["\n", "\n\n--------------------\n\n", "\n-----\n", "\n* * *\n"] {
            assert_eq!(games(&[], [text; 2].join(between)), [FOUR_MOVES; 2], "{text}");
        }
    }
    assert_eq!(games(&CHESS, "1. e4 1. e5 2. Nf3 2. Nc6\n1. d4\n1. c4"), [FOUR_MOVES, "d2d4", "c2c4"]);
    let (status, out, errors) = run(&["replay", "-", "--json"], format!("{TAGS}1. e4 {{open\n\n{TAGS}1. d4 {{a}} *"));
    assert!(status == 1 && errors.contains("never closed") && rows(&out)[1]["turns"] == json!(["d2d4"]), "{errors}");
}

#[test]
fn a_double_forfeit_is_no_castling() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (text, turns) in [("0-0".into(), 0), (format!("{moves} 0-0"), 6), (format!("{moves} 4. 0-0 0-0"), 7)] {
        let text = format!("[Result \"0-0\"]\n\n{text}");
        let game = row(&[], &text);
        assert_eq!((&game["result"], game["turns"].as_array().unwrap().len()), (&json!("0-0"), turns));
        assert!(output(&["replay", "-", "--pgn"], text).ends_with("{0-0, a double forfeit} *\n\n"));
    }
    assert!(warned(&CHESS, "1. e4 e5 0-0").1.contains("is taken for a double forfeit"));
    assert!(games(&CHESS, format!("{moves} 0-0"))[0].ends_with("e1g1"));
}

#[test]
fn a_null_move_is_named_and_the_moves_before_it_are_kept() {
    for rest in ["-- Nf6 4. Bc4 *", "Z0 Nf6 4. Z0 Bc5 1-0", "-- *"] {
        let text = format!("{TAGS}1. e4 e5 2. Nf3 Nc6 3. {rest}");
        let (row, errors) = warned(&[], &text);
        assert!(turns_of(&row) == FOUR_MOVES && errors.contains("line 3: White's move 3 is a null move"), "{errors}");
        assert!(run(&["replay", "-", "--pgn"], text).1.contains("Nc6 {--"));
    }
}

#[test]
fn scores_of_progressive_players_read_alike() {
    for text in [
        "1. e4\n2. e5 Nc6\n3. Bc4 Qf3 Qxf7+     B & Q mate",
        "1. e4     usual\n2. e5 Nc6\t\tbad\n3. Bc4 Qf3 Qxf7+   mate in 3",
        "1. e4 2. e5 Nc6 3. Bc4 Qf3 Qxf7X",
        "White: 1)e4\nBlack: 2)e5 3)Nc6\nWhite: 4)Bc4 5)Qf3 6)Qxf7X",
        "1. e4 2. e5 2. Nc6 3. Bc4 3. Qf3 3. Qxf7 X",
    ] {
        assert_eq!(games(&ITALIAN, text), ["e2e4 e7e5,b8c6 f1c4,d1f3,f3f7"], "{text}");
    }
}
