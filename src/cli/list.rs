//! Reading a position list as people save it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Far above any FEN with its remark. The rest of a longer line is skipped, so a wrong file cannot fill the memory.
const LONGEST_LINE: usize = 1 << 16;

/// A line that should hold a position.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// Counted from 1, over all the lines of the file.
    pub line: u64,
    pub fen: String,
    /// The text after the first `;`.
    pub id: Option<String>,
}

/// The entries of a list in UTF-8, Latin-1 or (with a byte order mark) UTF-16, with any kind of line end.
pub fn entries(input: impl Read) -> impl Iterator<Item = io::Result<Entry>> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut lines = Lines { input: BufReader::new(decoded), after_cr: false };
    let numbered = (1..).zip(std::iter::from_fn(move || lines.next().transpose()));
    numbered.filter_map(|(line, text)| text.map(|text| entry(line, &text)).transpose())
}

fn entry(line: u64, text: &str) -> Option<Entry> {
    // Files joined with `cat` keep their byte order marks, and DOS ends a file with Ctrl-Z.
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    let (fen, id) = text.split_once(';').map_or((text, None), |(fen, id)| (fen, Some(id.trim().to_string())));
    // A spreadsheet may put a cell in quotes.
    let fen = fen.trim().trim_matches('"').to_string();
    (!text.is_empty() && !text.starts_with('#')).then_some(Entry { line, fen, id })
}

struct Lines<R> {
    input: R,
    after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    fn next(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.after_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(decode(line))),
                _ if line.len() < LONGEST_LINE => line.push(byte),
                _ => {}
            }
        }
        Ok((!line.is_empty()).then(|| decode(line)))
    }
}

fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line).unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_list_reads_like_the_clean_one() {
        let clean = "# title\nFEN one ; caf\u{e9} ; 2\n\nFEN two\n";
        let expected = [
            Entry { line: 2, fen: "FEN one".into(), id: Some("caf\u{e9} ; 2".into()) },
            Entry { line: 4, fen: "FEN two".into(), id: None },
        ];
        let marked = format!("\u{feff}{clean}");
        let files: [Vec<u8>; 9] = [
            clean.into(),
            clean.trim_end().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace("FEN two", " \"FEN two\"\u{a0}").into(),
            clean.chars().map(|c| c as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.clone().into(),
        ];
        for file in files {
            assert_eq!(entries(&file[..]).map(Result::unwrap).collect::<Vec<_>>(), expected, "{file:?}");
        }
    }
}
