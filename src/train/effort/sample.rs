//! One measurement of effort, and its line in a file.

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
    /// If not, the effort is only known to exceed `nodes`.
    pub proven: bool,
}

impl Sample {
    pub fn position(&self) -> Position {
        RULES.play_all(&self.start, &self.moves)
    }

    pub fn read(line: &str) -> Option<Sample> {
        let fields: Vec<&str> = line.split(';').map(str::trim).collect();
        let [fen, words, side @ ("mover" | "waiter"), nodes, end @ ("proven" | "open")] = fields[..] else {
            return None;
        };
        let (start, mut moves) = (read_fen(&RULES, fen).ok()?, Vec::new());
        for word in words.split_terminator(',') {
            moves.push(read_move(&RULES, &RULES.play_all(&start, &moves), word).ok()?);
        }
        Some(Sample {
            start,
            moves: moves[..].into(),
            for_mover: side == "mover",
            nodes: nodes.parse().ok()?,
            proven: end == "proven",
        })
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = if self.for_mover { "mover" } else { "waiter" };
        let end = if self.proven { "proven" } else { "open" };
        write!(f, "{} ; {} ; {side} ; {} ; {end}", write_fen(&RULES, &self.start), self.moves, self.nodes)
    }
}
