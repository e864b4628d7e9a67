//! Claims, draw offers and resignation in Progressive Giveaway.

use super::*;

#[test]
fn every_ending_is_claimed_whoever_moved_last() {
    for (fen, turn, claim) in [
        ("8/8/8/8/8/8/p7/R7 w - - 0 3", "a1a2", "0-1 {Black has no men left}"),
        ("8/8/p7/8/8/P7/8/8 w - - 0 3", "a3a4,a4a5", "1-0 {White has no move}"),
        ("8/8/8/p7/8/P7/8/8 w - - 0 1", "a3a4", "0-1 {Black has no move}"),
        (DRAWN, "b1c2", "1/2-1/2 {Ten series without a capture or a pawn move}"),
    ] {
        for whole_turn in [0, 1] {
            let start = format!("st 0.1|option WholeTurn=1|setboard {fen}|option WholeTurn={whole_turn}");
            let claims = |lines: &str| -> String {
                run(&format!("{start}|{lines}")).into_iter().filter(|line| !line.starts_with("move ")).collect()
            };
            assert_eq!(claims(&format!("force|usermove {turn}")), claim);
            assert_eq!(claims("go"), claim);
            assert_eq!(run(&format!("{start}|usermove {turn}|go")), [claim, claim]);
        }
    }
}

#[test]
fn only_a_proven_draw_is_accepted() {
    assert_eq!(run("draw"), [""; 0]);
    assert_eq!(run(&format!("option WholeTurn=1|setboard {DRAWN}|draw")), ["offer draw"]);
    assert_eq!(run(&format!("option WholeTurn=1|setboard {DRAWN}|go|draw"))[0], "offer draw");
}

#[test]
fn a_proven_loss_is_resigned_only_on_request() {
    let lost = "option WholeTurn=1|st 30|setboard 8/8/8/4n3/5P2/8/3kPP1P/1NB1K1N1 w - - 0 9|go";
    assert!(run(lost)[0].starts_with("move "));
    assert_eq!(run(&format!("option Resign=1|{lost}")), ["resign"]);
}
