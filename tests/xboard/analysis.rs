//! Analysis and thinking lines.

use super::*;

#[test]
fn it_follows_the_position_and_never_moves() {
    let mut engine = Engine::new();
    engine.send("option WholeTurn=1|force|b3|c5,c4|analyze");
    assert_turn("b3 c5 c4", thinking(&engine.next().unwrap()).1[0], "");
    let replies = engine.ask("undo|new|.|?");
    assert!(replies.iter().any(|line| line.starts_with("stat01: ") && line.ends_with(" 0 20")), "{replies:?}");
    assert!(replies.iter().all(|line| !line.starts_with("move")));
    engine.ask("exit");
    assert_eq!(engine.ask("usermove e2e4|."), [""; 0]);
}

#[test]
fn a_proof_is_scored_for_the_side_that_xboard_has_on_move() {
    let mut engine = Engine::new();
    engine.ask("force|option Series=3|setboard 8/8/p7/8/8/P7/8/8 w - - 0 1|a3a4");
    let verdict = |engine: &Engine| {
        let proven = std::iter::from_fn(|| engine.next()).find(|line| thinking(line).0.abs() > 100_000).unwrap();
        (thinking(&proven).0, thinking(&proven).1.join(" "))
    };
    engine.send("analyze");
    assert_eq!(verdict(&engine), (-100_001, "-- a5".into()));
    engine.ask("exit|usermove @@@@");
    engine.send("analyze");
    assert_eq!(verdict(&engine), (100_001, "a5".into()));
}

#[test]
fn multipv_shows_different_turns() {
    let replies = run("option WholeTurn=1|option MultiPV=3|post|st 1|nps 100000|go");
    let [first, second, third, played] = &replies[replies.len() - 4..] else { unreachable!() };
    let [first, second, third] = [first, second, third].map(|line| thinking(line).1[0]);
    assert!(first != second && second != third && first != third, "{replies:?}");
    assert_eq!(*played, format!("move {first}"));
}

#[test]
fn several_lines_are_never_of_depth_1_and_a_proof_ends_with_the_best() {
    let mut engine = Engine::with(&["--variant", "progressive-italian", "--multipv", "3"]);
    engine.send("force|e4|e5|Nc6|analyze");
    let lines: Vec<_> =
        std::iter::from_fn(|| engine.next()).take_while(|line| !line.starts_with("999 100001 ")).collect();
    assert!(lines.len() >= 3 && lines.iter().all(|line| !line.starts_with("1 ")), "{lines:?}");
    assert_eq!(engine.ask(".")[0].split(' ').nth(3), Some("999"));
}
