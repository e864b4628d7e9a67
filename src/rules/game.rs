//! A game in progress.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::alternating::Alternating;
use super::chess::Chess;
use super::counting::Counting;
use super::game_rules::Rules;
use super::outcome::Outcome;
use super::perft::{Perft, PerftError};
use super::position::Position;
use super::turn::Turn;
use super::walk::{Walk, Walker};
use crate::board::{Color, Layout, Move, Piece, Square};

/// The most that a walk or a count takes. It is taken only as it fills.
const MEMORY: usize = 256 << 20;

/// A game: its rules, the position that it began in, and the moves made since.
///
/// Get one from [`Variant::new_game`](crate::Variant::new_game) or
/// [`Variant::game_from_fen`](crate::Variant::game_from_fen).
///
/// ```
/// use slavina::{Color, Variant};
///
/// let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
/// game.play("b3 c5 c4")?;
/// assert_eq!(game.side(), Color::White);
/// assert_eq!(game.turns()[1].to_string(), "c7c5,c5c4");
/// // Capture is compulsory, and a refused move changes nothing.
/// assert!(game.play("a3").is_err());
/// assert_eq!(game.legal_moves()[0].to_string(), "b3c4");
/// # Ok::<(), slavina::MoveError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    /// The name of its variant.
    variant: &'static str,
    rules: Arc<dyn Counting>,
    start: Position,
    /// Each move, with the position after it.
    history: Vec<(Move, Position)>,
}

impl Game {
    pub(crate) fn new(variant: &'static str, rules: Arc<dyn Counting>, start: Position) -> Game {
        Game { variant, rules, start, history: Vec::new() }
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    pub(crate) fn counting(&self) -> &dyn Counting {
        &*self.rules
    }

    pub(crate) fn variant_name(&self) -> &'static str {
        self.variant
    }

    pub(crate) fn position(&self) -> &Position {
        self.history.last().map_or(&self.start, |(_, position)| position)
    }

    /// The game before its first move.
    pub fn at_start(&self) -> Game {
        Game::new(self.variant, Arc::clone(&self.rules), self.start)
    }

    /// The game after so many of its turns, or all that it has.
    pub fn first_turns(&self, count: usize) -> Game {
        let mut game = self.at_start();
        self.turns().iter().take(count).for_each(|turn| game.push_all(turn));
        game
    }

