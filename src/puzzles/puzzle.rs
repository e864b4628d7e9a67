//! One puzzle, and its grade.

use sha2::{Digest, Sha256};

use crate::rules::{Game, Turn};

/// The least difficulty of each grade from 2 on.
const GRADE_LIMITS: [f64; 4] = [16.0, 21.0, 26.0, 30.0];

/// A position in which the side to move has a proven win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game that has led to it.
    pub game: Game,
    /// One solution, the solver's turn first, to the end of the game.
    pub line: Vec<Turn>,
    /// The most series that the win takes, of both sides together.
    pub within: u32,
    /// The first turns that are known to win so soon. Move orders that end alike count once.
    pub solutions: usize,
}

impl Puzzle {
    /// Eight hexadecimal digits that depend only on the variant and the position.
    pub fn id(&self) -> String {
        let digest = Sha256::digest(format!("{} {}", self.game.variant().name(), self.game.fen()));
        digest[..4].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// From 1 for the easiest to 5.
    pub fn grade(&self) -> usize {
        let difficulty = self.difficulty();
        1 + GRADE_LIMITS.iter().filter(|&&limit| difficulty >= limit).count()
    }

    /// The bits that it takes to pick the solver's moves from the legal ones, less those that the other solutions
    /// spare, and one for each move of the opponent that must be foreseen.
    fn difficulty(&self) -> f64 {
        let mut game = self.game.clone();
        let mut bits = -(self.solutions as f64).log2();
        for &mv in self.line.iter().flat_map(|turn| turn.iter()) {
            bits += if game.side() == self.game.side() { (game.legal_moves().len() as f64).log2() } else { 1.0 };
            game.push(mv);
        }
        bits
    }
}
