//! The series of a position that is set up.

use super::*;

const MEN: &str = "7k/8/8/8/8/8/8/K7";

#[test]
fn the_series_comes_from_the_option_or_else_is_assumed_aloud() {
    for (option, typed, meant, assumed) in [
        (0, "w - - 0 1", "w - - 0 1", true),
        (0, "b KQkq - 3 1", "b - - 3 2", true),
        (0, "b - - 0 8", "b - - 0 8", true),
        (0, "w - - 0 8", "w - - 0 9", true),
        (0, "b 6", "b - - 0 6", true),
        (7, "w - - 0 1", "w - - 0 7", false),
        (7, "b - - 0 1", "b - - 0 8", true),
        (999, "b - - 0 1", "b - - 0 998", true),
    ] {
        let mut replies = run(&format!("new|option Series={option}|setboard {MEN} {typed}|fen"));
        assert_eq!(replies.pop().unwrap(), format!("# fen {MEN} {meant}"));
        let note = format!("telluser Assuming series {}", meant.rsplit(' ').next().unwrap());
        assert_eq!(replies.iter().filter(|line| line.starts_with(&note)).count(), usize::from(assumed), "{typed}");
    }
    assert_eq!(run(&format!("new|force|setboard {START}")), [""; 0]);
}

#[test]
fn the_series_can_be_given_afterwards_until_a_move_is_made() {
    let replies = run(&format!("force|setboard {MEN} w - - 0 1|option Series=5|a1a2|option Series=7|fen"));
    assert_eq!(replies[1..], [format!("# fen {MEN} w - - 0 5 moves a1a2")]);
}

#[test]
fn a_position_from_the_command_line_keeps_what_xboard_drops() {
    let mut engine = Engine::with(&["--variant", "progressive-giveaway", "--fen", "7k/8/8/1pPp4/8/8/8/8 w - b6d6 0 5"]);
    let replies = engine.ask("new|force|setboard 7k/8/8/1pPp4/8/8/8/8 w - - 0 1|fen");
    assert_eq!(replies, ["# fen 7k/8/8/1pPp4/8/8/8/8 w - b6d6 0 5"]);
}
