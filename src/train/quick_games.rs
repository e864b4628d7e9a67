//! How the games of one move a turn begin and end in training.

use fastrand::Rng;

use crate::board::Color;
use crate::rules::Game;
use crate::search::{GREATEST_ESTIMATE, Report};

/// A game that is still going by then counts as a draw.
const LONGEST_GAME: usize = 300;
/// A game is given up after so many plies in a row with a score beyond this.
const HOPELESS_PLIES: usize = 4;
const HOPELESS_SCORE: i32 = 800;
/// A game is drawn after so many plies in a row with a score within this, but not in its first plies.
const LEVEL_PLIES: usize = 12;
const LEVEL_SCORE: i32 = 12;
const SHORTEST_DRAW: usize = 70;

/// The game after some random moves.
pub fn random_opening(start: &Game, rng: &mut Rng) -> Game {
    let mut game = start.clone();
    for _ in 0..rng.usize(4..12) {
        rng.choice(game.legal_moves()).into_iter().for_each(|mv| game.push(mv));
    }
    game
}

/// Plays a game until it is over or its result is clear, and returns the winner.
pub fn play(game: &mut Game, mut search: impl FnMut(&Game) -> Report) -> Option<Color> {
    let mut scores = Vec::new();
    while game.outcome().is_none() && !is_clear(&scores, false) {
        let report = search(game);
        game.push_all(report.best().expect("the game is not over"));
        scores.push(report.score().clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE));
    }
    winner(game, &scores)
}

/// Whether a game need not go on, given the score of each ply for its mover. One that `is_played_out` is won only by a
/// proof, which has the greatest score.
pub fn is_clear(scores: &[i32], is_played_out: bool) -> bool {
    let last = |count| scores.iter().rev().take(count).map(|score| score.abs());
    let is_hopeless = scores.len() >= HOPELESS_PLIES && last(HOPELESS_PLIES).all(|score| score > HOPELESS_SCORE);
    let is_level = scores.len() > SHORTEST_DRAW && last(LEVEL_PLIES).all(|score| score <= LEVEL_SCORE);
    last(1).any(|score| score == GREATEST_ESTIMATE)
        || is_hopeless && !is_played_out
        || is_level
        || scores.len() >= LONGEST_GAME
}

/// The side that has won a game, or for which its last score leaves no doubt.
pub fn winner(game: &Game, scores: &[i32]) -> Option<Color> {
    let by_score = || {
        scores
            .last()
            .filter(|score| score.abs() > HOPELESS_SCORE)
            .map(|&score| if score > 0 { !game.side() } else { game.side() })
    };
    game.outcome().map_or_else(by_score, |outcome| outcome.winner())
}
