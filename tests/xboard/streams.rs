//! Random commands, sent without waiting, so that they arrive in the middle of searches.

use fastrand::Rng;

use super::*;

const COMMANDS: &str = "go|go|go|go|force|?|?|undo|remove|new|playother|hard|easy|post|nopost|analyze|exit|draw|hint|\
                        cores 2|cores 1|memory 2|option MultiPV=3|option Skill=3|option Skill=20|result * {}|\
                        usermove g1f3|usermove a7a6|usermove h2h3";

/// Plays the engine's moves and the accepted commands on a game of its own, which must stay that of the engine.
#[test]
fn every_ping_is_answered_in_order_and_no_move_is_stale() {
    for (seed, variant) in (0..).zip(Variant::all()) {
        let mut rng = Rng::with_seed(seed);
        let commands: Vec<&str> = COMMANDS.split('|').collect();
        let commands: Vec<&str> = (0..80).flat_map(|_| rng.choice(&commands)).copied().collect();
        let mut engine = Engine::with(&["--variant", variant.name()]);
        engine.ask("option WholeTurn=1|st 0.01");
        let mut game = variant.new_game();
        for (burst, commands) in commands.chunks(5).enumerate() {
            for (index, command) in commands.iter().enumerate() {
                engine.send(&format!("{command}|ping {burst}{index}|fen"));
            }
            for (index, command) in commands.iter().enumerate() {
                let replies: Vec<String> =
                    (0..).map(|_| engine.next().unwrap()).take_while(|line| !line.starts_with("# fen")).collect();
                assert!(replies.contains(&format!("pong {burst}{index}")), "{command}: {replies:?}");
                if !replies.iter().any(|line| line.starts_with("Illegal") || line.starts_with("Error")) {
                    obey(&mut game, variant, command);
                }
                for turn in replies.iter().filter_map(|line| line.strip_prefix("move ")) {
                    game.play(turn).unwrap();
                }
            }
            let moves = Some(game.series_moves()).filter(|moves| !moves.is_empty());
            let fen = format!("# fen {}{}", game.fen(), moves.map_or(String::new(), |moves| format!(" moves {moves}")));
            assert!(engine.ask("fen").contains(&fen), "{variant:?}: {commands:?}");
        }
        engine.finish();
    }
}

fn obey(game: &mut Game, variant: &Variant, command: &str) {
    let side = game.side();
    match command.split_once(' ').unwrap_or((command, "")) {
        ("new", _) => *game = variant.new_game(),
        ("usermove", mv) => game.play(mv).unwrap(),
        ("undo", _) => assert!(game.undo_turn()),
        ("remove", _) => assert!(game.undo_turn() && (game.side() == side || game.undo_turn())),
        _ => {}
    }
}
