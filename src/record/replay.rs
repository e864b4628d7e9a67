//! Playing the moves of a sheet, and saying what is wrong if they cannot be played.

use std::cmp::Reverse;

use super::error::{Cause, RecordError};
use super::setting::{self, Defaults, Setting};
use super::sheet::Sheet;
use super::words::{Placed, Word, result_in};
use super::{Record, known_tag, title};
use crate::board::{Color, Move};
use crate::notation::pattern::{Letters, Pattern, Step};
use crate::notation::pgn::Note;
use crate::notation::{Illegal, MoveError, algebraic, find_move, turn_number};
use crate::rules::Game;
use crate::variant::Variant;

/// A move that is nothing like the misprint is still likely if the game then goes on to its end, by so many moves.
const CONVINCING_MOVES: usize = 4;

/// A game that is being played from a sheet, in one setting and with one set of letters.
#[derive(Clone)]
struct Replay<'a> {
    words: &'a [Placed],
    letters: Letters,
    game: Game,
    /// The index of the next word.
    next: usize,
    /// For each note so far, the moves before it and its index.
    notes: Vec<(usize, usize)>,
    moves: usize,
    /// The side that XBoard has on move, if the record has its passes.
    shown: Option<Color>,
    /// While each series has had a line to itself: the line of the last move, and whether its series began there.
    by_lines: Option<(u64, bool)>,
}

