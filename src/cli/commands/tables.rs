//! `tables`: makes and checks endgame tables.

use std::path::{Path, PathBuf};

use clap::value_parser;
use serde::Serialize;
use slavina::tables::{BuildOptions, BuildProgress, EndgameTables, Material, ResultCounts, TableSummary};

use crate::cli::flags::{Flags, cores};
use crate::cli::output::{json_line, print};
use crate::cli::progress;

#[derive(clap::Subcommand)]
pub enum TablesCommand {
    /// Make the tables for --variant and --areas that FOLDER lacks, and list them all
    Build {
        folder: PathBuf,
        /// Every ending with up to so many men, kings included
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(2..=Material::MOST_MEN as i64))]
        men: u8,
        /// Only this ending, such as KRPvKR, and those that it can turn into
        #[arg(long, value_name = "MEN", conflicts_with = "men")]
        ending: Vec<Material>,
    },
    /// Test that each value in the tables follows from those one move on
    Check {
        folder: PathBuf,
        /// Only this ending
        #[arg(long, value_name = "MEN")]
        ending: Vec<Material>,
    },
}

#[derive(Serialize)]
struct TableRow<'a> {
    ending: String,
    white_to_move: ResultCounts,
    black_to_move: ResultCounts,
    longest: Option<u8>,
    fen: Option<&'a str>,
}

pub fn run(command: &TablesCommand, flags: &Flags) -> anyhow::Result<()> {
    match command {
        TablesCommand::Build { folder, men, ending } => build(folder, *men, ending, flags),
        TablesCommand::Check { folder, ending } => check(folder, ending, flags),
    }
}

fn build(folder: &Path, men: u8, endings: &[Material], flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game_from_fen(None)?;
    let endings = if endings.is_empty() { &EndgameTables::endings(&game, men.into())? } else { endings };
    let mut options = BuildOptions::default();
    options.threads = flags.threads.unwrap_or_else(cores);
    options.force = flags.force;
    let bar = progress::bar("million positions", || None);
    let mut printed = Ok(());
    let show = |table: BuildProgress| {
        progress::set_total(&bar, table.total / 1_000_000);
        progress::set(&bar, table.done / 1_000_000);
        if !table.is_new {
            bar.reset_eta();
        }
        if printed.is_ok() {
            printed = bar.suspend(|| print(&describe(&table.summary, flags)));
        }
    };
    EndgameTables::build(folder, &game, endings, &options, show)?;
    Ok(printed?)
}

fn check(folder: &Path, endings: &[Material], flags: &Flags) -> anyhow::Result<()> {
    let tables = EndgameTables::open(folder)?;
    let all = || tables.summaries().into_iter().map(|summary| summary.material).collect();
    let endings: Vec<Material> = if endings.is_empty() { all() } else { endings.into() };
    let bar = progress::bar("tables", || Some(endings.len() as u64));
    for ending in endings {
        tables.check(ending, flags.threads.unwrap_or_else(cores))?;
        let row = serde_json::json!({ "ending": ending.to_string(), "valid": true });
        bar.suspend(|| print(&if flags.json { json_line(&row) } else { format!("{ending}: valid\n") }))?;
        bar.inc(1);
    }
    Ok(())
}

fn describe(
    TableSummary { material, white_to_move, black_to_move, longest, .. }: &TableSummary,
    flags: &Flags,
) -> String {
    if flags.json {
        return json_line(&TableRow {
            ending: material.to_string(),
            white_to_move: *white_to_move,
            black_to_move: *black_to_move,
            longest: longest.as_ref().map(|(plies, _)| *plies),
            fen: longest.as_ref().map(|(_, fen)| &**fen),
        });
    }
    let ResultCounts { won, drawn, lost } = *white_to_move;
    let [won, drawn, lost] = [won, drawn, lost].map(|part| 100.0 * part as f64 / (won + drawn + lost) as f64);
    let longest = longest.as_ref().map_or(String::new(), |(plies, fen)| format!("; longest DTZ {plies:3} in {fen}"));
    format!("{material:6}  White to move wins {won:5.1}%, draws {drawn:5.1}%, loses {lost:5.1}%{longest}\n")
}
