//! The games of a text, one at a time.

use std::io::{self, Read};

use super::error::RecordError;
use super::game_record::Record;
use super::interpret;
use super::score_sheet::ScoreSheet;
use super::setting::ReadOptions;
use super::splitter::ScoreSheets;
use crate::files::{Decoded, decoded_lines};
use crate::variant::Variant;

/// The games of a text in PGN, or as people print them, one at a time. A bad game does not spoil the next.
///
/// ```
/// use slavina::Variant;
/// use slavina::record::{ReadOptions, RecordFault, RecordReader};
///
/// let mut options = ReadOptions::default();
/// options.variant = Variant::named("chess");
/// let text = "1. d4 d5 *\n\n1. e4 e5 2. Ke3 *\n\n1. f3 e5 2. g4 Qh4# 0-1";
/// let mut games = RecordReader::new(text.as_bytes(), options);
/// assert_eq!(games.skip_games(1)?, 1);
/// let error = games.next().unwrap().unwrap_err();
/// assert!(error.line == 3 && matches!(error.cause, RecordFault::Move(_)));
/// assert_eq!(games.next().unwrap()?.score(), "0-1");
/// # Ok::<(), slavina::RecordError>(())
/// ```
pub struct RecordReader<R> {
    sheets: ScoreSheets<Decoded<R>>,
    options: ReadOptions,
    has_failed: bool,
}

impl<R: Read> RecordReader<R> {
    /// Reads nothing until a game is asked for.
    pub fn new(input: R, options: ReadOptions) -> RecordReader<R> {
        let sheets = ScoreSheets::new(decoded_lines(input, options.encoding), options.clone());
        RecordReader { sheets, options, has_failed: false }
    }

    /// Passes over so many games without checking them. Returns how many there were.
    pub fn skip_games(&mut self, count: usize) -> Result<usize, RecordError> {
        let mut sheets = std::iter::from_fn(|| self.next_sheet()).take(count);
        sheets.try_fold(0, |skipped, sheet| sheet.map(|_| skipped + 1).map_err(RecordError::unreadable))
    }

    /// There is none after the input has failed.
    fn next_sheet(&mut self) -> Option<io::Result<ScoreSheet>> {
        let sheet = if self.has_failed { None } else { self.sheets.next() }?;
        self.has_failed = sheet.is_err();
        Some(sheet)
    }

    fn interpret(&self, sheet: ScoreSheet) -> Result<Record, RecordError> {
        let as_likeliest = self.options.likeliest.filter(|_| self.options.variant.is_none()).and_then(|variant| {
            interpret::record(sheet.clone(), &ReadOptions { variant: Some(variant), ..self.options.clone() }).ok()
        });
        let as_written = interpret::record(sheet, &self.options);
        // Progressive Giveaway is only what a record is taken for when it says nothing.
        let is_assumed = !as_written.as_ref().is_ok_and(|record| record.game.variant() != Variant::standard());
        as_likeliest.filter(|_| is_assumed).map_or(as_written, Ok)
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_sheet()?.map_err(RecordError::unreadable).and_then(|sheet| self.interpret(sheet)))
    }
}

impl Record {
    /// The games of a text, as a [`RecordReader`] reads them. `variant` is that of the games that name none.
    ///
    /// ```
    /// use slavina::Record;
    ///
    /// let text = "Rossi-Bianchi 0-1\n\n1. b3\n2. c5 c4\n3. b:c4 Ab2 A:g7";
    /// let record = Record::read(text.as_bytes(), None).next().unwrap()?;
    /// assert_eq!(record.game.variant().name(), "progressive-giveaway");
    /// assert!(record.pgn().contains("1. b3 2. c5 c4 3. bxc4 Bb2 Bxg7 0-1"));
    /// # Ok::<(), slavina::RecordError>(())
    /// ```
    pub fn read(
        input: impl Read,
        variant: Option<&'static Variant>,
    ) -> impl Iterator<Item = Result<Record, RecordError>> {
        RecordReader::new(input, ReadOptions { variant, ..ReadOptions::default() })
    }
}
