//! What a search is given, and the trait that every search has.

use web_time::Instant;

use super::limits::Limits;
use super::options::Options;
use super::report::{Line, Report};
use crate::board::Move;
use crate::rules::{Game, Position};

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// A turn to play. If there is no choice, the search is a short one, just for the score.
    Play,
    /// The best lines, with whatever can be proven on the way.
    Analyse,
    /// A proof. No time goes into choosing among unproven turns.
    Solve,
}

/// One search to run.
pub struct Task {
    pub game: Game,
    pub purpose: Purpose,
    pub limits: Limits,
    /// The number of lines to report.
    pub lines: usize,
    pub seed: u64,
    /// Whether the built-in opening book may be used, and whether the proofs and endgame tables that the searcher was given.
    pub has_book: bool,
    pub has_store: bool,
    /// When the clock began to run.
    pub started: Instant,
}

impl Task {
    /// A search that starts now.
    pub fn new(game: &Game, purpose: Purpose, limits: Limits, options: &Options) -> Task {
        let lines = if purpose == Purpose::Solve { 1 } else { options.multipv as usize };
        // A book's win may be longer than the one that is asked for, and would end the search.
        let has_store = !(purpose == Purpose::Play && options.is_weakened()) && limits.mate.is_none();
        let has_book = options.own_book && has_store;
        let seed = options.seed;
        Task { game: game.clone(), purpose, limits, lines, seed, has_book, has_store, started: Instant::now() }
    }

    /// An analysis without the book that starts now, and ends after so many `nodes`.
    pub fn analysis(game: Game, nodes: u64, seed: u64) -> Task {
        let purpose = Purpose::Analyse;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        Task { game, purpose, limits, lines: 1, seed, has_book: false, has_store: false, started: Instant::now() }
    }

    /// The moves to choose from, in a game of one move a turn.
    pub fn moves(&self) -> Vec<Move> {
        match &self.limits.root_moves[..] {
            [] => self.game.legal_moves(),
            turns => turns.iter().map(|turn| turn[0]).collect(),
        }
    }
}

/// A search for one family of games, with the tables that it keeps from one position to the next.
pub trait Searcher: Send {
    /// Searches on every thread of the current rayon pool, and calls `progress` now and then.
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report;

    /// Sets [`Line::safe`] for a line from `start` that was put together after a search of a later position.
    fn mark_safety(&self, _start: &Position, _line: &mut Line) {}
}

/// Hears of a search while it runs.
pub type OnProgress<'a> = &'a mut (dyn FnMut(&Report) + Send);
