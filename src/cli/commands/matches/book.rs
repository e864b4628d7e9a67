//! The file of `--openings`: a position list, or games.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, bail, ensure};
use tempfile::NamedTempFile;

use crate::arena::{BookEntries, OpeningBook, UnplayedOpening};
use crate::cli::flags::Flags;
use crate::cli::input::Input;
use crate::cli::list::{self, ListEntry};
use crate::cli::output::BadCall;
use crate::cli::records::log_warnings;
use crate::files::{TextLine, decoded_lines};
use crate::notation::looks_like_move;
use crate::record::{self, Defaults, Record, ScoreSheets};
use crate::rules::Game;

/// The lines at the top that tell a list from games.
const TELLING_LINES: usize = 16;
const MOST_PIPED: u64 = 256 << 20;

/// Each game is cut after so many `turns`. `shuffle` is the seed of the order, unless that is the file's.
pub fn open(path: &Path, turns: Option<u16>, shuffle: Option<u64>, flags: &Flags) -> anyhow::Result<OpeningBook> {
    let input = Input(path);
    // A book is read again for each batch, which a pipe does not allow.
    let copy = (!input.is_plain()).then(|| copy_of(&input)).transpose()?;
    let (name, path) = (input.name(), copy.as_ref().map_or(path, NamedTempFile::path).to_owned());
    let is_list = is_list(Input(&path).lines(flags)?).map_err(|error| input.unreadable(error))?;
    let (flags, title) = (flags.clone(), name.clone());
    let read = move || -> BookEntries {
        let path = copy.as_ref().map_or(&*path, NamedTempFile::path);
        let (name, flags) = (name.clone(), flags.clone());
        match File::open(path) {
            Ok(file) if is_list => positions(file, name, flags),
            Ok(file) => games(file, name, turns, flags),
            Err(error) => Box::new([Err(format!("cannot read {name}: {error}"))].into_iter()),
        }
    };
    let book = OpeningBook::open(read, shuffle).map_err(anyhow::Error::msg)?;
    ensure!(!book.first_batch().is_empty(), "{title} holds no position and no game");
    Ok(book)
}

fn copy_of(input: &Input) -> anyhow::Result<NamedTempFile> {
    let mut copy = NamedTempFile::new().context("cannot make a temporary file")?;
    let copied = io::copy(&mut input.open()?.take(MOST_PIPED), &mut copy).map_err(|error| input.unreadable(error))?;
    if copied == MOST_PIPED {
        bail!(BadCall(format!("{} has {} MB or more: give so large a book as a file", input.name(), MOST_PIPED >> 20)));
    }
    Ok(copy)
}

/// Whether there are positions at the top, and no tags or moves.
fn is_list(lines: impl Iterator<Item = io::Result<TextLine>>) -> io::Result<bool> {
    let is_telling =
        |line: &io::Result<TextLine>| !line.as_ref().is_ok_and(|it| it.text.is_empty() || it.text.starts_with('#'));
    let top = lines.filter(is_telling).take(TELLING_LINES).collect::<io::Result<Vec<_>>>()?;
    let first_words = || top.iter().filter_map(|line| line.text.split_whitespace().next());
    let is_board = |word: &str| word.contains('/') && word.chars().all(|c| "\"/12345678pnbrqkPNBRQK".contains(c));
    let is_of_game = |word: &str| {
        let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
        word.starts_with('[') || after_number.starts_with(['.', ')']) || looks_like_move(word)
    };
    Ok(first_words().any(is_board) && !first_words().any(is_of_game))
}

fn positions(file: File, name: String, flags: Flags) -> BookEntries {
    let shared = Rc::new((name, flags));
    Box::new(list::entries(decoded_lines(file, shared.1.encoding)).map(move |entry| {
        let shared = shared.clone();
        let entry: ListEntry = entry.map_err(|error| format!("cannot read {}: {error}", shared.0))?;
        Ok(Box::new(move || {
            let (name, flags) = &*shared;
            entry.warning(flags).inspect(|warning| log::warn!("{name}, {warning}"));
            let game = entry.game(flags).map_err(anyhow::Error::msg).and_then(playable);
            game.map_err(|error| format!("{name}, line {}: {error}", entry.line))
        }) as UnplayedOpening)
    }))
}

fn games(file: File, name: String, turns: Option<u16>, flags: Flags) -> BookEntries {
    let defaults = Defaults { variant: Some(flags.variant()), ..flags.record_defaults() };
    let sheets = ScoreSheets::new(decoded_lines(file, flags.encoding), defaults.clone());
    let shared = Rc::new((name, flags, defaults));
    Box::new(sheets.zip(1u64..).map(move |(sheet, number)| {
        let shared = shared.clone();
        let mut sheet = sheet.map_err(|error| format!("cannot read {}: {error}", shared.0))?;
        sheet.words.shrink_to_fit();
        Ok(Box::new(move || {
            let (name, flags, defaults) = &*shared;
            let record =
                record::interpret(sheet, defaults).map_err(|error| format!("{name}, game {number}, {error}"))?;
            log_warnings(name, &record);
            let Record { game, line, .. } = record;
            opening(game, turns, flags).map_err(|error| format!("{name}, game {number}, line {line}: {error}"))
        }) as UnplayedOpening)
    }))
}

fn opening(game: Game, turns: Option<u16>, flags: &Flags) -> anyhow::Result<Game> {
    let (variant, usual) = (game.variant(), flags.game_from_fen(None)?);
    ensure!(variant == usual.variant(), "it is a game of {variant:?}, and the match is of {:?}", usual.variant());
    if let Some(layout) = game.areas().filter(|&layout| Some(layout) != usual.areas()) {
        bail!("its layout is not that of the match: give --areas \"{layout}\"");
    }
    let cut = game.first_turns(turns.map_or(usize::MAX, usize::from));
    playable(cut).map_err(|error| anyhow::anyhow!("{error}; --opening-turns cuts the games shorter"))
}

pub fn playable(game: Game) -> anyhow::Result<Game> {
    if let Some(outcome) = game.outcome() {
        bail!("the game is already over: {outcome}");
    }
    ensure!(game.series_moves().is_empty(), "an opening cannot end inside a series");
    Ok(game)
}
