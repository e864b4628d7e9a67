//! The flags that all commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use encoding_rs::Encoding;
use rayon::ThreadPool;

use super::output::BadCall;
use crate::board::{Layout, Move};
use crate::files::FileError;
use crate::notation::FenError;
use crate::notation::pattern::Letters;
use crate::progressive_giveaway::use_store;
use crate::record::ReadOptions;
use crate::rules::{Game, MayGoOn};
use crate::search::{Attachment, Budget, EngineError, Limits, Meter, Options, Stop, new_pool};
use crate::variant::Variant;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Flags {
    #[arg(long, global = true, value_name = "NAME", value_parser = Variant::read, help = variant_help())]
    pub variant: Option<&'static Variant>,
    /// The position; in a progressive game its last field is the series number [default: the start]
    #[arg(long, global = true)]
    pub fen: Option<String>,
    /// Moves or turns to play first: "b2b3 c7c5,c5c4", "b3 c5 c4" or "1. b3 2. c5 c4"
    #[arg(long, global = true)]
    pub moves: Option<String>,
    /// The layout of Guschess: classic, centre, wings, pinwheel, none, or areas such as "d4-e5 a4-a5" [default:
    /// classic]
    #[arg(long, global = true, value_name = "LAYOUT")]
    pub areas: Option<Layout>,
    /// Search threads [default: every core; as an engine, one]
    #[arg(long, global = true, value_name = "N", value_parser = within(Options::THREADS))]
    pub threads: Option<u32>,
    /// Memory for all tables together
    #[arg(long, global = true, value_name = "MB", value_parser = within(Options::HASH), default_value_t = Options::default().hash)]
    pub hash: u32,
    /// Time for each position
    #[arg(long, global = true, value_name = "MS")]
    pub movetime: Option<u64>,
    /// Moves to make for each position; repeatable with --threads 1
    #[arg(long, global = true, value_name = "N")]
    pub nodes: Option<u64>,
    /// Whole turns to look ahead
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Lines to show
    #[arg(long, global = true, value_name = "N", value_parser = within(Options::MULTIPV), default_value_t = 1)]
    pub multipv: u32,
    /// Seed of the search's random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Do without the built-in opening book
    #[arg(long, global = true)]
    pub no_book: bool,
    /// Use this store of proofs beside the built-in book; with --no-book, in its place
    #[arg(long, global = true, value_name = "STORE")]
    pub book: Option<PathBuf>,
    /// Replace a file that is of another kind, or of another position
    #[arg(long, global = true)]
    pub force: bool,
    /// The encoding of a text file that has no byte order mark: latin1, windows-1250, utf-16le, .. [default: utf-8]
    #[arg(long, global = true, value_name = "LABEL", value_parser = read_encoding)]
    pub encoding: Option<&'static Encoding>,
    /// The language of the men's letters: en, it, de, fr or es [default: whichever makes the moves legal]
    #[arg(long, global = true, value_name = "LANGUAGE")]
    pub letters: Option<Letters>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// The game of `--load`, which takes the place of `--fen`.
    #[arg(skip)]
    pub loaded: Option<Game>,
    /// The store of `--book`.
    #[arg(skip)]
    pub store: Option<Attachment>,
}

pub fn within(range: RangeInclusive<u32>) -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(i64::from(*range.start())..=i64::from(*range.end()))
}

fn variant_help() -> String {
    let names: Vec<_> = Variant::all().iter().map(Variant::name).collect();
    format!("The game: {} [default: the first; for mate, progressive-italian; as an engine, chess]", names.join(", "))
}

fn read_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let known = Encoding::for_label_no_replacement(label.as_bytes());
    known.ok_or("no encoding has this label; some are utf-8, latin1, windows-1250, koi8-r and utf-16le")
}

impl Flags {
    pub(super) fn check(&self) -> Result<(), BadCall> {
        match self.areas {
            Some(_) if self.variant().new_game().areas().is_none() => {
                Err(BadCall(format!("--areas: {} has no areas; add --variant guschess", self.variant().name())))
            }
            _ => Ok(()),
        }
    }

