//! `match`: plays two engines against each other.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{ArgAction, value_parser};
use serde::Serialize;

use crate::arena::player::Conditions;
use crate::arena::{
    Adjudication, Allowance, Cause, DrawRule, EngineConfig, FinishedGame, Halt, Hypothesis, Match, MatchError,
    MatchFile, MatchProgress, OldGames, Openings, RandomTurns, ResignRule, Sprt, Standings, TimeControl, read_seconds,
};
use crate::cli::flags::{Flags, within};
use crate::cli::input::Input;
use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::output::{BadCall, json_line};
use crate::cli::positions::Answered;
use crate::rules::Game;
use crate::search::Options;

const DEFAULT_GAMES: u32 = 100;

const SETTINGS: &str = "\
An engine's settings:
  cmd=COMMAND                the program and its arguments [default: this program]
  name=NAME                  its name in the results [default: the one that it gives]
  protocol=xboard|uci        [default: xboard]
  turns=whole|moves|passes   how a series travels [default: whole, if it has the option WholeTurn]
  variant=NAME               its own name for the game
  option.NAME=VALUE          any of its options
  tc=, movetime=, nodes=, depth=   its own limits, in place of all the shared ones

Example:
  slavina match --second cmd=./old-slavina name=old --tc 10+0.1 --openings list.txt --pgn games.pgn";

#[derive(clap::Args)]
#[command(after_help = SETTINGS)]
pub struct MatchArgs {
    /// Settings of the first engine, from whose side the score is given
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    first: Vec<String>,
    /// Settings of the second engine
    #[arg(long, num_args = 1.., action = ArgAction::Set, value_name = "KEY=VALUE")]
    second: Vec<String>,
    /// Settings of both engines
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    both: Vec<String>,
    /// The clock, in turns and seconds: 10+0.1 or 40/60
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
    /// How far an engine may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 100)]
    margin: u32,
    /// How long to wait for an answer that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = read_timeout)]
    timeout: Duration,
    /// Games to play, two from each opening [default: 100; with --sprt, until it decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Games to play side by side
    #[arg(long, value_name = "N", value_parser = within(Options::THREADS), default_value_t = 1)]
    jobs: u32,
    /// A list with one FEN a line, or - for standard input
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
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

fn read_timeout(text: &str) -> Result<Duration, String> {
    read_seconds(text).and_then(|time| if time.is_zero() { Err("it must be more than 0".into()) } else { Ok(time) })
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
    let halt = Halt::or_when(interrupt.stop());
    let show = |entry: &FinishedGame, progress: &MatchProgress| {
        let _ = io::stderr().write_all(live_score(entry, &progress.standings, contest.sprt).as_bytes());
    };
    let progress = contest.play(record, &earlier.unwrap_or_default(), &halt, show).map_err(|error| match error {
        MatchError::Thread(_) => anyhow::Error::from(error),
        _ => BadCall(error.to_string()).into(),
    })?;

    let summary = Summary::new(&progress, contest.sprt, interrupt.is_raised());
    let text = if flags.json { json_line(&summary) } else { summary.text(&progress.standings, contest.sprt) };
    Answered { text, trouble: summary.interrupted.then(|| Interrupted.into()) }.print()
}

fn plan(args: &MatchArgs, flags: &Flags) -> anyhow::Result<Match> {
    let engines = [config("first", &args.first, args, flags)?, config("second", &args.second, args, flags)?];
    let positions = match &args.openings {
        Some(_) if flags.fen.is_some() || flags.moves.is_some() => {
            return Err(BadCall("give either --openings, or --fen and --moves".into()).into());
        }
        Some(path) => read_openings(path, flags)?,
        None => vec![playable(flags.game()?).context("--fen and --moves")?],
    };
    let games = args.games.unwrap_or(if args.sprt.is_some() { u32::MAX } else { DEFAULT_GAMES });
    if args.random_turns.is_none() && games.div_ceil(2) as usize > positions.len() {
        log::warn!(
            "the openings will be used again after game {}, so games may repeat; --random-turns makes more",
            2 * positions.len()
        );
    }
    let balance = Some(args.balance).filter(|&score| score > 0);
    let random = args.random_turns.map(|turns| RandomTurns { turns, seed: flags.seed, balance });
    let conditions = Conditions {
        variant: flags.variant(),
        areas: positions[0].areas().map(ToString::to_string),
        books: !flags.no_book,
        margin: Duration::from_millis(args.margin.into()),
        patience: args.timeout,
    };
    let adjudication = Adjudication { resign: args.resign, draw: args.draw, longest: args.longest };
    let openings = Openings { positions, random };
    Ok(Match { conditions, engines, openings, adjudication, games, sprt: args.sprt, jobs: args.jobs })
}

fn config(which: &str, settings: &[String], args: &MatchArgs, flags: &Flags) -> Result<EngineConfig, BadCall> {
    let limits = flags.limits();
    let allowance = Allowance { control: args.tc, movetime: limits.movetime, nodes: limits.nodes, depth: limits.depth };
    let mut config =
        EngineConfig { allowance, threads: flags.threads.unwrap_or(1), hash: flags.hash, ..EngineConfig::default() };
    config.configure(&args.both).map_err(|cause| BadCall(format!("--both {cause}")))?;
    config.configure(settings).map_err(|cause| BadCall(format!("--{which} {cause}")))?;
    config.check().map_err(|cause| BadCall(format!("the {which} engine: {cause}")))?;
    Ok(config)
}

fn read_openings(path: &Path, flags: &Flags) -> anyhow::Result<Vec<Game>> {
    let input = Input(path);
    let name = input.name();
    let mut games = Vec::new();
    for entry in input.entries(flags)? {
        let entry = entry.map_err(|error| input.unreadable(error))?;
        let game = entry.game(flags).map_err(anyhow::Error::msg).and_then(playable);
        games.push(game.with_context(|| format!("{name}, line {}", entry.line))?);
    }
    ensure!(!games.is_empty(), "{name} holds no position");
    Ok(games)
}

fn playable(game: Game) -> anyhow::Result<Game> {
    if let Some(outcome) = game.outcome() {
        anyhow::bail!("the game is already over: {outcome}");
    }
    ensure!(game.series_moves().is_empty(), "an opening cannot end inside a series");
    Ok(game)
}

fn live_score(FinishedGame { game, ending, .. }: &FinishedGame, standings: &Standings, sprt: Option<Sprt>) -> String {
    let Standings { wins, draws, losses, pairs, .. } = *standings;
    let llr = sprt.map_or(String::new(), |sprt| format!("  LLR {:+.2}", sprt.llr(pairs)));
    let score = format!("+{wins} ={draws} -{losses}  Elo {}{llr}", elo_text(standings));
    format!("{score}  game {}: {} {}\n", game + 1, ending.score(), ending.reason)
}

fn elo_text(standings: &Standings) -> String {
    match standings.pairs.elo() {
        Some(elo) if elo.error().is_finite() => format!("{:+.1} +/- {:.1}", elo.estimate, elo.error()),
        Some(elo) if elo.estimate.is_finite() => format!("{:+.1} +/- ?", elo.estimate),
        _ => "?".into(),
    }
}

/// JSON has `null` for a number that is infinite or unknown.
#[derive(Serialize)]
struct Summary<'a> {
    first: EngineRow<'a>,
    second: EngineRow<'a>,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    score: Option<f64>,
    pairs: [u32; 5],
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtRow>,
    interrupted: bool,
}

