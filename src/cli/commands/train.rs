//! `train`: makes the evaluation's weights.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use slavina::files::is_same_place;
use slavina::train::{FitProgress, Fitting, Sampling, TrainError, Training};

use crate::cli::flags::{Flags, cores};
use crate::cli::input::Input;
use crate::cli::output::{BadCall, print};
use crate::cli::progress;

#[derive(clap::Subcommand)]
pub enum TrainCommand {
    /// Add self-play samples to FILE until it holds COUNT; an interrupted run goes on where it stopped
    Sample {
        file: PathBuf,
        count: usize,
        /// Play each game of Guschess on a layout drawn at random
        #[arg(long, conflicts_with_all = ["areas", "moves"])]
        random_areas: bool,
        /// Play with this network in place of the built-in one
        #[arg(long, value_name = "FILE")]
        network: Option<PathBuf>,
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
    /// Write the weights to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Passes over the samples [default: 4 in the progressive games, else 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// Start from these weights, not afresh
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Hidden units of a network for chess or antichess, a multiple of 128 [default: those of --from, else 128]
    #[arg(long, value_name = "N")]
    units: Option<usize>,
    /// How much such a network learns from the later scores of a game: from 0, nothing, to 1, only the last [default: 0.85]
    #[arg(long, value_name = "X")]
    lambda: Option<f32>,
    /// Keep the state here after each epoch; the same command goes on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

pub fn run(step: &TrainCommand, flags: &Flags) -> anyhow::Result<()> {
    let start = if let TrainCommand::Fit(_) = step { flags.variant().new_game() } else { flags.game()? };
    let mut training = Training::new(start);
    training.threads = flags.threads.unwrap_or_else(cores);
    training.seed = flags.seed;
    training.force = flags.force;
    match *step {
        TrainCommand::Sample { ref file, count, random_areas, ref network } => {
            let mut sampling = Sampling::default();
            sampling.nodes = flags.nodes;
            sampling.random_areas = random_areas;
            sampling.network = network.clone();
            let bar = progress::bar("samples", || Some(count as u64));
            training.sample(file, count, &sampling, |done| progress::set(&bar, done as u64)).map_err(explain)
        }
        TrainCommand::Fit(ref args) => fit(&training, args),
        TrainCommand::Tune { ref file, pairs, time } => {
            let bar = progress::bar("pairs", || Some(pairs.into()));
            let time = Duration::from_millis(time.into());
            let values = training.tune(file, pairs, time, |done| progress::set(&bar, done.into())).map_err(explain)?;
            drop(bar);
            Ok(print(&values)?)
        }
    }
}

fn fit(training: &Training, args: &FitArgs) -> anyhow::Result<()> {
    let out = match (&args.out, &args.checkpoint) {
        (None, _) if io::stdout().is_terminal() => {
            return Err(BadCall("the weights belong in a file; give --out FILE".into()).into());
        }
        (Some(out), Some(checkpoint)) if is_same_place(out, checkpoint) => {
            return Err(BadCall("--out and --checkpoint name the same file".into()).into());
        }
        (out, _) => out.as_deref().map(|path| training.weights_file(path)).transpose().map_err(explain)?,
    };
    let mut samples = Vec::new();
    for input in args.files.iter().map(|file| Input(file)) {
        samples.push(training.open_samples(&input.name(), input.open()?)?);
    }
    let mut fitting = Fitting::default();
    fitting.epochs = args.epochs;
    fitting.units = args.units;
    fitting.lambda = args.lambda;
    fitting.from = args.from.clone();
    fitting.checkpoint = args.checkpoint.clone();

    let bar = progress::bar("batches", || None);
    let show = |news| match news {
        FitProgress::Batch { done, total } => {
            progress::set_total(&bar, total);
            progress::set(&bar, done);
        }
        FitProgress::Epoch { number, total, loss, held_out } => bar.suspend(|| {
            let _ = writeln!(io::stderr(), "epoch {number} of {total}: loss {loss:.6}, held out {held_out:.6}");
        }),
    };
    let weights = training.fit(samples, &fitting, show).map_err(explain)?;
    drop(bar);
    match out {
        Some(out) => Ok(out.write(&weights)?),
        None => Ok(print(&weights)?),
    }
}

/// The error in terms of the flags, and of the type that decides the exit status.
fn explain(error: TrainError) -> anyhow::Error {
    match error {
        TrainError::NoAreas => BadCall("--random-areas needs --variant guschess".into()).into(),
        TrainError::NoNetwork => BadCall(format!("--network: {error}")).into(),
        TrainError::NotTunable => BadCall("train tune needs --variant chess, guschess or antichess".into()).into(),
        TrainError::Units { .. } | TrainError::FixedUnits => BadCall(format!("--units: {error}")).into(),
        TrainError::Lambda | TrainError::FixedLambda => BadCall(format!("--lambda: {error}")).into(),
        TrainError::File(error) => error.into(),
        other => other.into(),
    }
}
