//! `units`: splits a position into files that can be solved anywhere, and merges their proofs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use serde::Serialize;
use serde_json::json;
use slavina::Game;
use slavina::files::make_folder;
use slavina::progressive_giveaway::{
    Bounds, Checkpoint, Damage, Merged, Solver, Split, Store, Unit, proof_destination,
};

use super::solve::Manner;
use crate::cli::flags::{Flags, cores};
use crate::cli::output::{json_line, print};
use crate::cli::positions::{Answered, PositionKeys};
use crate::cli::progress;

#[derive(clap::Subcommand)]
pub enum UnitsCommand {
    /// Write one file for each of the most useful open positions of a store, for `prove --unit`
    Open {
        store: PathBuf,
        folder: PathBuf,
        /// The most units to write
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=20_000))]
        count: u32,
    },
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
    match step {
        UnitsCommand::Open { store, folder, count } => hand_out(store, folder, *count, flags),
        UnitsCommand::Split { folder, turns } => split(folder, *turns, flags),
        UnitsCommand::Solve { unit, manner } => solve(unit, manner, flags),
        UnitsCommand::Merge { folder, proof } => merge(folder, proof.as_deref(), flags),
    }
}

fn split(folder: &Path, turns: u16, flags: &Flags) -> anyhow::Result<()> {
    let split = Split::create(folder, &flags.game()?, turns, flags.force)?;
    report(split.game(), folder, split.units().len(), flags)
}

fn hand_out(store: &Path, folder: &Path, count: u32, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    let store = Store::open(store)?;
    make_folder(folder)?;
    let units = Solver::new(flags.options(cores()))?.open_positions(&store, &game, count as usize)?;
    units.iter().try_for_each(|unit| Unit::save(unit, folder).map(drop))?;
    report(&game, folder, units.len(), flags)
}

fn report(game: &Game, folder: &Path, units: usize, flags: &Flags) -> anyhow::Result<()> {
    let fen = game.fen();
    let text = format!("Units in {}: {units}\n", folder.display());
    Ok(print(&if flags.json { json_line(&json!({ "fen": fen, "units": units })) } else { text })?)
}

fn solve(path: &Path, manner: &Manner, flags: &Flags) -> anyhow::Result<()> {
    let unit = Unit::open(path)?;
    let name = path.display().to_string();
    let write = |bounds: Bounds, nodes: u64, time: Duration| {
        let result = bounds.result();
        let Bounds { at_least, at_most } = bounds;
        let row = json!({
            "unit": name, "fen": unit.game.fen(), "result": result, "at_least": at_least, "at_most": at_most,
            "nodes": nodes, "ms": time.as_millis(),
        });
        if flags.json { json_line(&row) } else { format!("{name}: {result}\n") }
    };
    if let Some(value) = unit.settle() {
        return Ok(print(&write(value.into(), 0, Duration::ZERO))?);
    }
    let place = proof_destination(&unit.proof, &unit.game, flags.force)?;
    let mut checkpoint = Checkpoint::claim(&unit.checkpoint, &unit.game, flags.force)?;
    let mut solver = manner.solver(flags.options(cores()))?;
    let (report, mut trouble) = manner.watch(&mut solver, &unit.game, flags, Some(&mut checkpoint))?;
    match solver.save_proof(&unit.game, solver.answer(), &place) {
        Ok(true) => checkpoint.remove(),
        Ok(false) => {}
        Err(error) => trouble = Some(error.into()),
    }
    Answered { passed: None, text: write(solver.bounds(), report.nodes, report.time), trouble }.print()
}

#[derive(Serialize)]
struct MergeRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    result: &'static str,
    units: usize,
    missing: &'a [String],
    repeated: &'a [String],
    damaged: &'a [Damage],
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
}

fn merge(path: &Path, out: Option<&Path>, flags: &Flags) -> anyhow::Result<()> {
    let split = Split::open(path)?;
    let proofs = Store::open(path)?;
    let place = out.map(|out| proof_destination(out, split.game(), flags.force)).transpose()?;
    let bar = progress::bar("proofs", || Some(proofs.proof_count() as u64));
    let Merged { proof, missing, repeated, damaged, .. } =
        &Solver::new(flags.options(cores()))?.merge(&split, &proofs, || bar.inc(1))?;
    drop(bar);
    let saved = place.zip(proof.as_ref()).map(|(place, (_, bytes))| place.write(bytes)).transpose();
    let row = MergeRow {
        subject: PositionKeys::new(split.game(), None),
        result: proof.as_ref().map_or("unknown", |(value, _)| value.name()),
        units: split.units().len(),
        missing,
        repeated,
        damaged,
        proof: out.filter(|_| matches!(saved, Ok(Some(())))).map(|out| out.display().to_string()),
    };
    print(&if flags.json { json_line(&row) } else { describe(&row, split.game()) })?;
    saved?;
    ensure!(proof.is_some(), "the proofs are not enough; units to run again: {}", missing.len());
    Ok(())
}

fn describe(MergeRow { result, units, missing, repeated, damaged, proof, .. }: &MergeRow, game: &Game) -> String {
    let lines = (damaged.iter().map(|Damage { file, error }| format!("Damaged   {file}: {error}")))
        .chain(repeated.iter().map(|file| format!("Repeated  {file}")))
        .chain(missing.iter().map(|file| format!("Missing   {file}")))
        .chain([format!("Units     {} of {units} proven", units - missing.len())])
        .chain([format!("Result    {result} for {:?}", game.side())])
        .chain(proof.iter().map(|proof| format!("Proof     {proof}")));
    lines.map(|line| line + "\n").collect()
}
