//! `UCI_ShowWDL`: the chances of a win, a draw and a loss that go with a score.

use crate::search::{Line, Verdict};
use crate::variant::{Evaluation, Variant};

/// For each evaluation a line: a variant that has it, the score at which half the games are won, and the step of the
/// score that multiplies the odds by e. `scripts/fit_wdl.py` fits them to self-play.
const MODELS: &str = include_str!("../../../data/wdl.txt");
const ALL: u32 = 1000;

/// In thousandths. Only what is proven gets them all.
pub fn chances(variant: &Variant, line: &Line) -> [u32; 3] {
    match line.verdict {
        Verdict::Win(_) => [ALL, 0, 0],
        Verdict::Draw => [0, ALL, 0],
        Verdict::Loss(_) => [0, 0, ALL],
        Verdict::Unknown => {
            let (half_won, spread) = model(variant.evaluation()).expect("a test reads every model");
            let won = |score: i32| 1.0 / (1.0 + ((half_won - f64::from(score)) / spread).exp());
            let [win, loss] = [line.score, -line.score].map(|score| (f64::from(ALL - 1) * won(score)) as u32);
            [win, ALL - win - loss, loss]
        }
    }
}

fn model(evaluation: Evaluation) -> Option<(f64, f64)> {
    MODELS.lines().find_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        [name, half_won, spread] if Variant::named(name)?.evaluation() == evaluation => {
            Some((half_won.parse().ok()?, spread.parse().ok()?))
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_follow_the_score_and_no_estimate_is_certain() {
        for variant in Variant::all() {
            let at = |score| chances(variant, &Line::new(Vec::new(), Verdict::Unknown, score));
            let wins = [-9999, 0, 150, 9999].map(|score| at(score)[0]);
            assert!(wins.is_sorted_by(|a, b| a < b) && wins[3] < ALL, "{wins:?}");
            assert!(at(150)[0] == at(-150)[2] && at(0)[1] < ALL);
        }
    }
}
