//! `--random`: a start from which neither side is known to win.

use slavina::{FairStartError, Game};

use super::output::BadCall;

/// A game that begins a few turns later. The next seed gives another.
pub fn random_start(game: &Game, seed: u64) -> anyhow::Result<Game> {
    game.fair_start(seed).map_err(|error| match error {
        FairStartError::NoneAhead => BadCall(format!("--random: {error}")).into(),
        _ => anyhow::anyhow!("--random: {error}"),
    })
}
