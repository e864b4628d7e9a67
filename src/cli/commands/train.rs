//! `train`: makes the evaluation's weights.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::board::mix;
use crate::cli::flags::{Flags, cores};
use crate::cli::output::print;
use crate::files::{FileError, checksummed, lock};
use crate::train::Trainer;

const GAMES_A_WRITE: u64 = 64;
/// Some fifty million samples.
const MOST_BYTES: u64 = 4 << 30;

#[derive(clap::Subcommand)]
pub enum TrainCommand {
    /// Add self-play samples to FILE until it holds COUNT; an interrupted run goes on where it stopped
    Sample { file: PathBuf, count: usize },
    /// Print the weights that fit the samples in FILE
    Fit { file: PathBuf },
}

pub fn run(step: &TrainCommand, flags: &Flags) -> anyhow::Result<()> {
    match step {
        TrainCommand::Sample { file, count } => sample(file, *count, flags),
        TrainCommand::Fit { file } => Ok(print(&fit(file, flags).with_context(|| file.display().to_string())?)?),
    }
}

fn fit(path: &Path, flags: &Flags) -> anyhow::Result<String> {
    let (text, trainer) = (load(File::open(path)?)?, flags.variant().trainer());
    let samples = read(&text, trainer)?;
    ensure!(!samples.is_empty(), "it holds no samples");
    trainer.fit(&samples, flags.seed).map_err(|index| anyhow!("line {} is not a sample", index + 2))
}

fn load(file: impl Read) -> anyhow::Result<String> {
    let bytes = checksummed::read_at_most(file, MOST_BYTES)?;
    ensure!((bytes.len() as u64) < MOST_BYTES, "it has {} GB or more", MOST_BYTES >> 30);
    Ok(String::from_utf8(bytes)?)
}

/// The whole lines of a file. A run that was killed may have left part of one more.
fn whole_lines(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}

fn read<'a>(text: &'a str, trainer: &dyn Trainer) -> anyhow::Result<Vec<&'a str>> {
    let mut lines = whole_lines(text).lines();
    ensure!(lines.next() == Some(trainer.header()), "line 1 is not {:?}", trainer.header());
    Ok(lines.collect())
}

fn sample(path: &Path, count: usize, flags: &Flags) -> anyhow::Result<()> {
    let (start, trainer) = (flags.game()?, flags.variant().trainer());
    let unwritable = |error| FileError::new("write", path, error);
    let mut file =
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path).map_err(unwritable)?;
    lock(&file).map_err(unwritable)?;
    let earlier = load(&file).and_then(|text| {
        let samples = if text.is_empty() { 0 } else { read(&text, trainer)?.len() };
        Ok((samples, whole_lines(&text).len() as u64))
    });
    let (mut samples, end) = match earlier {
        Err(_) if flags.force => (0, 0),
        earlier => earlier.map_err(|reason| FileError::in_the_way(path, reason))?,
    };
    file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map_err(unwritable)?;
    if end == 0 {
        writeln!(file, "{}", trainer.header()).map_err(unwritable)?;
    }
    let pool = ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(cores()) as usize).build()?;
    while samples < count {
        let seed = mix(flags.seed ^ 0xcbbb_9d5d_c105_9ed8, samples as u64 ^ 0x629a_292a_367c_d507);
        let play = |game| trainer.play(&start, flags.nodes, seed ^ game);
        let new: Vec<String> = pool.install(|| (0..GAMES_A_WRITE).into_par_iter().flat_map_iter(play).collect());
        let text: String = new.iter().map(|sample| format!("{sample}\n")).collect();
        file.write_all(text.as_bytes()).map_err(unwritable)?;
        samples += new.len();
        log::info!("{samples} samples");
    }
    Ok(())
}
