//! The inputs of the network that are on, as they are gathered group by group.

use arrayvec::ArrayVec;

use crate::board::Square;

#[derive(Default)]
pub struct InputGroups {
    pub on: ArrayVec<u16, { 6 * Square::NUM }>,
    /// The inputs of all the groups so far.
    pub count: usize,
}

impl InputGroups {
    /// Adds a group of `size` inputs, of which one is on. The last stands for any greater value too.
    #[inline(always)]
    pub fn one(&mut self, size: usize, value: usize) {
        self.some(size, [value.min(size - 1)]);
    }

    /// Adds a group of which any number are on.
    #[inline(always)]
    pub fn some(&mut self, size: usize, values: impl IntoIterator<Item = usize>) {
        for value in values {
            debug_assert!(value < size);
            self.on.push((self.count + value) as u16);
        }
        self.count += size;
    }
}

/// The places of one square as seen from another, where left and right are alike.
pub const OFFSETS: usize = 8 * 15;

#[inline(always)]
pub fn offset(square: Square, from: Square) -> usize {
    let (a, b) = (square as usize, from as usize);
    (a % 8).abs_diff(b % 8) * 15 + 7 + a / 8 - b / 8
}

/// The place of a square in a block of `width` files and ranks around a `centre`. It must be inside.
#[inline(always)]
pub fn place_in_block(square: Square, centre: Square, width: usize) -> usize {
    let (a, b) = (square as usize, centre as usize);
    (a / 8 + width / 2 - b / 8) * width + a % 8 + width / 2 - b % 8
}
