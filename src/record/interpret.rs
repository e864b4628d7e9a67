//! Finding the variant, the start and the letters in which a score sheet is a legal game.

use std::cmp::Reverse;

use super::conclusion;
use super::error::{RecordError, RecordFault};
use super::game_record::Record;
use super::remarks::{self, Reading};
use super::replay::{Replay, languages};
use super::score_sheet::ScoreSheet;
use super::setting::{self, ReadOptions};
use super::tags::{known_tag, title};
use crate::variant::Variant;

/// The game on a sheet, in the first setting and language that make it legal.
pub fn record(mut sheet: ScoreSheet, options: &ReadOptions) -> Result<Record, RecordError> {
    let readings = [false, true].map(|is_progressive| remarks::readings(&sheet, is_progressive));
    let read = match setting::variants(&sheet, options) {
        Ok(variants) => first_legal(&readings, &variants, options),
        Err(cause) => Err(FailedReplay { replay: None, cause }),
    };
    let read = read.map_err(|failure| failure.error(&sheet, &readings, options));
    drop(readings);
    if let Some(title) = sheet.title.take().filter(|_| sheet.tags.iter().all(|(name, _)| name != "Event")) {
        sheet.tags.insert(0, ("Event".into(), title));
    }
    match read {
        Ok(record) => Ok(Record { tags: sheet.tags, ..record }),
        Err(error) => Err(RecordError { title: title(&sheet.tags), ..error }),
    }
}

/// The attempt at a sheet that got furthest, and what stopped it.
struct FailedReplay<'a> {
    replay: Option<Box<Replay<'a>>>,
    cause: RecordFault,
}

impl FailedReplay<'_> {
    fn progress(&self) -> Option<usize> {
        self.replay.as_ref().map(|replay| replay.next)
    }

    fn error(self, sheet: &ScoreSheet, readings: &Readings, options: &ReadOptions) -> RecordError {
        let FailedReplay { replay, cause } = self;
        let is_unsaid =
            options.variant.is_none() && known_tag(&sheet.tags, "Variant").is_none() && !cause.is_of_chess960();
        let is_legal = |variant: &&'static Variant| {
            let mut readings = readings[usize::from(variant.is_progressive())].iter();
            readings.any(|reading| matches!(play(&reading.sheet, variant, options), Ok((_, false))))
        };
        let other = Variant::all().iter().filter(|_| is_unsaid);
        RecordError {
            line: replay.as_ref().map_or(sheet.line, |replay| replay.words[replay.next].0),
            title: None,
            likely: replay.filter(|_| matches!(cause, RecordFault::Move(_))).and_then(|replay| replay.likely_move()),
            legal_in: is_unsaid.then(Variant::chess).into_iter().chain(other).find(is_legal).map(Variant::name),
            cause,
            warnings: sheet.warnings.clone(),
        }
    }
}

/// Those for a game of one move a turn, and those for a progressive one.
type Readings<'a> = [Vec<Reading<'a>>; 2];

fn first_legal<'a>(
    readings: &'a Readings,
    variants: &[&'static Variant],
    options: &ReadOptions,
) -> Result<Record, FailedReplay<'a>> {
    let mut failures = Vec::new();
    let mut cut_short = None;
    for &variant in variants {
        for reading in &readings[usize::from(variant.is_progressive())] {
            match play(&reading.sheet, variant, options) {
                Ok((record, false)) => return Ok(record),
                // What is a null move in the likeliest game may be a pass in another.
                Ok((record, true)) => cut_short = cut_short.or((variant == variants[0]).then_some(record)),
                // A game without castling could be played from there, but is not what the record means.
                Err(failure) if failure.cause.is_of_chess960() => return Err(failure),
                Err(failure) => failures.extend((!reading.plays_remarks).then_some(failure)),
            }
        }
    }
    cut_short.ok_or_else(|| furthest(failures))
}

/// The game in the first setting and language that make it legal, and whether a null move cuts it short.
fn play<'a>(
    sheet: &'a ScoreSheet,
    variant: &'static Variant,
    options: &ReadOptions,
) -> Result<(Record, bool), FailedReplay<'a>> {
    let languages = languages(sheet.words.iter(), options);
    let settings = setting::settings(sheet, variant, options);
    let mut failures = Vec::new();
    for setting in settings.map_err(|cause| FailedReplay { replay: None, cause })? {
        for (index, &letters) in languages.iter().enumerate() {
            let mut replay = Replay::new(sheet, &setting.start, letters);
            match replay.run() {
                Ok(()) => {
                    let is_cut_short = replay.next < sheet.words.len();
                    return Ok((conclusion::record(sheet, &setting, replay, &languages[index + 1..]), is_cut_short));
                }
                Err(cause) => failures.push(FailedReplay { replay: Some(Box::new(replay)), cause }),
            }
        }
    }
    Err(furthest(failures))
}

fn furthest(failures: Vec<FailedReplay>) -> FailedReplay {
    let none = || FailedReplay { replay: None, cause: RecordFault::Malformed("a side cannot pass".into()) };
    failures.into_iter().min_by_key(|failure| Reverse(failure.progress())).unwrap_or_else(none)
}
