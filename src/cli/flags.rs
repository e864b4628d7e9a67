//! The flags that all commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::RangedI64ValueParser;
use clap::value_parser;
use encoding_rs::Encoding;
use slavina::files::FileError;
use slavina::proofs::{ProofError, Store, use_store};
use slavina::record::ReadOptions;
use slavina::tables::EndgameTables;
use slavina::{FenError, Game, Layout, Letters, Limits, Move, Options, Variant};

use super::output::BadCall;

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
    /// Use the endgame tables in this folder
    #[arg(long, global = true, value_name = "FOLDER")]
    pub tables: Option<PathBuf>,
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
    /// The options that name files, which have been found to be there.
    #[arg(skip)]
    pub with_files: Options,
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

    /// Refuses a call that needs proofs in a variant that has none.
    pub fn check_has_proofs(&self, call: &str) -> Result<(), BadCall> {
        if self.variant().is_progressive() { Ok(()) } else { self.check_is_giveaway(call) }
    }

    /// The same for a call that only Progressive Giveaway knows.
    pub fn check_is_giveaway(&self, call: &str) -> Result<(), BadCall> {
        let refusal = || BadCall(format!("{call}: {}", ProofError::OtherVariant(self.variant().name())));
        (self.variant() == Variant::standard()).then_some(()).ok_or_else(refusal)
    }

    /// Unless `--variant` names a game, the same for the one that all the proofs of a store are of.
    pub fn for_game_of(&self, store: &Store) -> Flags {
        let only = if let [name] = store.variants()[..] { Variant::named(name) } else { None };
        Flags { variant: self.variant.or(only), ..self.clone() }
    }

    /// Refuses tables that are of another game or layout.
    pub(super) fn check_tables(&self) -> anyhow::Result<()> {
        let Some(folder) = &self.tables else { return Ok(()) };
        let game = self.loaded.clone().map_or_else(|| self.game_from_fen(None), Ok)?;
        EndgameTables::folder_fits(folder, &game).context("--tables")
    }

    /// Looks for the store of `--book`.
    pub(super) fn with_store(mut self) -> Result<Flags, FileError> {
        self.book.iter().try_for_each(|store| use_store(&mut self.with_files, store))?;
        Ok(self)
    }

    pub fn variant(&self) -> &'static Variant {
        self.variant.unwrap_or(Variant::standard())
    }

    /// The game from a FEN, or else from the start, on the layout of `--areas`.
    pub fn game_from_fen(&self, fen: Option<&str>) -> Result<Game, FenError> {
        let game = fen.map_or_else(|| Ok(self.variant().new_game()), |fen| self.variant().game_from_fen(fen))?;
        Ok(self.areas.as_ref().map(|layout| game.restarted_on(layout)).unwrap_or(game))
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
        let mut options = self.with_files.clone();
        options.threads = self.threads.unwrap_or(default_threads);
        options.hash = self.hash;
        options.multipv = self.multipv;
        options.own_book = !self.no_book;
        options.table_path = self.tables.clone();
        options.seed = self.seed;
        options.areas = self.areas.clone().unwrap_or_default();
        options
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.movetime = self.movetime.map(Duration::from_millis);
        limits.nodes = self.nodes;
        limits.depth = self.depth;
        limits
    }

    /// The limits, or if none is given, this time.
    pub fn limits_or(&self, movetime: Duration) -> Limits {
        let mut limits = self.limits();
        if !limits.is_bounded() {
            limits.movetime = Some(movetime);
        }
        limits
    }

    /// The seed of `--seed`, where play should vary from one game to the next. There 0 stands for any.
    pub fn seed_or_random(&self) -> u64 {
        if self.seed == 0 { fastrand::u64(..) } else { self.seed }
    }
}

/// The number of threads that uses every core.
pub fn cores() -> u32 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32).min(*Options::THREADS.end())
}
