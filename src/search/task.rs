//! What a search is given, and the trait that every search has.

use std::sync::Arc;
use std::time::Instant;

use super::limits::{Limits, Stop};
use super::report::Report;
use crate::board::Move;
use crate::progressive_giveaway::prover;
use crate::rules::Game;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A turn to play. It ends at once if there is no choice.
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
    /// Whether to search Guschess as if it had no areas.
    pub is_blind: bool,
    /// Whether the opening book may be used.
    pub has_book: bool,
    pub stop: Stop,
    /// When the clock began to run.
    pub started: Instant,
}

impl Task {
    /// An analysis without the book that starts now, and ends after so many `nodes`.
    pub fn analysis(game: Game, nodes: u64, seed: u64) -> Task {
        let (purpose, limits) = (Purpose::Analyse, Limits { nodes: Some(nodes), ..Limits::default() });
        let (stop, started) = (Stop::default(), Instant::now());
        Task { game, purpose, limits, lines: 1, seed, is_blind: false, has_book: false, stop, started }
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
    fn search(&mut self, task: &Task, progress: &mut (dyn FnMut(&Report) + Send)) -> Report;

    /// The tables that hold its proofs, if it makes any that can be saved.
    fn proof_tables(&self) -> Option<Arc<prover::Tables>> {
        None
    }
}

pub type OnProgress<'a> = &'a mut (dyn FnMut(&Report) + Send);
