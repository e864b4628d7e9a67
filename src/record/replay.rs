//! Playing the moves of a sheet, and saying what is wrong if they cannot be played.

use std::cmp::Reverse;

use super::error::RecordFault;
use super::remarks;
use super::results::is_double_forfeit;
use super::score_sheet::ScoreSheet;
use super::setting::{self, ReadOptions};
use super::tags::known_tag;
use super::word::{Placed, Word};
use crate::board::{Color, Move};
use crate::notation::pattern::{Letters, Pattern, Step};
use crate::notation::{Illegal, MoveError, algebraic, find_move, turn_number};
use crate::rules::Game;

/// A move that is nothing like the misprint is still likely if the game then goes on to its end, by so many moves.
const CONVINCING_MOVES: usize = 4;

/// A game that is being played from a sheet, in one setting and with one set of letters.
#[derive(Clone)]
pub struct Replay<'a> {
    sheet: &'a ScoreSheet,
    pub words: &'a [Placed],
    pub letters: Letters,
    pub game: Game,
    /// The index of the next word.
    pub next: usize,
    /// For each note or remark so far, the moves before it and its index.
    pub notes: Vec<(usize, usize)>,
    /// The remarks that hold moves.
    pub unplayed: Vec<usize>,
    /// The marks that would also make a legal move with the square after them, and their letters.
    pub doubtful_marks: Vec<(usize, char)>,
    /// The first of the passes since the last move. In a game of one move a turn, one that the other side does not
    /// return is a null move, and the game ends before it.
    pub pass: Option<usize>,
    /// Whether its last word is the `0-0` of a double forfeit.
    pub is_forfeited: bool,
    moves: usize,
    /// Whether the numbers count moves, and not series.
    numbers_moves: bool,
    last_number: u32,
    /// The side that XBoard has on move, if the record has its passes.
    shown: Option<Color>,
    /// While each series has had a line to itself: the line of the last move, and whether its series began there.
    by_lines: Option<(u64, bool)>,
}

