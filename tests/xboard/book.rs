//! The opening book.

use std::collections::BTreeSet;

use super::*;

fn with_book() -> Engine {
    let mut engine = Engine::new();
    engine.ask("option OwnBook=1|option WholeTurn=1");
    engine
}

#[test]
fn games_open_with_both_playable_moves_and_need_no_thought() {
    let mut engine = with_book();
    let first_moves: BTreeSet<String> = (0..40).flat_map(|_| engine.ask(&format!("new|{THINK}"))).collect();
    assert_eq!(first_moves, ["move a2a3".into(), "move c2c3".into()].into());
    assert_eq!(engine.ask("new|st 100000|usermove b2b3"), ["move c7c5,c5c4"]);
}

#[test]
fn bk_shows_the_winning_turn_or_the_open_ones() {
    let mut engine = with_book();
    assert_eq!(engine.ask("force|bk"), [" open: a3", " open: c3", ""]);
    assert_eq!(engine.ask("usermove b2b3|bk"), [" wins: c5 c4", ""]);
    assert_eq!(engine.ask("new|variant guschess|bk").last_chunk().unwrap(), &[" The book has no turn here.", ""]);
}
