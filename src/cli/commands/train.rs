//! `train`: makes the evaluation's weights.

use std::path::PathBuf;

use anyhow::anyhow;

use crate::cli::flags::Flags;
use crate::cli::input::Input;
use crate::cli::output::print;
use crate::train::{self, Sampling, fit_file};

#[derive(clap::Subcommand)]
pub enum TrainCommand {
    /// Add self-play samples to FILE until it holds COUNT; an interrupted run goes on where it stopped
    Sample { file: PathBuf, count: usize },
    /// Print the weights that fit the samples in FILE
    Fit { file: PathBuf },
}

pub fn run(step: &TrainCommand, flags: &Flags) -> anyhow::Result<()> {
    let trainer = train::trainer(flags.variant());
    match step {
        TrainCommand::Sample { file, count } => {
            let sampling = Sampling { trainer, start: flags.game()?, nodes: flags.nodes, seed: flags.seed };
            Ok(flags.pool()?.install(|| sampling.fill(file, *count, flags.force))?)
        }
        TrainCommand::Fit { file } => {
            let weights = fit_file(Input(file).open()?, trainer, flags.seed);
            Ok(print(&weights.map_err(|reason| anyhow!("{}: {reason}", file.display()))?)?)
        }
    }
}
