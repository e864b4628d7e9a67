//! A game in progress.

use std::fmt;
use std::sync::Arc;

use super::{Outcome, Position, Rules};
use crate::board::{Color, Move};

/// A game: its rules, the position that it began in, and the moves made since.
///
/// Get one from [`Variant::new_game`](crate::Variant::new_game) or
/// [`Variant::game_from_fen`](crate::Variant::game_from_fen).
#[derive(Clone)]
pub struct Game {
    rules: Arc<dyn Rules>,
    start: Position,
    /// Each move, with the position after it.
    history: Vec<(Move, Position)>,
}

impl Game {
    pub(crate) fn new(rules: Arc<dyn Rules>, start: Position) -> Game {
        Game { rules, start, history: Vec::new() }
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    pub(crate) fn position(&self) -> &Position {
        self.history.last().map_or(&self.start, |(_, position)| position)
    }

    /// The game before its first move.
    pub(crate) fn at_start(&self) -> Game {
        Game::new(Arc::clone(&self.rules), self.start)
    }

    /// The moves made since the start.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter().map(|&(mv, _)| mv)
    }

    /// The whole turns made since the start.
    pub(crate) fn turns_made(&self) -> u16 {
        self.position().series() - self.start.series()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        self.position().side()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome(self.position())
    }

    /// The moves that can be made now: none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.legal_moves(self.position()).to_vec()
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn push(&mut self, mv: Move) {
        debug_assert!(self.legal_moves().contains(&mv), "{mv} is not legal");
        self.history.push((mv, self.rules.play(self.position(), mv)));
    }

    /// Takes back the last move, and returns it.
    pub fn undo_move(&mut self) -> Option<Move> {
        self.history.pop().map(|(mv, _)| mv)
    }

    /// Takes back the series under way, or else the last one. Returns whether there was anything to take back.
    pub fn undo_turn(&mut self) -> bool {
        let undone = self.undo_move().is_some();
        self.history.truncate(self.history.len() - usize::from(self.position().moves_made()));
        undone
    }

    /// The position at the start of the series under way, and the moves made since.
    pub(crate) fn series_so_far(&self) -> (Position, Vec<Move>) {
        let (before, since) = self.history.split_at(self.history.len() - usize::from(self.position().moves_made()));
        let start = before.last().map_or(self.start, |&(_, position)| position);
        (start, since.iter().map(|&(mv, _)| mv).collect())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<Move> = self.moves().collect();
        f.debug_struct("Game").field("start", &self.start).field("moves", &moves).finish()
    }
}
