//! `bench`: a fixed search. Its node count changes only when the search does.

use std::time::Duration;

use serde_json::json;

use slavina::Engine;

use crate::cli::flags::Flags;
use crate::cli::output::{json_line, print};

pub fn run(flags: &Flags) -> anyhow::Result<()> {
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    for searched in Engine::bench(flags.variant()) {
        let (game, report) = searched?;
        nodes += report.nodes;
        time += report.time;
        if !flags.json {
            print(&format!("{:>9} {:<7} {}\n", report.nodes, report.verdict.name(), game.fen()))?;
        }
    }
    let nps = (nodes as f64 / time.as_secs_f64()) as u64;
    let total = if flags.json {
        json_line(&json!({ "nodes": nodes, "nps": nps }))
    } else {
        format!("{nodes} nodes {nps} nps\n")
    };
    Ok(print(&total)?)
}
