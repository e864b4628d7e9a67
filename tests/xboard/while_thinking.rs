//! Commands that come during a search.

use super::*;

#[test]
fn pongs_wait_for_the_move_which_a_question_mark_brings() {
    let mut engine = Engine::new();
    engine.send(&format!("ping 1|{THINK}|dance|ping 2|ping 3"));
    assert_eq!(engine.next().unwrap(), "pong 1");
    assert_eq!(engine.next().unwrap(), "Error (unknown command): dance");
    let replies = engine.ask("?|force");
    assert_turn("", &replies[0], "move ");
    assert_eq!(replies[1..], ["pong 2", "pong 3"]);
}

#[test]
fn an_aborted_search_leaves_no_move() {
    for abort in ["force", "new", "result 1-0 {Black resigns}"] {
        assert_eq!(run(&format!("{THINK}|ping 1|{abort}|fen")), ["pong 1", &format!("# fen {START}")]);
    }
    let mut engine = Engine::new();
    engine.send(&format!("{THINK}|usermove h7h6|quit"));
    assert!(std::iter::from_fn(|| engine.next()).all(|line| !line.starts_with("move")));
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn later_commands_wait_for_the_move_in_order() {
    let replies = run(&format!("option WholeTurn=1|st 0.1|setboard {FORCED}|go|h6h5,h5h4|ping 1|go|fen"));
    assert_eq!(replies[..3], ["move a3a4", "move a4a5,a5a6,a6a7", "pong 1"]);
    assert!(replies[3].starts_with("move h4h3,h3h2,h2h1") && replies[4].ends_with(" w - - 0 5"), "{replies:?}");
}

#[test]
fn pondering_answers_at_once_and_gives_way_to_the_move() {
    let mut engine = Engine::new();
    engine.send("option WholeTurn=1|st 0.1|hard|post|playother");
    game_after(thinking(&engine.next().unwrap()).1[0]);
    assert_turn("", engine.ask("nopost|hint").last().unwrap(), "Hint: ");
    assert_turn("a2a3", &engine.ask("usermove a2a3")[0], "move ");
}

#[test]
fn an_accepted_feature_holds_up_nothing_behind_it() {
    let mut engine = Engine::new();
    engine.send(&format!("{THINK}|accepted highlight|dance"));
    assert_eq!(engine.next().unwrap(), "Error (unknown command): dance");
    engine.ask("force");
}
