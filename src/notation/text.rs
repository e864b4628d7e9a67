//! Text from outside: the lines of a file as people save it, and making such text safe to print.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Far above any FEN or game. The rest of a longer line is skipped, so a wrong file cannot fill the memory.
pub const LONGEST_LINE: usize = 1 << 20;

/// What has so long a line is no text, and may be a device that never ends.
const LONGEST_SKIPPED: usize = 64 << 20;

/// The text on one line, and unable to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A line without its end, and without the white space around it.
pub struct Line {
    /// Counted from 1.
    pub number: u64,
    pub text: String,
    /// Whether it was longer than [`LONGEST_LINE`].
    pub is_cut: bool,
}

/// The lines of a text in UTF-8, UTF-16 or Latin-1, with any kind of line end.
pub struct Lines {
    input: Box<dyn BufRead + Send>,
    after_cr: bool,
    count: u64,
}

impl Lines {
    pub fn new(mut input: impl Read + Send + 'static) -> Lines {
        let mut start = Vec::new();
        // An input that fails here fails again at the first line.
        let _ = input.by_ref().take(2).read_to_end(&mut start);
        let unmarked = match start[..] {
            [1..=255, 0] => Some(UTF_16LE),
            [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded = decoder.encoding(unmarked).utf8_passthru(true).build(Cursor::new(start).chain(input));
        Lines { input: Box::new(BufReader::new(decoded)), after_cr: false, count: 0 }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let (mut bytes, mut total) = (Vec::new(), 0);
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else { break };
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length.min(LONGEST_LINE + 1 - bytes.len())]);
            total += length;
            if total > LONGEST_SKIPPED {
                let cause = format!("line {} has more than {} MB", self.count + 1, LONGEST_SKIPPED >> 20);
                return Err(io::Error::other(cause));
            }
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(self.line(&bytes)));
            }
        }
        Ok((!bytes.is_empty()).then(|| self.line(&bytes)))
    }

    fn line(&mut self, bytes: &[u8]) -> Line {
        self.count += 1;
        // What is called Latin-1 has Windows' dashes and quotes in it as often as not.
        let text = str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into);
        // Files joined with `cat` keep their byte order marks, and DOS ends a file with Ctrl-Z.
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        Line { number: self.count, text: text.into(), is_cut: bytes.len() > LONGEST_LINE }
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
