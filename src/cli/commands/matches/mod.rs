//! `match`: plays engines against each other.

mod crosstable;
mod engines;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use slavina::Options;
use slavina::arena::{
    Adjudication, DrawRule, EngineConfig, EngineLimits, FinishedGame, Match, MatchError, MatchFile, MatchProgress,
    OldGames, OpeningBook, OpeningError, OpeningOptions, Openings, RandomTurns, ResignRule, Sprt, TimeControl,
};

use crate::cli::flags::{Flags, within};
use crate::cli::input::Input;
use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::output::BadCall;
use crate::cli::positions::Answered;
use engines::EngineArgs;

const SETTINGS: &str = "\
An engine's settings:
  cmd=COMMAND                the program and its arguments [default: this program]
  dir=FOLDER                 its working directory, where the program is sought first
  name=NAME                  its name in the results [default: the one that it gives]
  protocol=xboard|uci        [default: xboard]
  turns=whole|moves|passes   how a series travels [default: whole, if it has the option WholeTurn]
  variant=NAME               its own name for the game
  option.NAME=VALUE          any of its options
  tc=, movetime=, nodes=, depth=   its own limits, in place of all the shared ones

Examples:
  slavina match --second cmd=./old-slavina name=old --tc 10+0.1 --openings list.txt --pgn games.pgn
  slavina match --variant chess --engine --engine cmd=hoichess --engine cmd=sjaakii --tc 10+0.1 --random-turns 8";

#[derive(clap::Args)]
#[command(after_help = SETTINGS)]
pub struct MatchArgs {
    #[command(flatten)]
    engines: EngineArgs,
    /// Only the first engine meets the others
    #[arg(long)]
    gauntlet: bool,
    /// The clock, in turns and seconds: 10+0.1, 1:00+1 or 40/60
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
    /// How far an engine may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 100)]
    margin: u32,
    /// How long to wait for an answer that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = read_timeout)]
    timeout: Duration,
    /// Games for each pairing, two from each opening [default: 100; with --sprt, until it decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Games to play side by side
    #[arg(long, value_name = "N", value_parser = within(Options::THREADS), default_value_t = 1)]
    jobs: u32,
    /// A list of FENs or EPD, or games in any form that `replay` reads; - for standard input
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take the openings from the built-in fair starts of Progressive Giveaway
    #[arg(long, conflicts_with = "openings")]
    fair_starts: bool,
    /// Cut each game of --openings after so many turns
    #[arg(long, value_name = "N", requires = "openings")]
    opening_turns: Option<u16>,
    /// Take the openings in an order drawn from --seed
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// Add this many random turns to each opening, drawn from --seed
    #[arg(long, value_name = "N", value_parser = within(1..=200))]
    random_turns: Option<u32>,
    /// Keep only random openings that a short search scores within this; 0 keeps all
    #[arg(long, value_name = "SCORE", default_value_t = 150, requires = "random_turns")]
    balance: u32,
    /// End a game when both engines see one side SCORE behind, for TURNS turns each
    #[arg(long, value_name = "SCORE/TURNS")]
    resign: Option<ResignRule>,
    /// Draw a game when both engines score within SCORE for TURNS turns each, after FROM turns in all
    #[arg(long, value_name = "SCORE/TURNS[/FROM]")]
    draw: Option<DrawRule>,
    /// Draw a game after this many turns in all
    #[arg(long, value_name = "TURNS", value_parser = value_parser!(u32).range(1..))]
    longest: Option<u32>,
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Write each game here as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Go on with the match in the --pgn file
    #[arg(long, requires = "pgn")]
    resume: bool,
}

fn read_timeout(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.001..=YEAR).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it is a number of seconds, more than 0 and at most a year")
}

