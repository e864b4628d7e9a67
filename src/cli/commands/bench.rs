//! `bench`: a fixed search. Its node count changes only when the search does.

use std::time::Duration;

use serde_json::json;

use crate::cli::flags::Flags;
use crate::cli::output::{json_line, print};
use crate::engine::Engine;
use crate::search::{Limits, Options};

pub fn run(flags: &Flags) -> anyhow::Result<()> {
    let variant = flags.variant();
    let (positions, nodes_each) = variant.bench();
    let limits = Limits { nodes: Some(nodes_each), ..Limits::default() };
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for fen in positions {
        let report = Engine::new(variant, Options { own_book: false, ..Options::default() })?
            .analyse(&variant.game_from_fen(fen)?, &limits);
        nodes += report.nodes;
        time += report.time;
        if !flags.json {
            print(&format!("{:>9} {:<7} {fen}\n", report.nodes, report.verdict.name()))?;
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
