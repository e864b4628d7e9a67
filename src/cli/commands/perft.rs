//! `perft`: counts move sequences.

use std::time::Instant;

use serde::Serialize;

use crate::cli::flags::Flags;
use crate::cli::output::{BadCall, json_line, print};
use crate::rules::PerftError;

#[derive(clap::Args)]
pub struct PerftArgs {
    /// Whole turns to count over
    #[arg(id = "turns", value_name = "DEPTH")]
    turns: u32,
    /// Also count the different arrangements of the men
    #[arg(long)]
    placements: bool,
}

#[derive(Serialize)]
struct PerftRow {
    sequences: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    placements: Option<u64>,
    ms: u128,
}

pub fn run(args: &PerftArgs, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    let started = Instant::now();
    let perft = flags.count(|may_go_on| {
        let perft = game.counting().perft(game.position(), args.turns, args.placements, flags.memory(), may_go_on);
        (perft != Err(PerftError::Stopped)).then_some(perft)
    })?;
    let perft = perft.map_err(|error| BadCall(error.to_string()))?;
    let row = PerftRow { sequences: perft.sequences, placements: perft.placements, ms: started.elapsed().as_millis() };
    let text = match row.placements {
        _ if flags.json => json_line(&row),
        Some(placements) => format!("{} sequences, {placements} placements\n", row.sequences),
        None => format!("{} sequences\n", row.sequences),
    };
    Ok(print(&text)?)
}
