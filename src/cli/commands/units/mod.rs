//! `units`: splits a position into files that can be solved anywhere, and merges their proofs.

mod merge;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use serde_json::json;

use super::solve::{self, Manner, Solved};
use super::verify;
use crate::cli::flags::Flags;
use crate::cli::input::Input;
use crate::cli::output::{BadCall, json_line, print};
use crate::cli::positions::Answered;
use crate::files::{checksummed, make_folder};
use crate::progressive_giveaway::solver::Checkpoint;
use crate::progressive_giveaway::units::split::{self, Split, read_unit, write_unit};

const PLAN: &str = "plan";

#[derive(clap::Subcommand)]
pub enum UnitsCommand {
    /// Write one file for each position that arises some turns after this one; run again, it restores lost files
    Split {
        folder: PathBuf,
        /// Whole turns between the position and its units
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=16))]
        turns: u16,
    },
    /// Solve one unit, and save the proof beside it; a unit that was interrupted resumes, and a proven one is skipped
    Solve {
        unit: PathBuf,
        #[command(flatten)]
        manner: Manner,
    },
    /// Check the units' proofs, say what is missing, and join them into one proof if they are enough
    Merge {
        folder: PathBuf,
        /// Save the proof in this file
        #[arg(long, value_name = "OUT")]
        proof: Option<PathBuf>,
    },
}

pub fn run(step: &UnitsCommand, flags: &Flags) -> anyhow::Result<()> {
    solve::check_variant(flags, "units")?;
    match step {
        UnitsCommand::Split { folder, turns } => split(folder, *turns, flags),
        UnitsCommand::Solve { unit, manner } => solve(unit, manner, flags),
        UnitsCommand::Merge { folder, proof } => merge::run(folder, proof.as_deref(), flags),
    }
}

fn split(folder: &Path, turns: u16, flags: &Flags) -> anyhow::Result<()> {
    let split = Split::new(&flags.game()?, turns)?;
    make_folder(folder)?;
    let units = split.units.iter().enumerate().map(|(index, unit)| (unit_path(folder, index), write_unit(unit)));
    let mut due = Vec::new();
    for (path, bytes) in [(folder.join(PLAN), split.plan())].into_iter().chain(units) {
        if !load(&path).is_ok_and(|old| old == bytes) {
            due.push((split::destination(&path, &bytes, flags.force)?, bytes));
        }
    }
    due.iter().try_for_each(|(destination, bytes)| destination.write(bytes))?;
    let (fen, units) = (split.game.fen(), split.units.len());
    let text = format!("Units in {}: {units}\n", folder.display());
    Ok(print(&if flags.json { json_line(&json!({ "fen": fen, "units": units })) } else { text })?)
}

fn solve(unit: &Path, manner: &Manner, flags: &Flags) -> anyhow::Result<()> {
    let name = unit.display().to_string();
    let game = read_unit(&load(unit)?).context(name.clone())?;
    let (proof, checkpoint) = (unit.with_extension("proof"), unit.with_extension("checkpoint"));
    if [&proof, &checkpoint].into_iter().any(|file| file == unit) {
        return Err(BadCall(format!("{name} has the name of its own result; call it *.unit")).into());
    }
    let (result, nodes, time, trouble) = match verify::check(&proof) {
        Ok(Ok(verified)) if verified.game.position() == game.position() => {
            Checkpoint::claim(&checkpoint, &game, false).into_iter().for_each(Checkpoint::remove);
            (verified.value.name(), 0, Duration::ZERO, None)
        }
        _ => {
            let Solved { report, trouble } = solve::prove(flags, manner, &game, &checkpoint, &proof)?;
            (report.verdict.name(), report.nodes, report.time, trouble)
        }
    };
    let row = json!({ "unit": name, "fen": game.fen(), "result": result, "nodes": nodes, "ms": time.as_millis() });
    Answered { text: if flags.json { json_line(&row) } else { format!("{name}: {result}\n") }, trouble }.print()
}

/// Units count from 1, as the jobs of an array do.
fn unit_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{:06}.unit", index + 1))
}

fn load(path: &Path) -> Result<Vec<u8>, BadCall> {
    let input = Input(path);
    checksummed::load(input.open()?).map_err(|error| input.unreadable(error))
}
