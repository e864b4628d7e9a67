//! `UCI_LimitStrength` and `UCI_Elo`: choosing the level of skill by a rating.

use std::ops::RangeInclusive;

/// A line for each level from 0 on: the level and its rating in chess. `scripts/rate_levels.py` makes it from matches.
const RATINGS: &str = include_str!("../../../data/levels.txt");
pub const DEFAULT_ELO: u32 = 1500;

/// What the options ask of the engine's strength.
#[derive(Clone, Copy)]
pub struct Strength {
    /// The level that holds while the strength is not limited.
    pub skill: u32,
    pub is_limited: bool,
    pub elo: u32,
}

impl Strength {
    pub fn new(skill: u32) -> Strength {
        Strength { skill, is_limited: false, elo: DEFAULT_ELO }
    }

    /// The level to play at.
    pub fn level(self) -> u32 {
        let nearest = rated_levels().min_by_key(|&(_, elo)| elo.abs_diff(self.elo));
        nearest.filter(|_| self.is_limited).map_or(self.skill, |(level, _)| level)
    }
}

/// From the rating of the weakest level to that of the strongest that has one.
pub fn elo_range() -> RangeInclusive<u32> {
    let ratings = || rated_levels().map(|(_, elo)| elo);
    ratings().min().unwrap_or(DEFAULT_ELO)..=ratings().max().unwrap_or(DEFAULT_ELO)
}

fn rated_levels() -> impl Iterator<Item = (u32, u32)> {
    let read = |(level, elo): (&str, &str)| level.parse().ok().zip(elo.parse().ok());
    RATINGS.lines().filter_map(|line| line.split_once(' ')).filter_map(read)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rating_gives_its_level_but_only_while_the_strength_is_limited() {
        assert!(rated_levels().count() > 10 && elo_range().contains(&DEFAULT_ELO));
        for (level, elo) in rated_levels() {
            assert_eq!(Strength { skill: 19, is_limited: true, elo }.level(), level);
            assert_eq!(Strength { skill: 19, is_limited: false, elo }.level(), 19);
        }
    }
}
