//! Cutting the lines of a record into words: tags, numbers, moves, notes and results.

use super::pgn::{MARKS, Note, scan_tag};
use super::results::{result_in, scan_result};
use super::tags::{bare_fen, scan_bracket, unopened_tag};
use super::word::{LineContext, Placed, Semicolons, Word, spelling, start_of};
use crate::board::Rank;
use crate::files::{LONGEST_LINE, TextLine, UNDECODED};
use crate::notation::pattern::{Pattern, Step, is_dash};

/// Words that only repeat what the move before them does.
const FILLERS: [&str; 10] = ["e.p", "ep", "ch", "check", "mate", "checkmate", "matt", "matto", "mat", "x"];
/// The marks that are written with letters, and PGN's numbers for them: a novelty, an editor's remark, a diagram.
const LETTER_MARKS: [(&str, u8); 4] = [("N", 146), ("TN", 146), ("RR", 145), ("D", 201)];
/// What may stand before a side's moves, with a colon.
const SIDES: [&str; 7] = ["White", "Black", "Bianco", "Nero", "Weiß", "Weiss", "Schwarz"];
/// A pass, or in chess a null move.
const PASSES: [&str; 3] = ["--", "@@@@", "Z0"];
/// What may stand between moves, beside white space.
const SEPARATORS: [char; 4] = [',', ';', '/', '|'];

/// Variations inside one another. Far above any annotated game.
const DEEPEST: usize = 100;
/// The bytes after a word that may decide what it is. To look further would take the square of a long line.
const LOOK_AHEAD: usize = 200;

/// A comment or a variation that has not ended yet.
struct OpenNote {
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
    context: LineContext,
    note: Option<OpenNote>,
    words: Vec<Placed>,
    line: u64,
}

impl Lexer {
    /// Whether a comment or a variation goes on from the last line.
    pub fn is_inside_note(&self) -> bool {
        self.note.is_some()
    }

    /// Whether that is a comment in braces.
    pub fn is_inside_braces(&self) -> bool {
        self.note.as_ref().is_some_and(|note| note.in_braces)
    }

    /// The words of a line.
    pub fn read(&mut self, line: &TextLine, context: LineContext) -> Vec<Placed> {
        self.line = line.number;
        self.context = context;
        self.words.reserve(line.text.len().min(120) / 3);
        let text = &*line.text;
        // A bracket that was left open must not swallow the games that follow.
        let is_cut_off = |note: &OpenNote| {
            scan_tag(text).is_some() && !context.is_comment_closed
                || text.is_empty() && !context.has_tags && !note.in_braces
        };
        if self.note.as_ref().is_some_and(is_cut_off) {
            self.words = self.finish();
        }
        if line.is_cut {
            self.push(Word::Fault(format!("the line is longer than {LONGEST_LINE} bytes")));
        } else if self.note.is_some() {
            self.read_on(text);
        } else if text.starts_with(['#', '%']) {
            self.push(Word::Heading(text.trim_start_matches(['#', '%']).trim().into()));
        } else if text.starts_with(';') {
            self.comment_to_end(text);
        } else if let Some(tag) = unopened_tag(text).or_else(|| bare_fen(text)) {
            self.push(tag);
        } else if !is_rule(text) {
            self.read_on(text);
        }
        std::mem::take(&mut self.words)
    }

    /// The words of the end of a line, taken by itself.
    pub fn read_alone(line: u64, text: &str, semicolons: Semicolons) -> Vec<Placed> {
        let context = LineContext { is_past_tags: true, semicolons, ..LineContext::default() };
        let mut lexer = Lexer { line, context, ..Lexer::default() };
        lexer.read_on(text);
        let fault = lexer.finish();
        [lexer.words, fault].concat()
    }

    fn read_on(&mut self, mut rest: &str) {
        while !rest.is_empty() {
            let next = rest.trim_start();
            let may_part = || rest.starts_with(';') && begins_with_play(rest[1..].trim_start());
            rest = match (self.note.take(), self.context.semicolons) {
                (Some(note), _) => self.go_on(note, rest),
                (None, semicolons) if !next.starts_with(';') || semicolons == Semicolons::Part => {
                    self.word(next, rest.starts_with('\t') || rest.len() > next.len() + 1)
                }
                (None, Semicolons::MayPart) if may_part() => &rest[1..],
                (None, Semicolons::Unknown) if may_part() => {
                    let words = Lexer::read_alone(self.line, rest, Semicolons::MayPart);
                    self.push(Word::Semicolon(rest[1..].trim().into(), words));
                    ""
                }
                (None, _) => self.comment_to_end(next),
            };
        }
    }

