//! What the commands that read game records share.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::flags::Flags;
use super::input::Input;
use super::output::{BadCall, json_line};
use crate::files::printable;
use crate::record::{self, Record, RecordError, RecordFault};
use crate::rules::Outcome;

#[derive(clap::Args)]
pub struct Source {
    /// Games in PGN or as they are printed, or - for standard input
    file: PathBuf,
}

/// The keys that say which game a JSON row is about.
#[derive(Serialize)]
pub struct GameKeys {
    game: u64,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

impl GameKeys {
    pub fn new(number: u64, record: &Record) -> GameKeys {
        GameKeys { game: number, line: record.line, title: record.title() }
    }

    /// The title, or else the number.
    pub fn name(&self) -> String {
        self.title.clone().unwrap_or_else(|| format!("Game {}", self.game))
    }

    /// `Game 2, line 14: Mori-Forzoni`, for people.
    pub fn heading(&self) -> String {
        let title = self.title.as_ref().map_or(String::new(), |title| format!(": {}", printable(title)));
        format!("Game {}, line {}{title}", self.game, self.line)
    }
}

#[derive(Serialize)]
struct BadGame<'a> {
    #[serde(flatten)]
    subject: GameKeys,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    series: Option<u16>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    written: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    likely: Option<&'a str>,
}

fn read(input: &Input, flags: &Flags) -> anyhow::Result<impl Iterator<Item = Read> + use<>> {
    if flags.moves.is_some() {
        return Err(BadCall("give either a file of games, or --moves".into()).into());
    }
    let name = input.name();
    let warn = move |read: &Read| match read {
        Ok(Ok(record)) => log_warnings(&name, record),
        Ok(Err(error)) => error.warnings.iter().for_each(|warning| log::warn!("{name}, {warning}")),
        Err(_) => {}
    };
    Ok(record::read(input.lines(flags)?, flags.record_defaults()).inspect(warn))
}

/// `name` is that of its file.
pub fn log_warnings(name: &str, Record { line, warnings, .. }: &Record) {
    warnings.iter().for_each(|warning| log::warn!("{name}, the game at line {line}: {warning}"));
}

type Read = io::Result<Result<Record, RecordError>>;

/// Prints what `write` makes of each good game, given its number. A bad one gets an error, and the rest go on.
pub fn for_each(
    source: &Source,
    flags: &Flags,
    mut write: impl FnMut(u64, Record, &mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let input = Input(&source.file);
    let name = input.name();
    // A program at the other end of a pipe may wait for each row.
    let is_awaited = !input.is_plain() || io::stdout().is_terminal();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let (mut games, mut bad_games) = (0, 0);
    for read in read(&input, flags)? {
        games += 1;
        match read.map_err(|error| input.unreadable(error))? {
            Ok(record) => {
                write(games, record, &mut out)?;
            }
            Err(error) => {
                bad_games += 1;
                log::error!("{name}, {error}");
                if flags.json {
                    out.write_all(json_line(&bad_game(games, &error)).as_bytes())?;
                }
            }
        }
        if is_awaited {
            out.flush()?;
        }
    }
    out.flush()?;
    ensure!(games > 0, "{name} holds no game");
    ensure!(bad_games == 0, "{name}: bad games: {bad_games} of {games}");
    Ok(())
}

/// What follows the state of the board, if the record has a result that the board has not.
pub fn stated_result(record: &Record) -> String {
    let stated = record.result.filter(|&result| Some(result) != record.game.outcome().map(Outcome::score));
    stated.map_or(String::new(), |result| format!("; the record says {result}"))
}

fn bad_game(game: u64, error: &RecordError) -> BadGame<'_> {
    let of_move = if let RecordFault::Move(error) = &error.cause { Some(error) } else { None };
    BadGame {
        subject: GameKeys { game, line: error.line, title: error.title.clone() },
        error: error.to_string(),
        series: of_move.map(|error| error.series),
        written: of_move.map(|error| &*error.text),
        likely: error.likely.as_deref(),
    }
}

/// The games of a file in which all must be good. There is at least one.
pub fn load(file: &Path, flags: &Flags) -> anyhow::Result<Vec<Record>> {
    let input = Input(file);
    let good = |read: Read| read.map_err(|error| input.unreadable(error))?.with_context(|| input.name());
    let records = read(&input, flags)?.map(good).collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!records.is_empty(), "{} holds no game", input.name());
    Ok(records)
}
