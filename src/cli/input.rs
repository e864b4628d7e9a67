//! The files that commands read.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use super::flags::Flags;
use super::list::{self, ListEntry};
use super::output::BadCall;
use crate::files::{Lines, TextLine, decoded_lines};

/// A file to read, or standard input for `-`.
pub struct Input<'a>(pub &'a Path);

impl Input<'_> {
    fn is_standard(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// What to call it in a message.
    pub fn name(&self) -> String {
        if self.is_standard() { "standard input".into() } else { self.0.display().to_string() }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, BadCall> {
        if self.is_standard() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(self.0).map_err(|error| self.unreadable(error))?))
    }

    /// Its lines, in the encoding of `--encoding`.
    pub fn lines(&self, flags: &Flags) -> Result<Lines<impl BufRead + Send + use<>>, BadCall> {
        Ok(decoded_lines(self.open()?, flags.encoding))
    }

    /// The entries of a position list. What does not decode, or has to be assumed, gets a warning.
    pub fn entries(&self, flags: &Flags) -> Result<impl Iterator<Item = io::Result<ListEntry>> + use<>, BadCall> {
        let (name, lines, flags) = (self.name(), self.lines(flags)?, flags.clone());
        let warn = move |warning: Option<String>| warning.iter().for_each(|text| log::warn!("{name}, {text}"));
        let warn_too = warn.clone();
        let lines = lines.inspect(move |line| warn(line.as_ref().ok().and_then(TextLine::warning)));
        Ok(list::entries(lines).inspect(move |entry| warn_too(entry.as_ref().ok().and_then(|it| it.warning(&flags)))))
    }

    /// The entries of a list that is being read, if it can be read a second time.
    pub fn entries_again(&self, flags: &Flags) -> Option<impl Iterator<Item = ListEntry> + use<>> {
        let lines = self.is_plain().then(|| self.lines(flags).ok())??;
        Some(list::entries(lines).map_while(Result::ok))
    }

    /// Whether it can be read a second time, unlike a pipe.
    pub fn is_plain(&self) -> bool {
        !self.is_standard() && self.0.is_file()
    }

    pub fn unreadable(&self, error: io::Error) -> BadCall {
        BadCall(format!("cannot read {}: {error}", self.name()))
    }
}
