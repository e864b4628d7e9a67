//! Cutting the lines of a record into words: tags, numbers, moves, notes and results.

use std::sync::LazyLock;

use arrayvec::ArrayString;

use crate::notation::pattern::{Pattern, is_dash};
use crate::notation::pgn::{MARKS, Note, scan_tag};
use crate::notation::text::{LONGEST_LINE, Line};

/// Words that only repeat what the move before them does.
const FILLERS: [&str; 9] = ["e.p", "ep", "ch", "check", "mate", "checkmate", "matt", "matto", "mat"];
/// What may stand between moves, beside white space.
const SEPARATORS: [char; 4] = [',', ';', '/', '|'];

/// Variations inside one another. Far above any annotated game.
const DEEPEST: usize = 100;
/// The bytes after a word that may decide what it is. To look further would take the square of a long line.
const LOOK_AHEAD: usize = 200;

/// Each way to write a result, without spaces and with plain dashes, and what PGN writes for it.
static RESULTS: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let draws = ["1/2", "½", "0.5", "0,5"].map(|half| (half, half, "1/2-1/2"));
    let scores = [("1", "0", "1-0"), ("0", "1", "0-1")].into_iter().chain(draws);
    let pairs = scores.flat_map(|(white, black, pgn)| ['-', ':'].map(|sign| (format!("{white}{sign}{black}"), pgn)));
    pairs.chain([("1/2".into(), "1/2-1/2"), ("½".into(), "1/2-1/2")]).collect()
});

#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    Tag(String, String),
    /// `resumes` is the `...` of a number that is repeated after a note.
    Number {
        value: u32,
        resumes: bool,
    },
    /// A word where a move should be. `is_onward` is the `-d6` of `d4-d5-d6`.
    Move {
        text: Spelling,
        pattern: Option<Pattern>,
        is_onward: bool,
    },
    /// XBoard's `--`.
    Pass,
    Note(Note),
    /// Prose outside any brackets, to the end of its line.
    Remark(String),
    Result(&'static str),
    /// Something that spoils the game.
    Fault(String),
}

/// A move as it was written, for a message. A file has millions, so they are not on the heap.
type Spelling = ArrayString<24>;

fn spelling(text: &str) -> Spelling {
    Spelling::from(start_of(text, 24)).unwrap_or_default()
}

/// A word, and the line that it begins on.
pub type Placed = (u64, Word);

/// A comment or a variation that has not ended yet.
struct Aside {
    line: u64,
    is_comment: bool,
    text: String,
    /// The brackets that are open.
    depth: usize,
    is_too_deep: bool,
    in_braces: bool,
}

#[derive(Default)]
pub struct Lexer {
    aside: Option<Aside>,
    words: Vec<Placed>,
    line: u64,
}

impl Lexer {
    /// Whether a comment or a variation goes on from the last line.
    pub fn is_inside_note(&self) -> bool {
        self.aside.is_some()
    }

    /// The words of a line. In a game that `has_tags`, a semicolon may begin a comment.
    pub fn read(&mut self, line: &Line, has_tags: bool) -> Vec<Placed> {
        self.line = line.number;
        self.words.reserve(line.text.len().min(120) / 3);
        let mut rest = &*line.text;
        // A bracket that was left open must not swallow the games that follow.
        let is_cut_off = |aside: &Aside| scan_tag(rest).is_some() || rest.is_empty() && !has_tags && !aside.in_braces;
        if self.aside.as_ref().is_some_and(is_cut_off) {
            self.words = self.finish();
        }
        if line.is_cut {
            self.push(Word::Fault(format!("the line is longer than {LONGEST_LINE} bytes")));
        } else if self.aside.is_none() && rest.starts_with(['#', '%']) {
            self.push(Word::Remark(rest.trim_start_matches(['#', '%']).trim().into()));
        } else {
            while !rest.is_empty() {
                let is_comment = rest.trim_start().starts_with(';')
                    && (rest.len() == line.text.len()
                        || has_tags && (!rest.starts_with(';') || !begins_with_play(rest[1..].trim_start())));
                rest = match self.aside.take() {
                    Some(aside) => self.go_on(aside, rest),
                    None if is_comment => self.comment_to_end(rest.trim_start()),
                    None => self.word(rest.trim_start()),
                };
            }
        }
        std::mem::take(&mut self.words)
    }

    /// The fault of a note that is still open.
    pub fn finish(&mut self) -> Vec<Placed> {
        let fault = |aside: Aside| {
            let bracket = if aside.in_braces { '{' } else { '(' };
            (aside.line, Word::Fault(format!("a {bracket} is never closed")))
        };
        self.aside.take().map(fault).into_iter().collect()
    }

    fn push(&mut self, word: Word) {
        self.words.push((self.line, word));
    }

