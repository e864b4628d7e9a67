//! A deflated part of a file.

use std::io::{ErrorKind, Read, Write};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::flaw::{Excess, Flaw, LineFlaw};
use crate::files::Fault;

/// A text may unpack to so many times its size, and to these bytes beyond that. That of a real index is about 12 times.
const MOST_GROWTH: usize = 48;
const FREE_TEXT: usize = 256 << 10;
const MOST_TEXT: usize = if cfg!(fuzzing) { 1 << 16 } else { 64 << 20 };
/// A deflated block that holds nothing.
const EMPTY_BLOCK: [u8; 5] = [0, 0, 0, 255, 255];

type Reader = Box<dyn FnOnce() -> Result<Vec<u8>, Fault> + Send>;

/// It shares the bytes of its file, which need not have been read yet. So opening a store costs little.
#[derive(Clone, Debug)]
pub struct Packed {
    file: Arc<LazyLock<Result<Vec<u8>, Fault>, Reader>>,
    pub(super) range: Range<usize>,
}

impl Packed {
    pub fn new(content: &[u8]) -> Packed {
        let mut out = DeflateEncoder::new(Vec::new(), Compression::best());
        let bytes = out.write_all(content).and_then(|()| out.finish()).expect("a vector takes every write");
        Packed::within(0..bytes.len(), || Ok(bytes))
    }

    /// A text, at a size that [`Packed::read_lines`] accepts.
    pub fn of_lines(text: &str) -> Packed {
        Packed::new(text.as_bytes()).padded_to(text.len().saturating_sub(FREE_TEXT).div_ceil(MOST_GROWTH))
    }

    /// The same content in at least so many bytes.
    pub fn padded_to(self, size: usize) -> Packed {
        let blocks = size.saturating_sub(self.size()).div_ceil(EMPTY_BLOCK.len());
        if blocks == 0 {
            return self;
        }
        let bytes = [&EMPTY_BLOCK.repeat(blocks), self.bytes()].concat();
        Packed::within(0..bytes.len(), || Ok(bytes))
    }

    /// A part of the file that `read` gives when it is first needed.
    pub(super) fn within(
        range: Range<usize>,
        read: impl FnOnce() -> Result<Vec<u8>, Fault> + Send + 'static,
    ) -> Packed {
        Packed { file: Arc::new(LazyLock::new(Box::new(read))), range }
    }

    pub fn size(&self) -> usize {
        self.range.len()
    }

    /// Reads its file, if that has not been done.
    pub fn load(&self) -> Result<(), Fault> {
        (*self.file).as_ref().map(drop).map_err(Fault::clone)
    }

    /// There are none if the file cannot be read.
    pub fn bytes(&self) -> &[u8] {
        self.file.iter().find_map(|file| file.get(self.range.clone())).unwrap_or_default()
    }

    /// Takes its first `length` bytes away as another part.
    pub(super) fn split_off(&mut self, length: usize) -> Result<Packed, Flaw> {
        if length > self.range.len() {
            return Err(Flaw::CutShort { length, left: self.range.len() });
        }
        self.range.start += length;
        Ok(Packed { file: Arc::clone(&self.file), range: self.range.start - length..self.range.start })
    }

    /// The content, if it has at most so many bytes.
    pub fn unpack(&self, most: u64) -> Result<Vec<u8>, Flaw> {
        self.load()?;
        let mut content = Vec::new();
        match DeflateDecoder::new(self.bytes()).take(most + 1).read_to_end(&mut content) {
            Ok(length) if length as u64 > most => Err(Excess::Unpacked(most).into()),
            Ok(_) => Ok(content),
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(Excess::Unpacked(content.len() as u64).into()),
            Err(_) => Err(Flaw::NotDeflated),
        }
    }

    /// Gives each line of a text to `read`. A fault has the number of the line.
    pub fn read_lines(&self, name: &str, mut read: impl FnMut(&str) -> Result<(), LineFlaw>) -> Result<(), Fault> {
        let most = self.size().saturating_mul(MOST_GROWTH).saturating_add(FREE_TEXT).min(MOST_TEXT);
        let bytes = self.unpack(most as u64).map_err(|flaw| flaw.at(format!("the {name}")))?;
        (1..).zip(String::from_utf8_lossy(&bytes).lines()).try_for_each(|(number, line): (u32, _)| {
            read(line).map_err(|reason| Fault::at(format!("line {number} of the {name}"), reason))
        })
    }
}
