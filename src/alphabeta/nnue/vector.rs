//! The arithmetic of the layers, in loops that the compiler turns into vector instructions.

use bytemuck::{Pod, Zeroable};

/// The units of a bank, for each side.
pub const BANK_UNITS: usize = 128;

/// A number for each unit. It starts a cache line, so that no vector straddles two.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; BANK_UNITS]);

/// The numbers that stand for one in each layer. No weight reaches two.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;

/// Combines the units of each side with its row of each pair. The units stay in registers meanwhile.
#[inline(always)]
pub fn fold_rows<'a>(
    [mut white, mut black]: [Row; 2],
    pairs: impl Iterator<Item = [&'a Row; 2]>,
    combine: impl Fn(i16, i16) -> i16,
) -> [Row; 2] {
    for rows in pairs {
        for (units, row) in [(&mut white, rows[0]), (&mut black, rows[1])] {
            for (unit, &weight) in units.0.iter_mut().zip(&row.0) {
                *unit = combine(*unit, weight);
            }
        }
    }
    [white, black]
}

/// The weighted sum of the units, each clipped and then squared (SCReLU).
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub fn activated_sum(units: &Row, weights: &Row) -> i32 {
    let mut sum = 0i32;
    for (&unit, &weight) in units.0.iter().zip(&weights.0) {
        let clipped = unit.clamp(0, HIDDEN_ONE);
        // The weights are small enough for the first product to stay in 16 bits, which halves the work.
        sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    sum
}

/// The same for WebAssembly, whose instruction for the sum of products the compiler does not find by itself.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub fn activated_sum(units: &Row, weights: &Row) -> i32 {
    use std::arch::wasm32::*;

    let vector = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let mut sums = i32x4_splat(0);
    for (units, weights) in units.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
        let clipped = i16x8_min(i16x8_max(vector(units), i16x8_splat(0)), i16x8_splat(HIDDEN_ONE));
        sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, vector(weights)), clipped));
    }
    let lanes = [i32x4_extract_lane::<0>, i32x4_extract_lane::<1>, i32x4_extract_lane::<2>, i32x4_extract_lane::<3>];
    lanes.into_iter().fold(0, |sum, lane| sum.wrapping_add(lane(sums)))
}
