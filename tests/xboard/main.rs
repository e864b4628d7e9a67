//! XBoard's protocol, in transcripts with the real program. No test depends on how fast the machine is.

mod analysis;
mod book;
#[path = "../engine/mod.rs"]
mod engine;
mod guschess;
mod input;
mod mouse;
mod one_move;
mod passes;
mod progressive_chess;
mod results;
mod set_up;
mod start_up;
mod streams;
mod while_thinking;
mod whole_turns;

use engine::Engine;
use slavina::{Game, Variant};

const PASS: &str = "move @@@@";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
/// Only pawn steps are possible, and each side has just one at a time.
const FORCED: &str = "8/8/7p/8/8/P7/8/8 w - - 0 1";
/// A search from the start that ends only when it is told to.
const THINK: &str = "st 100000|go";
/// Whatever White does, this is the tenth quiet series.
const DRAWN: &str = "7b/8/8/8/8/8/8/1B6 w - - 9 1";

impl Engine {
    /// An engine for Progressive Giveaway that must think from the first move on.
    fn new() -> Engine {
        Engine::with(&["--variant", "progressive-giveaway", "--no-book"])
    }

    /// Sends lines, and returns everything that the engine says before it answers a `ping` after them.
    fn ask(&mut self, lines: &str) -> Vec<String> {
        self.send(&format!("{lines}|ping 999"));
        (0..).map(|_| self.next().expect("the engine has ended")).take_while(|line| line != "pong 999").collect()
    }
}

/// The whole output for a transcript that is piped in at once.
fn run(lines: &str) -> Vec<String> {
    let mut engine = Engine::new();
    engine.send(lines);
    engine.finish()
}

/// The same in any game, without the lines that define it.
fn run_in(variant: &str, lines: &str) -> Vec<String> {
    let mut engine = Engine::with(&[]);
    engine.ask(&format!("new|variant {variant}"));
    engine.send(lines);
    engine.finish()
}

fn game_after(moves: &str) -> Game {
    let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
    game.play(moves).unwrap();
    game
}

/// Checks that `reply` is a whole legal turn after `moves`.
fn assert_turn(moves: &str, reply: &str, prefix: &str) {
    let turn = reply.strip_prefix(prefix).expect(reply);
    assert_eq!(game_after(&format!("{moves} {turn}")).side(), !game_after(moves).side(), "{reply}");
}

/// The score and the variation of a thinking line.
fn thinking(line: &str) -> (i32, Vec<&str>) {
    let words: Vec<&str> = line.split(' ').collect();
    let numbers: Vec<i64> = words[..4].iter().map(|word| word.parse().expect(line)).collect();
    (numbers[1] as i32, words[4..].to_vec())
}
