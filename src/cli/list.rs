//! Reading a position list as people save it.

use std::io::{self, Read};

use super::flags::Flags;
use crate::notation::text::{LONGEST_LINE, Line, Lines};
use crate::rules::Game;

/// A line that should hold a position.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// Counted from 1, over all the lines of the file.
    pub line: u64,
    /// The FEN, or why the line cannot hold one.
    pub fen: Result<String, String>,
    /// The text after the first `;`.
    pub id: Option<String>,
}

impl Entry {
    pub fn game(&self, flags: &Flags) -> Result<Game, String> {
        flags.game_from_fen(Some(self.fen.as_ref()?)).map_err(|error| error.to_string())
    }
}

/// The entries of a list, in any encoding that [`Lines`] reads.
pub fn entries(input: impl Read + Send + 'static) -> impl Iterator<Item = io::Result<Entry>> {
    Lines::new(input).filter_map(|line| line.map(entry).transpose())
}

fn entry(Line { number: line, text, is_cut }: Line) -> Option<Entry> {
    if is_cut && !text.starts_with('#') {
        return Some(Entry { line, fen: Err(format!("the line is longer than {LONGEST_LINE} bytes")), id: None });
    }
    let (fen, id) = text.split_once(';').map_or((&*text, None), |(fen, id)| (fen, Some(id.trim().to_string())));
    // A spreadsheet may put a cell in quotes.
    let fen = Ok(fen.trim().trim_matches('"').to_string());
    (!text.is_empty() && !text.starts_with('#')).then_some(Entry { line, fen, id })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_list_reads_like_the_clean_one() {
        let clean = "# title\nFEN one ; caf\u{e9} ; 2\n\nFEN two\n";
        let expected = [
            Entry { line: 2, fen: Ok("FEN one".into()), id: Some("caf\u{e9} ; 2".into()) },
            Entry { line: 4, fen: Ok("FEN two".into()), id: None },
        ];
        let marked = format!("\u{feff}{clean}");
        let files: [Vec<u8>; 11] = [
            clean.into(),
            clean.trim_end().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace("FEN two", " \"FEN two\"\u{a0}").into(),
            clean.chars().map(|c| c as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.clone().into(),
        ];
        for file in files {
            assert_eq!(
                entries(io::Cursor::new(file.clone())).map(Result::unwrap).collect::<Vec<_>>(),
                expected,
                "{file:?}"
            );
        }
    }
}
