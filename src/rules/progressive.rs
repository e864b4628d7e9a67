//! The series layer: series n has n moves, whatever game the moves come from.

use super::game_rules::Rules;
use super::move_rules::{EarlyCheck, MoveRules, Unplayable};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::{BitBoard, Color, Move, MoveList, Piece, Rank, pawn_attacks};

/// The game is drawn once this many series in a row had no capture and no pawn move.
pub const QUIET_SERIES_TO_DRAW: u8 = 10;

/// The progressive form of a parent game.
#[derive(Clone, Copy, Debug)]
pub struct Progressive<R>(pub R);

impl<R: MoveRules> Rules for Progressive<R> {
    #[inline(always)]
    fn is_progressive(&self) -> bool {
        true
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
    fn has_move(&self, position: &Position, mv: Move) -> bool {
        self.0.has_move(position, mv)
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Position {
        let Position { board, side, .. } = *position;
        let mut next = *position;
        if next.moves_made == 0 {
            next.double_steps = 0;
            next.quiet += 1;
        }
        if board.pieces(Piece::Pawn).has(mv.from()) {
            next.quiet = 0;
            next.double_steps = double_steps_after(next.double_steps, mv, side, board.pawns(!side));
        } else if board.occupied().has(mv.to()) {
            next.quiet = 0;
        }
        next.board = board.after(side, mv);
        if R::HAS_CASTLING {
            next.castling = next.castling.after(mv);
        }
        next.moves_made += 1;
        if next.moves_made == next.series || self.0.cuts_series_short(&next) {
            next.side = !side;
            next.series += 1;
            next.moves_made = 0;
            next.keep_possible_en_passant();
            self.0.keep_legal_en_passant(&mut next);
        }
        next
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let drawn = position.moves_made == 0 && position.quiet >= QUIET_SERIES_TO_DRAW;
        self.0.outcome(position).or(drawn.then_some(Outcome::QuietSeries))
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

    fn early_check(&self) -> Option<EarlyCheck> {
        self.0.early_check()
    }

    fn set_up(&self, position: Position) -> Result<Position, Unplayable> {
        self.0.set_up(position)
    }
}

/// The files with a pawn that has just made a double step, after the pawn move `mv`.
///
/// The enemy's pawns stand still during a series, so a step that ends beside none is never noted,
/// and more move orders merge.
#[inline(always)]
fn double_steps_after(files: u8, mv: Move, side: Color, enemy_pawns: BitBoard) -> u8 {
    let from = mv.from();
    let to = mv.to();
    let file = 1 << from.file() as u8;
    if from as u8 ^ to as u8 == 16 {
        let passed = BitBoard(1 << ((from as u8 + to as u8) / 2));
        if pawn_attacks(enemy_pawns, !side).is_disjoint(passed) { files } else { files | file }
    } else if from.rank() == Rank::Fourth.relative_to(side) {
        files & !file
    } else {
        files
    }
}
