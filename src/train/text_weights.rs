//! The files of weights that are text, and that an editor may have saved again.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::files::{FileError, decoded_lines};

/// Many times the largest weights.
const MOST_BYTES: u64 = 16 << 20;

/// One kind of such files.
pub struct TextWeights<T> {
    pub game: &'static str,
    /// The first lines that it may have.
    pub headers: &'static [&'static str],
    pub read: fn(&str) -> Option<T>,
}

impl<T> TextWeights<T> {
    pub fn load(&self, path: &Path) -> Result<T, FileError> {
        let read_text = |file: File| -> io::Result<String> {
            decoded_lines(file.take(MOST_BYTES), None).map(|line| Ok(line?.text + "\n")).collect()
        };
        let text = File::open(path).and_then(read_text).map_err(|error| FileError::new("read", path, error))?;
        let refuse = || FileError::new("use", path, format!("it is not a whole file of weights for {}", self.game));
        (self.read)(&text).ok_or_else(refuse)
    }

    /// Why the file that begins with `head` is not of this kind, if it is not.
    pub fn recognise(&self, head: &[u8]) -> Result<(), String> {
        match decoded_lines(head, None).next() {
            Some(Ok(line)) if self.headers.contains(&&*line.text) => Ok(()),
            _ => Err(format!("it does not hold weights for {}", self.game)),
        }
    }
}
