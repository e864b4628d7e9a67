//! `replay` reads games as people print and type them.

use serde_json::json;

use super::*;

const OPENING: &str = "b2b3 c7c5,c5c4 b3c4,c1b2,b2g7 f8g7,g7a1,d8c7,c7h2";

#[test]
fn mori_forzoni_reads_as_printed() {
    let [row] = &rows(&output(&["replay", "-", "--json"], MORI))[..] else { panic!("not one game") };
    assert_eq!(row["fen"], "4k3/3b4/2p5/8/8/7n/8/1N3Bb1 w - - 0 9");
    assert_eq!((&row["outcome"], &row["result"]), (&json!("*"), &json!("1/2-1/2")));
    assert_eq!(row["title"], "Mori-Forzoni (AISE Grand Prix 1994)");
}

#[test]
fn the_misprint_in_figura_forzoni_is_found_and_the_next_game_is_read() {
    let (status, out, errors) = run(&["replay", "-", "--json"], format!("{FIGURA}\n{MORI}"));
    let message =
        "line 8: series 6, move 4: cannot play \"Ng5\": no black knight can go to g5; it is likely a misprint for Ng6";
    assert!(status == 1 && errors.contains(message), "{errors}");
    let [bad, good] = &rows(&out)[..] else { panic!("{out}") };
    assert_eq!((&bad["line"], &bad["error"], &bad["likely"]), (&json!(8), &json!(message), &json!("Ng6")));
    assert_eq!(good["turns"].as_array().unwrap().len(), 8);
}

#[test]
fn every_spelling_of_a_game_reads_alike() {
    for text in [
        "b3\nc5 c4\nb:c4 Bb2 B:g7\nB:g7 B:a1 Qc7 Q:h2",
        "b3 c5 c4 bc4 Bb2 Bg7 Bg7 Ba1 Qc7 Qh2",
        "1.b3 2.c5,c4 3.bxc4,Bb2,Bxg7 4.Bxg7,Bxa1,Qc7,Qxh2 0:1",
        "1) b3?? 2) c5; c4! 3) b×c4; Bb2; B×g7 4) B×g7; B×a1; Qc7; Q×h2!? ½-½",
        "1 b3 2 c5/c4 3 bxc4/Bb2/Bxg7 4 Bxg7/Bxa1/Qc7/Qxh2",
        "1. b2-b3\n2. c7-c5-c4\n3. b3xc4 Bc1b2 Bb2:g7\n4. Bf8xg7 Bg7xa1 Qd8–c7 Qc7xh2",
        "1. P: b2 -> b3\n2. P: c7 -> c5, P: c5 -> c4\n3. P: b3 -> c4, B: c1 -> b2, B: b2 -> g7\n4. Bg7 Ba1 Qc7 Qh2",
        "Rossi - Bianchi, 1994\n\n1. b3 2. c5 c4 3. b:c4 Ab2 A:g7 4. A:g7 A:a1 Dc7 D:h2 e il Nero vince",
        "1. b3 2. c5 c4 3. bxc4 Lb2 Lxg7 4. Lxg7 Lxa1 Dc7 Dxh2\nWeiß gab auf.",
        "1. b3 2. c5 c4 3. bxc4 ♗b2 ♗xg7 4. ♝xg7 ♝xa1 ♛c7 ♛xh2",
        "1.\u{a0}b3 2.\u{a0}c5\u{a0}c4 3. bxc4 Bb2 Bxg7 4. Bxg7 Bxa1 Qc7 Qxh2",
        "[White \"A\"]\n\n1. b3 $4 {bad;\n2. e5} (1. a3 (1. c3 {)}) 2. c6) 2. c5 c4 ; a3\n3. bxc4 Bb2 Bxg7 4. Bxg7 Bxa1 Qc7 Qxh2 *",
        "[Variant \"progressive-anti\"]\n\n1. b3 c5 2. -- c4 3. bxc4 -- 4. Bb2 -- 5. Bxg7 Bxg7 6. -- Bxa1 7. -- Qc7 8. -- Qxh2 *",
        OPENING,
    ] {
        assert_eq!(games(&[], text), [OPENING], "{text}");
    }
}

