//! One measurement of proof cost, and its line in a file.

use std::fmt;

use crate::notation::{read_fen, read_move, write_fen};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// What it took to prove one side's win, or to give up.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The position is this start of a series, and then `moves`.
    pub start: Position,
    pub moves: Turn,
    /// Whether the win is that of the side to move.
    pub for_mover: bool,
    pub nodes: u64,
    /// The proof cost that the search expected on top: zero after a proof, and infinite if there is no win.
    pub rest: f32,
}

impl Sample {
    pub fn position(&self) -> Position {
        RULES.play_all(&self.start, &self.moves)
    }

    pub fn read(line: &str) -> Option<Sample> {
        let fields: Vec<&str> = line.split(';').map(str::trim).collect();
        let [fen, moves, side @ ("mover" | "waiter"), nodes, rest] = fields[..] else { return None };
        let start = read_fen(&RULES, fen).ok()?;
        let moves = read_moves(&start, moves)?;
        let rest = rest.parse().ok().filter(|&rest: &f32| rest >= 0.0)?;
        Some(Sample { start, moves, for_mover: side == "mover", nodes: nodes.parse().ok()?, rest })
    }
}

fn read_moves(start: &Position, words: &str) -> Option<Turn> {
    let mut position = *start;
    let mut moves = Vec::new();
    for word in words.split_terminator(',') {
        let mv = read_move(&RULES, &position, word).ok()?;
        position = RULES.play(&position, mv);
        moves.push(mv);
    }
    Some(moves[..].into())
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sample { start, moves, for_mover, nodes, rest } = self;
        let side = if *for_mover { "mover" } else { "waiter" };
        write!(f, "{} ; {moves} ; {side} ; {nodes} ; {rest:.2e}", write_fen(&RULES, start))
    }
}
