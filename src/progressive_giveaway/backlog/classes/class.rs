//! A class of boards: each of the defender's men stands anywhere in a set of squares of its own.

use arrayvec::ArrayVec;
use cozy_chess::get_between_rays;

use crate::board::{BitBoard, Color, Piece, Square, attacks};

/// With more men, the classes are too many.
pub const MOST_MEN: usize = 6;

/// One board of a class: a square for each man.
pub type ExampleBoard = ArrayVec<Square, MOST_MEN>;

/// The kind of a man, and where it may be.
#[derive(Clone, Copy, Debug)]
pub struct Whereabouts {
    pub piece: Piece,
    pub squares: BitBoard,
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub men: ArrayVec<Whereabouts, MOST_MEN>,
}

/// Cuts a class down to the boards on which an argument holds as it does on the example. The parts that are cut off
/// go to `rest`.
pub struct Cutter<'a> {
    pub class: Class,
    pub example: &'a ExampleBoard,
    pub rest: &'a mut Vec<Class>,
}

impl Cutter<'_> {
    /// The men that are in the zone stay where they are, and the others stay out of it.
    pub fn keep_zone(&mut self, zone: BitBoard) {
        let men = self.example.iter().enumerate();
        men.clone()
            .filter(|&(_, &square)| zone.has(square))
            .for_each(|(man, square)| self.keep(man, square.bitboard()));
        men.filter(|&(_, &square)| !zone.has(square)).for_each(|(man, _)| self.keep(man, !zone));
    }

    /// A man goes on attacking the square of the lone man, which is of this side.
    pub fn keep_attack(&mut self, taker: usize, square: Square, side: Color) {
        let between = get_between_rays(self.example[taker], square);
        let mut blockers = BitBoard::EMPTY;
        // Any man that the example has between them is taken by then.
        for other in (0..self.example.len()).filter(|&other| other != taker && !between.has(self.example[other])) {
            self.keep(other, !between);
            blockers |= self.class.men[other].squares;
        }
        self.keep(taker, attacks(self.class.men[taker].piece, side, square, blockers));
    }

    fn keep(&mut self, man: usize, squares: BitBoard) {
        debug_assert!(squares.has(self.example[man]));
        let outside = self.class.men[man].squares - squares;
        if !outside.is_empty() {
            let mut part = self.class.clone();
            part.men[man].squares = outside;
            self.rest.push(part);
            self.class.men[man].squares ^= outside;
        }
    }
}

pub fn occupied(example: &ExampleBoard) -> BitBoard {
    example.iter().copied().collect()
}