    /// Opens the store of `--book`, which all searches then share.
    pub(super) fn with_store(self) -> Result<Flags, FileError> {
        let mut options = Options::default();
        self.book.iter().try_for_each(|store| use_store(&mut options, store))?;
        Ok(Flags { store: options.store, ..self })
    }

    pub fn variant(&self) -> &'static Variant {
        self.variant.unwrap_or(Variant::standard())
    }

    /// The game from a FEN, or else from the start, on the layout of `--areas`.
    pub fn game_from_fen(&self, fen: Option<&str>) -> Result<Game, FenError> {
        let game = fen.map_or_else(|| Ok(self.variant().new_game()), |fen| self.variant().game_from_fen(fen))?;
        Ok(game.on_layout(self.areas.as_ref()))
    }

    /// The game after `--fen` or `--load`, and `--moves`.
    pub fn game(&self) -> anyhow::Result<Game> {
        let mut game =
            self.loaded.clone().map_or_else(|| self.game_from_fen(self.fen.as_deref()), Ok).context("--fen")?;
        let moves = self.moves.as_deref().unwrap_or_default();
        game.play_score(moves, self.letters).context("--moves")?;
        Ok(game)
    }

    /// The moves that the text of a flag makes from where a game stands.
    pub fn read_moves(&self, game: &Game, text: &str) -> anyhow::Result<Vec<Move>> {
        let mut ahead = game.clone();
        ahead.play_score(text, self.letters)?;
        Ok(ahead.moves().skip(game.moves().count()).collect())
    }

    /// How records and lists are to be read.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.variant = self.variant;
        options.areas = self.areas.clone();
        options.fen = self.fen.clone();
        options.letters = self.letters;
        options.encoding = self.encoding;
        options
    }

    pub fn options(&self, default_threads: u32) -> Options {
        Options {
            threads: self.threads.unwrap_or(default_threads),
            hash: self.hash,
            multipv: self.multipv,
            own_book: !self.no_book,
            store: self.store.clone(),
            seed: self.seed,
            areas: self.areas.clone().unwrap_or_default(),
            ..Options::default()
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            movetime: self.movetime.map(Duration::from_millis),
            nodes: self.nodes,
            depth: self.depth,
            ..Limits::default()
        }
    }

    /// The limits, or if none is given, this time.
    pub fn limits_or(&self, movetime: Duration) -> Limits {
        Some(self.limits())
            .filter(Limits::is_bounded)
            .unwrap_or(Limits { movetime: Some(movetime), ..Limits::default() })
    }

    /// Runs a count within `--movetime` and `--nodes`. It returns nothing if it is stopped, and that is an error.
    pub(super) fn count<T>(&self, count: impl FnOnce(MayGoOn) -> Option<T>) -> Result<T, BadCall> {
        let deadline = self.limits().movetime.and_then(|time| Instant::now().checked_add(time));
        let budget = Budget::new(Stop::default(), deadline, self.nodes.unwrap_or(u64::MAX));
        let mut meter = Meter::new(&budget);
        let counted = count(&mut |moves| {
            meter.count(moves);
            meter.has_time()
        });
        let flag = if self.nodes.is_some_and(|most| meter.nodes() >= most) { "--nodes" } else { "--movetime" };
        counted.ok_or_else(|| BadCall(format!("{flag} is used up, and the count is not complete")))
    }

    /// The threads of `--threads`, for work that is no search.
    pub fn pool(&self) -> Result<ThreadPool, EngineError> {
        new_pool(self.threads.unwrap_or_else(cores))
    }

    /// `--hash` in bytes.
    pub fn memory(&self) -> usize {
        self.options(1).memory()
    }
}

/// The number of threads that uses every core.
pub fn cores() -> u32 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32).min(*Options::THREADS.end())
}
