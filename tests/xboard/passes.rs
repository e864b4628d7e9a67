//! A series as moves with passes between.

use super::*;

#[test]
fn against_a_user_the_engine_passes_for_both_sides() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask(&format!("st 0.1|setboard {FORCED}|usermove a3a4"))[1..], ["move h6h5", PASS, "move h5h4"]);
    assert_eq!(engine.ask("usermove a4a5"), [PASS]);
    assert_eq!(engine.ask("usermove @@@@"), ["Illegal move (no pass is due): @@@@"]);
    assert_eq!(engine.ask("usermove a5a6,a6a7")[..4], ["move h4h3", PASS, "move h3h2", PASS]);
}

#[test]
fn against_an_engine_it_passes_only_for_itself_and_keeps_its_plan() {
    let mut engine = Engine::new();
    engine.ask(&format!("st 0.1|force|setboard {FORCED}|computer"));
    assert_eq!(engine.ask("go|usermove h6h5|usermove h5h4"), ["move a3a4", PASS, "move a4a5"]);
    // With `post` on, another search would show.
    assert_eq!(engine.ask("post|setboard 8/8/8/P7/7p/8/8/8 w - - 0 4"), ["move a5a6"]);
    assert_eq!(engine.ask("usermove @@@@"), ["move a6a7"]);
    assert!(engine.ask("nopost|new|usermove a2a3").contains(&PASS.into()));
}

#[test]
fn go_takes_the_side_that_xboard_has_on_move() {
    assert_eq!(run("force|e2e4|g8f6|go"), [PASS]);
    assert_eq!(run("st 0.1|force|e2e4|g8f6|playother"), [PASS, "move f6e4"]);
}

#[test]
fn a_step_back_keeps_the_series_and_the_history() {
    let mut engine = Engine::new();
    let after_pass = "setboard rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 2";
    let inside = engine.ask(&format!("option Series=7|force|e2e4|g8f6|{after_pass}|fen"));
    assert_eq!(inside, [format!("# fen {} moves g8f6", game_after("e4").fen())]);
    assert_eq!(engine.ask(&format!("f6e4|g2g3|{after_pass}|fen")), inside);
    assert_eq!(engine.ask("undo|undo|fen"), [format!("# fen {}", game_after("e4").fen())]);
    assert_eq!(engine.ask(&format!("g8f6|setboard {START}|fen")), [format!("# fen {START}")]);
}

#[test]
fn a_pass_at_the_wrong_moment_is_answered_by_another() {
    let stray = "setboard rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2";
    assert_eq!(run(&format!("force|e2e4|{stray}|go|fen")), [PASS, &format!("# fen {}", game_after("e4").fen())]);
}

#[test]
fn remove_goes_back_past_the_series_of_the_engine() {
    let mut engine = Engine::new();
    engine.ask(&format!("st 0.1|setboard {FORCED}|usermove a3a4"));
    assert_eq!(engine.ask("remove"), [""; 0]);
    assert_eq!(engine.ask("lift a4"), ["highlight 8/8/8/8/8/8/8/8", PASS, "move h5h4"]);
    assert_eq!(engine.ask("remove|remove|fen"), [format!("# fen {FORCED}")]);
    assert_eq!(engine.ask("remove"), ["Error (nothing to take back): remove"]);
    assert_eq!(engine.ask("usermove a3a4"), ["move h6h5", PASS, "move h5h4"]);
}

#[test]
fn undo_does_not_count_passes_that_a_script_left_out() {
    assert_eq!(run("force|e2e4|g8f6|f6e4|undo|undo|undo|fen"), [format!("# fen {START}")]);
}

#[test]
fn only_a_late_en_passant_has_two_legs() {
    let start = "st 0.1|force|option Series=2|setboard 7k/3p4/8/2P5/8/8/8/8 b - - 0 1";
    assert_eq!(run(&format!("{start}|d7d5|h8h7|go"))[..3], ["move c5d5,", "move d5d6", PASS]);
    assert_eq!(run(&format!("{start}|h8h7|d7d5|go"))[..2], ["move c5d6", PASS]);
    for capture in ["c5d5,d5d6", "c5d6"] {
        let replies = run(&format!("{start}|d7d5|h8h7|usermove {capture}|fen"));
        assert_eq!(replies, ["# fen 8/7k/8/2Pp4/8/8/8/8 w - d6 0 3 moves c5d6"]);
    }
}

#[test]
fn a_pass_is_heard_at_any_move_number() {
    let lines =
        "force|option Series=3|setboard 7k/8/8/8/8/8/8/K7 w - - 0 999|a1a2|setboard 7k/8/8/8/8/8/K7/8 w - - 1 1000";
    assert_eq!(run(&format!("{lines}|a2a3|fen")), ["# fen 7k/8/8/8/8/8/8/K7 w - - 0 3 moves a1a2,a2a3"]);
}
