//! What the policy is shown of a move.

use crate::board::{BitBoard, Board, Move, Piece, Square};

/// What is asked of the square that a move leaves, and of the one that it goes to.
const FROM_QUESTIONS: usize = 3;
const TO_QUESTIONS: usize = 5;
/// One for each kind of man and each set of answers.
pub const CLASSES: usize = Piece::NUM << (FROM_QUESTIONS + TO_QUESTIONS);

/// For one kind of man, the squares of which each question is true.
#[derive(Clone, Copy, Default)]
pub struct MoveQuestions {
    pub from: [BitBoard; FROM_QUESTIONS],
    pub to: [BitBoard; TO_QUESTIONS],
}

/// The weights of a move: two rows, and the number of its class.
#[derive(Clone, Copy)]
pub struct MoveInputs {
    pub rows: [usize; 2],
    pub class: usize,
}

impl MoveInputs {
    /// `view` is the mover's `Features::view`.
    #[inline(always)]
    pub fn of(board: &Board, view: usize, questions: &[MoveQuestions; Piece::NUM], mv: Move) -> MoveInputs {
        let kind = board.index_on(mv.from()).min(Piece::NUM - 1);
        let (from, to) = (mv.from() as usize, mv.to() as usize);
        let mut class = kind;
        for squares in questions[kind].from {
            class = 2 * class + (squares.0 >> from & 1) as usize;
        }
        for squares in questions[kind].to {
            class = 2 * class + (squares.0 >> to & 1) as usize;
        }
        let row = |end: usize, square: usize| (2 * kind + end) * Square::NUM + (square ^ view) % Square::NUM;
        MoveInputs { rows: [row(0, from), row(1, to)], class }
    }
}
