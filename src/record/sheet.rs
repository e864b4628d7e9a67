//! Finding where one game of a file ends and the next begins, with or without tags, numbers and results.

use std::io;
use std::mem;

use super::replay::is_playable;
use super::setting::Defaults;
use super::words::{Lexer, Placed, Word, result_in};
use crate::notation::pgn::Note;
use crate::notation::text::Lines;

/// Far above any game with its notes, so that a wrong file cannot fill the memory.
const MOST_WORDS: usize = 100_000;
const MOST_BYTES: usize = 16 << 20;
/// A longer game is not played again for each line that might open another.
const MOST_WORDS_REPLAYED: usize = 1000;
const USUAL_WORDS: usize = 256;
/// Of a longer paragraph between games, the rest is not kept.
const MOST_PROSE_LINES: usize = 100;

/// All that is written of one game.
#[derive(Default)]
pub struct Sheet {
    /// The line of its first tag or move.
    pub line: u64,
    pub tags: Vec<(String, String)>,
    pub title: Option<String>,
    pub words: Vec<Placed>,
    pub result: Option<&'static str>,
    has_moves: bool,
    first_number: Option<u32>,
    bytes: usize,
}

impl Sheet {
    fn is_begun(&self) -> bool {
        self.line > 0
    }

    fn is_past_tags(&self) -> bool {
        self.has_moves || self.result.is_some()
    }

    fn add(&mut self, (line, word): Placed) {
        if !self.is_begun() && matches!(word, Word::Tag(..) | Word::Move { .. } | Word::Fault(_)) {
            self.line = line;
            self.words.reserve(USUAL_WORDS);
        }
        self.bytes += match &word {
            Word::Tag(_, text) | Word::Remark(text) | Word::Note(Note::Comment(text) | Note::Variation(text)) => {
                text.len()
            }
            _ => 0,
        };
        let word = match word {
            Word::Result(result) if self.is_begun() => return self.result = Some(result),
            Word::Result(_) => return,
            _ if self.words.len() + self.tags.len() > MOST_WORDS || self.bytes > MOST_BYTES => {
                if matches!(self.words.last(), Some((_, Word::Fault(_)))) {
                    return;
                }
                Word::Fault(format!("the game has more than {MOST_WORDS} words, or {} MB of notes", MOST_BYTES >> 20))
            }
            Word::Tag(name, text) if name.is_empty() => {
                Word::Fault(format!("{text:?} is not a tag such as [Round \"1\"]"))
            }
            Word::Tag(name, value) => return self.tags.push((name, value)),
            Word::Remark(text) => Word::Note(Note::Comment(text)),
            word => word,
        };
        match word {
            Word::Move { .. } => self.has_moves = true,
            Word::Number { value, .. } if !self.has_moves => self.first_number = Some(value),
            _ => {}
        }
        self.words.push((line, word));
    }
}

/// The sheets of a text, one at a time.
pub struct Sheets {
    lines: Lines,
    lexer: Lexer,
    defaults: Defaults,
    sheet: Sheet,
    /// The words of a line that are not on a sheet yet.
    waiting: std::vec::IntoIter<Placed>,
    is_line_start: bool,
    /// The last paragraph of prose: a remark on this game, or the title of the next.
    prose: Vec<(u64, String)>,
    /// Whether a blank line has come since the last word, and whether the last line was one.
    has_gap: bool,
    follows_blank: bool,
}

impl Sheets {
    pub fn new(lines: Lines, defaults: Defaults) -> Sheets {
        Sheets {
            lines,
            lexer: Lexer::default(),
            defaults,
            sheet: Sheet::default(),
            waiting: Vec::new().into_iter(),
            is_line_start: true,
            prose: Vec::new(),
            has_gap: false,
            follows_blank: false,
        }
    }

