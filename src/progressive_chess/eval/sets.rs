//! Several sets of squares side by side, so that one vector instruction moves them all.

use std::ops::{BitAnd, BitOr, Sub};

use crate::board::{BitBoard, Square};

const A_FILE: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sets<const N: usize>(pub [u64; N]);

impl<const N: usize> Sets<N> {
    pub const EMPTY: Self = Sets([0; N]);

    #[inline(always)]
    pub fn of(sets: [BitBoard; N]) -> Self {
        Sets(sets.map(|set| set.0))
    }

    #[inline(always)]
    pub fn all(set: BitBoard) -> Self {
        Sets([set.0; N])
    }

    /// Each set that has this square becomes full, and each other empty.
    #[inline(always)]
    pub fn where_has(self, square: Square) -> Self {
        self.zip(self, |set, _| (set >> square as u32 & 1).wrapping_neg())
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Each square so many `files` to the right and `ranks` up, unless that is off the board.
    #[inline(always)]
    pub fn step(self, files: i32, ranks: i32) -> Self {
        self.shift(files + 8 * ranks) & Sets([landing(files); N])
    }

    #[inline(always)]
    fn shift(self, by: i32) -> Self {
        self.zip(self, |set, _| if by > 0 { set << by } else { set >> -by })
    }

    /// The squares that sliders attack in one direction, by the fill of Kogge and Stone.
    #[inline(always)]
    fn slide(self, files: i32, ranks: i32, empty: Self) -> Self {
        let by = files + 8 * ranks;
        let mut open = empty & Sets([landing(files); N]);
        let mut reached = self | open & self.shift(by);
        open = open & open.shift(by);
        reached = reached | open & reached.shift(2 * by);
        open = open & open.shift(2 * by);
        (reached | open & reached.shift(4 * by)).step(files, ranks)
    }

    /// The squares that bishops on these attack.
    #[inline(always)]
    pub fn diagonal(self, empty: Self) -> Self {
        self.slide(1, 1, empty) | self.slide(-1, 1, empty) | self.slide(1, -1, empty) | self.slide(-1, -1, empty)
    }

    /// The same for rooks.
    #[inline(always)]
    pub fn straight(self, empty: Self) -> Self {
        self.slide(1, 0, empty) | self.slide(-1, 0, empty) | self.slide(0, 1, empty) | self.slide(0, -1, empty)
    }

    #[inline(always)]
    pub fn knight(self) -> Self {
        let near = self.step(1, 0) | self.step(-1, 0);
        let far = self.step(2, 0) | self.step(-2, 0);
        near.shift(16) | near.shift(-16) | far.shift(8) | far.shift(-8)
    }

    /// The same for kings, with their own squares.
    #[inline(always)]
    pub fn king(self) -> Self {
        let row = self | self.step(1, 0) | self.step(-1, 0);
        row | row.shift(8) | row.shift(-8)
    }
}

impl Sets<8> {
    /// For each rank, a byte of each set.
    #[inline(always)]
    pub fn transposed(self) -> [u64; 8] {
        let mut words = self.0;
        for (apart, mask) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff_u64)] {
            for pair in 0..4 {
                let low = pair / apart * 2 * apart + pair % apart;
                let swapped = (words[low] >> (8 * apart) ^ words[low + apart]) & mask;
                words[low] ^= swapped << (8 * apart);
                words[low + apart] ^= swapped;
            }
        }
        words
    }
}

/// The squares on which a step of so many `files` to the right can end.
#[inline(always)]
fn landing(files: i32) -> u64 {
    A_FILE * u64::from(if files > 0 { 0xff_u8 << files } else { 0xff_u8 >> -files })
}

impl<const N: usize> BitOr for Sets<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> BitAnd for Sets<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> Sub for Sets<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

#[test]
fn a_set_attacks_what_its_men_do() {
    use crate::board::{Color, Piece, attacks};

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let men = BitBoard(rng.u64(..) & rng.u64(..) & rng.u64(..) & rng.u64(..));
        let occupied = BitBoard(rng.u64(..) & rng.u64(..)) | men;
        let each =
            |piece| men.iter().fold(BitBoard::EMPTY, |all, man| all | attacks(piece, Color::White, man, occupied));
        let (set, empty) = (Sets::of([men]), Sets::of([!occupied]));
        assert_eq!(set.diagonal(empty), Sets::of([each(Piece::Bishop)]));
        assert_eq!(set.straight(empty), Sets::of([each(Piece::Rook)]));
        assert_eq!(set.knight(), Sets::of([each(Piece::Knight)]));
        assert_eq!(set.king(), Sets::of([each(Piece::King) | men]));
    }
}