    fn comment_to_end(&mut self, text: &str) -> &'static str {
        self.push(Word::Note(Note::Comment(text[1..].trim().into())));
        ""
    }

    /// Reads one word, or skips one sign. Returns the rest.
    fn word<'a>(&mut self, text: &'a str) -> &'a str {
        let Some(first) = text.chars().next() else { return text };
        let after_first = &text[first.len_utf8()..];
        if let Some((pattern, rest)) = Pattern::scan(text) {
            return self.moves(text, pattern, rest);
        } else if let Some((result, rest)) = scan_result(text) {
            self.push(Word::Result(result));
            return rest;
        }
        let (word, rest) = match first {
            '0'..='9' => scan_number(text),
            '{' | '(' => {
                let (is_comment, depth) = (first == '{', usize::from(first == '('));
                let aside = Aside {
                    line: self.line,
                    is_comment,
                    text: String::new(),
                    depth,
                    is_too_deep: false,
                    in_braces: is_comment,
                };
                return self.go_on(aside, after_first);
            }
            '[' => scan_bracket(text),
            '!' | '?' => {
                let rest = text.trim_start_matches(['!', '?']);
                let signs = &text[..(text.len() - rest.len()).min(2)];
                let mark = (1..).zip(MARKS).find_map(|(number, mark)| (mark == signs).then_some(number));
                (Word::Note(Note::Mark(mark.unwrap_or(0))), rest)
            }
            '$' => {
                let (digits, rest) = split_digits(after_first);
                (Word::Note(Note::Mark(digits.parse().unwrap_or(0))), rest)
            }
            '*' if after_first.trim_start().is_empty() || after_first.trim_start().starts_with(['[', '{']) => {
                (Word::Result("*"), after_first)
            }
            '-' | '@' if matches!(first_word(text), "--" | "@@@@") => (Word::Pass, &text[first_word(text).len()..]),
            '♔'..='♟' => return self.unknown(text),
            _ if first.is_alphabetic() => return self.unknown(text),
            _ => return after_first,
        };
        self.push(word);
        rest
    }

    /// Notes the move that `text` begins with, and those that are chained to it.
    fn moves<'a>(&mut self, mut text: &'a str, mut pattern: Pattern, mut rest: &'a str) -> &'a str {
        let mut is_onward = false;
        loop {
            self.push(Word::Move {
                text: spelling(&text[..text.len() - rest.len()]),
                pattern: Some(pattern),
                is_onward,
            });
            let Some(onward) = pattern.scan_onward(rest) else { return rest };
            (text, (pattern, rest), is_onward) = (rest, onward, true);
        }
    }

    /// A word that is no move: a misprint if it stands among moves or is shaped like one, and else the start of prose.
    fn unknown<'a>(&mut self, text: &'a str) -> &'a str {
        let word = first_word(text);
        let rest = &text[word.len()..];
        if is_filler(word) {
            return rest;
        }
        let later = start_of(rest, LOOK_AHEAD).split(['{', '(']).next().unwrap_or_default().split(is_gap);
        let moves = later.clone().filter(|word| Pattern::scan(word).is_some()).count();
        let is_plain = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1 && !has_digit(word);
        let plain = later.filter(|word| is_plain(word) && !is_filler(word) && Pattern::scan(word).is_none()).count();
        let is_short = word.chars().take_while(|c| c.is_alphabetic()).count() <= 3 && word.chars().count() <= 10;
        let is_misprint = match self.words.last() {
            _ if self.words.iter().rev().take(4).any(|(_, word)| matches!(word, Word::Result(_))) => false,
            None => moves > plain + 1 || is_short && has_digit(word) && plain == 0,
            Some((_, Word::Number { .. })) if plain > 0 => moves > plain,
            Some(_) => moves > plain || has_digit(word) || is_short && word.chars().count() <= 3 && plain == 0,
        };
        if is_misprint {
            self.push(Word::Move { text: spelling(word), pattern: None, is_onward: false });
            return rest;
        }
        // A title may begin with a number or a year.
        let numbers =
            self.words.iter().map(|word| if let (_, Word::Number { value, .. }) = word { Some(value) } else { None });
        if let Some(numbers) = numbers.collect::<Option<Vec<_>>>() {
            let before: String = numbers.iter().map(|number| format!("{number} ")).collect();
            self.words = vec![(self.line, Word::Remark(before + text))];
        } else {
            self.push(Word::Remark(text.into()));
            self.words.extend(result_in(text).map(|result| (self.line, Word::Result(result))));
        }
        ""
    }

    /// Reads on in a comment or a variation. Returns what follows its end.
    fn go_on<'a>(&mut self, mut aside: Aside, text: &'a str) -> &'a str {
        let mut end = (text.len(), false);
        for (at, byte) in text.bytes().enumerate() {
            match (byte, aside.in_braces) {
                (b'{' | b'}', _) => aside.in_braces = byte == b'{',
                (b'(', false) => aside.depth += 1,
                (b')', false) => aside.depth -= 1,
                _ => continue,
            }
            aside.is_too_deep |= aside.depth > DEEPEST;
            if aside.depth == 0 && !aside.in_braces {
                end = (at, true);
                break;
            }
        }
        if aside.text.len() < LONGEST_LINE {
            aside.text.extend([" ", &text[..end.0]]);
        }
        let (at, true) = end else {
            self.aside = Some(aside);
            return "";
        };
        self.words.extend(aside.word().map(|word| (aside.line, word)));
        &text[at + 1..]
    }
}