#[derive(Serialize)]
struct EngineRow<'a> {
    name: &'a str,
    illegal_moves: u32,
    crashes: u32,
    time_losses: u32,
    hangs: u32,
    disputes: u32,
}

#[derive(Serialize)]
struct SprtRow {
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<&'static str>,
}

impl Summary<'_> {
    fn new(MatchProgress { names, standings }: &MatchProgress, sprt: Option<Sprt>, interrupted: bool) -> Summary<'_> {
        let Standings { wins, draws, losses, pairs, .. } = *standings;
        let [first, second] = [0, 1].map(|engine| EngineRow {
            name: &names[engine],
            illegal_moves: standings.defeats(engine, Cause::IllegalMove),
            crashes: standings.defeats(engine, Cause::Crash),
            time_losses: standings.defeats(engine, Cause::Time),
            hangs: standings.defeats(engine, Cause::Hang),
            disputes: standings.defeats(engine, Cause::Dispute),
        });
        let sprt = sprt.map(|sprt| {
            let (lower, upper) = sprt.bounds();
            let accepted = sprt.accepted(pairs).map(|accepted| if accepted == Hypothesis::H0 { "H0" } else { "H1" });
            SprtRow { llr: sprt.llr(pairs), lower, upper, accepted }
        });
        let elo = pairs.elo();
        Summary {
            first,
            second,
            games: standings.games(),
            wins,
            draws,
            losses,
            score: standings.share(),
            pairs: pairs.0,
            elo: elo.map(|elo| elo.estimate),
            elo_low: elo.map(|elo| elo.low),
            elo_high: elo.map(|elo| elo.high),
            sprt,
            interrupted,
        }
    }

    fn text(&self, standings: &Standings, sprt: Option<Sprt>) -> String {
        let Summary { first, second, games, wins, draws, losses, pairs, .. } = self;
        let mut text = format!("{} against {}", first.name, second.name);
        text += if self.interrupted { ", interrupted\n" } else { "\n" };
        text += &format!("Games   {games}: +{wins} ={draws} -{losses}");
        text += &self.score.map_or("\n".into(), |share| format!(", {:.1}%\n", 100.0 * share));
        text += &format!("Pairs   {pairs:?} with 0, 0.5, 1, 1.5 and 2 points\n");
        text += &format!("Elo     {} (95%)\n", elo_text(standings));
        if let (Some(SprtRow { llr, lower, upper, accepted }), Some(Sprt { elo0, elo1, .. })) = (&self.sprt, sprt) {
            let verdict = accepted.map_or("undecided".into(), |name| format!("{name} accepted"));
            text += &format!("SPRT    H0 {elo0}, H1 {elo1}: LLR {llr:+.2} ({lower:+.2}, {upper:+.2}), {verdict}\n");
        }
        for EngineRow { name, illegal_moves, crashes, time_losses, hangs, disputes } in [first, second] {
            text += &format!(
                "Faults  {name}: illegal moves {illegal_moves}, crashes {crashes}, losses on time {time_losses}, \
                 hangs {hangs}, disputes {disputes}\n"
            );
        }
        text
    }
}
