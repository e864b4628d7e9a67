//! The opening book.

use super::*;

fn with_book() -> Engine {
    let mut engine = Engine::new();
    engine.ask("option OwnBook=1|option WholeTurn=1");
    engine
}

#[test]
fn games_open_with_the_only_playable_turns_and_need_no_thought() {
    let mut engine = with_book();
    assert_eq!(engine.ask(&format!("new|{THINK}")), ["move a2a3"]);
    assert_eq!(engine.ask("new|st 100000|usermove a2a3"), ["move c7c6,d8a5"]);
    assert_eq!(engine.ask("new|st 100000|usermove b2b3"), ["move c7c5,c5c4"]);
}

#[test]
fn bk_shows_the_winning_turn_or_the_open_ones() {
    let mut engine = with_book();
    assert_eq!(engine.ask("force|bk"), [" open: a3", ""]);
    assert_eq!(engine.ask("usermove b2b3|bk"), [" wins: c5 c4", ""]);
    let many = engine.ask("new|force|usermove a2a3|usermove c7c6,d8a5|bk");
    let open = include_str!("../../proofs/a3/c6-Qa5/work.tsv").matches("unknown").count();
    assert!(many.len() == open + 1 && many[..open].iter().all(|line| line.starts_with(" open: ")), "{many:?}");
    assert_eq!(engine.ask("new|variant guschess|bk").last_chunk().unwrap(), &[" The book has no turn here.", ""]);
}