#[test]
fn every_way_of_saving_a_file_reads_alike() {
    let text = "Caffè\n\n1. b3\n2. c5 c4\n3. b×c4 Bb2 B×g7\n4. B×g7 B×a1 Qc7 Q×h2 ½-½\n";
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let clean = output(&["replay", "-", "--json"], text);
    let files: [Vec<u8>; 4] = [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    files.iter().for_each(|file| assert_eq!(output(&["replay", "-", "--json"], file), clean));
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    assert_eq!(output(&["replay", "-", "--json", "--encoding", "latin1"], latin), clean);
}

#[test]
fn bytes_that_do_not_decode_get_a_warning_and_the_moves_are_read() {
    let czech = b"[White \"Dvo\xf8\xe1k\"]\n\n1. e4 *";
    assert!(output(&["replay", "-", "--pgn", "--encoding", "windows-1250"], czech).contains("[White \"Dvořák\"]"));
    let signs = b"\x8aulc\n1.\xa0b2\x96b3\n2.\xa0c5\xa0c4\n3. b\xd7c4 Bc1\x96b2 B\xd7g7\n4. Bf8\xd7g7\xa0Ba1 Qc7 Qh2";
    for (text, turns) in [(&czech[..], "e2e4"), (signs, OPENING)] {
        let (row, errors) = warned(&[], text);
        assert!(errors.contains("line 1 has bytes that do not decode; --encoding"), "{errors}");
        assert_eq!(turns_of(&row), turns);
    }
    let unmarked: Vec<u8> = "1. e4".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(run(&["replay", "-"], &unmarked).2.contains("--encoding"));
    assert_eq!(games(&["--encoding", "utf-16le"], &unmarked), ["e2e4"]);
    assert_eq!(run(&["replay", "-", "--encoding", "klingon"], "").0, 2);
}

#[test]
fn promotions_en_passant_and_mate_have_many_signs() {
    for promotion in ["gxh8=Q", "g:h8(Q)", "gh8Q", "g7h8q", "gxh8=D"] {
        let text = format!("1. e4 a6 2. e5 f5 3. exf6 e.p. a5 4. fxg7 a4 5. {promotion}");
        assert!(games(&["--variant", "chess"], text)[0].ends_with("e5f6 a6a5 f6g7 a5a4 g7h8q"), "{promotion}");
    }
    for mate in ["Qh4#", "Qh4++", "Qh4 mate", "Dh4 matt 0:1"] {
        let out = output(&["replay", "-", "--json", "--variant", "chess"], format!("1. f3 e5 2. g4 {mate}"));
        assert_eq!(rows(&out)[0]["outcome"], "0-1");
    }
}

#[test]
fn the_letters_are_those_that_make_the_game_legal_unless_they_are_given() {
    let chess = ["--variant", "chess"];
    assert_eq!(games(&chess, "1. e4 e5 2. Re2\n\n1. a4 a5 2. Ra3"), ["e2e4 e7e5 e1e2", "a2a4 a7a5 a1a3"]);
    let both = ["--variant", "chess", "--fen", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"];
    let (status, _, warning) = run(&[&["replay", "-"], &both[..]].concat(), "1. Rd1");
    assert!(status == 0 && warning.contains("legal in Italian too; --letters"), "{warning}");
    assert_eq!(games(&[&both[..], &["--letters", "italian"]].concat(), "1. Rd1"), ["e1d1"]);
}

#[test]
fn games_are_told_apart_with_whatever_stands_between_them() {
    for text in [
        "1. a3 2. c6 Qa5\n1. c3 2. d5 d4",
        "1. a3 2. c6 Qa5 0-1 1. c3 2. d5 d4 1-0",
        "a3\nc6 Qa5\n\nc3\nd5 d4\n",
        "First\na3\nc6 Qa5 and wins\n\nSecond\nc3\nd5 d4\n",
        "[Event \"1\"]\n1. a3 2. c6 Qa5\n[Event \"2\"]\n1. c3 2. d5 d4",
    ] {
        assert_eq!(games(&[], text), ["a2a3 c7c6,d8a5", "c2c3 d7d5,d5d4"], "{text}");
    }
}

#[test]
fn a_game_that_stops_inside_a_series_has_the_fen_of_the_last_whole_one() {
    let row = &rows(&output(&["replay", "-", "--json"], "1. a3 2. c6"))[0];
    assert_eq!(row["turns"], json!(["a2a3", "c7c6"]));
    assert_eq!(row["fen"], "rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b - - 0 2");
}

#[test]
fn a_bad_game_gets_its_line_and_its_cause() {
    for (text, message) in [
        ("1. a3\n2. c6\n3. h3 h4 h5", "line 3: series 2 has only 1 of its 2 moves"),
        ("1. e4\n2. d5 d4", "line 2: series 2, move 2: cannot play \"d4\": capture is compulsory: dxe4"),
        ("1. a3 2. c6 Qz5 3. h3", "cannot play \"Qz5\": not a move"),
        ("1. a3 {open\n2. c6", "line 1: a { is never closed"),
        ("[Variant \"shogi\"]\n\n1. a3", "the variant \"shogi\" is unknown"),
        ("[FEN \"8/8 w 1\"]\n\n1. a3", "the FEN: the board has 2 ranks"),
        ("[SlavinaRecord \"2\"]\n\n1. a3", "needs a later release"),
        ("1. e4 e5 2. Nf3 Nc6", "the game is legal with --variant chess"),
        ("Only words.", "holds no game"),
        (&"(".repeat(2_000_000), "longer than"),
    ] {
        let (status, _, errors) = run(&["replay", "-"], text);
        assert!(status == 1 && errors.contains(message), "{message}: {errors}");
    }
    assert_eq!(run(&["replay", "no such file"], "").0, 2);
}

#[test]
fn a_title_can_name_the_kind_of_progressive_chess() {
    let text = "# progressive-scottish, A-B\n1.e4\n2.f6 g5\n3.Dh5#\n\n# C-D (progressive-italian)\n1.e4\n2.f6 g5\n3.a3 a4 Qh5++\n";
    let games = rows(&output(&["replay", "-", "--json"], text));
    let read: Vec<_> = games.iter().map(|game| json!([game["variant"], game["outcome"]])).collect();
    assert_eq!(read, [json!(["progressive-scottish", "1-0"]), json!(["progressive-italian", "1-0"])]);
}

#[test]
fn a_slip_in_a_tag_loses_neither_the_tag_nor_the_game() {
    for tags in [
        "[Annotator \"A. Coach]\n[Variant \"chess\"]",
        "[Annotator A. Coach\"]\n[Variant chess\"]",
        "[Annotator \"A. Coach\"\n[Variant \"chess\"",
        "[Annotator \"A. Coach\n[Variant \"chess",
        "Annotator \"A. Coach\"]\nVariant \"chess\"]",
        "[Annotator \"A. Coach\")\n[Variant \"chess\"]]",
        "[Annotator \"A. Coach] [Variant \"chess\"]",
        "[Annotator \"A. Coach\" [Variant \"chess\"]",
        "[Annotator: \"A. Coach\"]\n[White Elo \"2000\"]\n[Variant = \"chess\"]",
    ] {
        let game = format!("{tags}\n\n1. e4 [the \"best\" move] e5 *\n\n");
        let pgn = output(&["replay", "-", "--pgn"], game.repeat(2));
        for part in ["[Annotator \"A. Coach\"]\n", "[Variant \"chess\"]\n", "1. e4 {the \"best\" move} 1... e5 *"] {
            assert_eq!(pgn.matches(part).count(), 2, "{tags}\n{pgn}");
        }
    }
}

#[test]
fn marks_that_are_letters_are_no_moves() {
    for (moves, written) in [
        ("1. a3 N Nf6 2. b3 RR e6", "1. a3 $146 1... Nf6 2. b3 $145 2... e6"),
        ("1. a3N Nf6N 2. b3!N e6 TN", "1. a3 $146 1... Nf6 $146 2. b3 $1 $146 2... e6 $146"),
        ("1. a3 (D) Nf6\nN 2. b3 N, e6 D", "1. a3 $201 1... Nf6 $146 2. b3 $146 2... e6 $201"),
        ("1. a3 +- Nf6 -/+ 2. b3 += e6?? $4 ±", "1. a3 Nf6 2. b3 e6 $4"),
    ] {
        let pgn = output(&["replay", "-", "--pgn"], format!("[Variant \"chess\"]\n\n{moves} *"));
        assert!(pgn.ends_with(&format!("\n\n{written} *\n\n")), "{pgn}");
    }
    let (game, warnings) = warned(&["--variant", "chess"], "1. e4 N f6");
    assert!(turns_of(&game) == "e2e4 f7f6" && warnings.contains("N is taken for a mark"), "{warnings}");
    assert_eq!(run(&["replay", "-", "--variant", "chess"], "1. N f3 e5").0, 1);
}

#[test]
fn a_variant_goes_by_its_usual_names_and_chess960_is_refused_by_its_own() {
    for (name, moves, variant) in [
        ("Anti-chess", "", "antichess"),
        ("Losing Chess", "", "antichess"),
        ("Give-away", "", "giveaway"),
        ("Suicide Chess", "", "suicide"),
        ("Gus Chess", "", "guschess"),
        ("From Position", "", "chess"),
        ("Progressive Antichess", "", "progressive-giveaway"),
        ("Scotch chess", "", "progressive-scottish"),
        ("Progressive (Italian rules)", "", "progressive-italian"),
        ("Progressive Chess", "2. e5 f6", "progressive-italian"),
        ("Progressive Chess", "2. e5 f6 3. Qh5+ 4. g6", "progressive-scottish"),
    ] {
        let game = format!("[Variant \"{name}\"]\n\n1. e4 {moves} *");
        assert_eq!(rows(&output(&["replay", "-", "--json"], game))[0]["variant"], variant, "{name}");
    }
    for tag in [
        "Variant \"Chess960\"",
        "Variant \"fischerandom\"",
        "FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"",
        "FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1\"",
    ] {
        for flags in [&[][..], &["--variant", "chess"]] {
            let (status, _, errors) = run(&[&["replay", "-"], flags].concat(), format!("[{tag}]\n\n1. e4 e5 *"));
            assert!(status == 1 && errors.contains("Chess960, which Slavina does not play"), "{tag}: {errors}");
        }
    }
}
