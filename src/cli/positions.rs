//! What `analyse`, `solve` and `mate` share: searching one position or a list of them, and printing the rows in order.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::flags::{Flags, cores, within};
use super::input::Input;
use super::list::ListEntry;
use super::output::{BadCall, json_line, print};
use super::progress;
use crate::engine::{Engine, Options};
use crate::rules::Game;
use crate::search::{Limits, Purpose, Report};

#[derive(clap::Args)]
pub struct ListArgs {
    /// A list with one FEN a line, or - for standard input
    pub file: Option<PathBuf>,
    /// Positions to search side by side; they share out the threads and the memory
    #[arg(long, value_name = "N", value_parser = within(Options::THREADS), default_value_t = 1)]
    jobs: u32,
}

/// What to do with each position.
pub struct Analysis {
    pub purpose: Purpose,
    pub limits: Limits,
    /// Writes the result, given the position and its remark in the list.
    pub write: fn(&Game, Option<&str>, &Report) -> String,
}

/// The keys that say which position a JSON row is about.
#[derive(Serialize)]
pub struct PositionKeys<'a> {
    fen: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
}

impl<'a> PositionKeys<'a> {
    pub fn new(game: &Game, id: Option<&'a str>) -> PositionKeys<'a> {
        PositionKeys { fen: game.fen(), moves: game.series_moves().to_string(), id }
    }
}

#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

/// The text of a result, and what has gone wrong beside it. That must not keep the result from the user.
pub struct Answered {
    pub text: String,
    pub trouble: Option<anyhow::Error>,
}

impl Answered {
    pub fn print(self) -> anyhow::Result<()> {
        let printed = print(&self.text);
        self.trouble.map_or_else(|| Ok(printed?), Err)
    }
}

type ListRow = anyhow::Result<Result<Answered, BadLine>>;

/// The entries of a list, as they are read.
pub type Entries = Box<dyn Iterator<Item = io::Result<ListEntry>> + Send>;

/// Searches a game of a list, given its remark and what was prepared for it, and writes the result.
type Answer<T> = dyn Fn(&mut Engine, &Game, Option<&str>, T) -> anyhow::Result<Answered> + Send + Sync;

impl ListArgs {
    /// The list, if one was given.
    pub(super) fn list(&self, flags: &Flags) -> Result<Option<(Input<'_>, Entries)>, BadCall> {
        let Some(file) = &self.file else { return Ok(None) };
        if flags.fen.is_some() || flags.moves.is_some() {
            return Err(BadCall("give either a FILE, or --fen and --moves".into()));
        }
        let input = Input(file);
        let entries = Box::new(input.entries(flags)?);
        Ok(Some((input, entries)))
    }
}

pub fn run(args: &ListArgs, flags: &Flags, search: Analysis) -> anyhow::Result<()> {
    answer_each(args, flags, move |engine, game, id| {
        (search.write)(game, id, &engine.search(game, search.purpose, &search.limits))
    })
}

/// Prints the `answer` for the one position, or for each of a list, given its remark there.
pub fn answer_each(
    args: &ListArgs,
    flags: &Flags,
    answer: impl Fn(&mut Engine, &Game, Option<&str>) -> String + Send + Sync + 'static,
) -> anyhow::Result<()> {
    if let Some(list) = args.list(flags)? {
        let answer = move |engine: &mut _, game: &_, id: Option<&str>, ()| {
            Ok(Answered { text: answer(engine, game, id), trouble: None })
        };
        return run_list(args, flags, list, |_| (), Arc::new(answer));
    }
    let game = flags.game()?;
    // Freeing full tables takes a while, so the engine lives until the result is out.
    let mut engine = Engine::new(flags.variant(), flags.options(cores()))?;
    Ok(print(&answer(&mut engine, &game, None))?)
}

/// `prepare` is called for each entry in the order of the list.
pub fn run_list<T: Send + 'static>(
    args: &ListArgs,
    flags: &Flags,
    (input, entries): (Input, Entries),
    prepare: impl FnMut(&ListEntry) -> T + Send + 'static,
    answer: Arc<Answer<T>>,
) -> anyhow::Result<()> {
    let name = input.name();
    let rows = search_list(entries, args.jobs, flags, prepare, answer)?;
    let bar = progress::bar("positions", || Some(input.entries_again(flags)?.count() as u64));

    let (mut bad_lines, mut last_trouble) = (0, None);
    for (i, row) in rows.into_iter().enumerate() {
        let text =
            match row.map_err(|error| input.unreadable(error))?.recv().context("a search ended without a result")?? {
                Ok(Answered { text, trouble }) => {
                    if let Some(earlier) = trouble.and_then(|trouble| last_trouble.replace(trouble)) {
                        bar.suspend(|| log::error!("{earlier:#}"));
                    }
                    text
                }
                Err(bad) => {
                    bad_lines += 1;
                    bar.suspend(|| log::error!("{name}, line {}: {}", bad.line, bad.error));
                    if flags.json {
                        json_line(&bad)
                    } else {
                        format!("Line {} is not a position: {}\n", bad.line, bad.error)
                    }
                }
            };
        bar.inc(1);
        bar.suspend(|| print(&if i == 0 || flags.json { text } else { format!("\n{text}") }))?;
    }
    last_trouble.map_or(Ok(()), Err)?;
    ensure!(bad_lines == 0, "{name}: bad lines: {bad_lines}");
    Ok(())
}

/// Starts the searches, and returns where each row will arrive, in the order of the list.
///
/// The threads are not joined: if the output is closed, the program ends without waiting for them.
fn search_list<T: Send + 'static>(
    mut entries: Entries,
    jobs: u32,
    flags: &Flags,
    mut prepare: impl FnMut(&ListEntry) -> T + Send + 'static,
    answer: Arc<Answer<T>>,
) -> anyhow::Result<Receiver<io::Result<Receiver<ListRow>>>> {
    let (to_search, waiting) = mpsc::sync_channel::<(T, ListEntry, SyncSender<ListRow>)>(0);
    let (waiting, variant) = (Arc::new(Mutex::new(waiting)), flags.variant());
    let mut options = flags.options(cores());
    options.threads = (options.threads / jobs).max(1);
    options.hash = ((options.memory() >> 20) as u32 / jobs).max(1);
    for _ in 0..jobs {
        let mut engine = Engine::new(variant, options.clone())?;
        let (waiting, answer, flags) = (Arc::clone(&waiting), Arc::clone(&answer), flags.clone());
        let next = move || waiting.lock().ok()?.recv().ok();
        thread::Builder::new().spawn(move || {
            while let Some((prepared, entry, row)) = next() {
                let _ = row.send(search_entry(&mut engine, &flags, &*answer, entry, prepared));
                engine.forget();
            }
        })?;
    }

    // The other jobs may get this many rows ahead of a slow one.
    let (in_order, rows) = mpsc::sync_channel(1024);
    thread::Builder::new().spawn(move || {
        entries.try_for_each(|entry| {
            let (row, result) = mpsc::sync_channel(1);
            let result = entry.map(|entry| to_search.send((prepare(&entry), entry, row))).map(|_| result);
            in_order.send(result).ok()
        })
    })?;
    Ok(rows)
}

fn search_entry<T>(engine: &mut Engine, flags: &Flags, answer: &Answer<T>, entry: ListEntry, prepared: T) -> ListRow {
    match entry.game(flags) {
        Ok(game) => answer(engine, &game, entry.id.as_deref(), prepared).map(Ok),
        Err(error) => Ok(Err(BadLine { line: entry.line, error, id: entry.id })),
    }
}
