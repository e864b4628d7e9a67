//! Reading a position list as people save it.

use std::io;

use super::expected::Expected;
use super::flags::Flags;
use crate::files::{LONGEST_LINE, TextLine, UNDECODED};
use crate::notation::Epd;
use crate::rules::Game;

/// A line that should hold a position.
#[derive(Debug, PartialEq, Eq)]
pub struct ListEntry {
    /// Counted from 1, over all the lines of the file.
    pub line: u64,
    position: WrittenPosition,
    /// The text after the first `;`, or EPD's `id`.
    pub id: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
enum WrittenPosition {
    Fen(String),
    Epd(Epd),
    TooLong,
}

impl ListEntry {
    pub fn game(&self, flags: &Flags) -> Result<Game, String> {
        let fen = match &self.position {
            WrittenPosition::Fen(fen) => fen.clone(),
            WrittenPosition::Epd(epd) => epd.fen(flags.variant().is_progressive()),
            WrittenPosition::TooLong => return Err(format!("the line is longer than {LONGEST_LINE} bytes")),
        };
        flags.game_from_fen(Some(&fen)).map_err(|error| error.to_string())
    }

    /// What it expects of the best turn in its game, if anything.
    pub fn expected(&self, game: &Game) -> Result<Option<Expected>, String> {
        if let WrittenPosition::Epd(epd) = &self.position { Expected::read(epd, game) } else { Ok(None) }
    }

    /// What had to be assumed.
    pub fn warning(&self, flags: &Flags) -> Option<String> {
        let is_unnumbered = matches!(&self.position, WrittenPosition::Epd(epd) if !epd.has_number());
        let game = (is_unnumbered && flags.variant().is_progressive()).then(|| self.game(flags).ok())??;
        Some(format!("line {} is taken to be series {}; the opcode fmvn can say", self.line, game.position().series()))
    }
}

pub fn entries(lines: impl Iterator<Item = io::Result<TextLine>>) -> impl Iterator<Item = io::Result<ListEntry>> {
    lines.filter_map(|line| line.map(entry).transpose())
}

fn entry(TextLine { number: line, text, is_cut, .. }: TextLine) -> Option<ListEntry> {
    if text.is_empty() && !is_cut || text.starts_with('#') {
        return None;
    } else if is_cut {
        return Some(ListEntry { line, position: WrittenPosition::TooLong, id: None });
    }
    // A spreadsheet may put a cell in quotes, and then doubles those inside.
    let unquoted =
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).map(|text| text.replace("\"\"", "\""));
    if let Some(epd) = Epd::read(unquoted.as_ref().unwrap_or(&text)) {
        return Some(ListEntry { line, id: epd.operands("id").map(String::from), position: WrittenPosition::Epd(epd) });
    }
    let (fen, id) = text.split_once(';').map_or((&*text, None), |(fen, id)| (fen, Some(id.trim().to_string())));
    // Inside a FEN, a byte that does not decode is a no-break space.
    Some(ListEntry {
        line,
        position: WrittenPosition::Fen(fen.replace(UNDECODED, " ").trim().trim_matches('"').into()),
        id,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::decoded_lines;

    #[test]
    fn every_way_of_saving_a_list_reads_like_the_clean_one() {
        let clean = "# title\nFEN one ; caf\u{e9} ; 2\n\nFEN two\n";
        let expected = [
            ListEntry { line: 2, position: WrittenPosition::Fen("FEN one".into()), id: Some("caf\u{e9} ; 2".into()) },
            ListEntry { line: 4, position: WrittenPosition::Fen("FEN two".into()), id: None },
        ];
        let marked = format!("\u{feff}{clean}");
        let files: [(Vec<u8>, &str); 10] = [
            (clean.into(), ""),
            (clean.trim_end().into(), ""),
            (clean.replace('\n', "\r\n").into(), ""),
            (clean.replace('\n', "\r").into(), ""),
            (clean.replace("FEN two", " \"FEN two\"\u{a0}").into(), ""),
            (clean.chars().map(|c| c as u8).collect(), "latin1"),
            (marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), ""),
            (marked.encode_utf16().flat_map(u16::to_be_bytes).collect(), "latin1"),
            (clean.encode_utf16().flat_map(u16::to_le_bytes).collect(), "utf-16le"),
            (marked.clone().into(), "latin1"),
        ];
        for (file, label) in files {
            let lines =
                decoded_lines(io::Cursor::new(file.clone()), encoding_rs::Encoding::for_label(label.as_bytes()));
            assert_eq!(entries(lines).map(Result::unwrap).collect::<Vec<_>>(), expected, "{file:?}");
        }
    }
}
