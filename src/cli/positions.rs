//! What `analyse`, `solve` and `mate` share: searching one position or a list of them, and printing the rows in order.

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use anyhow::{Context, ensure};
use serde::Serialize;
use slavina::suite::{Expectation, ListEntry};
use slavina::{Engine, EngineError, Game, Limits, Options, Purpose, Report, Turn, Verdict};

use super::flags::{Flags, cores, within};
use super::input::Input;
use super::load::LoadArgs;
use super::output::{BadCall, json_line, print};
use super::progress;

#[derive(clap::Args)]
pub struct ListArgs {
    /// A list with one FEN or EPD a line, or - for standard input
    #[arg(conflicts_with = "load")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub load: LoadArgs,
    /// Positions to search side by side; they share out the threads and the memory
    #[arg(long, value_name = "N", value_parser = within(Options::THREADS), default_value_t = 1)]
    jobs: u32,
}

/// A position to search, with its remark in a list and what the list expects of it.
pub struct Question {
    pub game: Game,
    pub id: Option<String>,
    expected: Option<Expectation>,
}

impl Question {
    pub fn new(game: Game) -> Question {
        Question { game, id: None, expected: None }
    }

    pub fn keys(&self) -> PositionKeys<'_> {
        PositionKeys::new(&self.game, self.id.as_deref())
    }

    /// Whether a search has found what was expected, if anything was.
    pub fn passed(&self, report: &Report) -> Option<bool> {
        self.is_met_by(report.best(), report.verdict)
    }

    fn is_met_by(&self, best: Option<&Turn>, verdict: Verdict) -> Option<bool> {
        self.expected.as_ref().map(|expected| expected.is_met_by(&self.game, best, verdict))
    }

    /// Runs `search`, which begins with empty tables, so that it looks for what is expected.
    pub fn search(&self, limits: &Limits, mut search: impl FnMut(&Limits) -> Report) -> Report {
        match &self.expected {
            Some(expected) => expected.search(&self.game, limits, search),
            None => search(limits),
        }
    }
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

/// The keys that give the best turn.
#[derive(Serialize)]
pub struct BestKeys {
    best: Option<String>,
    algebraic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<bool>,
}

impl BestKeys {
    pub fn new(question: &Question, best: Option<&Turn>) -> BestKeys {
        let algebraic = best.and_then(|turn| question.game.algebraic(turn).ok());
        BestKeys { best: best.map(Turn::to_string), algebraic, passed: None }
    }

    /// The same, and in a test whether that turn and its verdict pass it.
    pub fn tested(question: &Question, best: Option<&Turn>, verdict: Verdict) -> BestKeys {
        BestKeys { passed: question.is_met_by(best, verdict), ..BestKeys::new(question, best) }
    }
}

#[derive(Serialize)]
struct BadEntry {
    line: u64,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

/// The text of a result, and what has gone wrong beside it. That must not keep the result from the user.
pub struct Answered {
    pub text: String,
    /// See [`Question::passed`].
    pub passed: Option<bool>,
    pub trouble: Option<anyhow::Error>,
}

impl From<String> for Answered {
    fn from(text: String) -> Answered {
        Answered { text, passed: None, trouble: None }
    }
}

impl Answered {
    pub fn or_trouble(self, trouble: Option<anyhow::Error>) -> Answered {
        Answered { trouble: self.trouble.or(trouble), ..self }
    }

    pub fn print(self) -> anyhow::Result<()> {
        let printed = print(&self.text);
        self.trouble.map_or_else(|| Ok(printed?), Err)
    }
}

type ListRow = anyhow::Result<Result<Answered, BadEntry>>;

/// The entries of a list, as they are read.
pub type Entries = Box<dyn Iterator<Item = io::Result<ListEntry>> + Send>;

/// Searches one position after another. It is also given what was prepared for each.
pub trait Answerer<T>: FnMut(&Question, T) -> anyhow::Result<Answered> + Send + 'static {}

impl<T, F: FnMut(&Question, T) -> anyhow::Result<Answered> + Send + 'static> Answerer<T> for F {}

impl ListArgs {
    /// The list, if one was given.
    pub fn list(&self, flags: &Flags) -> Result<Option<(Input<'_>, Entries)>, BadCall> {
        let Some(file) = &self.file else { return Ok(None) };
        if flags.fen.is_some() || flags.moves.is_some() {
            return Err(BadCall("give either a FILE, or --fen and --moves".into()));
        }
        let input = Input(file);
        let entries = Box::new(input.entries(flags)?);
        Ok(Some((input, entries)))
    }
}

/// Whether `bm`, `am` and `dm` make a line of a list a test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tests {
    Scored,
    Ignored,
}

/// Prints the answer for the one position, or for each of a list. `start` makes an answerer with a job's options.
pub fn answer_each<A: Answerer<()>>(
    args: &ListArgs,
    flags: &Flags,
    tests: Tests,
    start: impl Fn(Options) -> Result<A, EngineError>,
) -> anyhow::Result<()> {
    if let Some(list) = args.list(flags)? {
        return run_list(args, flags, tests, list, |_| (), start);
    }
    let question = Question::new(flags.game()?);
    // Freeing full tables takes a while, so the answerer lives until the result is out.
    let mut answerer = start(flags.options(cores()))?;
    answerer(&question, ())?.print()
}

