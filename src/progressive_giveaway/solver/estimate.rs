//! How much work the open turns may need yet.

use crate::progressive_giveaway::prover::REAL_WORK;

/// The last doublings of the nodes that the estimate is taken from.
const DOUBLINGS: u32 = 3;

/// The nodes until half a turn is left, if every turn loses and each doubling of the nodes refutes the share of the
/// turns that the last ones did. It is given the nodes that each turn has had, and needs some that were refuted late.
pub fn by_doublings(open: &[u64], refuted: &[u64]) -> Option<f64> {
    let reached = *open.iter().min().filter(|&&nodes| nodes >= REAL_WORK << DOUBLINGS)?;
    let outlasted = |nodes| (open.len() + refuted.iter().filter(|&&had| had >= nodes).count()) as f64;
    let survival = (outlasted(reached) / outlasted(reached >> DOUBLINGS)).powf(1.0 / f64::from(DOUBLINGS));
    let doublings = (survival < 1.0).then(|| (0.5 / open.len() as f64).log(survival).ceil())?;
    let first = open.iter().map(|&nodes| nodes as f64).sum::<f64>() * (1.0 + survival) / 2.0;
    Some((0..doublings as i32).map(|step| first * (2.0 * survival).powi(step)).sum())
        .filter(|sum: &f64| sum.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_each_doubling_refutes_half_the_turns_then_each_costs_the_same() {
        let billion = 1_000_000_000;
        let refuted = [[billion].repeat(16), [2 * billion].repeat(8), [4 * billion].repeat(4)].concat();
        // Three doublings leave a turn and a half of these three, then three quarters, then less than half.
        let nodes = by_doublings(&[8 * billion; 3], &[&refuted[..], &[8 * billion]].concat()).unwrap();
        assert!((nodes / (3.0 * 0.75 * 24e9) - 1.0).abs() < 1e-6, "{nodes}");
        assert_eq!([by_doublings(&[8 * billion], &[]), by_doublings(&[1000], &refuted)], [None, None]);
    }
}
