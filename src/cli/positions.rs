//! What `analyse` and `solve` share: searching one position or a list of them, and printing the rows in order.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, ensure};
use serde::Serialize;

use super::files::Input;
use super::flags::{Flags, cores, within};
use super::list::{self, Entry};
use super::{BadCall, json_line, print, progress};
use crate::engine::{Engine, Options};
use crate::rules::Game;
use crate::search::{Limits, Purpose, Report};

#[derive(clap::Args)]
pub struct Args {
    /// A list with one FEN a line, or - for standard input
    file: Option<PathBuf>,
    /// Positions to search side by side; they share out the threads and the memory
    #[arg(long, value_name = "N", value_parser = within(Options::THREADS), default_value_t = 1)]
    jobs: u32,
}

/// What to do with each position.
pub struct Search {
    pub purpose: Purpose,
    pub limits: Limits,
    /// Writes the result, given the position and its remark in the list.
    pub write: fn(&Game, Option<&str>, &Report) -> String,
}

/// The keys that say which position a JSON row is about.
#[derive(Serialize)]
pub struct Subject<'a> {
    fen: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
}

impl<'a> Subject<'a> {
    pub fn new(game: &Game, id: Option<&'a str>) -> Subject<'a> {
        Subject { fen: game.fen(), moves: game.series_moves().to_string(), id }
    }
}

#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

type Row = Result<String, BadLine>;

pub fn run(args: &Args, flags: &Flags, search: Search) -> anyhow::Result<()> {
    let Some(file) = &args.file else {
        let game = flags.game()?;
        // Freeing full tables takes a while, so the engine lives until the result is out.
        let mut engine = Engine::new(flags.variant(), flags.options(cores()))?;
        let report = engine.search(&game, search.purpose, &search.limits);
        return Ok(print(&(search.write)(&game, None, &report))?);
    };
    if flags.fen.is_some() || flags.moves.is_some() {
        return Err(BadCall("give either a FILE, or --fen and --moves".into()).into());
    }
    let input = Input(file);
    let name = input.name();
    let rows = search_list(input.open()?, args.jobs, flags, search)?;
    let count = || Some(list::entries(input.open().ok()?).map_while(Result::ok).count() as u64);
    let bar = progress::bar("positions", || input.is_plain().then(count)?);

    let mut bad_lines = 0;
    for (i, row) in rows.into_iter().enumerate() {
        let text =
            match row.map_err(|error| input.unreadable(error))?.recv().context("a search ended without a result")? {
                Ok(text) => text,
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
    ensure!(bad_lines == 0, "{name}: bad lines: {bad_lines}");
    Ok(())
}

/// Starts the searches, and returns where each row will arrive, in the order of the list.
///
/// The threads are not joined: if the output is closed, the program ends without waiting for them.
fn search_list(
    input: Box<dyn Read + Send>,
    jobs: u32,
    flags: &Flags,
    search: Search,
) -> anyhow::Result<Receiver<io::Result<Receiver<Row>>>> {
    let (to_search, waiting) = mpsc::sync_channel::<(Entry, SyncSender<Row>)>(0);
    let (waiting, search, variant) = (Arc::new(Mutex::new(waiting)), Arc::new(search), flags.variant());
    let mut options = flags.options(cores());
    options.threads = (options.threads / jobs).max(1);
    options.hash = (options.hash / jobs).max(1);
    for _ in 0..jobs {
        let mut engine = Engine::new(variant, options.clone())?;
        let (waiting, search, flags) = (Arc::clone(&waiting), Arc::clone(&search), flags.clone());
        let next = move || waiting.lock().ok()?.recv().ok();
        thread::Builder::new().spawn(move || {
            while let Some((entry, row)) = next() {
                let _ = row.send(search_entry(&mut engine, &flags, &search, entry));
                engine.forget();
            }
        })?;
    }

    // The other jobs may get this many rows ahead of a slow one.
    let (in_order, rows) = mpsc::sync_channel(1024);
    thread::Builder::new().spawn(move || {
        list::entries(input).try_for_each(|entry| {
            let (row, result) = mpsc::sync_channel(1);
            let result = entry.map(|entry| to_search.send((entry, row))).map(|_| result);
            in_order.send(result).ok()
        })
    })?;
    Ok(rows)
}

fn search_entry(engine: &mut Engine, flags: &Flags, search: &Search, Entry { line, fen, id }: Entry) -> Row {
    match flags.game_from_fen(Some(&fen)) {
        Ok(game) => Ok((search.write)(&game, id.as_deref(), &engine.search(&game, search.purpose, &search.limits))),
        Err(error) => Err(BadLine { line, error: error.to_string(), id }),
    }
}
