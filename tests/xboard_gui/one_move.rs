//! Guschess and the other games of one move a turn.

use super::*;

/// Node counts make the games short on any machine, and no flag is called however busy it is.
const QUICK_MATCH: [&str; 6] = ["-matchGames", "2", "-firstNPS", "20000", "-secondNPS", "20000"];
/// Black's only move is d7d5. Then the pawn on e6 can step to d6.
const MUST_DOUBLE_STEP: &str = "6R1/3p4/4P3/R6k/8/6K1/8/2B5 b - - 0 1";
/// After a7a5, White's only move is b6a6.
const MUST_STEP_ASIDE: [&str; 4] = ["--areas", "a3-b3 a6-b6", "--fen", "7k/pp6/1P6/8/8/8/5q2/7K b - - 0 1"];

fn guschess(args: &[&str], xboard_args: &[&str]) -> XBoard {
    XBoard::start(&[&["--variant", "guschess"], args].concat(), xboard_args)
}

fn load(saved_by: &XBoard) -> XBoard {
    let mut xboard = XBoard::start(&["--load", saved_by.home.path().join("games.pgn").to_str().unwrap()], &[]);
    xboard.expect("pong 2");
    xboard
}

#[test]
#[ignore = "needs XBoard"]
fn the_games_of_a_match_replay_to_the_claimed_results() {
    for name in ["guschess", "chess", "antichess"] {
        let pgn = XBoard::start(&["--variant", name, "--watch", "--clock", "0:10"], &QUICK_MATCH).games();
        assert_results(&pgn, 2, &Variant::named(name).unwrap().new_game());
    }
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_steps_back_with_a_pawn_and_the_saved_game_loads_with_its_layout() {
    let mut xboard = guschess(&["--areas", "wings"], &[]);
    xboard.expect("pong");
    let mut game = Variant::named("guschess").unwrap().new_game().restarted_on(&"wings".parse().unwrap());
    for mv in ["a2b3", "b3a2"] {
        xboard.play(mv);
        game.play(&format!("{mv} {}", xboard.engine_move())).unwrap();
    }
    xboard.press("F9");
    xboard.expect("result 0-1");
    xboard.quit();

    let mut xboard = load(&xboard);
    // On the classic layout this pawn could go to e3.
    assert_eq!(xboard.lift("d2"), "highlight 8/8/8/8/3Y4/3Y4/8/8");
    assert_eq!(xboard.men(), game.fen().split(' ').next().unwrap());
}

#[test]
#[ignore = "needs XBoard"]
fn a_false_en_passant_by_a_user_removes_no_pawn() {
    let mut xboard = guschess(&["--fen", MUST_DOUBLE_STEP, "--white"], &[]);
    for line in ["move d7d5", PASS, PASS] {
        xboard.expect(line);
    }
    xboard.play("e6d6");
    xboard.expect("result 1/2-1/2 {Stalemate}");
    assert_eq!(xboard.men(), "6R1/8/3P4/R2p3k/8/6K1/8/2B5");
}

#[test]
#[ignore = "needs XBoard"]
fn a_false_en_passant_in_analysis_removes_no_pawn() {
    let mut xboard = guschess(&["--fen", MUST_DOUBLE_STEP, "--moves", "d5", "--analyse"], &[]);
    xboard.expect("pong 2");
    let (output, _) = xboard.window("Engine.output");
    xboard.xdotool(&format!("windowmove --sync {output} 600 0"));
    xboard.play("e6d6");
    assert_eq!(xboard.men(), "6R1/8/3P4/R2p3k/8/6K1/8/2B5");
}

#[test]
#[ignore = "needs XBoard"]
fn a_false_en_passant_in_a_match_removes_no_pawn() {
    let mut xboard = guschess(&[&MUST_STEP_ASIDE[..], &["--moves", "a5", "--watch", "--depth", "8"]].concat(), &[]);
    xboard.expect("move b6a6");
    xboard.expect("result ");
    let pgn = xboard.quit();
    let plies = plies_of(&pgn).0;
    assert_eq!(plies[..4], ["a5", "--", "--", "b6a6"]);
    let start = Variant::named("guschess").unwrap().game_from_fen(MUST_STEP_ASIDE[3]).unwrap();
    let end = replay(start.restarted_on(&MUST_STEP_ASIDE[1].parse().unwrap()), &plies);
    assert_eq!(load(&xboard).men(), end.fen().split(' ').next().unwrap());
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_captures_en_passant_in_a_given_position_and_the_saved_game_loads() {
    let fen = "8/8/8/2Pp4/7k/8/PP6/K7 w - d6 0 9";
    let mut xboard = guschess(&["--fen", fen, "--depth", "1"], &[]);
    xboard.expect(PASS);
    assert_eq!(xboard.lift("c5"), "highlight 8/8/2Y5/1Y1C4/8/8/8/8");
    xboard.put("d5");
    xboard.expect("highlight");
    xboard.put("d6");
    xboard.expect("c5d5,d5d6");
    xboard.engine_move();
    // Pawn moves must keep their meaning in a file that defines the pawn anew.
    for mv in ["b2b3", "a2a3", "b3a2"] {
        xboard.play(mv);
        xboard.engine_move();
    }
    xboard.press("F9");
    xboard.expect("result 0-1");
    let end = replay(Variant::named("guschess").unwrap().game_from_fen(fen).unwrap(), &plies_of(&xboard.quit()).0);

    let mut xboard = load(&xboard);
    assert_eq!(xboard.lift("a3"), "highlight 8/8/8/8/Y7/1Y6/1Y6/8");
    assert_eq!(xboard.men(), end.fen().split(' ').next().unwrap());
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_takes_back_to_between_the_double_step_and_its_passes() {
    let mut xboard = guschess(&["--fen", MUST_DOUBLE_STEP, "--white"], &[]);
    for line in ["move d7d5", PASS, PASS] {
        xboard.expect(line);
    }
    xboard.press("ctrl+x");
    xboard.expect("remove");
    xboard.play("e6d6");
    xboard.expect("result 1/2-1/2 {Stalemate}");
    assert_eq!(xboard.men(), "6R1/8/3P4/R2p3k/8/6K1/8/2B5");
}
