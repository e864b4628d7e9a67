//! The opening book.

use std::collections::BTreeSet;

use super::*;

fn with_book() -> Engine {
    let mut engine = Engine::new();
    engine.ask("option OwnBook=1|option WholeTurn=1");
    engine
}

#[test]
fn games_open_with_every_playable_turn_and_need_no_thought() {
    let mut engine = with_book();
    assert_eq!(engine.ask(&format!("new|{THINK}")), ["move a2a3"]);
    let replies: BTreeSet<String> = (0..40).flat_map(|_| engine.ask("new|st 100000|usermove a2a3")).collect();
    assert_eq!(replies, ["move c7c6,d8a5".into()].into());
    assert_eq!(engine.ask("new|st 100000|usermove b2b3"), ["move c7c5,c5c4"]);
}

#[test]
fn bk_shows_the_winning_turn_or_the_open_ones() {
    let mut engine = with_book();
    assert_eq!(engine.ask("force|bk"), [" open: a3", ""]);
    assert_eq!(engine.ask("usermove b2b3|bk"), [" wins: c5 c4", ""]);
    let many = engine.ask("new|force|usermove a2a3|usermove c7c6,d8a5|bk");
    assert!(many.len() == 42 && many[40].ends_with(" more"), "{many:?}");
    assert_eq!(engine.ask("new|variant guschess|bk").last_chunk().unwrap(), &[" The book has no turn here.", ""]);
}
