//! Highlights and promotion choices in Progressive Giveaway.

use super::*;

#[test]
fn highlights_show_moves_captures_and_promotions() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask("force|lift g1|put f3"), ["highlight 8/8/8/8/8/5Y1Y/8/8"]);
    assert_eq!(engine.ask("e4|a6|d5|lift g1|lift e4"), ["highlight 8/8/8/8/8/8/8/8", "highlight 8/8/8/3R4/8/8/8/8"]);
    let replies = engine.ask("option Series=1|setboard 7k/1P6/8/8/8/8/8/8 w - - 0 1|lift b7|hover b8|put b8");
    assert_eq!(replies, ["highlight 1M6/8/8/8/8/8/8/8", "choice KQRBN"]);
}

#[test]
fn outside_a_game_only_a_move_by_mouse_is_followed_by_a_pass() {
    for mode in ["force", "analyze"] {
        let passes = |lines| run(&format!("{mode}|e2e4|{lines}")).iter().filter(|line| *line == PASS).count();
        assert_eq!(passes("lift g8|put f6|usermove g8f6"), 1);
        assert_eq!(passes("usermove g8f6"), 0);
    }
}

#[test]
fn a_user_is_told_the_rules_once() {
    let notes = run("new|rules|new|rules|variant guschess|rules");
    let notes: Vec<_> = notes.iter().filter_map(|line| line.strip_prefix(r"telluser \\")).collect();
    assert!(notes.iter().flat_map(|note| note.split(r"\n")).all(|line| line.len() <= 72), "{notes:?}");
    let summary = |name| Variant::named(name).unwrap().summary().replace('\n', " ");
    let unwrapped: Vec<_> = notes.iter().map(|note| note.replace(r"\n", " ")).collect();
    assert_eq!(unwrapped, ["progressive-giveaway", "guschess"].map(summary));
}

#[test]
fn a_user_sees_the_series_while_the_engine_thinks_and_before_each_move() {
    let mut engine = Engine::new();
    engine.ask(&format!("accepted highlight|post|sd 1|option Series=1|setboard {FORCED}"));
    let replies = engine.ask("usermove a3a4");
    assert!(replies[0].contains(" {series 2} h5 "), "{replies:?}");
    assert_eq!(replies[replies.len() - 2..], ["move h5h4", "0 0 0 0 (series 3: move 1 of 3)"]);
    assert_eq!(engine.ask("usermove a4a5"), [PASS, "0 0 0 0 (series 3: move 2 of 3)"]);
}