    /// The fault of a note that is still open.
    pub fn finish(&mut self) -> Vec<Placed> {
        let fault = |note: OpenNote| {
            let bracket = if note.in_braces { '{' } else { '(' };
            (note.line, Word::Fault(format!("a {bracket} is never closed")))
        };
        self.note.take().map(fault).into_iter().collect()
    }

    fn push(&mut self, word: Word) {
        self.words.push((self.line, word));
    }

    fn comment_to_end(&mut self, text: &str) -> &'static str {
        self.push(Word::Note(Note::Comment(text[1..].trim().into())));
        ""
    }

    /// Reads one word, or skips one sign. Returns the rest. A wide gap before it puts it `in_margin`.
    fn word<'a>(&mut self, text: &'a str, in_margin: bool) -> &'a str {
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
                let is_comment = first == '{';
                let depth = usize::from(first == '(');
                let note = OpenNote {
                    line: self.line,
                    is_comment,
                    text: String::new(),
                    depth,
                    is_too_deep: false,
                    in_braces: is_comment,
                };
                return self.go_on(note, after_first);
            }
            '[' => {
                let is_first = self.words.last().is_none_or(|(_, word)| matches!(word, Word::Tag(..)));
                let (word, rest) = scan_bracket(text, is_first, &self.context);
                if matches!(word, Word::Tag(..)) {
                    self.context =
                        LineContext { has_tags: true, semicolons: Semicolons::Unknown, ..LineContext::default() };
                }
                (word, rest)
            }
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
            '-' | '@' | 'Z' if PASSES.contains(&first_word(text)) => (Word::Pass, &text[first_word(text).len()..]),
            '-' => return text.trim_start_matches('-'),
            '♔'..='♟' => return self.unknown(text, in_margin),
            // A name may begin with a letter that does not decode.
            UNDECODED
                if self.words.is_empty()
                    && after_first.starts_with(char::is_alphabetic)
                    && !begins_with_play(after_first) =>
            {
                return self.unknown(text, in_margin);
            }
            _ if first.is_alphabetic() => match self.letter_mark(text) {
                Some(mark) => mark,
                None => return after_side(text).unwrap_or_else(|| self.unknown(text, in_margin)),
            },
            _ => return after_first,
        };
        self.push(word);
        rest
    }

    /// Notes the move that `text` begins with, and those that are chained to it.
    fn moves<'a>(&mut self, mut text: &'a str, mut pattern: Pattern, mut rest: &'a str) -> &'a str {
        let mut is_onward = false;
        loop {
            let written = &text[..text.len() - rest.len()];
            let mark = take_clinging_mark(&mut pattern, written);
            self.push(Word::Move { text: spelling(written), pattern: Some(pattern), is_onward });
            self.words.extend(mark.map(|mark| (self.line, Word::Note(Note::Mark(mark)))));
            if rest.strip_prefix(UNDECODED).is_some_and(|next| next.starts_with(|c| matches!(c, 'a'..='h'))) {
                self.push(Word::Undecoded);
            }
            let Some(onward) = pattern.scan_onward(rest) else { return rest };
            text = rest;
            (pattern, rest) = onward;
            is_onward = true;
        }
    }

    /// The mark such as `N` that `text` begins with, if it stands among moves, and what follows it.
    fn letter_mark<'a>(&self, text: &'a str) -> Option<(Word, &'a str)> {
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
        let next = rest.trim_start();
        let is_among_moves = match self.words.last() {
            Some((_, last)) if last.is_note() || matches!(last, Word::Move { .. }) => true,
            None => self.context.is_past_tags && (begins_with_play(next) || next.starts_with(['{', '('])),
            // After a number, a single letter is that of a man.
            Some((_, last)) => matches!(last, Word::Number { .. }) && word.len() > 1,
        };
        // Prose may begin with an initial.
        let is_initial = word.len() == 1 && rest.starts_with(['.', '\'', ':', '-']);
        let mark = mark_of(word).filter(|_| is_among_moves && !is_initial)?;
        Some((Word::LetterMark { mark, letter: word.parse().ok() }, rest))
    }

    /// A word that is no move: a misprint if it stands among moves or is shaped like one, and else the start of prose.
    fn unknown<'a>(&mut self, text: &'a str, in_margin: bool) -> &'a str {
        let word = first_word(text);
        let rest = &text[word.len()..];
        if is_filler(word) {
            return rest;
        }
        let later = start_of(rest, LOOK_AHEAD).split(['{', '(']).next().unwrap_or_default().split(is_gap);
        let moves = later.clone().filter(|word| Pattern::scan(word).is_some()).count();
        let is_plain = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1 && !has_digit(word);
        let is_sentence =
            moves == 0 && (in_margin || later.clone().any(|word| !word.is_empty() && result_in(word).is_none()));
        let plain = later.filter(|word| is_plain(word) && !is_filler(word) && Pattern::scan(word).is_none()).count();
        let is_short = word.chars().take_while(|c| c.is_alphabetic()).count() <= 3 && word.chars().count() <= 10;
        let is_misprint = match self.words.last() {
            _ if self.words.iter().rev().take(4).any(|(_, word)| matches!(word, Word::Result(_))) => false,
            None => moves > plain + 1 || is_short && has_digit(word) && plain == 0,
            Some((_, Word::Number { .. })) if plain > 0 => moves > plain,
            Some(_) => {
                moves > plain || has_digit(word) || is_short && word.chars().count() <= 3 && plain == 0 && !is_sentence
            }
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
    fn go_on<'a>(&mut self, mut note: OpenNote, text: &'a str) -> &'a str {
        let mut end = (text.len(), false);
        for (at, byte) in text.bytes().enumerate() {
            match (byte, note.in_braces) {
                (b';', false) if self.is_comment_in_variation(text, at) && note.text.len() < LONGEST_LINE => {
                    let comment = text[at + 1..].trim().replace('{', "(").replace('}', ")");
                    note.text.extend([" ", &text[..at], " {", &comment, "}"]);
                    self.note = Some(note);
                    return "";
                }
                (b'{' | b'}', _) => note.in_braces = byte == b'{',
                (b'(', false) => note.depth += 1,
                (b')', false) => note.depth -= 1,
                _ => continue,
            }
            note.is_too_deep |= note.depth > DEEPEST;
            if note.depth == 0 && !note.in_braces {
                end = (at, true);
                break;
            }
        }
        if note.text.len() < LONGEST_LINE {
            note.text.extend([" ", &text[..end.0]]);
        }
        let (at, true) = end else {
            self.note = Some(note);
            return "";
        };
        self.words.extend(note.word().map(|word| (note.line, word)));
        &text[at + 1..]
    }

    fn is_comment_in_variation(&self, text: &str, at: usize) -> bool {
        let rest = start_of(&text[at + 1..], LOOK_AHEAD);
        match self.context.semicolons {
            Semicolons::Part | Semicolons::MayPart => false,
            Semicolons::Comment => true,
            Semicolons::Unknown => at == 0 || text[..at].ends_with(' ') || !rest.contains(')'),
        }
    }
}

