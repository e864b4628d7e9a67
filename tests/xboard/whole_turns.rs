//! The option `WholeTurn`, and the extension commands.

use super::*;

#[test]
fn setboard_takes_the_fen_as_it_is() {
    let mut engine = Engine::new();
    let fen = "7k/8/8/1pPp4/8/8/8/8 w - b6d6 2 5";
    assert_eq!(engine.ask(&format!("option WholeTurn=1|option Series=3|setboard {fen}|fen")), [format!("# fen {fen}")]);
    assert_eq!(engine.ask("moves"), ["# moves c5b6 c5d6"]);
    assert!(engine.ask("setboard 7k/8/8/8/8/8/8/K7 w - - 0 4")[0].starts_with("tellusererror"));
}

#[test]
fn turns_may_come_move_by_move_and_are_taken_back_whole() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask(&format!("option WholeTurn=1|st 0.1|setboard {FORCED}|go|h6h5")), ["move a3a4"]);
    assert_eq!(engine.ask("h5h4"), ["move a4a5,a5a6,a6a7"]);
    assert_eq!(engine.ask("remove|fen"), ["# fen 8/8/7p/8/P7/8/8/8 b - - 0 2"]);
    assert_eq!(engine.ask("undo|fen|undo"), [&format!("# fen {FORCED}"), "Error (nothing to take back): undo"]);
}

#[test]
fn the_extension_prints_comments() {
    let replies = run("force|b3|c5,c4|bxc4|board|perft 1|new|perft 2");
    assert_eq!(replies[4], "# board 4  . . P . . . . .");
    assert_eq!(replies[9], "# board White to play move 2 of series 3");
    assert!(replies[10].starts_with("# perft 1 "));
    let by_command = assert_cmd::cargo::cargo_bin_cmd!().args(["perft", "2"]).unwrap().stdout;
    assert_eq!(replies[11].replace("# perft 2 ", "") + " sequences\n", String::from_utf8(by_command).unwrap());
}

#[test]
fn a_node_rate_makes_a_game_repeatable() {
    let mut engine = Engine::new();
    let game = "option WholeTurn=1|new|level 0 0:10 0|nps 20000|go|go|go|go";
    assert_eq!(engine.ask(game), engine.ask(game));
}
