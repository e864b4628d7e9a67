//! What the network of chess and Guschess is shown: where the men stand, where they can go, and which are in danger.
//!
//! It knows a layout only by the steps that the men can take in it, so it needs no training on each.

mod areas;
mod endings;
mod material;
mod moves;
mod pawns;
mod tactics;

#[cfg(test)]
mod tests;

use super::attacks::Attacks;
use super::camp::{self, Camp};
use crate::alphabeta::nnue::{Features, Inputs, MoveQuestions};
use crate::board::Piece::{self, Bishop, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, Board, Color, File, Layout};
use areas::Doors;

/// The inputs on one layout.
#[derive(Clone, Copy)]
pub struct ChessInputs(Doors);

impl ChessInputs {
    pub fn new(layout: &Layout) -> ChessInputs {
        ChessInputs(Doors::of(layout))
    }
}

impl Inputs for ChessInputs {
    const NAME: &str = "chess";

    #[inline(always)]
    fn features(&self, board: &Board) -> Features {
        let doors = self.0;
        let mut features = camp::features(
            board,
            #[inline(always)]
            |camp| {
                let facts = [
                    tactics::threats(camp, doors),
                    tactics::attack_on_the_king(camp, doors),
                    pawns::facts(camp, doors),
                    material::facts(camp, doors),
                ];
                (squares(camp, doors), facts)
            },
        );
        // Each side sees its king on the same wing, so what is learnt on one wing serves on both.
        features.is_mirrored = [board.king(Color::White).file() < File::E, board.king(Color::Black).file() < File::E];
        features
    }

    #[inline(always)]
    fn move_questions(&self, board: &Board, side: Color) -> [MoveQuestions; Piece::NUM] {
        moves::questions(Camp::new(board, side, &Attacks::of_both(board, side)))
    }

    #[inline(always)]
    fn steps(&self, men: BitBoard) -> BitBoard {
        self.0.steps(men)
    }

    #[inline(always)]
    fn estimate(&self, board: &Board, side: Color, network: i32) -> i32 {
        endings::estimate(board, side, self.0.exist(), network)
    }
}

#[inline(always)]
fn squares(camp @ Camp { board, ours, theirs, .. }: Camp, doors: Doors) -> [BitBoard; Piece::NUM] {
    let empty = !board.occupied();
    let attacked_by_lesser_men = (theirs[Pawn] - camp.men(Pawn))
        | theirs.by_minors() & board.straight_sliders()
        | theirs[Rook] & camp.men(Queen);
    [
        doors.steps(camp.men(Pawn)) & empty,
        doors.steps(camp.men(Knight)) & empty,
        doors.straight_steps(camp.men(Bishop)) & empty | ours[Bishop],
        doors.diagonal_steps(camp.men(Rook)) & empty | ours[Rook],
        ours[Queen],
        camp.all_men() & (attacked_by_lesser_men | (theirs.all - ours.all)),
    ]
}
