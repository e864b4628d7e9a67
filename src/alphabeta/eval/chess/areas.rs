//! The steps that a layout allows, for many men at once.

use crate::board::{BitBoard, Layout, Square};

/// Where the walls of a layout are missing.
#[derive(Clone, Copy)]
pub struct Doors {
    /// The squares that are joined to the next on their rank, and to the next on their file.
    east: u64,
    north: u64,
}

impl Doors {
    pub fn of(layout: &Layout) -> Doors {
        let joined = |files, ranks| {
            let is_joined =
                |&square: &Square| square.try_offset(files, ranks).is_some_and(|next| layout.steps(square).has(next));
            layout.covered().iter().filter(is_joined).collect::<BitBoard>().0
        };
        Doors { east: joined(1, 0), north: joined(0, 1) }
    }

    #[inline(always)]
    pub fn exist(&self) -> bool {
        self.east | self.north != 0
    }

    /// The squares that one step along a rank or a file leads to, inside an area.
    #[inline(always)]
    pub fn straight_steps(&self, from: BitBoard) -> BitBoard {
        BitBoard(self.sideways(from.0) | self.up_or_down(from.0))
    }

    #[inline(always)]
    pub fn diagonal_steps(&self, from: BitBoard) -> BitBoard {
        BitBoard(self.up_or_down(self.sideways(from.0)))
    }

    #[inline(always)]
    pub fn steps(&self, from: BitBoard) -> BitBoard {
        self.straight_steps(from) | self.diagonal_steps(from)
    }

    #[inline(always)]
    fn sideways(&self, from: u64) -> u64 {
        (from & self.east) << 1 | from >> 1 & self.east
    }

    #[inline(always)]
    fn up_or_down(&self, from: u64) -> u64 {
        (from & self.north) << 8 | from >> 8 & self.north
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{layouts, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_steps_are_those_of_the_layout(layout in layouts(), men in any::<u64>()) {
            let steps = BitBoard(men).iter().fold(BitBoard::EMPTY, |all, from| all | layout.steps(from));
            prop_assert_eq!(Doors::of(&layout).steps(BitBoard(men)), steps);
        }
    }
}