impl<'a> Replay<'a> {
    fn new(sheet: &'a Sheet, start: &Game, letters: Letters) -> Replay<'a> {
        let shown = setting::has_passes(sheet).then(|| start.side());
        let by_lines = (start.rules().is_progressive() && sheet.tags.is_empty()).then_some((0, true));
        Replay {
            words: &sheet.words,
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
    fn run(&mut self) -> Result<(), Cause> {
        while let Some((_, word)) = self.words.get(self.next) {
            match word {
                Word::Move { text, pattern, .. } => {
                    self.check_mover()?;
                    let mv = self.find(*pattern).map_err(|reason| self.refusal(text, reason))?;
                    self.make(mv);
                }
                Word::Number { value, resumes: false } if self.shown.is_none() => self.check_number(*value)?,
                Word::Pass => self.shown = self.shown.map(|side| !side),
                Word::Note(_) => self.notes.push((self.moves, self.next)),
                Word::Fault(cause) => return Err(Cause::Other(cause.clone())),
                _ => {}
            }
            self.next += 1;
        }
        Ok(())
    }

    fn find(&mut self, pattern: Option<Pattern>) -> Result<Move, Illegal> {
        let pattern = pattern.ok_or(Illegal::NotAMove)?;
        if let Some(mv) = self.in_two_legs(pattern) {
            self.next += 1;
            return Ok(mv);
        }
        find_move(self.game.rules(), self.game.position(), pattern, self.letters)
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
        let mv = find_move(self.game.rules(), self.game.position(), joined, self.letters).ok()?;
        (mv.is_en_passant() && mv.victim() == first.to).then_some(mv)
    }

    fn make(&mut self, mv: Move) {
        let (line, begins_series) = (self.words[self.next].0, self.game.position().moves_made() == 0);
        self.by_lines = self.by_lines.and_then(|(last_line, began_there)| match begins_series {
            true => (line != last_line).then_some((line, true)),
            false => Some((line, began_there && line == last_line)),
        });
        self.game.push(mv);
        self.moves += 1;
        self.shown = self.shown.map(|side| !side);
    }

    fn refusal(&self, text: &str, reason: Illegal) -> Cause {
        let position = self.game.position();
        Cause::Move(Box::new(MoveError::new(self.game.rules(), position, position.moves_made() + 1, text, reason)))
    }

    /// A move that is missing would hand all the later ones to the wrong side, where they might still be legal.
    fn check_mover(&self) -> Result<(), Cause> {
        let position = self.game.position();
        let (series, made, line) = (position.series(), position.moves_made(), self.words[self.next].0);
        let is_misplaced = self.shown.is_some_and(|side| side != position.side());
        match () {
            () if !is_misplaced && (made > 0 || self.by_lines != Some((line, false))) || self.is_over() => Ok(()),
            () if !self.game.rules().is_progressive() => Err(Cause::Other("a side cannot pass".into())),
            () if made > 0 => Err(too_short(series, made)),
            () if is_misplaced => Err(too_long(series.saturating_sub(1))),
            () => Err(Cause::Other(format!(
                "series {} ends inside this line, so a move before it is missing",
                series - 1
            ))),
        }
    }

    fn check_number(&self, number: u32) -> Result<(), Cause> {
        let position = self.game.position();
        let (due, made) = (turn_number(self.game.rules(), position), position.moves_made());
        let mut later = self.words[self.next + 1..].iter().filter(|(_, word)| !matches!(word, Word::Note(_)));
        let fault = if self.moves == 0 || !matches!(later.next(), Some((_, Word::Move { .. }))) {
            None
        } else if made > 0 {
            Some(if number == u32::from(due) { too_long(due - 1) } else { too_short(due, made) })
        } else if !self.game.rules().is_progressive() && position.side() == Color::Black && number > u32::from(due) {
            Some(Cause::Other(format!("Black's move {due} is missing")))
        } else {
            None
        };
        fault.filter(|_| !self.is_over()).map_or(Ok(()), Err)
    }

    fn is_over(&self) -> bool {
        !self.game.rules().goes_on(self.game.position())
    }

    /// The legal move that lets the game go on furthest in place of the one at fault, if it stands out.
    fn likely_move(&self) -> Option<String> {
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

fn too_short(series: u16, moves: u16) -> Cause {
    Cause::Other(format!("series {series} has only {moves} of its {series} moves"))
}

fn too_long(series: u16) -> Cause {
    Cause::Other(format!("series {series} has too many moves"))
}

/// The languages to try: those that have all the letters of the sheet, or if none has, any.
fn languages<'a>(words: impl Iterator<Item = &'a Placed> + Clone, defaults: &Defaults) -> Vec<Letters> {
    let patterns = words.filter_map(|word| if let (_, Word::Move { pattern, .. }) = word { *pattern } else { None });
    let mut languages = defaults.letters.map_or(Letters::ALL.to_vec(), |letters| vec![letters]);
    languages.retain(|&letters| patterns.clone().all(|pattern| pattern.is_in(letters)));
    if languages.is_empty() {
        defaults.letters.map_or(Letters::ALL.to_vec(), |letters| vec![letters])
    } else {
        languages
    }
}

/// Whether the moves among these words can be played from the usual start.
pub fn is_playable<'a>(words: impl Iterator<Item = &'a Placed> + Clone, defaults: &Defaults) -> bool {
    let Ok(settings) = setting::settings(&Sheet::default(), defaults.variant(), defaults) else { return false };
    let rules = settings[0].start.rules();
    let plays = |letters| {
        words.clone().try_fold(*settings[0].start.position(), |position, (_, word)| match word {
            Word::Move { pattern, .. } => {
                Some(rules.play(&position, find_move(rules, &position, (*pattern)?, letters).ok()?))
            }
            _ => Some(position),
        })
    };
    languages(words.clone(), defaults).into_iter().any(|letters| plays(letters).is_some())
}

/// The game on a sheet, in the first setting and language that make it legal.
pub fn record(mut sheet: Sheet, defaults: &Defaults) -> Result<Record, RecordError> {
    let read = match setting::variants(&sheet, defaults) {
        Ok(variants) => first_legal(&sheet, &variants, defaults),
        Err(cause) => Err(Stumble { replay: None, cause: Cause::Other(cause) }),
    };
    let read = read.map_err(|stumble| stumble.error(&sheet, defaults));
    if let Some(title) = sheet.title.take().filter(|_| sheet.tags.iter().all(|(name, _)| name != "Event")) {
        sheet.tags.insert(0, ("Event".into(), title));
    }
    match read {
        Ok(record) => Ok(Record { tags: sheet.tags, ..record }),
        Err(error) => Err(RecordError { title: title(&sheet.tags), ..error }),
    }
}

/// The attempt at a sheet that got furthest, and what stopped it.
struct Stumble<'a> {
    replay: Option<Box<Replay<'a>>>,
    cause: Cause,
}

impl Stumble<'_> {
    fn progress(&self) -> Option<usize> {
        self.replay.as_ref().map(|replay| replay.next)
    }

    fn error(self, sheet: &Sheet, defaults: &Defaults) -> RecordError {
        let Stumble { replay, cause } = self;
        let is_unsaid = defaults.variant.is_none() && known_tag(&sheet.tags, "Variant").is_none();
        let is_legal = |variant: &&'static Variant| first_legal(sheet, &[*variant], defaults).is_ok();
        let other = Variant::all().iter().filter(|_| is_unsaid);
        RecordError {
            line: replay.as_ref().map_or(sheet.line, |replay| replay.words[replay.next].0),
            title: None,
            likely: replay.filter(|_| matches!(cause, Cause::Move(_))).and_then(|replay| replay.likely_move()),
            legal_in: is_unsaid.then(Variant::chess).into_iter().chain(other).find(is_legal).map(Variant::name),
            cause,
        }
    }
}

fn first_legal<'a>(
    sheet: &'a Sheet,
    variants: &[&'static Variant],
    defaults: &Defaults,
) -> Result<Record, Stumble<'a>> {
    let languages = languages(sheet.words.iter(), defaults);
    let mut stumbles = Vec::new();
    for &variant in variants {
        let settings = setting::settings(sheet, variant, defaults).unwrap_or_else(|cause| {
            stumbles.push(Stumble { replay: None, cause: Cause::Other(cause) });
            Vec::new()
        });
        for setting in settings {
            for (index, &letters) in languages.iter().enumerate() {
                let mut replay = Replay::new(sheet, &setting.start, letters);
                match replay.run() {
                    Ok(()) => return Ok(finish(sheet, &setting, replay, &languages[index + 1..])),
                    Err(cause) => stumbles.push(Stumble { replay: Some(Box::new(replay)), cause }),
                }
            }
        }
    }
    Err(stumbles.into_iter().min_by_key(|stumble| Reverse(stumble.progress())).expect("there is a setting to try"))
}

