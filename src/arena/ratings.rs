//! Ratings that fit all the games of a tournament: the Bradley-Terry model, with a draw as half a win.

use std::f64::consts::LN_10;

use super::plan::Pairing;
use super::standings::Standings;
use super::statistics::Z_95;

const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
const MOST_STEPS: u32 = 200;

/// An engine's strength in a tournament, in Elo. The mean of all is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The likeliest rating.
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// The games of a pairing, and the first engine's points from them.
struct Encounter {
    pairing: Pairing,
    games: f64,
    points: f64,
    /// The variance of those points, if the pairs show one.
    variance: Option<f64>,
}

impl Encounter {
    fn expected_share(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.pairing[1]] - strengths[self.pairing[0]]).exp())
    }

    /// The variance of the points in independent games with no draws.
    fn information(&self, strengths: &[f64]) -> f64 {
        let share = self.expected_share(strengths);
        self.games * share * (1.0 - share)
    }
}

/// The likeliest ratings of so many engines. Nothing until the games link them all.
///
/// If some engines have taken every point from the rest, no finite ratings are likeliest. Then each pairing counts one
/// more game, a draw.
pub fn fit<'a>(count: usize, pairings: impl IntoIterator<Item = (&'a Pairing, &'a Standings)>) -> Option<Vec<Rating>> {
    let encounter = |(&pairing, standings): (&Pairing, &Standings)| {
        let games = f64::from(standings.games());
        let (_, _, variance) = standings.pairs.moments();
        let variance = (variance > 0.0).then_some(2.0 * games * variance);
        (games > 0.0).then(|| Encounter { pairing, games, points: standings.points(), variance })
    };
    let mut encounters: Vec<_> = pairings.into_iter().filter_map(encounter).collect();
    if !is_bounded(count, &encounters) {
        encounters.iter_mut().for_each(|it| (it.games, it.points) = (it.games + 1.0, it.points + 0.5));
    }
    is_bounded(count, &encounters).then_some(())?;

    // Newton's method. No step is longer than 1, since far from the top a whole one overshoots.
    let mut strengths = vec![0.0; count];
    for _ in 0..MOST_STEPS {
        let mut surplus = vec![0.0; count];
        for it in &encounters {
            let more = it.points - it.games * it.expected_share(&strengths);
            surplus[it.pairing[0]] += more;
            surplus[it.pairing[1]] -= more;
        }
        let row_step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>();
        let steps: Vec<f64> = sensitivity(&strengths, &encounters).iter().map(row_step).collect();
        let longest = steps.iter().fold(0.0, |most, step| step.abs().max(most));
        if longest < 1e-10 {
            break;
        }
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
    }

    let rating = |(strength, row): (&f64, Vec<f64>)| {
        let part = |it: &Encounter| {
            (row[it.pairing[0]] - row[it.pairing[1]]).powi(2) * it.variance.unwrap_or(it.information(&strengths))
        };
        let deviation = encounters.iter().map(part).sum::<f64>().sqrt();
        Rating { elo: ELO_PER_LOG_ODDS * strength, error: Z_95 * ELO_PER_LOG_ODDS * deviation }
    };
    Some(strengths.iter().zip(sensitivity(&strengths, &encounters)).map(rating).collect())
}

/// Whether, however the engines are parted in two, each part has scored against the other.
fn is_bounded(count: usize, encounters: &[Encounter]) -> bool {
    let scored = encounters.iter().flat_map(|&Encounter { pairing: [first, second], games, points, .. }| {
        [(points > 0.0).then_some([first, second]), (points < games).then_some([second, first])]
    });
    let links: Vec<Pairing> = scored.flatten().collect();
    [[0, 1], [1, 0]].into_iter().all(|[from, to]| {
        let mut reached = vec![0];
        while let Some(link) = links.iter().find(|link| reached.contains(&link[from]) && !reached.contains(&link[to])) {
            reached.push(link[to]);
        }
        reached.len() == count
    })
}

