//! An opening book in a file: a position list, or games.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use super::book::{BookEntries, OpeningBook, UnplayedOpening, check_opening};
use super::error::{OpeningError, OpeningFault};
use crate::files::{FileError, TextLine, decoded_lines};
use crate::notation::{FenError, has_chess960_castling, looks_like_move};
use crate::record::{self, ReadOptions, Record, ScoreSheets};
use crate::rules::Game;
use crate::suite::{ListEntry, is_comment};

/// The lines at the top that tell a list from games.
const TELLING_LINES: usize = 16;
const MOST_PIPED: u64 = 256 << 20;

/// How the openings of a file are to be taken.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpeningOptions {
    /// Every opening must be of this variant and on these areas.
    pub read: ReadOptions,
    /// Each game is cut after so many turns.
    pub turns: Option<u16>,
    /// The seed of the order, unless that is to be the file's.
    pub shuffle: Option<u64>,
}

impl OpeningOptions {
    /// Refuses a FEN whose castling rights fit only Chess960. They would be dropped, and another game be played.
    pub fn check_castling(&self, fen: &str) -> Result<(), FenError> {
        let field = || fen.split_whitespace().nth(2).unwrap_or_default().into();
        if has_chess960_castling(self.start().rules(), fen) { Err(FenError::Chess960(field())) } else { Ok(()) }
    }

    fn start(&self) -> Game {
        self.read.variant().new_game().on_layout(self.read.areas.as_ref())
    }
}

impl OpeningBook {
    /// The openings in a list of FENs or EPD, or in a file of games. It is read again for each 2,000 of them.
    pub fn from_file(path: &Path, options: &OpeningOptions) -> Result<OpeningBook, OpeningError> {
        BookFile::new(path.into(), path.into(), None, options).open()
    }

    /// The same for a text that can be read only once, which is copied to a temporary file. Messages call it `name`.
    ///
    /// ```
    /// use slavina::arena::{OpeningBook, OpeningOptions};
    ///
    /// let mut options = OpeningOptions::default();
    /// options.turns = Some(2);
    /// let book = OpeningBook::from_reader("1. a3 2. c6 Qa5 *\n\n1. b3 2. c5 c4 3. bxc4 *".as_bytes(), "games", &options)?;
    /// assert_eq!(book.known_length(), Some(2));
    /// # Ok::<(), slavina::arena::OpeningError>(())
    /// ```
    pub fn from_reader(input: impl Read, name: &str, options: &OpeningOptions) -> Result<OpeningBook, OpeningError> {
        let name = Path::new(name);
        let mut copy = NamedTempFile::new().map_err(|error| FileError::new("make a temporary copy of", name, error))?;
        let copied =
            io::copy(&mut input.take(MOST_PIPED), &mut copy).map_err(|error| FileError::new("read", name, error))?;
        if copied == MOST_PIPED {
            let cause = format!("it has {} MB or more: give so large a book as a file", MOST_PIPED >> 20);
            return Err(FileError::new("read", name, cause).into());
        }
        BookFile::new(name.into(), copy.path().into(), Some(copy.into_temp_path()), options).open()
    }
}

struct BookFile {
    name: PathBuf,
    path: PathBuf,
    /// Removes a temporary file when the book is dropped.
    _copy: Option<TempPath>,
    options: OpeningOptions,
}

impl BookFile {
    fn new(name: PathBuf, path: PathBuf, copy: Option<TempPath>, options: &OpeningOptions) -> Arc<BookFile> {
        let mut options = options.clone();
        options.read.variant = Some(options.read.variant());
        Arc::new(BookFile { name, path, _copy: copy, options })
    }

    fn open(self: Arc<Self>) -> Result<OpeningBook, OpeningError> {
        let is_list = self.is_list().map_err(|error| self.unreadable(error))?;
        let file = Arc::clone(&self);
        let read = move || match File::open(&file.path) {
            Ok(text) if is_list => file.clone().positions(text),
            Ok(text) => file.clone().games(text),
            Err(error) => Box::new([Err(file.unreadable(error))].into_iter()),
        };
        let book = OpeningBook::open(read, self.options.shuffle)?;
        if book.first_batch().is_empty() { Err(OpeningError::Empty(self.name.display().to_string())) } else { Ok(book) }
    }

    fn unreadable(&self, error: io::Error) -> OpeningError {
        FileError::new("read", &self.name, error).into()
    }

    /// Whether there are positions at the top, and no tags or moves.
    fn is_list(&self) -> io::Result<bool> {
        let lines = decoded_lines(File::open(&self.path)?, self.options.read.encoding);
        let is_telling = |line: &io::Result<TextLine>| !line.as_ref().is_ok_and(|it| is_comment(&it.text));
        let top = lines.filter(is_telling).take(TELLING_LINES).collect::<io::Result<Vec<_>>>()?;
        let first_words = || top.iter().filter_map(|line| line.text.split_whitespace().next());
        let is_board = |word: &str| word.contains('/') && word.chars().all(|c| "\"/12345678pnbrqkPNBRQK".contains(c));
        let is_of_game = |word: &str| {
            let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
            word.starts_with('[') || after_number.starts_with(['.', ')']) || looks_like_move(word)
        };
        Ok(first_words().any(is_board) && !first_words().any(is_of_game))
    }

    fn positions(self: Arc<Self>, text: File) -> BookEntries {
        Box::new(ListEntry::read(text, self.options.read.encoding).map(move |entry| {
            let entry = entry.map_err(|error| self.unreadable(error))?;
            let file = Arc::clone(&self);
            Ok(Box::new(move || {
                let name = file.name.display();
                entry.warnings(&file.options.read).iter().for_each(|warning| log::warn!("{name}, {warning}"));
                file.position(&entry).map_err(|fault| fault.at(format!("{name}, line {}: ", entry.line())))
            }) as UnplayedOpening)
        }))
    }

    fn position(&self, entry: &ListEntry) -> Result<Game, OpeningFault> {
        let game = entry.game(&self.options.read)?;
        self.options.check_castling(&entry.fen(&self.options.read)?)?;
        check_opening(&game, &game).map(|()| game)
    }

    fn games(self: Arc<Self>, text: File) -> BookEntries {
        let sheets = ScoreSheets::new(decoded_lines(text, self.options.read.encoding), self.options.read.clone());
        Box::new(sheets.zip(1u64..).map(move |(sheet, number)| {
            let mut sheet = sheet.map_err(|error| self.unreadable(error))?;
            sheet.words.shrink_to_fit();
            let file = Arc::clone(&self);
            Ok(Box::new(move || {
                let place = format!("{}, game {number}, ", file.name.display());
                let record = record::interpret(sheet, &file.options.read);
                let record = record.map_err(|error| OpeningFault::from(error).at(place.clone()))?;
                let place = format!("{place}line {}: ", record.line);
                record.warnings.iter().for_each(|warning| log::warn!("{place}{warning}"));
                file.game(&record).map_err(|fault| fault.at(place))
            }) as UnplayedOpening)
        }))
    }

    fn game(&self, record: &Record) -> Result<Game, OpeningFault> {
        check_opening(&record.game.at_start(), &self.options.start())?;
        record.tag("FEN").map_or(Ok(()), |fen| self.options.check_castling(fen))?;
        let game = record.game.first_turns(self.options.turns.map_or(usize::MAX, usize::from));
        check_opening(&game, &game).map(|()| game).map_err(|fault| OpeningFault::TooLong(Box::new(fault)))
    }
}
