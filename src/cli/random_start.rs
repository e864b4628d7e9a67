//! `--random`: a start from which neither side is known to win.

use anyhow::Context;

use crate::arena::{Halt, RandomTurns};
use crate::rules::Game;
use crate::search::seed_or_random;
use crate::variant::Variant;

/// The greatest score that the search of a start may give either side.
const BALANCE: u32 = 80;

/// A game that begins a few random turns later, with the same side to move. The seed 0 gives another each time.
pub fn random_start(game: &Game, seed: u64) -> anyhow::Result<Game> {
    // Each search takes a fraction of a second.
    let (turns, nodes) = match game.variant() {
        variant if variant == Variant::standard() => (2, 2_000_000),
        variant if variant.is_progressive() => (2, 1_000_000),
        _ => (6, 100_000),
    };
    let random = RandomTurns { turns, seed: seed_or_random(seed), balance: Some(BALANCE) };
    let drawn = random.play(game, 0, nodes, &Halt::default()).ok().flatten();
    let fen = drawn.context("--random: no balanced position was found a few turns from here")?.fen();
    // The random turns are nobody's, so they cannot be taken back or criticised.
    Ok(game.variant().game_from_fen(&fen)?.on_layout(game.areas()))
}
