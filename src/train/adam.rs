//! AdamW, the optimiser of every fit.

/// About so many steps go into the mean of the squared slopes. Until then that mean is too small, and the rate must
/// make up for it.
pub const WARM_UP: f32 = 1000.0;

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
