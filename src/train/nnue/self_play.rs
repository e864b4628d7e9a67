//! The games that give the samples.

use fastrand::Rng;

use super::games::ScoredGame;
use crate::rules::Game;
use crate::search::{Options, Task};
use crate::train::quick_games::{play, random_opening};

const HASH_MB: u32 = 1;
/// No search takes more than so many times its nodes, even to finish an iteration.
const OVERRUN: u64 = 20;
/// One game in so many is played out, which shows how to win.
const PLAYED_OUT: u32 = 6;

/// Nothing if the opening ends the game.
pub fn play_game(start: &Game, nodes: u64, seed: u64) -> Option<ScoredGame> {
    let mut rng = Rng::with_seed(seed);
    let start = Some(random_opening(start, &mut rng)).filter(|start| start.outcome().is_none())?;
    let mut searcher = start.variant().searcher(&Options { hash: HASH_MB, ..Options::default() }, &Default::default());
    let mut game = start.clone();
    let (scores, winner) = play(&mut game, rng.u32(..PLAYED_OUT) == 0, |game| {
        let mut task = Task::analysis(game.clone(), nodes.saturating_mul(OVERRUN), rng.u64(..));
        task.limits.enough_nodes = Some(nodes);
        searcher.search(&task, &mut |_| {})
    });
    let plies = scores.into_iter().zip(game.moves().skip(start.moves().count())).collect();
    Some(ScoredGame { start, plies, winner })
}
