//! What `replay` writes reads back.

use std::collections::BTreeSet;

use slavina::Variant;

use super::*;

/// Random games of a variant in coordinates, as PGN. Every other one starts from a FEN.
fn random_games(variant: &Variant) -> String {
    let mut random = fastrand::Rng::with_seed(4);
    let write = |index: usize| {
        let mut game = variant.new_game();
        let mut text = format!("[Variant \"{}\"]\n", variant.name());
        let mut moves = String::new();
        for made in 0..120 {
            if made == 10 && index % 2 == 1 && game.series_moves().is_empty() {
                text += &format!("[FEN \"{}\"]\n", game.fen());
                moves.clear();
            }
            let Some(mv) = random.choice(game.legal_moves()) else { break };
            game.play(&mv.to_string()).unwrap();
            moves += &format!("{mv} ");
        }
        format!("{text}\n{moves}*\n\n")
    };
    (0..40).map(write).collect()
}

#[test]
fn both_kinds_of_pgn_read_back_unchanged_in_every_variant() {
    for variant in Variant::all() {
        let typed = random_games(variant);
        let pgn = output(&["replay", "-", "--pgn"], &typed);
        assert_eq!(games(&[], &pgn), games(&[], &typed));
        assert_eq!(output(&["replay", "-", "--pgn"], &pgn), pgn);
        assert_eq!(games(&[], output(&["replay", "-", "--xboard"], &pgn)), games(&[], &typed));
    }
}

#[test]
fn records_of_format_1_open_whole() {
    let stored = include_str!("../cases/record-format-1.pgn");
    let lines = |text: &str| text.lines().map(String::from).collect::<BTreeSet<_>>();
    assert_eq!(lines(&output(&["replay", "-", "--pgn"], stored)), lines(stored));
    assert_eq!(games(&[], stored), ["b2b3 c7c5,c5c4 b3c4", "a2b3 e7e5 b3b2 a7b6"]);
    assert!(!games(&[], include_str!("../cases/match-format-1.pgn")).is_empty());
}

#[test]
fn a_title_stays_text() {
    let pgn = output(&["replay", "-", "--pgn"], "The \"best\" \\ game\u{1b}[2J\n\n1. a3 and so } on");
    assert!(
        pgn.starts_with("[Event \"The \\\"best\\\" \\\\ game [2J\"]\n") && pgn.ends_with("1. a3 {and so ) on} *\n\n"),
        "{pgn}"
    );
}

#[test]
fn pgn_has_the_export_format() {
    let comment = "a long [%clk 1:00] remark, ".repeat(12);
    let text =
        format!("[Zebra \"1\"]\n[White \"A\"]\n[ECO \"C20\"]\n\n1. e4 {{{comment}}} e5 2. Nf3! Nc6 3. d4 (3. c3) d6 *");
    for form in ["--pgn", "--xboard"] {
        let pgn = output(&["replay", "-", form], &text);
        let (tags, moves) = pgn.split_once("\n\n").unwrap();
        let names: Vec<_> = tags.lines().map(|tag| tag[1..].split(' ').next().unwrap()).collect();
        assert!(names[..7] == ["Event", "Site", "Date", "Round", "White", "Black", "Result"] && names[7..].is_sorted());
        assert!(moves.lines().all(|line| line.len() < 80 && !line.starts_with(['[', '%'])), "{pgn}");
        let expected = format!("1. e4 {{{}}} 1... e5 2. Nf3 $1 2... Nc6 3. d4 (3. c3) 3... d6 *", comment.trim());
        assert_eq!(moves.trim().replace('\n', " "), expected);
        assert_eq!(output(&["replay", "-", form], &pgn), pgn);
    }
}
