//! What a network is shown of a position.

use super::facts::Facts;
use super::moves::MoveQuestions;
use crate::board::{BitBoard, Board, Color, Piece, Square};
use crate::vectorised::vectorised;

/// A plane is 64 inputs. One side is described by so many sets of squares, and then so many of [`Facts`].
pub const SQUARE_PLANES: usize = 2 * Piece::NUM;
pub const FACT_PLANES: usize = 4;
pub const PLANES: usize = SQUARE_PLANES + FACT_PLANES;
/// Those of both sides.
pub const SQUARE_INPUTS: usize = 2 * SQUARE_PLANES * Square::NUM;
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

    /// What tells the classes of the mover's quiet moves apart, for each kind of man.
    fn move_questions(&self, board: &Board, side: Color) -> [MoveQuestions; Piece::NUM];

    /// The squares that men can go to in this game, besides those of chess.
    #[inline(always)]
    fn steps(&self, _men: BitBoard) -> BitBoard {
        BitBoard::EMPTY
    }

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

    /// No input is on.
    #[inline(always)]
    pub fn none(is_mirrored: [bool; 2]) -> Features {
        Features { is_mirrored, ..Features::default() }
    }

    /// Gives one side its planes: its men of each kind, as many other sets of squares, and its facts.
    #[inline(always)]
    pub fn set(&mut self, side: Color, squares: [[BitBoard; Piece::NUM]; 2], facts: [Facts; FACT_PLANES]) {
        for (both, &plane) in self.planes.iter_mut().zip(squares.as_flattened()) {
            both[side as usize] = plane;
        }
        for (both, facts) in self.planes[SQUARE_PLANES..].iter_mut().zip(facts) {
            both[side as usize] = facts.plane();
        }
    }

    /// A square's input xor this is its number as `side` sees it: its own planes first, and its home rank lowest.
    #[inline(always)]
    pub fn view(&self, side: Color) -> usize {
        (side as usize * (64 | 56)) | (usize::from(self.is_mirrored[side as usize]) * 7)
    }

    /// About how many men would have to move to give the `other` features, unless they are mirrored otherwise.
    #[inline(always)]
    pub fn distance(&self, other: &Features) -> u32 {
        if self.is_mirrored == other.is_mirrored { (self.occupied ^ other.occupied).len() } else { u32::MAX }
    }
}
