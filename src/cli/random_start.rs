//! `--random`: a start from which neither side is known to win.

use anyhow::Context;
use slavina::Game;
use slavina::arena::RandomTurns;

use super::output::BadCall;

/// The greatest score that the search of a start may give either side.
const BALANCE: u32 = 80;

/// A game that begins a few turns later. The next seed gives another.
pub fn random_start(game: &Game, seed: u64) -> anyhow::Result<Game> {
    let fair_starts = game.variant().fair_starts();
    let drawn = if fair_starts.is_empty() { by_search(game, seed)? } else { from_list(fair_starts, game, seed)? };
    // The random turns are nobody's, so they cannot be taken back or criticised.
    let start = game.variant().game_from_fen(&drawn.fen())?;
    Ok(game.areas().map(|layout| start.restarted_on(layout)).unwrap_or(start))
}

fn from_list(mut starts: Vec<Game>, game: &Game, seed: u64) -> Result<Game, BadCall> {
    let fen = game.fen();
    starts.retain(|start| (0..=start.turns().len()).any(|turns| start.first_turns(turns).fen() == fen));
    let place = seed.checked_rem(starts.len() as u64).filter(|_| game.series_moves().is_empty());
    let reason =
        "--random: no fair start lies ahead of this position. They all come a few series after the usual start";
    Ok(starts.swap_remove(place.ok_or(BadCall(reason.into()))? as usize))
}

/// Each search takes a fraction of a second.
fn by_search(game: &Game, seed: u64) -> anyhow::Result<Game> {
    let (turns, nodes) = if game.variant().is_progressive() { (2, 1_000_000) } else { (6, 100_000) };
    let drawn = RandomTurns { turns, seed, balance: Some(BALANCE) }.draw(game, nodes);
    drawn.ok().context("--random: no balanced position was found a few turns from here")
}
