//! The files that commands read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use slavina::suite::ListEntry;

use super::flags::Flags;
use super::output::BadCall;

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

    /// The entries of a position list. What does not decode, or has to be assumed, gets a warning.
    pub fn entries(&self, flags: &Flags) -> Result<impl Iterator<Item = io::Result<ListEntry>> + use<>, BadCall> {
        let name = self.name();
        let options = flags.read_options();
        let warn = move |entry: &io::Result<ListEntry>| {
            entry.iter().flat_map(|entry| entry.warnings(&options)).for_each(|warning| log::warn!("{name}, {warning}"));
        };
        Ok(ListEntry::read(self.open()?, flags.encoding).inspect(warn))
    }

    /// The entries of a list that is being read, if it can be read a second time.
    pub fn entries_again(&self, flags: &Flags) -> Option<impl Iterator<Item = ListEntry> + use<>> {
        let file = self.is_plain().then(|| self.open().ok())??;
        Some(ListEntry::read(file, flags.encoding).map_while(Result::ok))
    }

    /// Whether it can be read a second time, unlike a pipe.
    pub fn is_plain(&self) -> bool {
        !self.is_standard() && self.0.is_file()
    }

    pub fn unreadable(&self, error: impl Display) -> BadCall {
        BadCall(format!("cannot read {}: {error}", self.name()))
    }
}
