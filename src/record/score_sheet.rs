//! All that is written of one game.

use super::pgn::Note;
use super::word::{Placed, Word};

/// Far above any game with its notes, so that a wrong file cannot fill the memory.
const MOST_WORDS: usize = 100_000;
const MOST_BYTES: usize = 16 << 20;
const USUAL_WORDS: usize = 256;
/// All that is written of one game.
#[derive(Clone, Default)]
pub struct ScoreSheet {
    /// The line of its first tag or move.
    pub line: u64,
    pub tags: Vec<(String, String)>,
    pub title: Option<String>,
    pub words: Vec<Placed>,
    pub result: Option<&'static str>,
    /// The bytes of the text up to that result, if the game ends in it as in PGN.
    pub end: Option<u64>,
    /// The number of words before that result.
    pub result_place: Option<usize>,
    /// The result that is stated above the moves.
    pub announced: Option<&'static str>,
    pub warnings: Vec<String>,
    pub has_moves: bool,
    pub first_number: Option<u32>,
    bytes: usize,
}

impl ScoreSheet {
    pub fn is_begun(&self) -> bool {
        self.line > 0
    }

    pub fn is_past_tags(&self) -> bool {
        self.has_moves || self.result.is_some()
    }

    /// The first of its remarks that stand outside braces.
    pub fn prose(&self) -> Option<&str> {
        self.words.iter().find_map(|(_, word)| if let Word::Remark(text) = word { Some(&**text) } else { None })
    }

    /// The same sheet with the words that `change` gives for some of its own, given their places.
    pub fn rewritten(&self, mut change: impl FnMut(usize, &Placed) -> Option<Vec<Placed>>) -> ScoreSheet {
        let mut sheet = ScoreSheet { words: Vec::new(), bytes: 0, result_place: None, ..self.clone() };
        for (index, placed) in self.words.iter().enumerate() {
            if self.result_place == Some(index) {
                sheet.result_place = Some(sheet.words.len());
            }
            change(index, placed).unwrap_or_else(|| vec![placed.clone()]).into_iter().for_each(|word| sheet.add(word));
        }
        sheet
    }

    pub fn add(&mut self, (line, word): Placed) {
        if !self.is_begun() && matches!(word, Word::Tag(..) | Word::Move { .. } | Word::Fault(_)) {
            self.line = line;
            self.words.reserve(USUAL_WORDS);
        }
        self.bytes += match &word {
            Word::Semicolon(text, words) => text.len() + size_of_val(&words[..]),
            Word::Tag(_, text)
            | Word::Remark(text)
            | Word::Heading(text)
            | Word::Note(Note::Comment(text) | Note::Variation(text)) => text.len(),
            _ => 0,
        };
        let word = match word {
            Word::Result(result) if self.is_begun() => {
                self.result_place.get_or_insert(self.words.len());
                return self.result = Some(result);
            }
            Word::Result(result) => return self.announced = self.title.as_ref().map(|_| result),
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
            Word::Heading(text) => Word::Note(Note::Comment(text)),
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