/// The same with an engine that starts each position with empty tables, and a way to write its report.
pub fn search_each(
    args: &ListArgs,
    flags: &Flags,
    purpose: Purpose,
    limits: &Limits,
    write: fn(&Question, &Report) -> String,
) -> anyhow::Result<()> {
    answer_each(args, flags, Tests::Scored, |options| {
        let mut engine = Engine::new(flags.variant(), options)?;
        let limits = limits.clone();
        Ok(move |question: &Question, ()| {
            let report = question.search(&limits, |limits| {
                engine.forget();
                engine.search(&question.game, purpose, limits, |_| {})
            });
            Ok(Answered { passed: question.passed(&report), ..write(question, &report).into() })
        })
    })
}

/// `prepare` is called for each entry in the order of the list.
pub fn run_list<T: Send + 'static, A: Answerer<T>>(
    args: &ListArgs,
    flags: &Flags,
    tests: Tests,
    (input, entries): (Input, Entries),
    prepare: impl FnMut(&ListEntry) -> T + Send + 'static,
    start: impl Fn(Options) -> Result<A, EngineError>,
) -> anyhow::Result<()> {
    let name = input.name();
    let rows = search_list(entries, args.jobs, flags, tests, prepare, start)?;
    let bar = progress::bar("positions", || Some(input.entries_again(flags)?.count() as u64));

    let mut bad_lines = 0;
    let mut last_trouble = None;
    let mut scored = 0u64;
    let mut passes = 0u64;
    for (i, row) in rows.into_iter().enumerate() {
        let text = match row
            .map_err(|error| input.unreadable(error))?
            .recv()
            .context("a search ended without a result")??
        {
            Ok(Answered { text, passed, trouble }) => {
                scored += u64::from(passed.is_some());
                passes += u64::from(passed == Some(true));
                if let Some(earlier) = trouble.and_then(|trouble| last_trouble.replace(trouble)) {
                    bar.suspend(|| log::error!("{earlier:#}"));
                }
                text
            }
            Err(bad) => {
                bad_lines += 1;
                bar.suspend(|| log::error!("{name}, line {}: {}", bad.line, bad.error));
                if flags.json { json_line(&bad) } else { format!("Line {} cannot be used: {}\n", bad.line, bad.error) }
            }
        };
        bar.inc(1);
        bar.suspend(|| print(&if i == 0 || flags.json { text } else { format!("\n{text}") }))?;
    }
    bar.finish_and_clear();
    match format!("Passed {passes} of {scored}\n") {
        _ if scored == 0 => {}
        // In JSON, standard output has a row for each line of the list and no other.
        total if flags.json => _ = io::stderr().write_all(total.as_bytes()),
        total => print(&format!("\n{total}"))?,
    }
    last_trouble.map_or(Ok(()), Err)?;
    ensure!(bad_lines == 0, "{name}: bad lines: {bad_lines}");
    Ok(())
}

/// Starts the searches, and returns where each row will arrive, in the order of the list.
///
/// The threads are not joined: if the output is closed, the program ends without waiting for them.
fn search_list<T: Send + 'static, A: Answerer<T>>(
    mut entries: Entries,
    jobs: u32,
    flags: &Flags,
    tests: Tests,
    mut prepare: impl FnMut(&ListEntry) -> T + Send + 'static,
    start: impl Fn(Options) -> Result<A, EngineError>,
) -> anyhow::Result<Receiver<io::Result<Receiver<ListRow>>>> {
    let (to_search, waiting) = mpsc::sync_channel::<(T, ListEntry, SyncSender<ListRow>)>(0);
    let waiting = Arc::new(Mutex::new(waiting));
    let mut options = flags.options(cores());
    options.threads = (options.threads / jobs).max(1);
    options.hash = ((options.memory() >> 20) as u32 / jobs).max(1);
    for _ in 0..jobs {
        let mut answerer = start(options.clone())?;
        let waiting = Arc::clone(&waiting);
        let flags = flags.clone();
        let next = move || waiting.lock().ok()?.recv().ok();
        thread::Builder::new().spawn(move || {
            while let Some((prepared, entry, row)) = next() {
                let _ = row.send(search_entry(&mut answerer, &flags, tests, entry, prepared));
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

fn search_entry<T>(
    answerer: &mut impl Answerer<T>,
    flags: &Flags,
    tests: Tests,
    entry: ListEntry,
    prepared: T,
) -> ListRow {
    let expected = |game: &Game| if tests == Tests::Scored { entry.expectation(game) } else { Ok(None) };
    let id = entry.id().map(String::from);
    match entry.game(&flags.read_options()).and_then(|game| Ok((expected(&game)?, game))) {
        Ok((expected, game)) => answerer(&Question { game, id, expected }, prepared).map(Ok),
        Err(error) => Ok(Err(BadEntry { line: entry.line(), error: error.to_string(), id })),
    }
}
