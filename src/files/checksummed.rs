//! The frame of every file that the solver stores: its kind and version, lines of text, a body, and a checksum.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom, Take, Write};
use std::ops::Range;
use std::path::Path;

use flate2::CrcWriter;

use super::error::FileError;
use super::fault::Fault;

const MARK: &str = "slavina ";
const TRAILER: &str = "\nchecksum ";
/// That word, eight hexadecimal digits and a newline.
const TRAILER_BYTES: u64 = TRAILER.len() as u64 + 9;
const LONGEST_FIRST_LINE: u64 = 40;
/// A thousand times the proof that 1. c3 loses. A checkpoint is never held in memory, and has no limit.
const MOST_BYTES_LOADED: u64 = 256 << 20;

/// What a file is. Its first line says so: `slavina proof 1`.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub version: u32,
}

/// Writes a whole file: one line for each of `fields`, and then what `body` writes.
pub fn write(
    out: impl Write,
    Kind { name, version }: Kind,
    fields: &[(&str, String)],
    body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = CrcWriter::new(out);
    writeln!(out, "{MARK}{name} {version}")?;
    for (key, value) in fields {
        writeln!(out, "{}", format!("{key} {value}").trim_end())?;
    }
    body(&mut out)?;
    let trailer = trailer(out.crc().sum());
    out.write_all(trailer.as_bytes())?;
    out.flush()
}

/// Where the body ends in a file of this length, unless that is too short or too long to load.
pub fn end_of_body(length: u64) -> Option<usize> {
    (length <= MOST_BYTES_LOADED).then_some(length.checked_sub(TRAILER_BYTES)? as usize)
}

fn trailer(checksum: u32) -> String {
    format!("{TRAILER}{checksum:08x}\n")
}

/// Reads at most so many bytes of a file of ours. Of a foreign one, which may be endless, it reads only enough to
/// refuse its first line.
pub fn read_at_most(input: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut input = input.take(most);
    let mut bytes = Vec::new();
    input.by_ref().take(LONGEST_FIRST_LINE).read_to_end(&mut bytes)?;
    if bytes.starts_with(MARK.as_bytes()) {
        input.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Reads a file into memory, for [`open`].
pub fn load(input: impl Read) -> io::Result<Vec<u8>> {
    let bytes = read_at_most(input, MOST_BYTES_LOADED + 1)?;
    if bytes.len() as u64 > MOST_BYTES_LOADED {
        return Err(io::Error::other(format!("it has more than {} MB", MOST_BYTES_LOADED >> 20)));
    }
    Ok(bytes)
}

pub fn load_file(path: &Path) -> Result<Vec<u8>, FileError> {
    File::open(path).and_then(load).map_err(|error| FileError::new("read", path, error))
}

/// A file that is whole and of the right kind, read up to its next field.
pub struct Opened<R> {
    rest: Take<R>,
    line: u32,
}

pub fn open<R: BufRead + Seek>(mut input: R, kind: Kind) -> Result<Opened<R>, Fault> {
    let mut first = Vec::new();
    input.by_ref().take(LONGEST_FIRST_LINE).read_until(b'\n', &mut first)?;
    check_kind(&String::from_utf8_lossy(&first), kind)?;

    let length = input.seek(SeekFrom::End(0))?;
    let covered = length.saturating_sub(TRAILER_BYTES).max(first.len() as u64);
    input.rewind()?;
    let mut sum = CrcWriter::new(io::sink());
    let mut found = Vec::new();
    io::copy(&mut input.by_ref().take(covered), &mut sum)?;
    input.read_to_end(&mut found)?;
    if !found.starts_with(TRAILER.as_bytes()) {
        let reason = "the file does not end in its checksum, so it was cut short or its end was changed";
        return Err(Fault::at(format!("byte {length}"), reason));
    }
    if found != trailer(sum.crc().sum()).as_bytes() {
        return Err(Fault::at(
            format!("bytes 1 to {covered}"),
            "they do not match the checksum, so the file was altered",
        ));
    }
    input.seek(SeekFrom::Start(first.len() as u64))?;
    Ok(Opened { rest: input.take(covered - first.len() as u64), line: 1 })
}

/// Why the file that begins with `head` is not of this kind, if it is not.
pub fn is_of_kind(head: &[u8], kind: Kind) -> Result<(), String> {
    let first = head.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    match check_kind(&String::from_utf8_lossy(&first[..first.len().min(LONGEST_FIRST_LINE as usize)]), kind) {
        Err(Fault::At { reason, .. }) => Err(reason),
        _ => Ok(()),
    }
}

/// The fields in the head of a file, which need not be whole. A line that is cut short is left out.
pub fn glimpse(head: &[u8]) -> Opened<&[u8]> {
    let mut ends = (0..head.len()).filter(|&at| head[at] == b'\n').map(|at| at + 1);
    let first = ends.next().unwrap_or(0);
    let lines = &head[first..ends.next_back().unwrap_or(first)];
    Opened { rest: lines.take(u64::MAX), line: 1 }
}

fn check_kind(line: &str, Kind { name, version }: Kind) -> Result<(), Fault> {
    let expected = format!("{MARK}{name} {version}\n");
    let words = line.strip_prefix(MARK).and_then(|rest| rest.trim_end().split_once(' '));
    let reason = match words.map(|(kind, number)| (kind, number.parse::<u32>())) {
        _ if line == expected => return Ok(()),
        _ if line.is_empty() => "the file is empty".into(),
        _ if expected.starts_with(line) => "the file was cut short".into(),
        Some((kind, Ok(_))) if kind != name => format!("this is a {}, not a {name}", kind.escape_debug()),
        Some((_, Ok(other))) if other != version => format!("this {name} has version {other}, which is not known"),
        Some(_) if line.ends_with("\r\n") => "the line ends were changed; copy the file as binary".into(),
        _ => format!("this is not a {name}, which begins with {:?}", expected.trim_end()),
    };
    Err(Fault::at("line 1", reason))
}

impl<R: BufRead> Opened<R> {
    /// Reads the next line, which must have this key.
    pub fn field<T, E: Display>(&mut self, key: &str, read: impl FnOnce(&str) -> Result<T, E>) -> Result<T, Fault> {
        let mut bytes = Vec::new();
        self.rest.read_until(b'\n', &mut bytes)?;
        self.line += 1;
        let place = format!("line {} ({key})", self.line);
        let text = String::from_utf8_lossy(&bytes);
        let value = text.strip_prefix(key).ok_or_else(|| Fault::at(&place, "it is missing"))?;
        read(value.trim()).map_err(|reason| Fault::at(place, reason))
    }

    /// What lies between the fields and the checksum.
    pub fn body(self) -> impl BufRead {
        self.rest
    }
}

impl<T> Opened<Cursor<T>> {
    /// Where the body is among the bytes.
    pub fn body_range(&self) -> Range<usize> {
        let start = self.rest.get_ref().position();
        start as usize..(start + self.rest.limit()) as usize
    }
}

/// A whole file in memory, with these parts as its body.
pub fn to_bytes(kind: Kind, fields: &[(&str, String)], parts: &[&[u8]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let body = |out: &mut dyn Write| parts.iter().try_for_each(|part| out.write_all(part));
    write(&mut bytes, kind, fields, body).expect("a vector takes every write");
    bytes
}
