//! Progressive Giveaway.

use super::*;

fn variant() -> &'static Variant {
    Variant::named("progressive-giveaway").unwrap()
}

#[test]
#[ignore = "needs XBoard"]
fn the_games_of_a_match_replay_to_the_claimed_results() {
    // Node counts make the games short on any machine, and no flag is called however busy it is.
    let limits = ["-matchGames", "4", "-firstNPS", "50000", "-secondNPS", "50000"];
    let pgn = XBoard::start(&["--watch", "--clock", "0:10"], &limits).games();
    assert_results(&pgn, 4, &variant().new_game());
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_enters_a_series_with_the_mouse_and_the_saved_game_loads() {
    let mut xboard = XBoard::start(&[], &[]);
    xboard.expect("pong");
    let mut game = variant().new_game();
    while game.fen().split(' ').next_back() != Some("5") && game.outcome().is_none() {
        let mv = if game.side() == Color::White {
            let mv = game.legal_moves()[0].to_string();
            xboard.play(&mv);
            mv
        } else {
            xboard.engine_move()
        };
        game.play(&mv).unwrap();
        if !game.series_moves().is_empty() {
            xboard.expect(PASS);
        }
    }
    xboard.press("F9");
    xboard.expect("result 0-1");
    let pgn = xboard.quit();
    assert_eq!(replay(variant().new_game(), &plies_of(&pgn).0).fen(), game.fen());

    let file = xboard.home.path().join("games.pgn");
    let mut xboard = XBoard::start(&["--load", file.to_str().unwrap()], &[]);
    xboard.expect("pong 2");
    let mv = game.legal_moves()[0].to_string();
    assert_ne!(xboard.lift(&mv[..2]), "highlight 8/8/8/8/8/8/8/8");
    xboard.quit();
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_captures_en_passant_late_and_promotes_to_a_king() {
    let fen = "7k/1P1p4/8/2P5/8/8/8/7K b - - 0 2";
    let mut xboard = XBoard::start(&["--fen", fen, "--moves", "d5 Kh7"], &[]);
    xboard.expect(PASS);
    assert_eq!(xboard.lift("h1"), "highlight 8/8/8/8/8/8/8/8");
    assert_eq!(xboard.lift("c5"), "highlight 8/8/8/3C4/8/8/8/8");
    xboard.put("d5");
    assert_eq!(xboard.expect("highlight"), "highlight 8/8/3R4/8/8/8/8/8");
    xboard.put("d6");
    xboard.expect("c5d5,d5d6");
    xboard.expect(PASS);

    assert_eq!(xboard.lift("b7"), "highlight 1M6/8/8/8/8/8/8/8");
    xboard.put("b8");
    let (menu, _) = xboard.window("Promotion");
    // Its buttons are Queen, Rook, Bishop, Knight, King and Cancel.
    xboard.xdotool(&format!("windowfocus --sync {menu} key Tab Tab Tab Tab space"));
    xboard.expect("b7b8k");
    // XBoard's own board, as it would give it to an engine, has the king and has lost the pawn.
    xboard.expect(PASS);
    xboard.xdotool("windowfocus 1");
    xboard.press("ctrl+shift+e ctrl+e");
    assert!(xboard.expect("setboard").starts_with("setboard 1K6/7k/3P4/8/8/8/8/7K w"));
}

#[test]
#[ignore = "needs XBoard"]
fn the_engine_captures_en_passant_late() {
    let fen = "7k/3p4/8/2P5/8/8/8/8 b - - 0 2";
    let mut xboard = XBoard::start(&["--fen", fen, "--moves", "d5 Kh7", "--black"], &[]);
    for line in ["move c5d5,", "move d5d6", PASS, "move d6d7", PASS, "move d7d8"] {
        xboard.expect(line);
    }
    xboard.press("ctrl+shift+e ctrl+e");
    assert!(xboard.expect("setboard").contains("4/7k/8/8/8/8/8/8 b"));
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_takes_back_past_the_series_of_the_engine() {
    let mut xboard = XBoard::start(&["--fen", "7k/8/8/8/8/8/P6P/8 w - - 0 1"], &[]);
    xboard.expect(PASS);
    xboard.play("a2a3");
    for line in ["move h8", PASS, ": move "] {
        xboard.expect(line);
    }
    // Inside the engine's series, a click lets it finish.
    xboard.press("ctrl+x");
    xboard.expect("remove");
    xboard.lift("h2");
    for line in [PASS, ": move "] {
        xboard.expect(line);
    }
    xboard.press("ctrl+x ctrl+x");
    for line in ["remove", "remove"] {
        xboard.expect(line);
    }
    assert_eq!(xboard.lift("a2"), "highlight 8/8/8/8/Y7/Y7/8/8");
    xboard.quit();
}

#[test]
#[ignore = "needs XBoard"]
fn analysis_follows_the_mouse_and_steps_back_over_a_pass() {
    let mut xboard = XBoard::start(&["--analyse", "--moves", "b3 c5 c4"], &[]);
    xboard.expect("pong 2");
    xboard.expect(" bxc4 -- ");
    let (output, _) = xboard.window("Engine.output");
    xboard.xdotool(&format!("windowmove --sync {output} 600 0"));
    for mv in ["b3c4", "c1b2"] {
        xboard.play(mv);
        xboard.expect(PASS);
    }
    xboard.expect(" Bxg7");
    xboard.press("alt+Left");
    xboard.expect("setboard");
    xboard.expect(" -- Bxg7");
    xboard.press("alt+Left");
    xboard.expect("undo");
    assert_eq!(xboard.lift("c1"), "highlight 8/8/8/8/8/Y7/1Y6/8");
    xboard.quit();
}

#[test]
#[ignore = "needs XBoard"]
fn a_game_as_printed_loads_with_all_its_moves() {
    let mut xboard =
        XBoard::start(&["--load", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mori-forzoni.txt")], &[]);
    xboard.expect("f4h3");
    xboard.window("^xboard|Slavina");
    assert_eq!(xboard.men(), "4k3/3b4/2p5/8/8/7n/8/1N3Bb1");
}
