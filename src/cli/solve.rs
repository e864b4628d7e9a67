//! `solve`: proves the value of positions.

mod checkpoint;
mod shelf;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use super::files::save;
use super::flags::{Flags, cores};
use super::list::Entry;
use super::positions::{self, Subject};
use super::{BadCall, json_line, print, prose};
use crate::engine::Engine;
use crate::rules::{Game, Turn};
use crate::search::{Limits, Report, Verdict};
use crate::variant::Variant;
use checkpoint::Checkpoint;
use shelf::Shelf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    positions: positions::Args,
    /// Save the proof in this file; for a list of several positions, in this folder
    #[arg(long, value_name = "OUT")]
    proof: Option<PathBuf>,
    /// Keep the state of the search in this file, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    manner: Manner,
}

#[derive(clap::Args)]
pub struct Manner {
    /// Time between two checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = read_seconds)]
    checkpoint_every: Duration,
    /// Look only for a win of the side to move
    #[arg(long)]
    wins_only: bool,
}

impl Manner {
    fn limits(&self, flags: &Flags) -> Limits {
        Limits { wins_only: self.wins_only, ..flags.limits() }
    }

    fn checkpoint<'a>(&self, path: &'a Path) -> Checkpoint<'a> {
        Checkpoint { path, every: self.checkpoint_every }
    }
}

fn read_seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: &Args, flags: &Flags) -> anyhow::Result<()> {
    if args.proof.is_some() {
        check_variant(flags, "--proof")?;
    }
    if args.manner.wins_only {
        check_variant(flags, "--wins-only")?;
    }
    if args.checkpoint.is_some() {
        check_variant(flags, "--checkpoint")?;
        if args.checkpoint == args.proof {
            return Err(BadCall("--checkpoint and --proof need a file each".into()).into());
        }
    }
    let Some((input, mut entries)) = args.positions.list(flags)? else {
        let game = flags.game()?;
        let shelf = args.proof.as_deref().map(|out| Shelf::new(out, || false)).transpose()?;
        // Freeing full tables takes a while, so the engine lives until the result is out.
        let mut engine = Engine::new(flags.variant(), flags.options(cores()))?;
        let checkpoint = args.checkpoint.as_deref().map(|path| args.manner.checkpoint(path));
        let report = watch::solve(&mut engine, &args.manner.limits(flags), &game, checkpoint)?;
        let place = shelf.map(|shelf| shelf.place(flags.moves.as_deref(), 1));
        return Ok(print(&conclude(&engine, flags, &game, None, &report, place)?)?);
    };
    if let Some(out) = &args.proof
        && out.canonicalize().is_ok_and(|out| input.0.canonicalize().is_ok_and(|list| list == out))
    {
        return Err(BadCall(format!("--proof: {} is the list itself", out.display())).into());
    }
    let mut first = Vec::new();
    let has_several = || {
        first.extend(entries.by_ref().take(2));
        first.len() > 1
    };
    let shelf = args.proof.as_deref().map(|out| Shelf::new(out, has_several)).transpose()?;
    let (own_flags, limits) = (flags.clone(), args.manner.limits(flags));
    let answer = move |engine: &mut Engine, game: &Game, Entry { line, id, .. }: &Entry| {
        let report = engine.solve(game, &limits);
        let place = shelf.as_ref().map(|shelf| shelf.place(id.as_deref(), *line));
        conclude(engine, &own_flags, game, id.as_deref(), &report, place)
    };
    positions::run_list(&args.positions, flags, (input, Box::new(first.into_iter().chain(entries))), Arc::new(answer))
}

/// Refuses a call that needs proofs in a variant that has none.
pub(super) fn check_variant(flags: &Flags, call: &str) -> Result<(), BadCall> {
    let (asked, known) = (flags.variant(), Variant::standard());
    let refusal = || BadCall(format!("{call}: proofs are kept for {} only, not for {}", known.name(), asked.name()));
    (asked == known).then_some(()).ok_or_else(refusal)
}

/// Saves the proof if there is one and it has a `place`, and writes the result.
fn conclude(
    engine: &Engine,
    flags: &Flags,
    game: &Game,
    id: Option<&str>,
    report: &Report,
    place: Option<PathBuf>,
) -> anyhow::Result<String> {
    let proof = match &place {
        Some(path) if save_proof(engine, game, report.verdict, path)? => Some(path.to_string_lossy()),
        _ => None,
    };
    if flags.json {
        return Ok(json_line(&Row { proof: proof.as_deref(), ..Row::new(game, id, report) }));
    }
    let mut text = prose::describe(game, id, report);
    if let Some(tables) = engine.proof_tables().filter(|_| report.verdict == Verdict::Unknown) {
        text += &watch::still_open(&tables, &flags.limits(), game);
    }
    Ok(if place.is_some() { format!("{text}Proof   {}\n", proof.as_deref().unwrap_or("none")) } else { text })
}

/// Solves one position with a checkpoint, and saves the proof if there is one.
pub fn prove(flags: &Flags, manner: &Manner, game: &Game, checkpoint: &Path, proof: &Path) -> anyhow::Result<Report> {
    let mut engine = Engine::new(flags.variant(), flags.options(cores()))?;
    let report = watch::solve(&mut engine, &manner.limits(flags), game, Some(manner.checkpoint(checkpoint)))?;
    save_proof(&engine, game, report.verdict, proof)?;
    Ok(report)
}

/// Returns whether the verdict has a proof.
fn save_proof(engine: &Engine, game: &Game, verdict: Verdict, path: &Path) -> anyhow::Result<bool> {
    let Some(proof) = engine.proof(game, verdict) else { return Ok(false) };
    save(path, &proof.with_context(|| format!("no proof of {}", game.fen()))?)?;
    Ok(true)
}

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    result: &'static str,
    /// The most series that a proven win or loss takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    best: Option<String>,
    nodes: u64,
    ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a str>,
}

impl<'a> Row<'a> {
    pub fn new(game: &Game, id: Option<&'a str>, report: &Report) -> Row<'a> {
        Row {
            subject: Subject::new(game, id),
            result: report.verdict.name(),
            within: if let Verdict::Win(series) | Verdict::Loss(series) = report.verdict { Some(series) } else { None },
            best: report.best().map(Turn::to_string),
            nodes: report.nodes,
            ms: report.time.as_millis() as u64,
            proof: None,
        }
    }
}
