//! `train`: makes the evaluation's weights.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use clap::value_parser;

use crate::alphabeta::nnue::Nnue;
use crate::cli::flags::Flags;
use crate::cli::input::Input;
use crate::cli::output::{BadCall, print};
use crate::cli::progress;
use crate::files::{Destination, checksummed};
use crate::train::{self, FitError, FitProgress, Fitting, Sampling, Spsa, TrainingLog};

const EPOCHS: u32 = 8;

#[derive(clap::Subcommand)]
pub enum TrainCommand {
    /// Add self-play samples to FILE until it holds COUNT; an interrupted run goes on where it stopped
    Sample {
        file: PathBuf,
        count: usize,
        /// Play each game of Guschess on a layout drawn at random
        #[arg(long, conflicts_with_all = ["areas", "moves"])]
        random_areas: bool,
    },
    /// Print the weights that fit the samples in the FILEs
    Fit(FitArgs),
    /// Tune the search of chess, Guschess or antichess by so many PAIRS of games, and print its values; FILE lets a run go on
    Tune {
        file: PathBuf,
        pairs: u32,
        /// Each player's time for a game; each move adds a hundredth of it
        #[arg(long, value_name = "MS", default_value_t = 1000)]
        time: u32,
    },
}

#[derive(clap::Args)]
pub struct FitArgs {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the network to this file
    #[arg(long, value_name = "FILE", help_heading = "Games of one move a turn")]
    out: Option<PathBuf>,
    /// Passes over the samples [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = "Games of one move a turn")]
    epochs: Option<u32>,
    /// Start from this network, not from random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the state here after each epoch; the same command goes on from it
    #[arg(long, value_name = "FILE", help_heading = "Games of one move a turn")]
    checkpoint: Option<PathBuf>,
}

pub fn run(step: &TrainCommand, flags: &Flags) -> anyhow::Result<()> {
    match step {
        &TrainCommand::Sample { ref file, count, random_areas: has_random_areas } => {
            let (trainer, start) = (train::trainer(flags.variant()), flags.game()?);
            if has_random_areas && start.areas().is_none() {
                return Err(BadCall("--random-areas needs --variant guschess".into()).into());
            }
            let sampling = Sampling { trainer, start, has_random_areas, nodes: flags.nodes, seed: flags.seed };
            let bar = progress::bar("samples", || Some(count as u64));
            Ok(flags
                .pool()?
                .install(|| sampling.fill(file, count, flags.force, |done| progress::set(&bar, done as u64)))?)
        }
        TrainCommand::Fit(args) => fit(args, flags),
        &TrainCommand::Tune { ref file, pairs, time } => {
            let spsa = Spsa::new(flags.game()?, Duration::from_millis(time.into()), flags.seed)
                .ok_or_else(|| BadCall("train tune needs --variant chess, guschess or antichess".into()))?;
            let bar = progress::bar("pairs", || Some(pairs.into()));
            let tuning = flags
                .pool()?
                .install(|| spsa.run(file, pairs, flags.force, |done| progress::set(&bar, done.into())))?;
            drop(bar);
            Ok(print(&tuning.to_string())?)
        }
    }
}

fn fit(FitArgs { files, out, epochs, from, checkpoint }: &FitArgs, flags: &Flags) -> anyhow::Result<()> {
    let trainer = train::trainer(flags.variant());
    let name = flags.variant().name();
    if !trainer.is_nnue() && (epochs.is_some() || out.is_some() || checkpoint.is_some()) {
        return Err(BadCall(format!("--out, --epochs and --checkpoint do not apply to {name}")).into());
    } else if from.is_some() && !trainer.starts_from_weights() {
        return Err(BadCall(format!("--from does not apply to {name}")).into());
    } else if trainer.is_nnue() && out.is_none() && io::stdout().is_terminal() {
        return Err(BadCall("a network is not text; give --out FILE".into()).into());
    }
    let claim =
        |path: &PathBuf| Destination::claim(path, flags.force, |head| checksummed::is_of_kind(head, Nnue::KIND));
    let out = out.as_ref().map(claim).transpose()?;
    let mut read = Vec::new();
    for file in files {
        let samples = TrainingLog::read(Input(file).open()?, trainer.headers());
        let samples = samples
            .and_then(|it| Some(it).filter(|it| it.lines().next().is_some()).ok_or("it holds no samples".into()));
        read.push(samples.map_err(|reason| anyhow!("{}: {reason}", file.display()))?);
    }
    let lines: Vec<&str> = read.iter().flat_map(TrainingLog::lines).collect();

    let (bar, epochs) = (progress::bar("batches", || None), epochs.unwrap_or(EPOCHS));
    let progress = &|progress| match progress {
        FitProgress::Batch { done, total } => {
            progress::set_total(&bar, total);
            progress::set(&bar, done);
        }
        FitProgress::Epoch { number, loss, held_out } => bar.suspend(|| {
            let _ = writeln!(io::stderr(), "epoch {number} of {epochs}: loss {loss:.6}, held out {held_out:.6}");
        }),
    };
    let (from, checkpoint) = (from.as_deref(), checkpoint.as_deref());
    let fitting = Fitting { seed: flags.seed, epochs, from, checkpoint, force: flags.force, progress };
    let weights = flags.pool()?.install(|| trainer.fit(&lines, &fitting)).map_err(|error| match error {
        FitError::Line(index) => {
            let mut places =
                files.iter().zip(&read).flat_map(|(file, it)| (2..).zip(it.lines()).map(move |it| (file, it.0)));
            let (file, line): (_, usize) = places.nth(index).expect("it is one of these lines");
            anyhow!("{}: line {line} is not a sample", file.display())
        }
        FitError::File(error) => error.into(),
        other => other.into(),
    })?;
    drop(bar);
    match out {
        Some(out) => Ok(out.write(&weights)?),
        None => Ok(print(&weights)?),
    }
}
