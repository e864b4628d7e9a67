//! Finding where one game of a file ends and the next begins, with or without tags, numbers and results.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::mem;

use super::lexer::Lexer;
use super::pgn::scan_tag;
use super::remarks::holds_moves;
use super::replay::is_playable;
use super::results::{result_in, result_in_title};
use super::score_sheet::ScoreSheet;
use super::setting::{self, ReadOptions};
use super::tags::{FORMAT_TAG, known_tag};
use super::word::{LineContext, Placed, Semicolons, Word};
use crate::files::{LONGEST_LINE, Lines, TextLine};

/// A longer game is not played again for each line that might open another.
const MOST_WORDS_REPLAYED: usize = 1000;
/// Of a longer paragraph between games, the rest is not kept.
const MOST_PROSE_LINES: usize = 100;
const MOST_WARNINGS: usize = 10;

/// The sheets of a text, one at a time.
pub struct ScoreSheets<R> {
    lines: Lines<R>,
    /// The lines that were read in looking for the end of a comment, and the line on which that was found.
    ahead: VecDeque<TextLine>,
    comment_end: u64,
    /// Warnings about lines that belong to no game yet.
    warnings: Vec<String>,
    lexer: Lexer,
    options: ReadOptions,
    sheet: ScoreSheet,
    /// The words of a line that are not on a sheet yet.
    waiting: std::vec::IntoIter<Placed>,
    is_line_start: bool,
    /// Where that line ends, if it does so in a result as PGN writes it.
    result_end: Option<u64>,
    /// The last paragraph of prose: a remark on this game, or the title of the next.
    prose: Vec<Placed>,
    /// Whether a blank line has come since the last word, and whether the last line was one.
    has_gap: bool,
    follows_blank: bool,
}

impl<R: BufRead> ScoreSheets<R> {
    pub fn new(lines: Lines<R>, options: ReadOptions) -> ScoreSheets<R> {
        ScoreSheets {
            lines,
            ahead: VecDeque::new(),
            comment_end: 0,
            warnings: Vec::new(),
            lexer: Lexer::default(),
            options,
            sheet: ScoreSheet::default(),
            waiting: Vec::new().into_iter(),
            is_line_start: true,
            result_end: None,
            prose: Vec::new(),
            has_gap: false,
            follows_blank: false,
        }
    }

    fn read(&mut self) -> io::Result<Option<ScoreSheet>> {
        loop {
            while !self.waiting.as_slice().is_empty() {
                if self.begins_game() {
                    return Ok(self.take_sheet());
                }
                self.add_next_word();
            }
            let Some(line) = self.ahead.pop_front().map(Ok).or_else(|| self.lines.next()).transpose()? else {
                self.lexer.finish().into_iter().for_each(|fault| self.sheet.add(fault));
                self.settle_prose(true);
                self.warnings.drain(..).for_each(|warning| log::warn!("{warning}"));
                return Ok(self.take_sheet());
            };
            let context = self.context(&line)?;
            let mut words = self.lexer.read(&line, context);
            self.warn(line.warning());
            let has_result = matches!(words.last(), Some((_, Word::Result(result))) if line.text.ends_with(result));
            self.result_end = has_result.then_some(line.end);
            if matches!(words[..], [(_, Word::Result(_)), (_, Word::Remark(_)), ..]) && !self.sheet.is_begun() {
                words = vec![(line.number, Word::Remark(line.text))];
            }
            match &words[..] {
                [] if self.lexer.is_inside_note() => {}
                [] => {
                    if !self.has_gap && self.sheet.is_begun() {
                        self.settle_prose(true);
                    }
                    self.has_gap = true;
                    self.follows_blank = true;
                    if self.sheet.result.is_some() {
                        return Ok(self.take_sheet());
                    }
                }
                [(_, Word::Remark(_) | Word::Heading(_))] => {
                    if mem::take(&mut self.follows_blank) {
                        self.settle_prose(false);
                    }
                    match self.prose.len() {
                        ..MOST_PROSE_LINES => self.prose.extend(words),
                        _ => self.pass_over(&words[0]),
                    }
                }
                _ => (self.waiting, self.is_line_start) = (words.into_iter(), true),
            }
        }
    }

    fn context(&mut self, line: &TextLine) -> io::Result<LineContext> {
        let is_in_doubt = self.lexer.is_inside_braces() && scan_tag(&line.text).is_some();
        let is_comment_closed = is_in_doubt && self.closes_comment(line)?;
        let sheet = &self.sheet;
        let has_tags = !self.sheet.tags.is_empty();
        let semicolons = match has_tags && line.text.contains(';') {
            false => Semicolons::Part,
            // Our own records have no such comments, but may have a semicolon in a variation.
            true if known_tag(&sheet.tags, FORMAT_TAG).is_some() && self.is_in_variation_or_opens_one(line) => {
                Semicolons::MayPart
            }
            true => match &setting::variants(sheet, &self.options).unwrap_or_default()[..] {
                variants if variants.iter().all(|variant| variant.is_progressive()) => Semicolons::MayPart,
                variants if variants.iter().all(|variant| !variant.is_progressive()) => Semicolons::Comment,
                _ => Semicolons::Unknown,
            },
        };
        Ok(LineContext { has_tags, is_past_tags: sheet.is_past_tags(), semicolons, is_comment_closed })
    }

