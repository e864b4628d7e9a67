//! The layer for games of one move a turn, whatever game the moves come from.

use super::game_rules::Rules;
use super::move_rules::{MoveRules, Unplayable};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::{Layout, Move, MoveList, Piece};

/// The game is drawn after this many moves in a row that could all be undone: fifty by each side.
pub const QUIET_PLIES_TO_DRAW: u8 = 100;

/// The usual form of a game, where the sides take turns of one move.
#[derive(Clone, Debug)]
pub struct Alternating<R>(pub R);

impl<R: MoveRules> Rules for Alternating<R> {
    #[inline(always)]
    fn is_progressive(&self) -> bool {
        false
    }

    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        self.0.add_moves(position, moves);
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u32 {
        self.0.count_moves(position)
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        let Position { board, side, castling, quiet, .. } = *position;
        let from = mv.from();
        let to = mv.to();
        let mut next = position.after_pass();
        next.board = board.after(side, mv);
        next.castling = castling.after(mv);
        next.quiet = if board.occupied().has(to) { 0 } else { quiet.saturating_add(1) };
        if board.pieces(Piece::Pawn).has(from) {
            if mv.is_en_passant() || !self.0.areas().is_some_and(|layout| layout.steps(from).has(to)) {
                next.quiet = 0;
            }
            if from as u8 ^ to as u8 == 16 {
                next.double_steps = 1 << from.file() as u8;
                next.keep_possible_en_passant();
                self.0.keep_legal_en_passant(&mut next);
            }
        }
        next
    }

    fn has_move(&self, position: &Position, mv: Move) -> bool {
        self.0.has_move(position, mv)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let dead = || self.0.is_dead_in_single_moves(position).then_some(Outcome::DeadPosition);
        self.0
            .outcome(position)
            .or_else(dead)
            .or((position.quiet >= QUIET_PLIES_TO_DRAW).then_some(Outcome::FiftyMoves))
    }

    fn has_compulsory_capture(&self) -> bool {
        R::MUST_CAPTURE
    }

    fn has_castling(&self) -> bool {
        R::HAS_CASTLING
    }

    fn is_check(&self, position: &Position) -> bool {
        self.0.is_check(position)
    }

    fn areas(&self) -> Option<&Layout> {
        self.0.areas()
    }

    fn set_up(&self, position: Position) -> Result<Position, Unplayable> {
        self.0.set_up(position)
    }
}
