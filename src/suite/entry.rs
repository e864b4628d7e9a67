//! Reading a position list as people save it.

use std::io::{self, Read};

use encoding_rs::Encoding;

use super::error::EntryError;
use super::expectation::Expectation;
use crate::files::{TextLine, UNDECODED, decoded_lines};
use crate::notation::Epd;
use crate::record::ReadOptions;
use crate::rules::Game;

const COMMENT_SIGNS: [&str; 4] = ["#", "%", ";", "//"];

/// A line that should hold a position: a FEN, perhaps with a remark after a semicolon, or EPD.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListEntry {
    line: u64,
    /// Nothing if the line is too long.
    epd: Option<Epd>,
    undecoded: Option<String>,
}

impl ListEntry {
    /// The entries of a list, one at a time, without its blank lines and comments. See [the example](super).
    ///
    /// The text is in the `encoding`, or else in UTF-8, unless it has a byte order mark.
    pub fn read<R: Read>(
        input: R,
        encoding: Option<&'static Encoding>,
    ) -> impl Iterator<Item = io::Result<ListEntry>> + use<R> {
        decoded_lines(input, encoding).filter_map(|line| line.map(ListEntry::of_line).transpose())
    }

    fn of_line(line: TextLine) -> Option<ListEntry> {
        // A spreadsheet may put a cell in quotes, and then doubles those inside.
        let cell = line.text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let cell = cell.filter(|cell| !cell.replace("\"\"", "").contains('"'));
        let text = cell.map_or_else(|| line.text.clone(), |cell| cell.replace("\"\"", "\""));
        if is_comment(&text) && !(line.is_cut && text.is_empty()) {
            return None;
        }
        // Inside a FEN, a byte that does not decode is a no-break space.
        let (position, rest) = text.split_at(text.find([';', '"']).filter(|&at| at > 0).unwrap_or(text.len()));
        let epd = (!line.is_cut).then(|| Epd::read(&(position.replace(UNDECODED, " ") + rest)));
        Some(ListEntry { line: line.number, epd, undecoded: line.warning() })
    }

    /// Its line, counted from 1 over all the lines of the file.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// EPD's `id`, or else the text after the FEN and a semicolon.
    pub fn id(&self) -> Option<&str> {
        self.epd.as_ref()?.id()
    }

    pub(crate) fn fen(&self, options: &ReadOptions) -> Result<String, EntryError> {
        Ok(self.epd.as_ref().ok_or(EntryError::TooLong)?.fen(options.variant().is_progressive()))
    }

    /// A game from its position, in the variant and on the areas of the options.
    pub fn game(&self, options: &ReadOptions) -> Result<Game, EntryError> {
        Ok(options.variant().game_from_fen(&self.fen(options)?)?.on_layout(options.areas.as_ref()))
    }

    /// What it expects of a search of its `game`. Nothing if it is no test.
    pub fn expectation(&self, game: &Game) -> Result<Option<Expectation>, EntryError> {
        self.epd.as_ref().map_or(Ok(None), |epd| Expectation::read(epd, game))
    }

    /// What did not decode, or has to be assumed. Each names the line.
    pub fn warnings(&self, options: &ReadOptions) -> Vec<String> {
        let is_unnumbered = self.epd.as_ref().is_some_and(Epd::lacks_number) && options.variant().is_progressive();
        let assumed = is_unnumbered.then(|| self.game(options).ok()).flatten().map(|game| {
            format!("line {} is taken to be series {}; the opcode fmvn can say", self.line, game.turn_number())
        });
        self.undecoded.clone().into_iter().chain(assumed).collect()
    }
}

/// Whether a line of a list is blank, or only a comment.
pub fn is_comment(line: &str) -> bool {
    line.is_empty() || COMMENT_SIGNS.iter().any(|sign| line.starts_with(sign))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_list_reads_like_the_clean_one() {
        let clean = "# title\nFEN one ; caf\u{e9} ; 2\n\nFEN two\n% more\n// and more\n;;";
        let marked = format!("\u{feff}{clean}");
        let files: [(Vec<u8>, &str); 9] = [
            (clean.into(), ""),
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
            let describe = |entry: ListEntry| {
                format!("{}: {} {:?}", entry.line(), entry.fen(&ReadOptions::default()).unwrap(), entry.id())
            };
            let entries = ListEntry::read(&file[..], Encoding::for_label(label.as_bytes())).map(Result::unwrap);
            let expected = ["2: FEN one Some(\"caf\u{e9} ; 2\")", "4: FEN two None"];
            assert_eq!(entries.map(describe).collect::<Vec<_>>(), expected, "{file:?}");
        }
    }
}
