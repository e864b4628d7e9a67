//! Layouts, area moves, and the passes that keep XBoard from a false en passant.

use super::*;

const CLASSIC_STEPS: &str = "highlight 8/8/8/8/Y7/YY6/8/8";
const CHESS_STEPS: &str = "highlight 8/8/8/8/Y7/Y7/8/8";
/// Black's only move is d7d5. Then the pawn on e6 can step to d6.
const MUST_DOUBLE_STEP: &str = "sd 1|setboard 6R1/3p4/4P3/R6k/8/6K1/8/2B5 b - - 0 1";
/// After a7a5, White's only move is b6a6.
const MUST_STEP_ASIDE: &str = "sd 1|option Areas=a3-b3 a6-b6|setboard 7k/pp6/1P6/8/8/8/5q2/7K b - - 0 1";
const AFTER_DOUBLE_STEP: &str = "7k/1p6/1P6/p7/8/8/5q2/7K";

fn run(lines: &str) -> Vec<String> {
    run_in("guschess", lines)
}

#[test]
fn a_layout_applies_at_once_before_the_first_move_and_else_to_the_next_game() {
    assert_eq!(run("force|lift a2|option Areas=none|lift a2"), [CLASSIC_STEPS, CHESS_STEPS]);
    let replies = run("force|e4|e5|option Areas=none|lift a2|variant guschess|lift a2");
    assert_eq!([&replies[0], &replies[2]], [CLASSIC_STEPS, CHESS_STEPS]);
    assert_eq!(run_in("chess", "force|option Areas=wings|lift a2"), [CHESS_STEPS]);
}

#[test]
fn a_new_layout_keeps_the_position_that_was_set_up() {
    let replies = run("force|setboard 1k6/8/8/8/3B4/8/P7/K7 w - - 0 9|option Areas=d4-d5|d4d5|fen");
    assert_eq!(replies, ["# fen 1k6/8/8/3B4/8/8/P7/K7 b - - 1 9"]);
}

#[test]
fn a_bad_layout_is_refused_with_the_reason() {
    let refusal = "Error (a2-c2 is 3x1 squares, but an area is 1x2, 2x1 or 2x2): option Areas=a2-c2";
    assert_eq!(run("force|option Areas=a2-c2|lift a2"), [refusal, CLASSIC_STEPS]);
    let replies = run(&format!("option Areas={}", "é".repeat(400)));
    assert!(matches!(&replies[..], [reply] if reply.starts_with("Error (") && reply.len() < 512), "{replies:?}");
}

#[test]
fn the_command_line_presets_the_layout() {
    let mut engine = Engine::with(&["--areas", "none"]);
    assert!(engine.ask("protover 2").contains(&r#"feature option="Areas -string none""#.into()));
    assert_eq!(engine.ask("new|variant guschess|force|lift a2")[1], CHESS_STEPS);
}

#[test]
fn against_a_user_the_engine_passes_twice_after_a_double_step_that_could_be_misread() {
    assert_eq!(run(&format!("{MUST_DOUBLE_STEP}|go")), ["move d7d5", PASS, PASS]);
    for reason in ["computer", "option WholeTurn=1", "option Areas=none"] {
        assert_eq!(run(&format!("{reason}|{MUST_DOUBLE_STEP}|go")), ["move d7d5"]);
    }
}

#[test]
fn against_a_user_the_engine_passes_twice_before_its_own_false_en_passant() {
    assert_eq!(run(&format!("{MUST_STEP_ASIDE}|a7a5")), [PASS, PASS, "move b6a6"]);
    assert_eq!(run(&format!("option WholeTurn=1|{MUST_STEP_ASIDE}|a7a5")), ["move b6a6"]);
}

#[test]
fn in_a_match_the_mover_passes_and_waits_for_the_answer() {
    let start = format!("{MUST_STEP_ASIDE}|computer|a7a5");
    assert_eq!(run(&start), [PASS]);
    for answer in ["usermove @@@@", &format!("setboard {AFTER_DOUBLE_STEP} w - - 0 3")] {
        assert_eq!(run(&format!("{start}|{answer}")), [PASS, "move b6a6"]);
    }
}

#[test]
fn in_a_match_the_opponent_passes_back_or_takes_the_move_without_passes() {
    let start = format!("{MUST_STEP_ASIDE}|force|a7a5|computer|playother");
    for pass in ["usermove @@@@", &format!("setboard {AFTER_DOUBLE_STEP} b - - 0 2")] {
        let replies = run(&format!("{start}|{pass}|b6a6"));
        assert!(matches!(&replies[..], [pass, reply, ..] if pass == PASS && reply != PASS), "{replies:?}");
    }
    let replies = run(&format!("{start}|b6a6"));
    assert!(replies[0].starts_with("move ") && replies[0] != PASS, "{replies:?}");
}

#[test]
fn a_step_back_over_the_passes_keeps_the_history() {
    let passes = format!("setboard {AFTER_DOUBLE_STEP} b - - 0 2|setboard {AFTER_DOUBLE_STEP} w - - 0 3");
    let back = format!("setboard {AFTER_DOUBLE_STEP} b - - 0 2");
    let replies = run(&format!("{MUST_STEP_ASIDE}|force|a7a5|{passes}|b6a6|{back}|undo|undo|fen"));
    assert_eq!(replies, ["# fen 7k/pp6/1P6/8/8/8/5q2/7K b - - 0 1"]);
}

#[test]
fn lifting_the_pawn_brings_the_passes_if_nothing_else_has() {
    let replies = run(&format!("{MUST_STEP_ASIDE}|force|a7a5|lift h1|lift b6|lift b6"));
    let step = "highlight 8/8/Y7/8/8/8/8/8";
    assert_eq!(replies, ["highlight 8/8/8/8/8/8/8/8", PASS, PASS, step, step]);
}

#[test]
fn after_the_passes_a_true_en_passant_has_two_legs() {
    let start = "force|setboard 7k/3p4/4P3/2P5/8/8/8/7K b - - 0 1|d7d5|@@@@|@@@@";
    assert_eq!(run(&format!("{start}|lift c5"))[0], "highlight 8/8/2Y5/1Y1C4/8/8/8/8");
    for capture in ["c5d6", "c5d5,d5d6"] {
        assert_eq!(run(&format!("{start}|usermove {capture}|fen")), ["# fen 7k/8/3PP3/8/8/8/8/7K b - - 0 2"]);
    }
}

#[test]
fn a_backward_step_is_misread_only_if_a_man_stands_behind_it() {
    for (third_rank, passes) in [("1N6", 2), ("8", 0)] {
        let fen = format!("7k/1p6/8/P7/8/{third_rank}/8/7K b - - 0 1");
        let replies = run(&format!("force|option Areas=wings|setboard {fen}|b7b5|lift a5"));
        assert_eq!(replies.iter().filter(|line| *line == PASS).count(), passes, "{replies:?}");
    }
}
