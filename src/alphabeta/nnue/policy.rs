//! The network's guess at the best quiet move, from the hidden layer that it has for the evaluation.
//!
//! A move's logit has three terms: one for its man on the square that it leaves, one for that man on the square that it
//! goes to, and one for its class. The first two are weighted sums of the mover's units in the first bank.

use bytemuck::{Pod, Zeroable};

use super::bank::{BANK_UNITS, Row, rows};
use crate::board::{BitBoard, Board, Move, Piece, Square};

/// What is asked of the square that a move leaves, and of the one that it goes to.
const FROM_QUESTIONS: usize = 3;
const TO_QUESTIONS: usize = 5;
/// One for each kind of man and each set of answers.
const CLASSES: usize = Piece::NUM << (FROM_QUESTIONS + TO_QUESTIONS);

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
    /// `view` is the mover's [`Features::view`](super::Features::view).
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

/// The rows of the squares, and then the numbers of the classes, a row's worth at a time.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Policy(pub [Row; Policy::ROWS]);

impl Policy {
    pub const FIRST_CLASS_ROW: usize = 2 * Piece::NUM * Square::NUM;
    pub const ROWS: usize = Policy::FIRST_CLASS_ROW + CLASSES / BANK_UNITS;
    /// The number that stands for one, in a weight and in a logit.
    pub const ONE: i32 = 256;

    /// The mover's `units` as the policy sees them.
    #[inline(always)]
    pub fn activated(units: &Row) -> Row {
        let mut clipped = *units;
        for unit in &mut clipped.0 {
            *unit = (*unit).clamp(0, rows::HIDDEN_ONE);
        }
        clipped
    }

    /// The logarithm of the odds that a move is the best, but for a term that all moves share.
    #[inline(always)]
    pub fn logit(&self, activated: &Row, MoveInputs { rows: [from, to], class }: MoveInputs) -> i32 {
        let mut sum = 0;
        for unit in 0..BANK_UNITS {
            let weight = self.0[from].0[unit].wrapping_add(self.0[to].0[unit]);
            sum += i32::from(weight) * i32::from(activated.0[unit]);
        }
        (sum >> 8) + i32::from(self.0[Policy::FIRST_CLASS_ROW + class / BANK_UNITS].0[class % BANK_UNITS])
    }
}
