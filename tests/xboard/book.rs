//! The opening book.

use std::collections::HashSet;

use super::*;

fn with_book() -> Engine {
    let mut engine = Engine::new();
    engine.ask("option OwnBook=1|option WholeTurn=1");
    engine
}

/// The turns that the command `book` shows as open. They are fewer with every proof.
fn open_turns(moves: &str, key: &str) -> Vec<String> {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_slavina"));
    let output = command.args(["book", "--json", "--moves", moves]).output().unwrap();
    let page: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    page["open"].as_array().unwrap().iter().map(|turn| turn[key].as_str().unwrap().into()).collect()
}

#[test]
fn a_winning_turn_or_the_only_open_one_needs_no_thought() {
    let mut engine = with_book();
    assert_eq!(engine.ask("new|st 100000|usermove b2b3"), ["move c7c5,c5c4"]);
    for (moves, command) in [("", "go"), ("a3", "usermove a2a3")] {
        if let [only] = &open_turns(moves, "turn")[..] {
            assert_eq!(engine.ask(&format!("new|st 100000|{command}")), [format!("move {only}")]);
        }
    }
}

#[test]
fn bk_shows_the_winning_turn_or_the_open_ones() {
    let mut engine = with_book();
    assert_eq!(engine.ask("force|usermove b2b3|bk"), [" wins: c5 c4", ""]);
    for moves in ["", "a2a3", "a2a3 c7c6,d8a5"] {
        let commands: String = moves.split_whitespace().map(|turn| format!("usermove {turn}|")).collect();
        let replies = engine.ask(&format!("new|force|{commands}bk"));
        let shown: HashSet<_> =
            replies.iter().filter_map(|line| line.strip_prefix(" open: ")).map(String::from).collect();
        assert_eq!(shown, HashSet::from_iter(open_turns(moves, "algebraic")));
    }
    assert_eq!(engine.ask("new|variant guschess|bk").last_chunk().unwrap(), &[" The book has no turn here.", ""]);
}