/// The record of a legal game, without its tags. `others` are the languages that have not been tried.
fn finish(sheet: &Sheet, setting: &Setting, replay: Replay, others: &[Letters]) -> Record {
    let Replay { game, letters, notes, .. } = replay;
    let mut warnings = Vec::new();
    let reads_otherwise = |&&other: &&Letters| {
        let mut replay = Replay::new(sheet, &setting.start, other);
        replay.run().is_ok() && !replay.game.moves().eq(game.moves())
    };
    if let Some(other) = others.iter().find(reads_otherwise) {
        warnings
            .push(format!("it is read in {letters}, but is legal in {other} too; --letters can say which is meant"));
    }
    if setting.is_guess && game.turns_made() < 2 {
        warnings.push(format!("it is taken to begin in series {}; --fen can say", setting.start.position().series()));
    }
    let result = sheet.result.filter(|&result| result != "*").or_else(|| result_in(known_tag(&sheet.tags, "Result")?));
    let outcome = game.outcome().filter(|outcome| !outcome.leaves_moves());
    if let Some((result, outcome)) = result.zip(outcome).filter(|(result, outcome)| *result != outcome.score()) {
        warnings.push(format!("its result is {result}, but the board has {}: {outcome}", outcome.score()));
    }
    let note = |&(after, index): &(usize, usize)| match &sheet.words[index].1 {
        // Variations are kept as text, which would be wrong among English moves.
        Word::Note(Note::Variation(text)) if letters != Letters::English => Some((after, Note::Comment(text.clone()))),
        Word::Note(note) => Some((after, note.clone())),
        _ => None,
    };
    let notes = notes.iter().filter_map(note).collect();
    Record { line: sheet.line, tags: Vec::new(), variant: setting.variant, game, notes, result, warnings }
}
