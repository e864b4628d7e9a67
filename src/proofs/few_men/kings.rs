//! Sets of places for the two kings. One step of the solver works on all 4,096 at once.

use std::ops::{BitAndAssign, BitOrAssign, Not};
use std::sync::LazyLock;

use cozy_chess::{get_between_rays, get_king_moves};

use crate::board::{BitBoard, Board, Color, File, Square, attacks};

/// For each square of White's king, some squares of Black's.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(64))]
pub struct Kings([u64; Square::NUM]);

/// The places where the kings do not touch.
static APART: LazyLock<Kings> =
    LazyLock::new(|| Kings(Square::ALL.map(|white| !(get_king_moves(white) | white.bitboard()).0)));

impl Kings {
    pub const NONE: Kings = Kings([0; Square::NUM]);
    pub const ALL: Kings = Kings([u64::MAX; Square::NUM]);

    /// The places among the other `men` where the king of `side` is not in check.
    #[inline(always)]
    pub fn safe(men: &Board, side: Color) -> Kings {
        let occupied = men.occupied();
        let mut safe = Kings(APART.0.map(|black| black & !occupied.0));
        occupied.iter().for_each(|white| safe.0[white as usize] = 0);
        for from in men.men(!side) {
            let piece = men.piece_on(from).expect("a man stands there");
            let attacked = attacks(piece, !side, from, occupied);
            // The other king may stand in the way.
            if side == Color::White {
                attacked.iter().for_each(|white| safe.0[white as usize] &= get_between_rays(from, white).0);
            } else {
                let mut checked = [attacked.0; Square::NUM];
                for white in attacked {
                    checked[white as usize] = attacks(piece, !side, from, occupied | white.bitboard()).0;
                }
                safe &= &!Kings(checked);
            }
        }
        safe
    }

    pub fn has(&self, board: &Board) -> bool {
        BitBoard(self.0[board.king(Color::White) as usize]).has(board.king(Color::Black))
    }

    /// Adds the places of `others` where no king stands on one of the squares `between`.
    #[inline(always)]
    pub fn add_clear_of(&mut self, others: &Kings, between: BitBoard) {
        let mut blocked = [0; 6];
        blocked.iter_mut().zip(between).for_each(|(kept, white)| *kept = self.0[white as usize]);
        for (own, other) in self.0.iter_mut().zip(&others.0) {
            *own |= other & !between.0;
        }
        blocked.into_iter().zip(between).for_each(|(kept, white)| self.0[white as usize] = kept);
    }

    /// Adds the places from which the king of `side` steps to one of the `targets`.
    #[inline(always)]
    pub fn add_steps_to(&mut self, targets: &Kings, side: Color) {
        if side == Color::Black {
            for (own, &black) in self.0.iter_mut().zip(&targets.0) {
                let beside = (black & !File::H.bitboard().0) << 1 | (black & !File::A.bitboard().0) >> 1;
                *own |= beside | (black | beside) << 8 | (black | beside) >> 8;
            }
            return;
        }
        // For each rank, and an empty one at each end: what is reached from a square or from one beside it.
        let mut near = [[0; 8]; 10];
        for (rank, targets) in targets.0.as_chunks::<8>().0.iter().enumerate() {
            let mut padded = [0; 10];
            padded[1..9].copy_from_slice(targets);
            for file in 0..8 {
                let beside = padded[file] | padded[file + 2];
                self.0[8 * rank + file] |= beside;
                near[rank + 1][file] = beside | targets[file];
            }
        }
        let near = near.as_flattened();
        for white in 0..Square::NUM {
            self.0[white] |= near[white] | near[white + 16];
        }
    }

    /// Where the other king may stand if that of `side` is on a square.
    #[inline(always)]
    pub fn others(&self, side: Color, square: Square) -> BitBoard {
        BitBoard(match side {
            Color::White => self.0[square as usize],
            Color::Black => (0..Square::NUM).fold(0, |all, white| all | (self.0[white] >> square as u32 & 1) << white),
        })
    }

    /// Adds the places with the king of `side` on one of the `squares`, and the other on one of the `others`.
    #[inline(always)]
    pub fn add(&mut self, side: Color, squares: BitBoard, others: BitBoard) {
        let [whites, blacks] = if side == Color::White { [squares, others] } else { [others, squares] };
        for (white, own) in self.0.iter_mut().enumerate() {
            *own |= blacks.0 & (whites.0 >> white & 1).wrapping_neg();
        }
    }

    #[inline(always)]
    pub fn and(mut self, other: &Kings) -> Kings {
        self &= other;
        self
    }
}

impl BitAndAssign<&Kings> for Kings {
    #[inline(always)]
    fn bitand_assign(&mut self, other: &Kings) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }
}

impl BitOrAssign<&Kings> for Kings {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Kings) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

impl Not for Kings {
    type Output = Kings;

    #[inline(always)]
    fn not(mut self) -> Kings {
        self.0.iter_mut().for_each(|black| *black = !*black);
        self
    }
}
