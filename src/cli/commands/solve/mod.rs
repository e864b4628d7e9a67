//! `solve`: proves the value of positions.

mod watch;

pub use watch::Solved;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;

use crate::cli::flags::{Flags, cores};
use crate::cli::list::ListEntry;
use crate::cli::output::{BadCall, json_line};
use crate::cli::positions::{self, Answered, PositionKeys};
use crate::cli::prose;
use crate::engine::Engine;
use crate::files::{Destination, FileError, is_same_place};
use crate::progressive_giveaway::proof;
use crate::progressive_giveaway::solver::{Checkpoint, ProofPlaces};
use crate::rules::{Game, Turn};
use crate::search::{Limits, Report, Verdict};
use crate::variant::Variant;

#[derive(clap::Args)]
#[group(skip)]
pub struct SolveArgs {
    #[command(flatten)]
    positions: positions::ListArgs,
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
}

fn read_seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: &SolveArgs, flags: &Flags) -> anyhow::Result<()> {
    if args.proof.is_some() {
        check_variant(flags, "--proof")?;
    }
    if args.manner.wins_only {
        check_variant(flags, "--wins-only")?;
    }
    if args.checkpoint.is_some() {
        check_variant(flags, "--checkpoint")?;
    }
    let Some((input, mut entries)) = args.positions.list(flags)? else { return one(args, flags) };
    if let Some(out) = args.proof.as_ref().filter(|out| is_same_place(out, input.0)) {
        return Err(BadCall(format!("--proof: {} is the list itself", out.display())).into());
    }
    let mut first = Vec::new();
    let has_several = || {
        first.extend(entries.by_ref().take(2));
        first.len() > 1
    };
    let places = args.proof.as_deref().map(|out| ProofPlaces::new(out, has_several)).transpose()?;
    // A pipe cannot be read ahead, so its positions get their places only as they come.
    if places.is_some() && input.is_plain() {
        let mut claim = claims(places.clone(), flags);
        input.entries_again(flags).into_iter().flatten().try_for_each(|entry| claim(&entry).map(drop))?;
    }
    let (own_flags, limits) = (flags.clone(), args.manner.limits(flags));
    let answer = move |engine: &mut Engine, game: &Game, id: Option<&str>, place: Result<_, FileError>| {
        let place = place?;
        let solved = Solved { report: engine.solve(game, &limits), trouble: None };
        Ok(conclude(engine, &own_flags, game, id, solved, place))
    };
    let entries = Box::new(first.into_iter().chain(entries));
    positions::run_list(&args.positions, flags, (input, entries), claims(places, flags), Arc::new(answer))
}

/// Claims the place for the proof of each entry of a list in turn, if proofs are wanted.
fn claims(
    mut places: Option<ProofPlaces>,
    flags: &Flags,
) -> impl FnMut(&ListEntry) -> Result<Option<Destination>, FileError> + use<> {
    let flags = flags.clone();
    move |entry| {
        let Some((places, game)) = places.as_mut().and_then(|places| Some((places, entry.game(&flags).ok()?))) else {
            return Ok(None);
        };
        proof::destination(&places.place(entry.id.as_deref(), entry.line), &game, flags.force).map(Some)
    }
}

fn one(args: &SolveArgs, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    let places = args.proof.as_deref().map(|out| ProofPlaces::new(out, || false)).transpose()?;
    let proof = places.map(|mut places| places.place(flags.moves.as_deref(), 1));
    if proof.as_ref().zip(args.checkpoint.as_ref()).is_some_and(|(proof, other)| is_same_place(proof, other)) {
        return Err(BadCall("--checkpoint and --proof need a file each".into()).into());
    }
    let place = proof.map(|path| proof::destination(&path, &game, flags.force)).transpose()?;
    let claim = |path| Checkpoint::claim(path, &game, flags.force);
    let mut checkpoint = args.checkpoint.as_deref().map(claim).transpose()?;
    // Freeing full tables takes a while, so the engine lives until the result is out.
    let mut engine = Engine::new(flags.variant(), flags.options(cores()))?;
    let Manner { checkpoint_every, .. } = args.manner;
    let solved = watch::solve(&mut engine, &args.manner.limits(flags), &game, checkpoint.as_mut(), checkpoint_every)?;
    conclude(&engine, flags, &game, None, solved, place).print()
}

/// Refuses a call that needs proofs in a variant that has none.
pub(super) fn check_variant(flags: &Flags, call: &str) -> Result<(), BadCall> {
    let (asked, known) = (flags.variant(), Variant::standard());
    let refusal = || BadCall(format!("{call}: proofs are kept for {} only, not for {}", known.name(), asked.name()));
    (asked == known).then_some(()).ok_or_else(refusal)
}

/// Saves the proof if there is one and it has a `place`, and writes the result whatever became of that.
fn conclude(
    engine: &Engine,
    flags: &Flags,
    game: &Game,
    id: Option<&str>,
    mut solved: Solved,
    place: Option<Destination>,
) -> Answered {
    let saved = place.as_ref().filter(|place| solved.save_proof(engine, game, place));
    let (proof, Solved { report, trouble }) = (saved.map(|place| place.path().to_string_lossy()), solved);
    if flags.json {
        return Answered {
            text: json_line(&SolveRow { proof: proof.as_deref(), ..SolveRow::new(game, id, &report) }),
            trouble,
        };
    }
    let mut text = prose::describe(game, id, &report);
    if let Some(tables) = engine.proof_tables().filter(|_| report.verdict == Verdict::Unknown) {
        text += &watch::still_open(&tables, &flags.limits(), game);
    }
    text.extend(place.as_ref().map(|_| format!("Proof   {}\n", proof.as_deref().unwrap_or("none"))));
    Answered { text, trouble }
}

/// Solves one position with a checkpoint, which is removed once the proof is saved.
pub fn prove(flags: &Flags, manner: &Manner, game: &Game, checkpoint: &Path, proof: &Path) -> anyhow::Result<Solved> {
    let place = proof::destination(proof, game, flags.force)?;
    let mut checkpoint = Checkpoint::claim(checkpoint, game, flags.force)?;
    let mut engine = Engine::new(flags.variant(), flags.options(cores()))?;
    let mut solved =
        watch::solve(&mut engine, &manner.limits(flags), game, Some(&mut checkpoint), manner.checkpoint_every)?;
    if solved.save_proof(&engine, game, &place) {
        checkpoint.remove();
    }
    Ok(solved)
}

impl Solved {
    /// Returns whether a proof is saved. A failure becomes the trouble.
    fn save_proof(&mut self, engine: &Engine, game: &Game, place: &Destination) -> bool {
        let Some(proof) = engine.proof(game, self.report.verdict) else { return false };
        let saved = proof.with_context(|| format!("no proof of {}", game.fen())).and_then(|it| Ok(place.write(&it)?));
        saved.map_err(|error| self.trouble = Some(error)).is_ok()
    }
}

#[derive(Serialize)]
pub struct SolveRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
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

impl<'a> SolveRow<'a> {
    pub fn new(game: &Game, id: Option<&'a str>, report: &Report) -> SolveRow<'a> {
        SolveRow {
            subject: PositionKeys::new(game, id),
            result: report.verdict.name(),
            within: if let Verdict::Win(series) | Verdict::Loss(series) = report.verdict { Some(series) } else { None },
            best: report.best().map(Turn::to_string),
            nodes: report.nodes,
            ms: report.time.as_millis() as u64,
            proof: None,
        }
    }
}