impl Aside {
    fn word(&self) -> Option<Word> {
        if self.text.len() >= LONGEST_LINE {
            return Some(Word::Fault(format!("a note is longer than {LONGEST_LINE} bytes")));
        }
        if self.is_too_deep {
            return Some(Word::Fault(format!("variations are nested more than {DEEPEST} deep")));
        }
        let text = self.text.trim();
        if self.is_comment {
            // XBoard draws a set-up position in a comment.
            return (!text.starts_with("-------")).then(|| Word::Note(Note::Comment(text.into())));
        }
        let has_move = text.split(|c| is_gap(c) || c == '.').any(|word| Pattern::scan(word).is_some());
        match scan_result(text) {
            Some((result, "")) => Some(Word::Result(result)),
            _ if has_move => Some(Word::Note(Note::Variation(text.split_whitespace().collect::<Vec<_>>().join(" ")))),
            _ if is_filler(text) || !text.contains(char::is_alphanumeric) => None,
            _ => Some(Word::Note(Note::Comment(text.into()))),
        }
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

/// The first so many bytes, or a few less.
fn start_of(text: &str, bytes: usize) -> &str {
    (0..=text.len().min(bytes)).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

fn first_word(text: &str) -> &str {
    start_of(text, LOOK_AHEAD).split(|c| is_gap(c) || "{}()".contains(c)).next().unwrap_or_default()
}

fn is_filler(word: &str) -> bool {
    let word = word.trim_end_matches(['.', '!', '+', '#']);
    FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

fn begins_with_play(text: &str) -> bool {
    text.is_empty() || text.starts_with(|c: char| c.is_ascii_digit()) || Pattern::scan(text).is_some()
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// `3.`, `3)`, `3`, `3...` or `3. ...`.
fn scan_number(text: &str) -> (Word, &str) {
    let (digits, after) = split_digits(text);
    let rest = after.trim_start_matches(|c: char| c.is_whitespace() || ".…):°º".contains(c));
    let signs = &after[..after.len() - rest.len()];
    (
        Word::Number {
            value: digits.parse().unwrap_or(u32::MAX),
            resumes: signs.contains("..") || signs.contains('…'),
        },
        rest,
    )
}

/// A tag, or a remark in square brackets.
fn scan_bracket(text: &str) -> (Word, &str) {
    match (scan_tag(text), text[1..].split_once(']')) {
        (Some((name, value, rest)), _) => (Word::Tag(name.into(), value), rest),
        (None, Some((remark, rest))) if !remark.contains('"') => (Word::Note(Note::Comment(remark.into())), rest),
        _ => (Word::Tag(String::new(), text.chars().take(60).collect()), ""),
    }
}

fn scan_result(text: &str) -> Option<(&'static str, &str)> {
    let after = |form: &str| {
        form.chars().try_fold(text, |rest, wanted| match wanted {
            '-' => rest.trim_start().strip_prefix(is_dash).map(str::trim_start),
            ':' => rest.trim_start().strip_prefix(':').map(str::trim_start),
            _ => rest.strip_prefix(wanted),
        })
    };
    // Most words that begin like a result are the numbers of moves.
    if !text.starts_with(['0', '1', '½'])
        || text.starts_with('1') && text[1..].starts_with(|c| matches!(c, '.' | '0'..='9'))
    {
        return None;
    }
    let ends_word = |rest: &&str| !rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c));
    RESULTS.iter().find_map(|(form, result)| Some((*result, after(form).filter(ends_word)?)))
}

/// The last result that a remark mentions.
pub fn result_in(text: &str) -> Option<&'static str> {
    let starts = text.char_indices().filter(|&(at, _)| !text[..at].ends_with(|c: char| !c.is_whitespace() && c != '('));
    let stated = starts.filter_map(|(at, _)| scan_result(&text[at..])).map(|(result, _)| result).next_back();
    stated.or(text.ends_with(" *").then_some("*"))
}