    /// The moves made since the start.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.history.iter().map(|&(mv, _)| mv)
    }

    /// The turns made since the start. The last may be a series that is still under way.
    pub fn turns(&self) -> Vec<Turn> {
        let turns = self.history.split_inclusive(|(_, position)| position.moves_made() == 0);
        turns.map(|turn| Turn(turn.iter().map(|&(mv, _)| mv).collect())).collect()
    }

    /// The whole turns made since the start.
    pub(crate) fn turns_made(&self) -> u16 {
        self.position().series() - self.start.series()
    }

    /// The side to move.
    pub fn side(&self) -> Color {
        self.position().side()
    }

    /// The moves that are still due in this turn. In a game of one move a turn that is one.
    pub fn moves_left(&self) -> u16 {
        self.rules.moves_left(self.position())
    }

    /// Whether the side to move is in check. In the games that are won by losing the men, it never is.
    pub fn is_check(&self) -> bool {
        self.rules.is_check(self.position())
    }

    /// The man on a square.
    pub fn man_on(&self, square: Square) -> Option<(Color, Piece)> {
        self.position().board().man_on(square)
    }

    /// Whether another game has the same rules and stands in the same position, whatever moves have led there.
    pub fn has_same_position(&self, other: &Game) -> bool {
        self.variant == other.variant && self.areas() == other.areas() && self.position() == other.position()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let key = self.position().repetition_key();
        let is_third = || self.repeatable_keys().filter(|&earlier| earlier == key).count() >= 3;
        let repeated = || (!self.rules.is_progressive() && is_third()).then_some(Outcome::Repetition);
        self.rules.outcome(self.position()).or_else(repeated)
    }

    /// The repetition keys of the positions since the last move that cannot be undone, up to this one.
    pub(crate) fn repeatable_keys(&self) -> impl Iterator<Item = u64> {
        let earlier = self.history.len().saturating_sub(self.position().quiet_series().into());
        let positions = [&self.start].into_iter().chain(self.history.iter().map(|(_, position)| position));
        positions.skip(earlier).map(Position::repetition_key)
    }

    /// The positions that have come twice and can come again, which would be a draw.
    pub(crate) fn repeated_positions(&self) -> Vec<Position> {
        let keys: Vec<u64> = self.repeatable_keys().collect();
        let backward = self.history.iter().rev().map(|(_, position)| position).chain([&self.start]);
        let has_come_before = |&(index, _): &(usize, &Position)| keys[..index].contains(&keys[index]);
        (0..keys.len()).rev().zip(backward).filter(has_come_before).map(|(_, position)| *position).collect()
    }

    /// The free areas, if this is a game of Guschess.
    pub fn areas(&self) -> Option<&Layout> {
        self.rules.areas()
    }

    /// The game from the same start on another layout, with no move made. Only Guschess heeds the layout.
    pub fn restarted_on(&self, layout: &Layout) -> Game {
        match self.areas() {
            Some(_) => Game::new(self.variant, Arc::new(Alternating(Chess::with_areas(layout.clone()))), self.start),
            None => self.at_start(),
        }
    }

    /// The same if there is a layout, and else the game as it is.
    pub(crate) fn on_layout(self, layout: Option<&Layout>) -> Game {
        layout.map(|layout| self.restarted_on(layout)).unwrap_or(self)
    }

    /// The moves that can be made now. There are none once the game is over, except after a draw by repetition,
    /// by fifty moves or by lack of men, which players often pass over.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.legal_moves(self.position()).to_vec()
    }

    /// Calls `visit` once for each different way to finish the turn, until it breaks.
    ///
    /// Move orders that reach the same position are one turn. A series may still have millions.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let mut game = slavina::Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("b3 c5 c4")?;
    /// let mut turns = Vec::new();
    /// let _ = game.for_each_turn(|moves| {
    ///     turns.push(slavina::Turn::from(moves));
    ///     ControlFlow::<()>::Continue(())
    /// });
    /// assert_eq!(turns.len(), 253);
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn for_each_turn<B>(&self, mut visit: impl FnMut(&[Move]) -> ControlFlow<B>) -> ControlFlow<B> {
        if !self.rules.goes_on(self.position()) {
            return ControlFlow::Continue(());
        }
        match Walker::new(MEMORY).for_each_turn(self.rules(), self.position(), |_| true, |moves, _| visit(moves)) {
            Walk::Stopped(value) => ControlFlow::Break(value),
            Walk::Complete | Walk::Cut => ControlFlow::Continue(()),
        }
    }

    /// Counts the move sequences over so many whole turns.
    ///
    /// ```
    /// let game = |name| slavina::Variant::named(name).unwrap().new_game();
    /// assert_eq!(game("chess").perft(3)?, 8902);
    /// assert_eq!(game("progressive-giveaway").perft(2)?, 8067);
    /// # Ok::<(), slavina::PerftError>(())
    /// ```
    pub fn perft(&self, turns: u32) -> Result<u128, PerftError> {
        self.perft_with(turns, false, MEMORY, |_| true).map(|perft| perft.sequences)
    }

    /// The same in at most `memory` bytes, and on request with the arrangements of men that the sequences end in.
    /// `may_go_on` is told of each few thousand moves that have been made, and can stop the count.
    pub fn perft_with(
        &self,
        turns: u32,
        placements: bool,
        memory: usize,
        mut may_go_on: impl FnMut(u64) -> bool,
    ) -> Result<Perft, PerftError> {
        self.rules.perft(self.position(), turns, placements, memory, &mut may_go_on)
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn push(&mut self, mv: Move) {
        debug_assert!(self.legal_moves().contains(&mv), "{mv} is not legal");
        self.history.push((mv, self.rules.play(self.position(), mv)));
    }

    /// Makes moves that are known to be legal.
    pub(crate) fn push_all(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.push(mv));
    }

    /// Takes back all but the first so many moves.
    pub(crate) fn keep_moves(&mut self, count: usize) {
        self.history.truncate(count);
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

    /// The last turn that is complete, and the position before it.
    pub(crate) fn last_whole_turn(&self) -> Option<(Position, Vec<Move>)> {
        let mut before = self.clone();
        before.history.truncate(self.history.len() - usize::from(self.position().moves_made()));
        let last = before.undo_move()?;
        let (start, mut moves) = before.series_so_far();
        moves.push(last);
        Some((start, moves))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<Move> = self.moves().collect();
        f.debug_struct("Game").field("start", &self.start).field("moves", &moves).finish()
    }
}