impl<'a> Replay<'a> {
    pub fn new(sheet: &'a ScoreSheet, start: &Game, letters: Letters) -> Replay<'a> {
        let shown = setting::has_passes(sheet).then(|| start.side());
        let by_lines = (start.rules().is_progressive() && sheet.tags.is_empty()).then_some((0, true));
        Replay {
            sheet,
            words: &sheet.words,
            unplayed: Vec::new(),
            doubtful_marks: Vec::new(),
            pass: None,
            is_forfeited: false,
            numbers_moves: start.rules().is_progressive() && numbers_each_move(&sheet.words),
            last_number: 0,
            letters,
            game: start.clone(),
            next: 0,
            notes: Vec::new(),
            moves: 0,
            shown,
            by_lines,
        }
    }

    /// Plays on to the end, or up to the word that is at fault.
    pub fn run(&mut self) -> Result<(), RecordFault> {
        while let Some((_, word)) = self.words.get(self.next) {
            match word {
                Word::Move { .. } if self.has_null_move() => return Ok(()),
                Word::Move { text, .. } if text.starts_with('0') && self.is_forfeit(text) => self.is_forfeited = true,
                Word::Move { text, pattern, .. } => {
                    self.check_mover()?;
                    let mv = self.find(*pattern).map_err(|reason| self.refusal(text, reason))?;
                    self.make(mv);
                }
                Word::Number { value, resumes: false } if self.shown.is_none() => self.check_number(*value)?,
                Word::Due { value, resumes } => self.check_due(*value, *resumes)?,
                Word::Pass => {
                    self.shown = self.shown.map(|side| !side);
                    self.pass = self.pass.xor(Some(self.next));
                }
                Word::Remark(text) => {
                    self.notes.push((self.moves, self.next));
                    if remarks::holds_moves(text) || remarks::patterns(text).any(|pattern| self.legal(pattern).is_ok())
                    {
                        self.unplayed.push(self.next);
                    }
                }
                Word::Note(_) => self.notes.push((self.moves, self.next)),
                Word::LetterMark { letter, .. } => {
                    self.notes.push((self.moves, self.next));
                    self.doubtful_marks.extend(letter.filter(|&it| self.could_be_man(it)).map(|it| (self.next, it)));
                }
                Word::Fault(cause) => return Err(RecordFault::Malformed(cause.clone())),
                _ => {}
            }
            self.next += 1;
        }
        Ok(())
    }

    pub fn has_null_move(&self) -> bool {
        self.pass.is_some() && !self.game.rules().is_progressive()
    }

    /// Whether the next word, which is written like castling, is the result instead.
    fn is_forfeit(&self, text: &str) -> bool {
        let mut later = self.words[self.next + 1..].iter();
        let is_last =
            self.sheet.result.is_none() && later.all(|(_, word)| word.is_note() || matches!(word, Word::Remark(_)));
        let is_numbered = matches!(self.words[..self.next].last(), Some((_, Word::Number { .. })));
        let is_stated = known_tag(&self.sheet.tags, "Result").map(is_double_forfeit);
        let cannot_castle = || Pattern::read(text).is_some_and(|pattern| self.legal(pattern).is_err());
        is_double_forfeit(text) && is_last && is_stated.unwrap_or_else(|| !is_numbered && cannot_castle())
    }

    fn legal(&self, pattern: Pattern) -> Result<Move, Illegal> {
        find_move(self.game.rules(), self.game.position(), pattern, self.letters)
    }

    /// Whether the letter at hand and a bare square after it make a legal move, as in `N f3`.
    fn could_be_man(&self, letter: char) -> bool {
        let Some((_, Word::Move { pattern: Some(Pattern::Step(step)), .. })) = self.words.get(self.next + 1) else {
            return false;
        };
        step.man.is_none()
            && step.file.is_none()
            && self.legal(Pattern::Step(Step { man: Some(letter), ..*step })).is_ok()
    }

    /// The move whose two squares are parted by a sign that did not decode.
    fn in_two_halves(&self, first: Pattern) -> Option<Move> {
        let [(_, Word::Undecoded), (_, Word::Move { pattern: Some(Pattern::Step(second)), .. }), ..] =
            self.words[self.next + 1..]
        else {
            return None;
        };
        let Pattern::Step(Step { man, to: from, .. }) = first else { return None };
        self.legal(Pattern::Step(Step { man, file: Some(from.file()), rank: Some(from.rank()), ..second })).ok()
    }

    fn find(&mut self, pattern: Option<Pattern>) -> Result<Move, Illegal> {
        let pattern = pattern.ok_or(Illegal::NotAMove)?;
        if let Some(mv) = self.in_two_legs(pattern) {
            self.next += 1;
            return Ok(mv);
        } else if let Some(mv) = self.in_two_halves(pattern) {
            self.next += 2;
            return Ok(mv);
        }
        self.legal(pattern)
    }

    /// The capture en passant that XBoard writes as a step onto the victim and one forward: `c5xd5-d6`.
    fn in_two_legs(&self, first: Pattern) -> Option<Move> {
        let (_, Word::Move { pattern: Some(Pattern::Step(second)), is_onward: true, .. }) =
            self.words.get(self.next + 1)?
        else {
            return None;
        };
        let Pattern::Step(first) = first else { return None };
        let joined = Pattern::Step(Step { to: second.to, ..first });
        let mv = self.legal(joined).ok()?;
        (mv.is_en_passant() && mv.victim() == first.to).then_some(mv)
    }

    fn make(&mut self, mv: Move) {
        let line = self.words[self.next].0;
        let begins_series = self.game.position().moves_made() == 0;
        self.by_lines = self.by_lines.and_then(|(last_line, began_there)| match begins_series {
            true => (line != last_line).then_some((line, true)),
            false => Some((line, began_there && line == last_line)),
        });
        self.game.push(mv);
        self.moves += 1;
        self.pass = None;
        self.shown = self.shown.map(|side| !side);
    }

    fn refusal(&self, text: &str, reason: Illegal) -> RecordFault {
        let position = self.game.position();
        MoveError::new(self.game.rules(), position, position.moves_made() + 1, text, reason).into()
    }

    /// A move that is missing would hand all the later ones to the wrong side, where they might still be legal.
    fn check_mover(&self) -> Result<(), RecordFault> {
        let position = self.game.position();
        let series = position.series();
        let made = position.moves_made();
        let line = self.words[self.next].0;
        let is_misplaced = self.shown.is_some_and(|side| side != position.side());
        match () {
            () if !is_misplaced && (made > 0 || self.by_lines != Some((line, false))) || self.is_over() => Ok(()),
            () if made > 0 => Err(too_short(series, made)),
            () if is_misplaced => Err(too_long(series.saturating_sub(1))),
            () => Err(RecordFault::Malformed(format!(
                "series {} ends inside this line, so a move before it is missing",
                series - 1
            ))),
        }
    }

    fn check_due(&self, number: u32, resumes: bool) -> Result<(), RecordFault> {
        let rules = self.game.rules();
        let position = self.game.position();
        let is_right_side = rules.is_progressive() || resumes == (position.side() == Color::Black);
        let is_due = number == u32::from(turn_number(rules, position)) && is_right_side;
        is_due.then_some(()).ok_or_else(|| RecordFault::Malformed(format!("move {number} is not due")))
    }

    fn check_number(&mut self, number: u32) -> Result<(), RecordFault> {
        let is_repeated = std::mem::replace(&mut self.last_number, number) == number;
        let position = self.game.position();
        let due = turn_number(self.game.rules(), position);
        let made = position.moves_made();
        let mut later = self.words[self.next + 1..].iter().filter(|(_, word)| !word.is_note());
        let fault = if self.moves == 0
            || self.numbers_moves
            || is_repeated && made > 0
            || !matches!(later.next(), Some((_, Word::Move { .. })))
        {
            None
        } else if made > 0 {
            Some(if number == u32::from(due) { too_long(due - 1) } else { too_short(due, made) })
        } else if !self.game.rules().is_progressive() && position.side() == Color::Black && number > u32::from(due) {
            Some(RecordFault::Malformed(format!("Black's move {due} is missing")))
        } else {
            None
        };
        fault.filter(|_| !self.is_over()).map_or(Ok(()), Err)
    }

    fn is_over(&self) -> bool {
        !self.game.rules().goes_on(self.game.position())
    }

    /// The legal move that lets the game go on furthest in place of the one at fault, if it stands out.
    pub fn likely_move(&self) -> Option<String> {
        let (_, Word::Move { text, .. }) = &self.words[self.next] else { return None };
        let bare = |text: &str| text.replace(|c: char| !c.is_alphanumeric() || c == 'x', "");
        let rank = |mv: Move| {
            let written = self.letters.spell(&algebraic(self.game.rules(), self.game.position(), mv));
            let long = bare(&written).replace(|c: char| !c.is_uppercase(), "") + &mv.to_string();
            let distance =
                [bare(&written), long].iter().map(|form| strsim::damerau_levenshtein(form, &bare(text))).min();
            let mut replay = self.clone();
            replay.make(mv);
            replay.next += 1;
            let is_whole = replay.run().is_ok();
            (Reverse(replay.moves - self.moves - 1), distance, is_whole, written)
        };
        let mut ranked: Vec<_> = self.game.legal_moves().into_iter().map(rank).collect();
        ranked.retain(|&(Reverse(further), distance, is_whole, _)| match distance {
            Some(..=1) => is_whole || further > 0,
            _ => is_whole && further >= CONVINCING_MOVES,
        });
        ranked.sort();
        let is_tied = ranked.len() > 1 && (ranked[0].0, ranked[0].1) == (ranked[1].0, ranked[1].1);
        ranked.into_iter().next().filter(|_| !is_tied).map(|(.., written)| written)
    }
}

/// Whether each move has a number of its own, one more than the last.
fn numbers_each_move(words: &[Placed]) -> bool {
    let mut play =
        words.iter().map(|(_, word)| word).filter(|word| matches!(word, Word::Number { .. } | Word::Move { .. }));
    let mut last = None;
    while let Some(word) = play.next() {
        match (word, play.next()) {
            (&Word::Number { value, .. }, Some(Word::Move { .. }) | None)
                if last.is_none_or(|last| value.checked_sub(1) == Some(last)) =>
            {
                last = Some(value)
            }
            _ => return false,
        }
    }
    true
}

fn too_short(series: u16, moves: u16) -> RecordFault {
    RecordFault::Malformed(format!("series {series} has only {moves} of its {series} moves"))
}

fn too_long(series: u16) -> RecordFault {
    RecordFault::Malformed(format!("series {series} has too many moves"))
}

/// The languages to try: those that have all the letters of the sheet, or if none has, any.
pub fn languages<'a>(words: impl Iterator<Item = &'a Placed> + Clone, options: &ReadOptions) -> Vec<Letters> {
    let patterns = words.filter_map(|word| if let (_, Word::Move { pattern, .. }) = word { *pattern } else { None });
    let mut languages = options.letters.map_or(Letters::ALL.to_vec(), |letters| vec![letters]);
    languages.retain(|&letters| patterns.clone().all(|pattern| pattern.is_in(letters)));
    if languages.is_empty() {
        options.letters.map_or(Letters::ALL.to_vec(), |letters| vec![letters])
    } else {
        languages
    }
}

/// Whether the moves among these words can be played from the usual start.
pub fn is_playable<'a>(words: impl Iterator<Item = &'a Placed> + Clone, options: &ReadOptions) -> bool {
    let Ok(settings) = setting::settings(&ScoreSheet::default(), options.variant(), options) else { return false };
    let rules = settings[0].start.rules();
    let plays = |letters| {
        words.clone().try_fold(*settings[0].start.position(), |position, (_, word)| match word {
            Word::Move { pattern, .. } => {
                Some(rules.play(&position, find_move(rules, &position, (*pattern)?, letters).ok()?))
            }
            _ => Some(position),
        })
    };
    languages(words.clone(), options).into_iter().any(|letters| plays(letters).is_some())
}
