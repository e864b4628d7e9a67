//! The score of one pairing so far.

use std::collections::HashMap;

use super::ending::Cause;
use super::plan::{FinishedGame, engine_with};
use super::statistics::Pairs;
use crate::board::Color;

/// The score of one pairing, all from its first engine's side.
#[derive(Debug, Default)]
pub struct Standings {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
    /// The pairs of which both games have ended.
    pub pairs: Pairs,
    /// The games with White and with Black, and the half points from those.
    pub by_colour: [[u32; 2]; 2],
    /// The half points from pairs of which one game has ended.
    half_pairs: HashMap<u32, usize>,
    defeats: HashMap<(usize, Cause), u32>,
}

impl Standings {
    pub(super) fn add(&mut self, FinishedGame { game, ending, .. }: &FinishedGame) {
        let loser = ending.winner.map(|side| engine_with(!side, *game));
        let (count, half_points) = match loser {
            Some(0) => (&mut self.losses, 0),
            None => (&mut self.draws, 1),
            Some(_) => (&mut self.wins, 2),
        };
        *count += 1;
        let [games, won] = &mut self.by_colour[engine_with(Color::White, *game)];
        *games += 1;
        *won += half_points as u32;
        if let Some(loser) = loser {
            *self.defeats.entry((loser, ending.cause)).or_default() += 1;
        }
        match self.half_pairs.remove(&(game / 2)) {
            Some(other) => self.pairs.0[other + half_points] += 1,
            None => drop(self.half_pairs.insert(game / 2, half_points)),
        }
    }

    /// The games that have ended.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// The share of the points, once there are any.
    pub fn share(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / f64::from(self.games()))
    }

    /// The games that an engine of the pairing, 0 or 1, has lost by this cause.
    pub fn defeats(&self, engine: usize, cause: Cause) -> u32 {
        self.defeats.get(&(engine, cause)).copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::ending::Ending;

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let mut standings = Standings::default();
        let white = Some(Color::White);
        let black = Some(Color::Black);
        for (game, winner) in [(3, black), (0, white), (4, black), (2, None), (1, white)] {
            let ending = Ending { winner, cause: Cause::Time, reason: String::new() };
            standings.add(&FinishedGame { pairing: [0, 1], game, ending, fen: None, opening: String::new() });
        }
        assert_eq!((standings.wins, standings.draws, standings.losses), (2, 1, 2));
        assert_eq!(standings.by_colour, [[3, 3], [2, 2]]);
        assert_eq!(standings.pairs, Pairs([0, 0, 1, 1, 0]));
        assert_eq!([0, 1].map(|engine| standings.defeats(engine, Cause::Time)), [2, 2]);
    }
}
