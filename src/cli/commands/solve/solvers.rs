//! The solvers of the games that have proofs, as `solve` uses them.

use slavina::progressive_chess::SeriesSolver;
use slavina::progressive_giveaway::Solver;
use slavina::proofs::{Bounds, ProofError};
use slavina::{Destination, Game, Limits, Report};

pub trait Solves {
    /// Searches with empty tables.
    fn solve_afresh(&mut self, game: &Game, limits: &Limits) -> Report;

    /// Saves the proof of the last search, and returns whether there is one.
    fn save(&self, game: &Game, place: &Destination) -> Result<bool, ProofError>;

    /// What the last search has proven, if that can be more than its verdict says.
    fn proven(&self) -> Option<Bounds> {
        None
    }

    /// What it has left open, for people.
    fn open_lines(&self, _game: &Game, _limits: &Limits, _report: &Report) -> String {
        String::new()
    }
}

impl Solves for Solver {
    fn solve_afresh(&mut self, game: &Game, limits: &Limits) -> Report {
        self.forget();
        self.solve(game, limits).expect("the game is Progressive Giveaway")
    }

    fn save(&self, game: &Game, place: &Destination) -> Result<bool, ProofError> {
        self.save_proof(game, self.answer(), place)
    }

    fn proven(&self) -> Option<Bounds> {
        Some(self.bounds())
    }

    fn open_lines(&self, game: &Game, limits: &Limits, report: &Report) -> String {
        if self.answer() == Bounds::default() { self.progress(game, limits, report).to_string() } else { String::new() }
    }
}

impl Solves for SeriesSolver {
    fn solve_afresh(&mut self, game: &Game, limits: &Limits) -> Report {
        self.solve(game, limits, |_| {}).expect("the game is progressive chess")
    }

    fn save(&self, game: &Game, place: &Destination) -> Result<bool, ProofError> {
        self.save_proof(game, place)
    }
}
