//! The arithmetic of the layers, in loops that the compiler turns into vector instructions.

use super::weights::{Row, rows};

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
#[inline(always)]
pub fn activated_sum(units: &Row, weights: &Row) -> i32 {
    let mut sum = 0i32;
    for (&unit, &weight) in units.0.iter().zip(&weights.0) {
        let clipped = unit.clamp(0, rows::HIDDEN_ONE);
        // The weights are small enough for the first product to stay in 16 bits, which halves the work.
        sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    sum
}
