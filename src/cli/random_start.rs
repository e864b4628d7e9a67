//! `--random`: a start from which neither side is known to win.

use anyhow::Context;

use crate::arena::{Halt, RandomTurns};
use crate::rules::Game;

/// The search that judges a start, and the greatest score that it may give either side.
const NODES: u64 = 1_000_000;
const BALANCE: u32 = 80;

/// The game after a few random turns, with the same side to move. The seed 0 gives another each time.
pub fn random_start(game: &Game, seed: u64) -> anyhow::Result<Game> {
    let (turns, nodes) = if game.variant().is_progressive() { (2, NODES) } else { (6, NODES / 10) };
    let random = RandomTurns { turns, seed: if seed == 0 { fastrand::u64(..) } else { seed }, balance: Some(BALANCE) };
    let drawn = random.play(game, 0, nodes, &Halt::default()).ok().flatten();
    drawn.context("--random: no balanced position was found a few turns from here")
}
