//! Features and variants.

use super::*;

const PAWN: &str = "piece P& fmWfceFifmnDfmF";

#[test]
fn features_end_with_done_and_offer_every_game() {
    let features = run("xboard|protover 2|accepted ping|rejected nps");
    assert!(features.iter().all(|line| line.starts_with("feature ")));
    assert_eq!(features.last().unwrap(), "feature done=1");
    for wanted in ["ping=1", "setboard=1", "usermove=1", "highlight=1", "colors=0", "sigint=0", "smp=1", "memory=1"] {
        assert!(features.join(" ").contains(wanted), "{wanted}");
    }
    for wanted in [
        r#"variants="progressive-anti,guschess,normal,antichess,giveaway,suicide,progressive-italian,progressive-scottish""#,
        r#"option="Areas -string classic""#,
        r#"option="WholeTurn -check 0""#,
        r#"option="Series -spin 0 0 999""#,
    ] {
        assert!(features.contains(&format!("feature {wanted}")), "{wanted}");
    }
}

#[test]
fn xboard_is_taught_the_games_that_it_does_not_know() {
    let giveaway = format!("setup (PNBRQKpnbrqk) 8x8+0_giveaway {START}");
    let fairy = format!("setup (PNBRQKpnbrqk) 8x8+0_fairy {}", START.replace("- -", "KQkq -"));
    for (name, definition) in [
        ("progressive-anti", &[&giveaway, PAWN][..]),
        ("progressive-giveaway", &[&giveaway, PAWN]),
        ("antichess", &[&giveaway]),
        ("guschess", &[&fairy]),
        ("giveaway", &[]),
        ("suicide", &[]),
        ("normal", &[]),
        ("chess", &[]),
    ] {
        assert_eq!(Engine::with(&[]).ask(&format!("new|variant {name}")), definition, "{name}");
    }
}

#[test]
fn new_starts_chess_unless_another_game_was_asked_for() {
    let castles = "new|force|e4|e5|Nf3|Nf6|Bc4|Bc5|O-O|fen";
    assert_eq!(
        run_in("antichess", castles),
        ["# fen rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4"]
    );
    assert_eq!(run("variant normal|new|fen"), [format!("# fen {START}")]);
}

#[test]
fn a_parent_stands_for_the_game_that_was_asked_for() {
    assert_eq!(run("new|variant giveaway|force|e2e4|e7e6|e6e5"), [PAWN]);
    assert!(run_in("giveaway", "force|e2e4|e7e6|e6e5")[0].starts_with("Illegal move"));
    let mut engine = Engine::with(&["--variant", "guschess"]);
    assert!(engine.ask("protover 2").concat().contains(r#",fairy""#));
    assert_eq!(engine.ask("new|variant fairy|force|a2b3").len(), 1);
    assert_eq!(run("variant fairy"), ["Error (unsupported variant): variant fairy"]);
}
