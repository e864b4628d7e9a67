//! Rows of weights and slopes, in loops that the compiler turns into vector code.

/// Adds a multiple of a `row`.
#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for unit in 0..N {
        sums[unit] += factor * row[unit];
    }
}
