//! The pretence that the sides alternate.
//!
//! XBoard knows no series. It is shown a pass by the waiting side between any two moves of one, and counts moves and
//! passes alike as plies. It also knows en passant only on the ply after the double step, so a later capture is shown
//! as two legs: sideways onto the victim, then forward.

use crate::board::{Color, Move};
use crate::notation::{MoveError, algebraic};
use crate::rules::{Game, Turn};

/// A pass as a move in the protocol.
pub const PASS: &str = "@@@@";

/// A pass in algebraic notation.
pub const WRITTEN_PASS: &str = "--";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ply {
    Move(Move),
    Pass,
    /// A pass that nobody sent: a script may give the moves of a series in a row.
    ImpliedPass,
}

/// A game, and the plies that XBoard sees of it.
#[derive(Clone, Debug)]
pub struct Plies {
    game: Game,
    /// XBoard's number for the first ply. White has the even ones.
    first: u32,
    plies: Vec<Ply>,
}

impl Plies {
    /// Starts from a game without moves, to which XBoard gives this move number.
    pub fn new(game: Game, move_number: u32) -> Plies {
        Plies { first: Plies::number_of(move_number, game.side()), game, plies: Vec::new() }
    }

    /// The number of the ply that a FEN with this move number and side is about to see.
    pub fn number_of(move_number: u32, side: Color) -> u32 {
        2 * move_number.saturating_sub(1) + u32::from(side == Color::Black)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The plies made.
    pub fn count(&self) -> u32 {
        self.plies.len() as u32
    }

    /// The number of the next ply.
    pub fn number(&self) -> u32 {
        self.first + self.count()
    }

    /// The side that XBoard takes to be on move.
    pub fn shown_side(&self) -> Color {
        if self.number().is_multiple_of(2) { Color::White } else { Color::Black }
    }

    pub fn pass_is_due(&self) -> bool {
        self.shown_side() != self.game.side() && self.game.outcome().is_none()
    }

    pub fn pass(&mut self) {
        self.plies.push(Ply::Pass);
    }

    /// Makes a legal move.
    pub fn push(&mut self, mv: Move) {
        if self.pass_is_due() {
            self.plies.push(Ply::ImpliedPass);
        }
        self.plies.push(Ply::Move(mv));
        self.game.push(mv);
    }

    /// Takes back the last move or pass that was sent. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.drop_implied_pass();
        let undone = self.pop();
        self.drop_implied_pass();
        undone
    }

    /// Takes back the series under way, or else the last one. Returns whether there was one.
    pub fn undo_turn(&mut self) -> bool {
        let mut before = self.game.clone();
        let undone = before.undo_turn();
        while self.game.position() != before.position() {
            self.pop();
        }
        undone
    }

    /// The game as it was when ply `number` was next, if it got that far.
    pub fn back_at(&self, number: u32) -> Option<Plies> {
        (self.first..=self.number()).contains(&number).then(|| {
            let mut earlier = self.clone();
            while earlier.number() > number {
                earlier.pop();
            }
            earlier
        })
    }

    pub fn follows_pass(&self) -> bool {
        matches!(self.plies.last(), Some(Ply::Pass | Ply::ImpliedPass))
    }

    fn pop(&mut self) -> bool {
        let ply = self.plies.pop();
        if let Some(Ply::Move(_)) = ply {
            self.game.undo_move();
        }
        ply.is_some()
    }

    fn drop_implied_pass(&mut self) {
        self.plies.pop_if(|ply| *ply == Ply::ImpliedPass);
    }

    /// Whether this legal move is an en passant capture that XBoard would not see as one.
    pub fn needs_two_legs(&self, mv: Move) -> bool {
        mv.is_en_passant() && !matches!(self.plies.last(), Some(Ply::Move(last)) if last.to() == mv.victim())
    }

    /// A legal move as the protocol sends it: one text for each `move` line.
    pub fn legs(&self, mv: Move) -> Vec<String> {
        if self.needs_two_legs(mv) { two_legs(mv).into() } else { vec![mv.to_string()] }
    }

    /// Reads a move or several joined by commas. The first may come as two legs.
    pub fn read(&self, text: &str) -> Result<Turn, MoveError> {
        let joined = |mv: Move| Some(format!("{mv}{}", text.strip_prefix(&two_legs(mv).concat())?));
        let plain = self.game.legal_moves().into_iter().filter(|mv| mv.is_en_passant()).find_map(joined);
        self.game.read_turn(plain.as_deref().unwrap_or(text))
    }

    /// Legal moves from here on in algebraic notation, one text for each ply.
    pub fn written(&self, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut plies = self.clone();
        let mut texts = Vec::new();
        for mv in moves {
            if plies.pass_is_due() {
                texts.push(WRITTEN_PASS.into());
            }
            texts.push(if plies.needs_two_legs(mv) {
                format!("{}x{}-{}", mv.from(), mv.victim(), mv.to())
            } else {
                algebraic(plies.game.rules(), plies.game.position(), mv)
            });
            plies.push(mv);
        }
        texts
    }
}

fn two_legs(mv: Move) -> [String; 2] {
    [format!("{}{},", mv.from(), mv.victim()), format!("{}{}", mv.victim(), mv.to())]
}
