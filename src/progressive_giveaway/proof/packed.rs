//! A deflated part of a file.

use std::io::{Read, Write};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::files::Fault;

type Reader = Box<dyn FnOnce() -> Result<Vec<u8>, String> + Send>;

/// It shares the bytes of its file, which need not have been read yet. So opening a store costs little.
#[derive(Clone, Debug)]
pub struct Packed {
    file: Arc<LazyLock<Result<Vec<u8>, String>, Reader>>,
    pub(super) range: Range<usize>,
}

impl Packed {
    pub fn new(content: &[u8]) -> Packed {
        let mut out = DeflateEncoder::new(Vec::new(), Compression::best());
        let bytes = out.write_all(content).and_then(|()| out.finish()).expect("a vector takes every write");
        Packed::within(0..bytes.len(), || Ok(bytes))
    }

    /// A part of the file that `read` gives when it is first needed.
    pub(super) fn within(
        range: Range<usize>,
        read: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
    ) -> Packed {
        Packed { file: Arc::new(LazyLock::new(Box::new(read))), range }
    }

    pub fn size(&self) -> usize {
        self.range.len()
    }

    /// There are none if the file cannot be read.
    pub fn bytes(&self) -> &[u8] {
        self.file.iter().find_map(|file| file.get(self.range.clone())).unwrap_or_default()
    }

    /// Takes its first `length` bytes away as another part.
    pub(super) fn split_off(&mut self, length: usize) -> Result<Packed, String> {
        if length > self.range.len() {
            return Err(format!("{length} bytes are announced, and only {} are there", self.range.len()));
        }
        self.range.start += length;
        Ok(Packed { file: Arc::clone(&self.file), range: self.range.start - length..self.range.start })
    }

    /// The content, if it has at most so many bytes.
    pub fn unpack(&self, most: u64) -> Result<Vec<u8>, String> {
        (*self.file).as_ref()?;
        let mut content = Vec::new();
        let read = DeflateDecoder::new(self.bytes()).take(most + 1).read_to_end(&mut content);
        match read.map_err(|error| format!("this part cannot be unpacked: {error}"))? as u64 {
            length if length > most => Err(format!("this part has more than {} MB", most >> 20)),
            _ => Ok(content),
        }
    }

    /// Gives each line of a text to `read`. A fault has the number of the line.
    pub fn read_lines(&self, name: &str, mut read: impl FnMut(&str) -> Result<(), String>) -> Result<(), Fault> {
        const MOST_BYTES: u64 = if cfg!(fuzzing) { 1 << 16 } else { 64 << 20 };
        let bytes = self.unpack(MOST_BYTES).map_err(|reason| Fault::at(format!("the {name}"), reason))?;
        (1..).zip(String::from_utf8_lossy(&bytes).lines()).try_for_each(|(number, line): (u32, _)| {
            read(line).map_err(|reason| Fault::at(format!("line {number} of the {name}"), reason))
        })
    }
}
