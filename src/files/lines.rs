//! Text from outside: the lines of a file as people save it, and making such text safe to print.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Far above any FEN or game. The rest of a longer line is skipped, so a wrong file cannot fill the memory.
pub const LONGEST_LINE: usize = 1 << 20;

/// What has so long a line is no text, and may be a device that never ends.
const LONGEST_SKIPPED: usize = 64 << 20;

/// What stands for bytes that do not decode.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// The text on one line, and unable to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A line without its end, and without the white space around it.
pub struct TextLine {
    /// Counted from 1.
    pub number: u64,
    /// Bytes that do not decode have become U+FFFD.
    pub text: String,
    /// Whether it was too long, and its end is lost.
    pub is_cut: bool,
    /// The bytes of the text up to its line end.
    pub end: u64,
}

impl TextLine {
    /// What to tell the user, if some of its bytes were not text in the encoding.
    pub fn warning(&self) -> Option<String> {
        (!self.is_cut && self.text.contains([UNDECODED, '\0'])).then(|| {
            format!(
                "line {} has bytes that do not decode; --encoding names the file's encoding, such as latin1",
                self.number
            )
        })
    }
}

/// The lines of a text, with any kind of line end.
pub struct Lines<R> {
    input: R,
    longest: usize,
    after_cr: bool,
    count: u64,
    bytes: u64,
}

/// An input that has been turned into UTF-8.
pub type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// The lines of a file as people save it. A byte order mark overrules the `encoding`, which is UTF-8 unless it is given.
///
/// ```
/// let mut lines = slavina::files::decoded_lines("\u{feff}1. e4\r\n".as_bytes(), None);
/// assert_eq!(lines.next().unwrap()?.text, "1. e4");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decoded_lines<R: Read>(input: R, encoding: Option<&'static Encoding>) -> Lines<Decoded<R>> {
    let decoded = DecodeReaderBytesBuilder::new().encoding(encoding.or(Some(UTF_8))).bom_override(true).build(input);
    Lines::new(BufReader::new(decoded), LONGEST_LINE)
}

impl<R: BufRead> Lines<R> {
    /// The lines of UTF-8, each cut after so many bytes. It never waits for more than one line end.
    pub fn new(input: R, longest: usize) -> Lines<R> {
        Lines { input, longest, after_cr: false, count: 0, bytes: 0 }
    }

    fn consume(&mut self, bytes: usize) {
        self.input.consume(bytes);
        self.bytes += bytes as u64;
    }

    fn read(&mut self) -> io::Result<Option<TextLine>> {
        let mut bytes = Vec::new();
        let mut total = 0;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let Some(&first) = buffer.first() else { break };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                self.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length.min(self.longest + 1 - bytes.len())]);
            total += length;
            if total > LONGEST_SKIPPED {
                let cause = format!("line {} has more than {} MB", self.count + 1, LONGEST_SKIPPED >> 20);
                return Err(io::Error::other(cause));
            }
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.consume(length);
            if end.is_some() {
                let line = self.line(&bytes);
                self.consume(1);
                return Ok(Some(line));
            }
        }
        Ok((!bytes.is_empty()).then(|| self.line(&bytes)))
    }

    fn line(&mut self, bytes: &[u8]) -> TextLine {
        self.count += 1;
        let text = String::from_utf8_lossy(bytes);
        // Files joined with `cat` keep their byte order marks, and DOS ends a file with Ctrl-Z.
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        TextLine { number: self.count, text: text.into(), is_cut: bytes.len() > self.longest, end: self.bytes }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<TextLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
