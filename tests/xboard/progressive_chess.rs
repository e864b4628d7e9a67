//! Italian and Scottish progressive chess.

use super::*;

#[test]
fn a_set_up_position_keeps_its_castling_and_needs_its_kings() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQk - 0";
    let lines = format!("force|option Series=3|setboard {fen} 1|e1h1|fen|setboard 8/8/8/8/8/8/8/R3K3 w - - 0 1");
    let refusal = "tellusererror Illegal position: Black has 0 kings, not one";
    assert_eq!(run_in("progressive-italian", &lines), [&format!("# fen {fen} 3 moves e1g1"), refusal]);
}

#[test]
fn an_early_check_is_illegal_or_ends_the_series() {
    let lines = "force|e2e4|d7d5|a7a6|e4d5|f1b5|fen";
    assert!(run_in("progressive-italian", lines)[0].starts_with("Illegal move"));
    assert!(run_in("progressive-scottish", lines)[0].ends_with(" b KQkq - 0 4"));
}

#[test]
fn the_engine_mates_between_passes_and_claims_the_win() {
    let lines = "force|option Series=3|setboard 7k/8/8/6K1/8/8/8/R7 w - - 0 1|sd 1|go";
    let replies = run_in("progressive-italian", lines);
    assert_eq!(replies.iter().filter(|line| *line == PASS).count(), 2, "{replies:?}");
    assert_eq!((replies.len(), &*replies[5]), (6, "1-0 {White mates}"));
}
