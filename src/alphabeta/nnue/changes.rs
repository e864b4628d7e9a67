//! The inputs in which two positions differ.
//!
//! They are listed a byte at a time, from a table. A loop over the bits is slower, since each step waits for the one
//! before.

use super::features::{Features, INPUTS, PLANES, SQUARE_INPUTS};
use crate::board::{Color, Square};

/// An input's number as White sees it, and as Black does.
pub type Seen = [usize; 2];

/// A number times this is in both halves of a word, one for each side's view.
const BOTH: u32 = 0x1_0001;
/// So many words have a bit for each byte of the planes.
const MASKS: usize = INPUTS / 8 / 64;

/// For each byte, the places of its bits.
static PLACES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u32 * BOTH;
        index += 1;
    }
    table
};

pub struct Changes {
    /// The inputs that come on, and those that go off.
    lists: [[u32; INPUTS + 8]; 2],
    counts: [usize; 2],
    /// The same as planes, with the low byte first.
    planes: [[u64; 2 * PLANES]; 2],
    /// Bit `8 * byte + step` of mask `index` says that this byte of plane `MASKS * step + index` has changed.
    masks: [u64; MASKS],
}

impl Changes {
    pub fn new() -> Changes {
        Changes { lists: [[0; INPUTS + 8]; 2], counts: [0; 2], planes: [[0; 2 * PLANES]; 2], masks: [0; MASKS] }
    }

    /// Lists those between two positions that are mirrored alike.
    #[inline(always)]
    pub fn list(&mut self, from: &Features, to: &Features) {
        self.compare(from, to);
        let views = (to.view(Color::White) | to.view(Color::Black) << 16) as u32;
        let bytes: &[[u8; INPUTS / 8]; 2] = bytemuck::cast_ref(&self.planes);
        let mut counts = [0; 2];
        // The masks are made with vectors only if they have to be stored.
        for (index, mut mask) in std::hint::black_box(&self.masks).iter().copied().enumerate() {
            while mask != 0 {
                let bit = mask.trailing_zeros() as usize;
                mask &= mask - 1;
                let byte = 8 * (MASKS * (bit % 8) + index) + bit / 8;
                // A fact belongs to a side, but to no square.
                let views = if 8 * byte < SQUARE_INPUTS { views } else { views & (Square::NUM as u32 * BOTH) };
                let first = (8 * byte as u32 * BOTH) ^ views;
                for ((list, count), bytes) in self.lists.iter_mut().zip(&mut counts).zip(bytes) {
                    for (input, place) in list[*count % INPUTS..][..8].iter_mut().zip(PLACES[usize::from(bytes[byte])])
                    {
                        *input = first ^ place;
                    }
                    *count += bytes[byte].count_ones() as usize;
                }
            }
        }
        self.counts = counts;
    }

    #[inline(always)]
    pub fn on(&self) -> impl Iterator<Item = Seen> {
        self.iter(0)
    }

    #[inline(always)]
    pub fn off(&self) -> impl Iterator<Item = Seen> {
        self.iter(1)
    }

    #[inline(always)]
    fn compare(&mut self, from: &Features, to: &Features) {
        let (old, new) = (from.planes.as_flattened(), to.planes.as_flattened());
        for plane in 0..2 * PLANES {
            self.planes[0][plane] = (new[plane].0 & !old[plane].0).to_le();
            self.planes[1][plane] = (old[plane].0 & !new[plane].0).to_le();
        }
        let mut masks = [0; MASKS];
        for step in 0..8 {
            for (index, mask) in masks.iter_mut().enumerate() {
                *mask |= full_bytes(old[MASKS * step + index].0 ^ new[MASKS * step + index].0) << step;
            }
        }
        self.masks = masks;
    }

    #[inline(always)]
    fn iter(&self, list: usize) -> impl Iterator<Item = Seen> {
        let inputs = self.lists[list][..self.counts[list]].iter();
        inputs.map(|&both| [both as usize % INPUTS, (both >> 16) as usize % INPUTS])
    }
}

/// The lowest bit of each byte that is not zero.
#[inline(always)]
fn full_bytes(word: u64) -> u64 {
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    ((((word & LOW) + LOW) | word) & !LOW) >> 7
}
