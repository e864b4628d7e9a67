//! What is known of the replies to a turn of the attacker.

use crate::board::Move;
use crate::rules::{Position, Turn};
use crate::search::{Line, Verdict};

/// How hard the replies are hunted, and how many may stand that.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub nodes: u64,
    pub most_safe: usize,
}

/// A position in which every turn loses, but for some that are still open.
pub struct Defence {
    pub position: Position,
    /// The open turns and their ends, the strongest first.
    pub open: Vec<(Turn, Position)>,
    /// Of the others, the one that holds out longest, and the attacker's line after it.
    toughest: Option<(Turn, Line)>,
}

impl Defence {
    pub fn new(position: Position, open: Vec<(Turn, Position)>) -> Defence {
        Defence { position, open, toughest: None }
    }

    pub fn note(&mut self, turn: &[Move], line: &Line) {
        if self.toughest.as_ref().is_none_or(|(_, other)| line.rank() < other.rank()) {
            self.toughest = Some((turn.into(), line.clone()));
        }
    }

    /// Takes in the attacker's win at the `end` of a turn, if that is an open one.
    pub fn close(&mut self, end: &Position, win: &Line) {
        if let Some(index) = self.open.iter().position(|(_, open)| open == end) {
            let (turn, _) = self.open.remove(index);
            self.note(&turn, win);
        }
    }

    /// The line that proves the loss, once no turn is open.
    pub fn loss(&self) -> Option<Line> {
        self.toughest.clone().filter(|_| self.open.is_empty()).map(|(turn, line)| line.after(turn))
    }
}

pub fn is_win(line: &Line) -> bool {
    matches!(line.verdict, Verdict::Win(_))
}
