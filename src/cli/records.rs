//! What the commands that read game records share.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use slavina::files::printable;
use slavina::record::{Record, RecordError, RecordFault, RecordReader};

use super::flags::Flags;
use super::input::Input;
use super::output::{BadCall, json_line};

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

    pub fn of_bad(number: u64, error: &RecordError) -> GameKeys {
        GameKeys { game: number, line: error.line, title: error.title.clone() }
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
        Ok(record) => log_warnings(&name, record),
        Err(error) => error.warnings.iter().for_each(|warning| log::warn!("{name}, {warning}")),
    };
    Ok(RecordReader::new(input.open()?, flags.read_options()).inspect(warn))
}

/// `name` is that of its file.
pub fn log_warnings(name: &str, Record { line, warnings, .. }: &Record) {
    warnings.iter().for_each(|warning| log::warn!("{name}, the game at line {line}: {warning}"));
}

type Read = Result<Record, RecordError>;

/// The error that ends a command at a bad game, or at an input that has failed.
pub fn refusal(input: &Input, error: RecordError) -> anyhow::Error {
    match &error.cause {
        RecordFault::Unreadable(cause) => input.unreadable(cause).into(),
        _ => anyhow::Error::from(error).context(input.name()),
    }
}

/// Prints what `write` makes of each good game, given its number. A bad one gets an error, and the rest go on.
pub fn for_each(
    source: &Source,
    flags: &Flags,
    mut write: impl FnMut(u64, Record, &mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for_each_read(source, flags, |number, read, out| read.map_or(Ok(()), |record| write(number, record, out)))
}

/// The same, but `write` also gets the bad games.
pub fn for_each_read(
    source: &Source,
    flags: &Flags,
    mut write: impl FnMut(u64, Read, &mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let input = Input(&source.file);
    let name = input.name();
    // A program at the other end of a pipe may wait for each row.
    let is_awaited = !input.is_plain() || io::stdout().is_terminal();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut games = 0;
    let mut bad_games = 0;
    for read in read(&input, flags)? {
        games += 1;
        match read {
            Ok(_) => {}
            Err(error) if matches!(error.cause, RecordFault::Unreadable(_)) => return Err(refusal(&input, error)),
            Err(ref error) => {
                bad_games += 1;
                log::error!("{name}, {error}");
                if flags.json {
                    out.write_all(json_line(&bad_game(games, error)).as_bytes())?;
                }
            }
        }
        write(games, read, &mut out)?;
        if is_awaited {
            out.flush()?;
        }
    }
    out.flush()?;
    ensure!(games > 0, "{name} holds no game");
    ensure!(bad_games == 0, "{name}: bad games: {bad_games} of {games}");
    Ok(())
}

fn bad_game(game: u64, error: &RecordError) -> BadGame<'_> {
    let of_move = if let RecordFault::Move(error) = &error.cause { Some(error) } else { None };
    BadGame {
        subject: GameKeys::of_bad(game, error),
        error: error.to_string(),
        series: of_move.map(|error| error.series),
        written: of_move.map(|error| &*error.text),
        likely: error.likely.as_deref(),
    }
}

/// The games of a file in which all must be good. There is at least one.
pub fn load(file: &Path, flags: &Flags) -> anyhow::Result<Vec<Record>> {
    let input = Input(file);
    let good = |read: Read| read.map_err(|error| refusal(&input, error));
    let records = read(&input, flags)?.map(good).collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!records.is_empty(), "{} holds no game", input.name());
    Ok(records)
}
