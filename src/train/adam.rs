//! AdamW, the optimiser of every fit.

/// About so many steps go into the mean of the squared slopes. Until then that mean is too small, and the rate must
/// make up for it.
const WARM_UP: f32 = 1000.0;

/// How much of its greatest rate a fit has, after so many of its steps. It shrinks to zero.
pub fn share_of_rate(done: u64, total: u64) -> f32 {
    ((done + 1) as f32 / WARM_UP).sqrt().min(1.0) * (1.0 - done as f32 / total as f32)
}

/// A row of weights, the running means of their slopes, and those of the squares of their slopes.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct AdamRow<const N: usize>([[f32; N]; 3]);

impl<const N: usize> AdamRow<N> {
    pub fn new(weights: [f32; N]) -> Self {
        AdamRow([weights, [0.0; N], [0.0; N]])
    }

    #[inline(always)]
    pub fn weights(&self) -> &[f32; N] {
        &self.0[0]
    }

    /// The weights in whole numbers, of which `one` stands for one.
    #[inline(always)]
    pub fn rounded(&self, one: f32) -> [i16; N] {
        // With this added, the last bits of a fraction are the nearest whole number. A cast would be no vector code.
        const SHIFT: f32 = (3 << 22) as f32;
        let mut rounded = [0; N];
        for (rounded, weight) in rounded.iter_mut().zip(self.weights()) {
            *rounded = (weight * one + SHIFT).to_bits() as i16;
        }
        rounded
    }

    /// Moves each weight against its slope by about `rate`.
    #[inline(always)]
    pub fn step(&mut self, slopes: &[f32; N], rate: f32) {
        self.step_with_decay(slopes, rate, 0.0, &[0.0; N]);
    }

    /// The same, and each weight goes `rate` times `decay` of the way to its `centre`.
    #[inline(always)]
    pub fn step_with_decay(&mut self, slopes: &[f32; N], rate: f32, decay: f32, centre: &[f32; N]) {
        let [weights, means, squares] = &mut self.0;
        for i in 0..N {
            // The tiny terms keep the means of rare inputs from becoming subnormal, which is slow.
            means[i] += 0.1 * (slopes[i] - means[i]) + 1e-20;
            squares[i] += (1.0 / WARM_UP) * (slopes[i] * slopes[i] - squares[i]) + 1e-20;
            weights[i] -= rate * (means[i] / (squares[i].sqrt() + 1e-5) + decay * (weights[i] - centre[i]));
        }
    }

    /// Keeps each weight within so much of zero.
    #[inline(always)]
    pub fn clamp(&mut self, greatest: f32) {
        for weight in &mut self.0[0] {
            *weight = weight.clamp(-greatest, greatest);
        }
    }
}
