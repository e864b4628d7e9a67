//! What a network is shown of a position.

use crate::board::{BitBoard, Board, Color, Square};
use crate::vectorised::vectorised;

/// The sets of squares that describe one side.
pub const PLANES: usize = 12;
/// One for each square of each plane of each side.
pub const INPUTS: usize = 2 * PLANES * Square::NUM;
/// The stages of a game, each with its own weights for the output.
pub const BUCKETS: usize = 8;

/// How one family of games describes its boards.
pub trait Inputs: Copy + Send + Sync {
    /// Tells its networks from those of other games.
    const NAME: &str;
    /// Whether a board is as good as its mirror image, which these inputs do not know. Training then shows them both.
    const IS_SYMMETRIC: bool = false;

    fn features(&self, board: &Board) -> Features;

    /// The score for `side`, given that of the `network`. It differs only where the game is known better.
    #[inline(always)]
    fn estimate(&self, _board: &Board, _side: Color, network: i32) -> i32 {
        network
    }
}

/// The inputs that are on.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// Each plane, for White and for Black.
    pub planes: [[BitBoard; 2]; PLANES],
    /// Whether White, and whether Black, sees the board with the a-file and the h-file swapped.
    pub is_mirrored: [bool; 2],
    pub bucket: usize,
    /// No input, but a quick measure of how much two positions differ.
    pub occupied: BitBoard,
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

    /// The inputs that are on here, and off in `other`.
    #[inline(always)]
    pub fn without<'a>(&'a self, other: &'a Features) -> Difference<'a> {
        let ours = self.planes.as_flattened();
        let theirs = other.planes.as_flattened();
        let mut planes = 0;
        for plane in 0..2 * PLANES {
            planes |= u64::from(ours[plane].0 & !theirs[plane].0 != 0) << plane;
        }
        Difference { ours, theirs, planes, squares: u64::MAX }
    }
}

/// Yields numbers of inputs as White sees them. For either side's own numbers, see [`Features::view`].
pub struct Difference<'a> {
    ours: &'a [BitBoard],
    theirs: &'a [BitBoard],
    /// The planes that are still to come, and the squares of the first of them.
    planes: u64,
    squares: u64,
}

impl Iterator for Difference<'_> {
    type Item = usize;

    /// It has no loop for each plane, since no processor foresees where those end.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let plane = self.planes.trailing_zeros() as usize;
        let squares = self.ours.get(plane)?.0 & !self.theirs[plane].0 & self.squares;
        let rest = squares & squares.wrapping_sub(1);
        let is_last = u64::from(rest == 0);
        self.squares = rest.wrapping_sub(is_last);
        self.planes &= self.planes - is_last;
        Some(plane * Square::NUM + squares.trailing_zeros() as usize % Square::NUM)
    }
}