    fn read(&mut self) -> io::Result<Option<Sheet>> {
        loop {
            while !self.waiting.as_slice().is_empty() {
                if self.begins_game() {
                    return Ok(self.take_sheet());
                }
                self.add_next_word();
            }
            let Some(line) = self.lines.next().transpose()? else {
                self.lexer.finish().into_iter().for_each(|fault| self.sheet.add(fault));
                self.settle_prose(true);
                return Ok(self.take_sheet());
            };
            let words = self.lexer.read(&line, !self.sheet.tags.is_empty());
            match &words[..] {
                [] if self.lexer.is_inside_note() => {}
                [] => {
                    if !self.has_gap && self.sheet.is_begun() {
                        self.settle_prose(true);
                    }
                    (self.has_gap, self.follows_blank) = (true, true);
                    if self.sheet.result.is_some() {
                        return Ok(self.take_sheet());
                    }
                }
                [(_, Word::Remark(text))] => {
                    if mem::take(&mut self.follows_blank) {
                        self.settle_prose(false);
                    }
                    self.prose.extend((self.prose.len() < MOST_PROSE_LINES).then(|| (line.number, text.clone())));
                }
                _ => (self.waiting, self.is_line_start) = (words.into_iter(), true),
            }
        }
    }

    fn take_sheet(&mut self) -> Option<Sheet> {
        Some(mem::take(&mut self.sheet)).filter(Sheet::is_begun)
    }

    fn add_next_word(&mut self) {
        if !self.sheet.is_begun() && !self.prose.is_empty() {
            self.sheet.title = Some(self.prose.swap_remove(0).1);
        }
        self.settle_prose(false);
        self.sheet.add(self.waiting.next().expect("the caller has seen a word"));
        (self.has_gap, self.follows_blank, self.is_line_start) = (false, false, false);
    }

    /// Takes the prose for a remark on the game, if one has begun. One that `may_end` it can state the result.
    fn settle_prose(&mut self, may_end: bool) {
        for (line, text) in self.prose.drain(..).filter(|_| self.sheet.is_begun()).collect::<Vec<_>>() {
            if may_end && self.sheet.has_moves {
                self.sheet.result = self.sheet.result.or(result_in(&text));
            }
            self.sheet.add((line, Word::Remark(text)));
        }
    }

    /// Whether the next word belongs to another game.
    fn begins_game(&self) -> bool {
        let (sheet, words) = (&self.sheet, self.waiting.as_slice());
        let is_parted = self.has_gap || !self.prose.is_empty();
        match &words[0].1 {
            Word::Tag(name, _) if !sheet.is_past_tags() => {
                self.has_gap && sheet.tags.iter().any(|(old, _)| old == name)
            }
            _ if !sheet.is_past_tags() => false,
            Word::Tag(..) => true,
            Word::Number { .. } | Word::Move { .. } if sheet.result.is_some() => true,
            Word::Number { value, resumes: false } => *value == 1 || is_parted && sheet.first_number == Some(*value),
            Word::Move { .. } if self.is_line_start && sheet.tags.is_empty() => {
                (is_parted || sheet.first_number.is_none()) && self.reads_as_opening(words, is_parted)
            }
            _ => false,
        }
    }

    /// With nothing else to go by, the rules decide whether a line goes on with the game or opens another.
    fn reads_as_opening(&self, line: &[Placed], is_parted: bool) -> bool {
        let is_move = |(_, word): &&Placed| matches!(word, Word::Move { .. });
        let opening = || line.iter().filter(is_move).take(3);
        let opens = is_playable(opening(), &self.defaults);
        let is_titled = self.has_gap && !self.prose.is_empty();
        if !opens && !is_titled {
            return false;
        }
        if self.sheet.words.len() > MOST_WORDS_REPLAYED {
            return is_parted;
        }
        // A lone move after lines of several is the first series of a game.
        let mut earlier = self.sheet.words.iter().filter(is_move).rev().map(|(line, _)| line);
        let is_lone = opening().count() == 1 && earlier.next() == earlier.next();
        opens && is_parted && is_lone && self.defaults.variant().is_progressive()
            || !is_playable(self.sheet.words.iter().chain(line), &self.defaults)
    }
}

impl Iterator for Sheets {
    type Item = io::Result<Sheet>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
