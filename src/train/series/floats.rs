//! Rows of fractions, in loops that the compiler turns into vector code.

use crate::progressive_chess::eval::network::ONE;
use crate::train::rows::add;

/// Adds the same `units` to the row of each of the `inputs`.
#[inline(always)]
pub fn spread<const N: usize>(rows: &mut [[f32; N]], inputs: &[u16], units: &[f32; N]) {
    for &input in inputs {
        add(&mut rows[usize::from(input)], units, 1.0);
    }
}

/// What the whole numbers of the network stand for.
#[inline(always)]
pub fn fractions<const N: usize>(row: &[i16; N]) -> [f32; N] {
    let mut fractions = [0.0; N];
    for unit in 0..N {
        fractions[unit] = f32::from(row[unit]) / f32::from(ONE);
    }
    fractions
}