/// How each strength moves with each engine's points: the inverse of the information matrix.
fn sensitivity(strengths: &[f64], encounters: &[Encounter]) -> Vec<Vec<f64>> {
    let count = strengths.len();
    // The constant ties the mean to 0, and makes the matrix positive definite.
    let mut matrix = vec![vec![1.0; count]; count];
    for it in encounters {
        let [first, second] = it.pairing;
        let information = it.information(strengths);
        for (own, other) in [(first, second), (second, first)] {
            matrix[own][own] += information;
            matrix[own][other] -= information;
        }
    }
    // Gauss-Jordan elimination in place.
    for pivot in 0..count {
        let scale = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell /= scale);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::arena::statistics::Pairs;

    fn rate(count: usize, results: &[(Pairing, u32, u32, [u32; 5])]) -> Option<Vec<Rating>> {
        let standings = |&(pairing, wins, losses, pairs): &_| {
            let mut standings = Standings::default();
            standings.wins = wins;
            standings.losses = losses;
            standings.pairs = Pairs(pairs);
            (pairing, standings)
        };
        fit(count, &results.iter().map(standings).collect::<BTreeMap<_, _>>())
    }

    fn assert_near(found: impl IntoIterator<Item = f64>, known: &[f64], tolerance: f64) {
        let found: Vec<f64> = found.into_iter().collect();
        let is_near = found.iter().zip(known).all(|(found, known)| (found - known).abs() < tolerance);
        assert!(is_near && found.len() == known.len(), "{found:?} is not {known:?}");
    }

    #[test]
    fn results_that_follow_from_strengths_of_nine_three_and_one_give_those_back() {
        let results = [([0, 1], 30, 10, [0; 5]), ([0, 2], 9, 1, [0; 5]), ([1, 2], 300, 100, [0; 5])];
        for played in [&results[..], &results[..2]] {
            assert_near(rate(3, played).unwrap().iter().map(|it| it.elo), &[190.849, 0.0, -190.849], 0.001);
        }
    }

    #[test]
    fn results_that_no_strengths_explain_leave_each_engine_its_expected_points() {
        let results = [([0, 1], 2, 3), ([0, 3], 1, 4), ([1, 2], 5, 3), ([2, 3], 1, 3), ([0, 2], 9000, 1)];
        let ratings = rate(4, &results.map(|(pairing, wins, losses)| (pairing, wins, losses, [0; 5]))).unwrap();
        let mut surplus = [0.0; 4];
        for ([first, second], wins, losses) in results {
            let share = crate::arena::statistics::expected_share(ratings[first].elo - ratings[second].elo);
            surplus[first] += f64::from(wins) - f64::from(wins + losses) * share;
            surplus[second] -= f64::from(wins) - f64::from(wins + losses) * share;
        }
        assert_near(surplus, &[0.0; 4], 1e-6);
    }

    #[test]
    fn two_engines_share_the_lead_and_the_error_of_their_match() {
        let pairs = [0, 0, 50, 100, 50];
        let Rating { elo, error } = rate(2, &[([0, 1], 300, 100, pairs)]).unwrap()[0];
        let lead = Pairs(pairs).elo();
        assert_near([2.0 * elo, 2.0 * error], &[lead.unwrap().estimate, lead.unwrap().error()], 0.1);
    }

    #[test]
    fn a_clean_sweep_counts_one_more_draw_and_engines_with_no_link_have_no_rating() {
        // 4.5 to 0.5.
        assert_near(
            rate(2, &[([0, 1], 4, 0, [0, 0, 0, 0, 2])]).unwrap().iter().map(|it| it.elo),
            &[190.85, -190.85],
            0.01,
        );
        assert_eq!(rate(3, &[([0, 1], 1, 1, [0; 5]), ([0, 2], 0, 0, [0; 5])]), None);
    }
}
