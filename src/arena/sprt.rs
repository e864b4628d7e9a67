//! The generalised sequential probability ratio test, on pairs of games.

use super::error::SettingError;
use super::statistics::{Pairs, SHARES, expected_share};

/// What stands in for a count of 0, so that every mean has a distribution that could have given the sample.
const TRACE: f64 = 1e-3;
const MOST_ELO: f64 = 1000.0;

/// The two answers that an [`Sprt`] decides between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The first engine leads by `elo0`.
    H0,
    /// It leads by `elo1`.
    H1,
}

/// A sequential test of the first engine's lead. It is read from `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
}

impl std::str::FromStr for Sprt {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Sprt, SettingError> {
        let numbers: Vec<f64> = text.split(',').map(|x| x.trim().parse()).collect::<Result<_, _>>().unwrap_or_default();
        let [elo0, elo1, alpha, beta] = match numbers[..] {
            [elo0, elo1] => [elo0, elo1, 0.05, 0.05],
            _ => numbers.try_into().map_err(|_| "it is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,5")?,
        };
        if !(-MOST_ELO <= elo0 && elo0 < elo1 && elo1 <= MOST_ELO) {
            return Err("ELO0 must be less than ELO1, and both within 1000 of 0".into());
        }
        if ![alpha, beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("ALPHA and BETA must lie between 0 and 0.5".into());
        }
        Ok(Sprt { elo0, elo1, alpha, beta })
    }
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: Pairs) -> f64 {
        if pairs == Pairs::default() {
            return 0.0;
        }
        let counts = pairs.0.map(|count| f64::from(count).max(TRACE));
        log_likelihood(counts, expected_share(self.elo1)) - log_likelihood(counts, expected_share(self.elo0))
    }

    /// The answer, once the games have decided.
    pub fn accepted(&self, pairs: Pairs) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        let (lower, upper) = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The greatest log-likelihood that a distribution with this mean gives the counts, less a term without the mean.
///
/// By Lagrange's method that distribution is the observed one divided by `1 + tilt * (share - mean)`, for the one
/// tilt that gives it the mean.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        counts.iter().zip(SHARES).map(|(count, share)| count * term(share - mean)).sum()
    };
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    let mut tilt = 0.0;
    for _ in 0..f64::MANTISSA_DIGITS {
        if sum(&|gap| gap / (1.0 + tilt * gap)) > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
        tilt = low.midpoint(high);
    }
    -sum(&|gap| (tilt * gap).ln_1p())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt(text: &str) -> Sprt {
        text.parse().unwrap()
    }

    #[test]
    fn the_bounds_are_walds() {
        let (lower, upper) = sprt("0,5,0.05,0.1").bounds();
        assert!((lower + 2.2513).abs() < 1e-4 && (upper - 2.8904).abs() < 1e-4, "{lower} {upper}");
    }

    #[test]
    fn with_two_outcomes_it_is_the_binomial_test() {
        let p0 = expected_share(0.0);
        let p1 = expected_share(20.0);
        let binomial = 600.0 * (p1 / p0).ln() + 400.0 * ((1.0 - p1) / (1.0 - p0)).ln();
        assert!((sprt("0,20").llr(Pairs([400, 0, 0, 0, 600])) - binomial).abs() < 1e-3);
    }

    #[test]
    fn it_gives_the_ratios_that_fastchess_does() {
        for (hypotheses, pairs, known) in
            [("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07), ("0,2", [871, 26175, 55983, 26678, 821], -4.98)]
        {
            let llr = sprt(hypotheses).llr(Pairs(pairs));
            assert!((llr - known).abs() < 0.01, "{llr} is not {known}");
        }
    }

    #[test]
    fn it_decides_only_on_enough_evidence() {
        for (pairs, accepted) in [
            ([0, 0, 0, 0, 0], None),
            ([0, 0, 0, 0, 3], None),
            ([0, 0, 9, 0, 0], None),
            ([100, 400, 1000, 500, 150], Some(Hypothesis::H1)),
            ([150, 500, 1000, 400, 100], Some(Hypothesis::H0)),
        ] {
            assert_eq!(sprt("0,5").accepted(Pairs(pairs)), accepted, "{pairs:?}");
        }
    }

    #[test]
    fn senseless_hypotheses_are_refused() {
        for text in ["", "5", "5,0", "0,NaN", "0,1e9", "0,5,0.05", "0,5,0,0.05", "0,5,0.05,0.5"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
