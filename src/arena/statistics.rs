//! Elo from pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent. The pair is the sample.

/// The two-sided 95% point of the normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The pairs in which the first engine took 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

/// The share of the points that goes with each count of [`Pairs`].
pub const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A difference in Elo, and its 95% interval. Any of them may be infinite.
#[derive(Clone, Copy, Debug)]
pub struct Elo {
    /// The likeliest difference.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Elo {
    /// Half the width of the interval.
    pub fn error(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

impl Pairs {
    /// Their number, and the mean and the variance of their shares of the points.
    pub(super) fn moments(&self) -> (f64, f64, f64) {
        let pairs: f64 = self.0.map(f64::from).iter().sum();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            self.0.iter().zip(SHARES).map(|(&count, share)| f64::from(count) * value(share)).sum::<f64>() / pairs
        };
        let mean = mean_of(&|share| share);
        (pairs, mean, mean_of(&|share| (share - mean).powi(2)))
    }

    /// The first engine's lead. `None` before the first pair.
    pub fn elo(&self) -> Option<Elo> {
        let (pairs, mean, variance) = self.moments();
        // Pairs that all ended alike tell nothing of the spread, which is not to say that there is none.
        let reach = if variance > 0.0 { Z_95 * (variance / pairs).sqrt() } else { 1.0 };
        (pairs > 0.0).then(|| Elo { estimate: elo(mean), low: elo(mean - reach), high: elo(mean + reach) })
    }
}

fn elo(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

/// The share of the points that a lead in Elo is expected to take.
pub fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_matches_figures_worked_out_by_formula() {
        // A mean of 3/4 is odds of 3. The variance is 1/32, so the mean's standard error is 1/80.
        let Elo { estimate, low, high } = Pairs([0, 0, 50, 100, 50]).elo().unwrap();
        for (found, known) in [(estimate, 190.849), (low, 168.839), (high, 214.350)] {
            assert!((found - known).abs() < 0.002, "{found} is not {known}");
        }
        assert!((expected_share(estimate) - 0.75).abs() < 1e-12);
    }

    #[test]
    fn too_little_evidence_gives_no_bounds() {
        assert!(Pairs::default().elo().is_none());
        let level = Pairs([0, 0, 3, 0, 0]).elo().unwrap();
        assert_eq!((level.estimate, level.error()), (0.0, f64::INFINITY));
        assert_eq!(Pairs([0, 0, 0, 0, 3]).elo().unwrap().estimate, f64::INFINITY);
    }
}
