//! A file of samples: a line that names its format, and then lines of samples.

use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use rayon::prelude::*;

use super::error::TrainError;
use crate::files::LONGEST_LINE;

/// So many lines are held at a time, and a thread takes so many of them.
const BLOCK: usize = 1 << 14;
const SHARE: usize = 1 << 8;

/// How the games of self-play are played.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sampling {
    /// The nodes for each search. Each family of games has a default of its own.
    pub nodes: Option<u64>,
    /// Whether each game of Guschess has a layout of its own, drawn at random.
    pub random_areas: bool,
    /// The file of a network to play with in place of the built-in one, in any game but Progressive Giveaway.
    pub network: Option<PathBuf>,
}

/// A file of samples that has been opened by [`Training::open_samples`](super::Training::open_samples). A fit reads it
/// once, and keeps none of its text.
pub struct Samples {
    name: String,
    input: BufReader<Box<dyn Read + Send>>,
    lines_read: usize,
}

impl Samples {
    pub(super) fn open(name: &str, input: Box<dyn Read + Send>, headers: &[&str]) -> Result<Samples, TrainError> {
        let mut samples = Samples { name: name.into(), input: BufReader::new(input), lines_read: 0 };
        match samples.next_line().map_err(|error| samples.refuse(error))? {
            Some(first) if headers.contains(&&first[..]) => Ok(samples),
            _ => Err(samples.refuse(format!("line 1 is not {:?}", headers[0]))),
        }
    }

    /// A run that was killed may have left part of a last line, which is dropped. One that is too long comes as empty.
    fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        let length = self.input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)?;
        self.lines_read += 1;
        let line = bytes.ends_with(b"\n").then(|| String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned());
        Ok(line.or((length == LONGEST_LINE).then(String::new)))
    }

    fn next_block(&mut self) -> Result<Vec<String>, TrainError> {
        let mut block = Vec::new();
        while block.len() < BLOCK
            && block.last().is_none_or(|line: &String| !line.is_empty())
            && let Some(line) = self.next_line().map_err(|error| self.refuse(error))?
        {
            block.push(line);
        }
        Ok(block)
    }

    fn refuse(&self, reason: impl ToString) -> TrainError {
        TrainError::NotSamples { file: self.name.clone(), reason: reason.to_string() }
    }
}

/// What the lines of the files hold, in their order, or the first line that is no sample. Each thread has a `reader`,
/// which adds to a list what a line holds.
pub fn read_lines<T: Send, R: FnMut(&str, &mut Vec<T>) -> Option<()>>(
    files: Vec<Samples>,
    reader: impl Fn() -> R + Sync,
) -> Result<Vec<T>, TrainError> {
    let mut all = Vec::new();
    for mut file in files {
        loop {
            let first = file.lines_read + 1;
            let block = file.next_block()?;
            match (block.is_empty(), first) {
                (true, 2) => return Err(file.refuse("it holds no samples")),
                (true, _) => break,
                (false, _) => {}
            }
            let read_share = |(share, lines): (usize, &[String])| {
                let mut read = reader();
                let mut items = Vec::new();
                for (number, line) in (first + share * SHARE..).zip(lines) {
                    read(line, &mut items).ok_or(number)?;
                }
                Ok(items)
            };
            for items in block.par_chunks(SHARE).enumerate().map(read_share).collect::<Vec<_>>() {
                all.extend(items.map_err(|line| TrainError::NotASample { file: file.name.clone(), line })?);
            }
        }
    }
    Ok(all)
}

/// The same for lines that hold one item each.
pub fn read_each<T: Send>(files: Vec<Samples>, read: impl Fn(&str) -> Option<T> + Sync) -> Result<Vec<T>, TrainError> {
    read_lines(files, || |line: &str, items: &mut Vec<T>| read(line).map(|item| items.push(item)))
}