impl OpenNote {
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

fn mark_of(letters: &str) -> Option<u8> {
    LETTER_MARKS.iter().find(|(known, _)| *known == letters).map(|&(_, mark)| mark)
}

/// The mark in `a3N` or `Nf3 (D)`, which looks like a promotion where there can be none.
fn take_clinging_mark(pattern: &mut Pattern, written: &str) -> Option<u8> {
    let Pattern::Step(Step { man, to, promotion, .. }) = pattern else { return None };
    let mark = mark_of(promotion.as_ref()?.encode_utf8(&mut [0; 4]))?;
    let may_promote = matches!(to.rank(), Rank::First | Rank::Eighth) && matches!(man, None | Some('P' | '♙' | '♟'));
    (!may_promote && !written.contains('=')).then(|| promotion.take()).map(|_| mark)
}

/// Whether a line only rules one game off from the next.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| is_dash(c) || "=_*~+ ─━═".contains(c))
        && line.chars().filter(|&c| c != ' ').count() >= 3
        && !line.split(' ').any(|word| word == "--")
}

/// What follows a label such as `White:`, if that is play.
fn after_side(text: &str) -> Option<&str> {
    let label = |side: &str| text.get(..side.len()).filter(|word| word.eq_ignore_ascii_case(side)).map(str::len);
    let rest = SIDES.into_iter().find_map(|side| text[label(side)?..].strip_prefix(':'))?.trim_start();
    Pattern::scan(rest).or_else(|| Pattern::scan(scan_number(rest).1)).map(|_| rest)
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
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
pub fn scan_number(text: &str) -> (Word, &str) {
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
