//! How the games of one move a turn begin and end in training.

use fastrand::Rng;

use crate::board::Color;
use crate::rules::Game;
use crate::search::{GREATEST_ESTIMATE, Report, Verdict};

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

/// Plays a game that is not over, until its result is clear, or proven if it `is_played_out`. Returns the score of each
/// search, and the winner.
pub fn play(
    game: &mut Game,
    is_played_out: bool,
    mut search: impl FnMut(&Game) -> Report,
) -> (Vec<i32>, Option<Color>) {
    let mut scores = Vec::new();
    while game.outcome().is_none() && scores.len() < LONGEST_GAME {
        let report = search(game);
        let mover = game.side();
        game.push_all(report.best().expect("the game is not over"));
        scores.push(report.score().clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE));
        let last = |count| scores.iter().rev().take(count).map(|score| score.abs());
        let is_hopeless = !is_played_out && last(HOPELESS_PLIES).all(|score| score > HOPELESS_SCORE);
        if matches!(report.verdict, Verdict::Win(_) | Verdict::Loss(_)) || is_hopeless {
            return (scores, Some(if report.score() > 0 { mover } else { !mover }));
        } else if scores.len() > SHORTEST_DRAW && last(LEVEL_PLIES).all(|score| score <= LEVEL_SCORE) {
            break;
        }
    }
    (scores, game.outcome().and_then(|outcome| outcome.winner()))
}
