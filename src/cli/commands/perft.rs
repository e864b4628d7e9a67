//! `perft`: counts move sequences.

use std::time::Instant;

use serde::Serialize;
use slavina::PerftError;

use crate::cli::flags::Flags;
use crate::cli::output::{BadCall, json_line, print};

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
    let limits = flags.limits();
    let mut nodes = 0;
    let has_nodes = |nodes| limits.nodes.is_none_or(|most| nodes < most);
    let may_go_on = |moves| {
        nodes += moves;
        has_nodes(nodes) && limits.movetime.is_none_or(|most| started.elapsed() < most)
    };
    let perft = match game.perft_with(args.turns, args.placements, flags.options(1).memory(), may_go_on) {
        Ok(perft) => perft,
        Err(PerftError::Stopped) => return Err(BadCall::cut_short(!has_nodes(nodes)).into()),
        Err(error) => return Err(BadCall(error.to_string()).into()),
    };
    let row = PerftRow { sequences: perft.sequences, placements: perft.placements, ms: started.elapsed().as_millis() };
    let text = match row.placements {
        _ if flags.json => json_line(&row),
        Some(placements) => format!("{} sequences, {placements} placements\n", row.sequences),
        None => format!("{} sequences\n", row.sequences),
    };
    Ok(print(&text)?)
}
