//! The files that training adds to: a line that names the format, and then a line for each piece of work.

use std::io::Read;
use std::path::Path;

use crate::board::mix;
use crate::files::{FileError, Journal, checksummed};

const MOST_BYTES: u64 = 4 << 30;

/// The whole lines of such a file. A run that was killed may have left part of one more.
pub struct TrainingLog(String);

impl TrainingLog {
    /// Its first line must be one of `headers`.
    pub fn read(file: impl Read, headers: &[&str]) -> Result<TrainingLog, String> {
        let mut bytes = checksummed::read_at_most(file, MOST_BYTES).map_err(|error| error.to_string())?;
        if bytes.len() as u64 >= MOST_BYTES {
            return Err(format!("it has {} GB or more", MOST_BYTES >> 30));
        }
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let text = String::from_utf8(bytes).map_err(|error| error.to_string())?;
        let is_ours = text.lines().next().is_some_and(|first| headers.contains(&first));
        is_ours.then_some(TrainingLog(text)).ok_or_else(|| format!("line 1 is not {:?}", headers[0]))
    }

    /// Opens a file to add to, with what `state` makes of it unless it is new. With `force`, a foreign one is replaced.
    pub fn resume<T>(
        path: &Path,
        headers: &[&str],
        force: bool,
        state: impl FnOnce(&TrainingLog) -> Result<T, String>,
    ) -> Result<(Journal, Option<T>), FileError> {
        let mut journal = Journal::open(path)?;
        let earlier = journal.earlier()?.map(|file| {
            let log = TrainingLog::read(file, headers)?;
            Ok::<_, String>((Some(state(&log)?), log.0.len() as u64))
        });
        let state;
        (state, journal.end) = match earlier.unwrap_or(Ok((None, 0))) {
            Err(_) if force => (None, 0),
            earlier => earlier.map_err(|reason| FileError::in_the_way(path, reason))?,
        };
        journal.add(&if journal.end == 0 { format!("{}\n", headers[0]) } else { String::new() })?;
        Ok((journal, state))
    }

    /// Those after the first.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().skip(1)
    }
}

/// The seed of the work that follows so many pieces, so that a run that goes on repeats none of them.
pub fn seed_of_entry(seed: u64, done: u64) -> u64 {
    mix(seed ^ 0xcbbb_9d5d_c105_9ed8, done ^ 0x629a_292a_367c_d507)
}
