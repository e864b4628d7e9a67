//! The Adam optimiser.

/// Running means of each weight's slope and of its square.
pub struct Adam(Vec<(f32, f32)>);

impl Adam {
    pub fn new(weights: usize) -> Adam {
        Adam(vec![(0.0, 0.0); weights])
    }

    /// Moves each weight against its slope by about `rate`.
    pub fn step(&mut self, weights: &mut [f32], slopes: &[f32], rate: f32) {
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(&mut self.0) {
            *mean += 0.1 * (slope - *mean) + 1e-20;
            *square += 0.01 * (slope * slope - *square) + 1e-20;
            *weight -= rate * (*mean / (square.sqrt() + 1e-6));
        }
    }
}
