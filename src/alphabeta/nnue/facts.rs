//! Inputs that belong to no square.
//!
//! That a pawn attacks a queen is as good on one square as on another. A network that sees only squares must learn it
//! for each, from far more games.

use crate::board::BitBoard;
use crate::vectorised::vectorised;

/// Up to 64 answers about one side, each yes or no.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    bits: u64,
    asked: u32,
}

impl Facts {
    /// For each set of the `first` and each of the `second`, whether they share a square.
    #[inline(always)]
    pub fn of_pairs(first: [BitBoard; 8], second: [BitBoard; 8]) -> Facts {
        let mut bytes = [0; 8];
        overlaps(&first, &second, &mut bytes);
        Facts { bits: u64::from_le_bytes(bytes), asked: u64::BITS }
    }

    #[inline(always)]
    pub fn is(self, answer: bool) -> Facts {
        self.and(answer.into(), 1)
    }

    /// Whether the set has a square.
    #[inline(always)]
    pub fn any(self, squares: BitBoard) -> Facts {
        self.is(!squares.is_empty())
    }

    /// Whether a `number` below 64 is at least 1, at least 2, and so on up to `most`.
    #[inline(always)]
    pub fn number(self, number: u32, most: u32) -> Facts {
        self.and(!(u64::MAX << most) & !u64::MAX.wrapping_shl(number), most)
    }

    /// The same for the number of squares in a set.
    #[inline(always)]
    pub fn count(self, squares: BitBoard, most: u32) -> Facts {
        self.number(squares.len(), most)
    }

    /// The answers as a plane, the first one lowest.
    #[inline(always)]
    pub fn plane(self) -> BitBoard {
        BitBoard(self.bits)
    }

    #[inline(always)]
    fn and(self, answers: u64, count: u32) -> Facts {
        debug_assert!(self.asked + count <= u64::BITS);
        Facts { bits: self.bits | answers << self.asked, asked: self.asked + count }
    }
}

vectorised! {
    /// Gives each of the `second` sets a bit for each of the `first`. Only in this form does the compiler find the vectors.
    fn overlaps(first: &[BitBoard], second: &[BitBoard; 8], bytes: &mut [u8; 8]) {
        let mut bits = [0u64; 8];
        for first in std::hint::black_box(first) {
            for (bits, second) in bits.iter_mut().zip(second) {
                *bits = *bits << 1 | u64::from(first.0 & second.0 != 0);
            }
        }
        for (byte, bits) in bytes.iter_mut().zip(bits) {
            *byte = bits as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_answer_has_its_own_place() {
        let facts = Facts::default().number(2, 3).is(false).count(BitBoard(0xff), 2).any(BitBoard(8));
        assert_eq!(facts.plane(), BitBoard(0b111_0011));
        let only = |index| std::array::from_fn(|set| BitBoard(if set == index { 1 } else { 0 }));
        assert_eq!(Facts::of_pairs(only(2), only(5)).plane(), BitBoard(1 << (8 * 5 + 7 - 2)));
    }
}