pub fn run(args: &MatchArgs, flags: &Flags) -> anyhow::Result<()> {
    let contest = plan(args, flags)?;
    let old = match (args.resume, flags.force) {
        (true, _) => OldGames::Resume,
        (false, true) => OldGames::Replace,
        (false, false) => OldGames::Refuse,
    };
    let opened = args.pgn.as_ref().map(|path| MatchFile::open(path, &contest, old)).transpose();
    let (record, earlier) = opened?.unzip();

    let interrupt = Interrupt::catch().context("cannot watch for Ctrl-C")?;
    let show = |entry: &FinishedGame, progress: &MatchProgress| {
        let _ = io::stderr().write_all(summary::live_score(entry, progress, &contest).as_bytes());
    };
    let progress =
        contest.play(record, &earlier.unwrap_or_default(), &interrupt.stop(), show).map_err(|error| match error {
            MatchError::Thread(_) | MatchError::Opening(OpeningError::Bad { .. }) => anyhow::Error::from(error),
            _ => BadCall(error.to_string()).into(),
        })?;

    let text = summary::write(&progress, contest.sprt, interrupt.is_raised(), flags.json);
    Answered::from(text).or_trouble(interrupt.is_raised().then(|| Interrupted.into())).print()
}

fn plan(args: &MatchArgs, flags: &Flags) -> anyhow::Result<Match> {
    let limits = flags.limits();
    let mut shared = EngineConfig::default();
    shared.allowance =
        EngineLimits { control: args.tc, movetime: limits.movetime, nodes: limits.nodes, depth: limits.depth };
    shared.threads = flags.threads.unwrap_or(1);
    shared.hash = flags.hash;
    let engines = args.engines.configs(shared)?;
    let book = book(args, flags)?;
    let opening_count = book.known_length().filter(|_| args.random_turns.is_none());
    let balance = Some(args.balance).filter(|&score| score > 0);
    let random = args.random_turns.map(|turns| RandomTurns { turns, seed: flags.seed, balance });

    let mut contest = Match::new(engines, Openings::new(book, random));
    contest.conditions.books = !flags.no_book;
    contest.conditions.margin = Duration::from_millis(args.margin.into());
    contest.conditions.timeout = args.timeout;
    contest.is_gauntlet = args.gauntlet;
    contest.adjudication = Adjudication { resign: args.resign, draw: args.draw, longest: args.longest };
    contest.games = args.games.unwrap_or(if args.sprt.is_some() { u32::MAX } else { contest.games });
    contest.sprt = args.sprt;
    contest.jobs = args.jobs;
    contest.check().map_err(|error| BadCall(error.to_string()))?;
    if let Some(count) = opening_count.filter(|&count| contest.games.div_ceil(2) as usize > count) {
        let last = 2 * count;
        log::warn!("the openings will be used again after game {last}, so games may repeat; --random-turns makes more");
    }
    Ok(contest)
}

fn fair_starts(flags: &Flags) -> anyhow::Result<OpeningBook> {
    let starts = flags.variant().fair_starts();
    if flags.fen.is_some() || flags.moves.is_some() {
        return Err(BadCall("give either --fair-starts, or --fen and --moves".into()).into());
    } else if starts.is_empty() {
        return Err(BadCall(format!("--fair-starts: {} has none; use --random-turns", flags.variant().name())).into());
    }
    Ok(OpeningBook::of(starts)?)
}

fn book(args: &MatchArgs, flags: &Flags) -> anyhow::Result<OpeningBook> {
    if args.fair_starts {
        return fair_starts(flags);
    }
    let mut options = OpeningOptions::default();
    options.read = flags.read_options();
    options.turns = args.opening_turns;
    options.shuffle = args.shuffle.then_some(flags.seed);
    let book = match args.openings.as_deref().map(Input) {
        Some(_) if flags.fen.is_some() || flags.moves.is_some() => {
            return Err(BadCall("give either --openings, or --fen and --moves".into()).into());
        }
        Some(input) if input.is_plain() => OpeningBook::from_file(input.0, &options),
        Some(input) => OpeningBook::from_reader(input.open()?, &input.name(), &options),
        None => {
            flags.fen.iter().try_for_each(|fen| options.check_castling(fen)).context("--fen")?;
            return OpeningBook::of(vec![flags.game()?]).context("--fen and --moves");
        }
    };
    book.map_err(|error| match error {
        OpeningError::Unreadable(_) => BadCall(error.to_string()).into(),
        _ => error.into(),
    })
}
