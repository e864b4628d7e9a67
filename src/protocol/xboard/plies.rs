//! The pretence that the sides alternate.
//!
//! XBoard knows no series. It is shown a pass by the waiting side between any two moves of one, and counts moves and
//! passes alike as plies. It also knows en passant only on the ply after the double step, so a later capture is shown
//! as two legs: sideways onto the victim, then forward.
//!
//! On that ply it takes any pawn move onto the same file for en passant, which in Guschess may be an area move. A pass
//! by each side first makes it forget the double step.

use crate::board::{Color, Layout, Move, Piece, Rank};
use crate::notation::{MoveError, algebraic};
use crate::rules::{Game, Turn};

/// A pass as a move in the protocol.
pub const PASS: &str = "@@@@";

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

    /// Changes the areas of a game in which no move has been made.
    pub fn lay_out(&mut self, layout: &Layout) {
        self.game = self.game.restarted_on(layout);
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
        self.shown_side() != self.game.side() && self.game.rules().goes_on(self.game.position())
    }

    /// Whether XBoard would take this legal move for en passant, and remove a man that is not captured.
    pub fn is_false_en_passant(&self, mv: Move) -> bool {
        let Some(&Ply::Move(last)) = self.plies.last() else { return false };
        let position = self.game.position();
        let side = self.game.side();
        let board = position.board();
        let from = mv.from();
        let to = mv.to();
        let was_double_step = board.piece_on(last.to()) == Some(Piece::Pawn)
            && (last.from().rank() as u8).abs_diff(last.to().rank() as u8) == 2;
        let behind = to.try_offset(0, if side == Color::White { -1 } else { 1 });
        was_double_step
            && position.is_area_move(mv)
            && board.piece_on(from) == Some(Piece::Pawn)
            && mv.promotion().is_none()
            && from.rank().relative_to(side) >= Rank::Fifth
            && from.file() != to.file()
            && to.file() == last.to().file()
            && behind.is_some_and(|square| board.occupied().has(square))
    }

    /// Whether the side to move has such a move, and so may pass.
    pub fn risks_false_en_passant(&self) -> bool {
        self.game.legal_moves().into_iter().any(|mv| self.is_false_en_passant(mv))
    }

    /// Whether a pass can be made now: it is due, or it starts the pair before a false en passant.
    pub fn may_pass(&self) -> bool {
        self.pass_is_due() || self.risks_false_en_passant()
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
        mv.is_en_passant()
            && match self.plies.last() {
                Some(Ply::Move(last)) => last.to() != mv.victim(),
                Some(Ply::Pass | Ply::ImpliedPass) => true,
                // Every GUI expects an ordinary move in an ordinary game.
                None => self.game.rules().is_progressive(),
            }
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
        moves.into_iter().flat_map(|mv| plies.write(mv)).collect()
    }

    /// Makes a legal move after the passes that it needs, and returns those plies in algebraic notation.
    pub fn write(&mut self, mv: Move) -> Vec<String> {
        let mut texts = Vec::new();
        while self.pass_is_due() || self.is_false_en_passant(mv) {
            texts.push(self.write_pass());
        }
        texts.push(if self.needs_two_legs(mv) {
            format!("{}x{}-{}", mv.from(), mv.victim(), mv.to())
        } else {
            algebraic(self.game.rules(), self.game.position(), mv)
        });
        self.push(mv);
        texts
    }

    /// Makes a pass, and returns it in algebraic notation.
    pub fn write_pass(&mut self) -> String {
        self.pass();
        "--".into()
    }
}

fn two_legs(mv: Move) -> [String; 2] {
    [format!("{}{},", mv.from(), mv.victim()), format!("{}{}", mv.victim(), mv.to())]
}