    fn is_in_variation_or_opens_one(&self, line: &TextLine) -> bool {
        self.lexer.is_inside_note() || line.text.split(';').next().is_some_and(|before| before.contains('('))
    }

    /// Whether the next brace, on this line or a later one, is a closing one.
    fn closes_comment(&mut self, line: &TextLine) -> io::Result<bool> {
        let brace =
            |line: &TextLine| line.text.find(['{', '}']).map(|at| (line.text[at..].starts_with('}'), line.number));
        if line.number > self.comment_end {
            let mut found = brace(line).or_else(|| self.ahead.iter().find_map(brace));
            let mut bytes = 0;
            while found.is_none()
                && bytes < LONGEST_LINE
                && let Some(next) = self.lines.next().transpose()?
            {
                found = brace(&next);
                bytes += next.text.len() + 1;
                self.ahead.push_back(next);
            }
            self.comment_end = found.filter(|&(is_closing, _)| is_closing).map_or(0, |(_, number)| number);
        }
        Ok(line.number <= self.comment_end)
    }

    fn warn(&mut self, warning: Option<String>) {
        self.warnings.extend(warning.filter(|_| self.warnings.len() < MOST_WARNINGS));
    }

    fn hand_over_warnings(&mut self) {
        if !self.warnings.is_empty() {
            self.sheet.warnings.append(&mut self.warnings);
            self.sheet.warnings.truncate(MOST_WARNINGS);
        }
    }

    /// Prose that is part of no game's moves must not take any with it unnoticed.
    fn pass_over(&mut self, (line, prose): &Placed) {
        let has_moves = matches!(prose, Word::Remark(text) if holds_moves(text));
        self.warn(has_moves.then(|| format!("line {line} is taken for prose, so the moves in it are not played")));
    }

    fn take_sheet(&mut self) -> Option<ScoreSheet> {
        Some(mem::take(&mut self.sheet)).filter(ScoreSheet::is_begun)
    }

    fn add_next_word(&mut self) {
        if !self.sheet.is_begun() && !self.prose.is_empty() {
            self.sheet.title = self.prose.first().map(text_of).map(String::from);
            self.sheet.announced = self.prose.iter().map(text_of).find_map(result_in_title);
        }
        self.settle_prose(false);
        self.hand_over_warnings();
        self.sheet.add(self.waiting.next().expect("the caller has seen a word"));
        self.sheet.end = self.result_end.filter(|_| self.waiting.len() == 0);
        self.has_gap = false;
        self.follows_blank = false;
        self.is_line_start = false;
    }

    /// Takes the prose for a remark on the game, if one has begun. One that `may_end` it can state the result.
    fn settle_prose(&mut self, may_end: bool) {
        for prose in mem::take(&mut self.prose) {
            if !self.sheet.is_begun() {
                self.pass_over(&prose);
                continue;
            }
            let is_awaited = may_end && self.sheet.has_moves && self.sheet.result.is_none();
            let result =
                result_in(text_of(&prose)).filter(|_| is_awaited).map(|result| (prose.0, Word::Result(result)));
            [prose].into_iter().chain(result).for_each(|word| self.sheet.add(word));
            self.hand_over_warnings();
        }
    }

    /// Whether the next word belongs to another game.
    fn begins_game(&self) -> bool {
        let sheet = &self.sheet;
        let words = self.waiting.as_slice();
        let is_parted = self.has_gap || !self.prose.is_empty();
        match &words[0].1 {
            Word::Tag(name, _) if !sheet.is_past_tags() => {
                self.has_gap && sheet.tags.iter().any(|(old, _)| old == name)
            }
            _ if !sheet.is_past_tags() => false,
            Word::Tag(..) => true,
            Word::Number { .. } | Word::Move { .. } if sheet.result.is_some() => true,
            Word::Number { value, resumes: false }
                if *value == 1 || is_parted && sheet.first_number == Some(*value) =>
            {
                !self.numbers_reply(words) && !matches!(words.get(1), Some((_, Word::Remark(_))))
            }
            Word::Move { .. } if self.is_line_start && sheet.tags.is_empty() => {
                (is_parted || sheet.first_number.is_none()) && self.reads_as_opening(words, is_parted)
            }
            _ => false,
        }
    }

    /// Whether these words begin with the second number in `1. e4 1. e5`.
    fn numbers_reply(&self, words: &[Placed]) -> bool {
        let is_move = |(_, word): &&Placed| matches!(word, Word::Move { .. });
        !self.has_gap
            && self.sheet.words.iter().filter(is_move).take(2).count() == 1
            && (!self.sheet.tags.is_empty() || !is_playable(words.iter().filter(is_move).take(1), &self.options))
    }

    /// With nothing else to go by, the rules decide whether a line goes on with the game or opens another.
    fn reads_as_opening(&self, line: &[Placed], is_parted: bool) -> bool {
        let is_move = |(_, word): &&Placed| matches!(word, Word::Move { .. });
        let opening = || line.iter().filter(is_move).take(3);
        let opens = is_playable(opening(), &self.options);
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
        opens && is_parted && is_lone && self.options.variant().is_progressive()
            || !is_playable(self.sheet.words.iter().chain(line), &self.options)
    }
}

fn text_of((_, prose): &Placed) -> &str {
    if let Word::Remark(text) | Word::Heading(text) = prose { text } else { "" }
}

impl<R: BufRead> Iterator for ScoreSheets<R> {
    type Item = io::Result<ScoreSheet>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
