//! What a network is shown of a position.

use arrayvec::ArrayVec;

use crate::board::{BitBoard, Board, Color, Square};
use crate::vectorised::vectorised;

/// The sets of squares that describe one side.
pub const PLANES: usize = 12;
/// One for each square of each plane of each side.
pub const INPUTS: usize = 2 * PLANES * Square::NUM;
/// The stages of a game, each with its own weights for the output.
pub const BUCKETS: usize = 8;

/// Numbers of inputs as White sees them. For either side's own numbers, see [`Features::view`].
pub type InputList = ArrayVec<u16, INPUTS>;

/// How one family of games describes its boards.
pub trait Inputs: Copy + Send + Sync {
    /// Tells its networks from those of other games.
    const NAME: &str;
    /// Whether a board is as good as its mirror image, which these inputs do not know. Training then shows them both.
    const IS_SYMMETRIC: bool = false;

    fn features(&self, board: &Board) -> Features;
}

/// The inputs that are on.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// Each plane, for White and for Black.
    pub planes: [[BitBoard; 2]; PLANES],
    /// Whether White, and whether Black, sees the board with the a-file and the h-file swapped.
    pub is_mirrored: [bool; 2],
    pub bucket: usize,
}

vectorised! {
    fn features_of<I: Inputs>(inputs: &I, board: &Board) -> Features {
        inputs.features(board)
    }
}

impl Features {
    /// [`Inputs::features`] with the processor's best instructions.
    #[inline(always)]
    pub fn of(inputs: &impl Inputs, board: &Board) -> Features {
        features_of(inputs, board)
    }

    /// Gives one side its planes.
    #[inline(always)]
    pub fn set(&mut self, side: Color, planes: [BitBoard; PLANES]) {
        for (both, plane) in self.planes.iter_mut().zip(planes) {
            both[side as usize] = plane;
        }
    }

    /// An input's number xor this is its number as `side` sees it: its own planes first, and its home rank lowest.
    #[inline(always)]
    pub fn view(&self, side: Color) -> usize {
        (side as usize * (64 | 56)) | (usize::from(self.is_mirrored[side as usize]) * 7)
    }

    /// Fills an empty list.
    #[inline(always)]
    pub fn list(&self, inputs: &mut InputList) {
        for (plane, &squares) in self.planes.as_flattened().iter().enumerate() {
            for square in squares {
                inputs.push((plane * Square::NUM) as u16 + square as u16);
            }
        }
    }

    /// The inputs that are on here, and off in `other`.
    #[inline(always)]
    pub fn without(&self, other: &Features) -> Difference {
        let ours = self.planes.as_flattened();
        let theirs = other.planes.as_flattened();
        let mut difference = Difference { squares: [0; 2 * PLANES], planes: 0 };
        for plane in (0..2 * PLANES).rev() {
            difference.squares[plane] = ours[plane].0 & !theirs[plane].0;
            difference.planes = 2 * difference.planes + u64::from(difference.squares[plane] != 0);
        }
        difference
    }
}

/// Yields numbers of inputs.
pub struct Difference {
    /// The squares that are still to come in each plane, and the planes that have any.
    squares: [u64; 2 * PLANES],
    planes: u64,
}

impl Iterator for Difference {
    type Item = usize;

    /// It has no loop for each plane, since no processor foresees where those end.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let plane = self.planes.trailing_zeros() as usize;
        let squares = self.squares.get_mut(plane)?;
        let square = squares.trailing_zeros();
        *squares &= *squares - 1;
        self.planes &= self.planes - u64::from(*squares == 0);
        Some(plane * Square::NUM + square as usize)
    }
}
