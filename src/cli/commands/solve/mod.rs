//! `solve`: proves the value of positions.

mod places;
mod solvers;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;
use slavina::files::{Destination, FileError, is_same_place};
use slavina::progressive_giveaway::{Checkpoint, Solved, Solver, Target};
use slavina::proofs::{Bounds, GameValue, proof_destination};
use slavina::suite::ListEntry;
use slavina::{EngineError, Game, Options, Purpose, Report, Variant, Verdict};

use self::places::ProofPlaces;
use self::solvers::Solves;
use crate::cli::flags::{Flags, cores};
use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::output::{BadCall, json_line};
use crate::cli::positions::{self, Answered, BestKeys, PositionKeys, Question, Tests};
use crate::cli::{progress, prose};
use slavina::progressive_chess::SeriesSolver;

const LOG_EVERY: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[group(skip)]
pub struct SolveArgs {
    #[command(flatten)]
    pub positions: positions::ListArgs,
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
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(clap::Args)]
pub struct TargetArgs {
    /// Look only for a win of the side to move
    #[arg(long)]
    wins_only: bool,
    /// Work only on showing that the side to move has this result or a better one
    #[arg(long, value_name = "RESULT", value_parser = ["draw", "win"], conflicts_with = "wins_only")]
    at_least: Option<String>,
}

impl TargetArgs {
    /// Refuses a target that the game's solver does not know.
    pub fn check(&self, flags: &Flags) -> Result<(), BadCall> {
        match self.target() {
            Target::Value => Ok(()),
            _ => flags.check_is_giveaway(if self.wins_only { "--wins-only" } else { "--at-least" }),
        }
    }

    pub fn target(&self) -> Target {
        match self.at_least.as_deref() {
            Some("draw") => Target::AtLeastDraw,
            None if !self.wins_only => Target::Value,
            _ => Target::Win,
        }
    }
}

impl Manner {
    pub fn solver(&self, options: Options) -> Result<Solver, EngineError> {
        let mut solver = Solver::new(options)?;
        solver.set_target(self.target.target());
        Ok(solver)
    }

    /// Runs a solver with its progress on the terminal. With a checkpoint, Ctrl-C lets it save that first.
    pub fn watch(
        &self,
        solver: &mut Solver,
        game: &Game,
        flags: &Flags,
        mut checkpoint: Option<&mut Checkpoint>,
    ) -> anyhow::Result<(Report, Option<anyhow::Error>)> {
        checkpoint.iter_mut().for_each(|checkpoint| checkpoint.every = self.checkpoint_every);
        let interrupt = checkpoint.as_ref().map(|_| Interrupt::catch()).transpose()?;
        let mut limits = flags.limits();
        limits.stop = interrupt.as_ref().map(Interrupt::stop).unwrap_or_default();
        let display = progress::status();
        let mut logged = Instant::now();
        let Solved { report, unsaved, .. } = solver.run(game, &limits, checkpoint, |progress| {
            let status = format!("{:.1} million nodes\n{progress}", progress.nodes as f64 / 1e6);
            if logged.elapsed() >= LOG_EVERY {
                logged = Instant::now();
                display.suspend(|| log::info!("{}", status.trim_end()));
            }
            display.set_message(status);
        })?;
        let trouble = match unsaved {
            Some(error) if report.verdict == Verdict::Unknown => Some(error.into()),
            unsaved => {
                unsaved.inspect(|error| log::error!("{error}"));
                limits.stop.is_requested().then(|| Interrupted.into())
            }
        };
        Ok((report, trouble))
    }
}

fn read_seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

pub fn run(args: &SolveArgs, flags: &Flags) -> anyhow::Result<()> {
    if args.proof.is_some() {
        flags.check_has_proofs("--proof")?;
    }
    args.manner.target.check(flags)?;
    if args.checkpoint.is_some() {
        flags.check_is_giveaway("--checkpoint")?;
    }
    if flags.variant() != Variant::standard() && args.proof.is_none() {
        let json = |question: &_, report: &_| json_line(&SolveRow::new(question, report));
        let write = if flags.json { json } else { prose::describe };
        return positions::search_each(&args.positions, flags, Purpose::Solve, &flags.limits(), write);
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
    let entries = Box::new(first.into_iter().chain(entries));
    positions::run_list(&args.positions, flags, Tests::Scored, (input, entries), claims(places, flags), |options| {
        let mut solver: Box<dyn Solves + Send> = match flags.variant() == Variant::standard() {
            true => Box::new(args.manner.solver(options)?),
            false => Box::new(SeriesSolver::new(options)?),
        };
        let flags = flags.clone();
        Ok(move |question: &Question, place: Result<_, FileError>| {
            let place = place?;
            let report = question.search(&flags.limits(), |limits| solver.solve_afresh(&question.game, limits));
            Ok(conclude(&*solver, &flags, question, &report, place))
        })
    })
}

/// Claims the place for the proof of each entry of a list in turn, if proofs are wanted.
fn claims(
    mut places: Option<ProofPlaces>,
    flags: &Flags,
) -> impl FnMut(&ListEntry) -> Result<Option<Destination>, FileError> + use<> {
    let flags = flags.clone();
    move |entry| {
        let Some((places, game)) =
            places.as_mut().and_then(|places| Some((places, entry.game(&flags.read_options()).ok()?)))
        else {
            return Ok(None);
        };
        proof_destination(&places.place(entry.id(), entry.line()), &game, flags.force).map(Some)
    }
}

fn one(args: &SolveArgs, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    let places = args.proof.as_deref().map(|out| ProofPlaces::new(out, || false)).transpose()?;
    let proof = places.map(|mut places| places.place(flags.moves.as_deref(), 1));
    if proof.as_ref().zip(args.checkpoint.as_ref()).is_some_and(|(proof, other)| is_same_place(proof, other)) {
        return Err(BadCall("--checkpoint and --proof need a file each".into()).into());
    }
    let place = proof.map(|path| proof_destination(&path, &game, flags.force)).transpose()?;
    if game.is_progressive_chess() {
        let mut solver = SeriesSolver::new(flags.options(cores()))?;
        let report = solver.solve_afresh(&game, &flags.limits());
        return conclude(&solver, flags, &Question::new(game), &report, place).print();
    }
    let claim = |path| Checkpoint::claim(path, &game, flags.force);
    let mut checkpoint = args.checkpoint.as_deref().map(claim).transpose()?;
    // Freeing full tables takes a while, so the solver lives until the result is out.
    let mut solver = args.manner.solver(flags.options(cores()))?;
    let (report, earlier_trouble) = args.manner.watch(&mut solver, &game, flags, checkpoint.as_mut())?;
    conclude(&solver, flags, &Question::new(game), &report, place).or_trouble(earlier_trouble).print()
}

/// Saves the proof if there is one and it has a `place`, and writes the result whatever became of that.
fn conclude(
    solver: &dyn Solves,
    flags: &Flags,
    question: &Question,
    report: &Report,
    place: Option<Destination>,
) -> Answered {
    let game = &question.game;
    let passed = question.passed(report);
    let saved = place.as_ref().map_or(Ok(false), |place| solver.save(game, place));
    let proof = place.as_ref().filter(|_| matches!(saved, Ok(true))).map(|place| place.path().to_string_lossy());
    let trouble = saved.err().map(anyhow::Error::from);
    if flags.json {
        let row = SolveRow::new(question, report);
        let row = SolveRow { proof: proof.as_deref(), bounds: solver.proven().unwrap_or(row.bounds), ..row };
        return Answered { text: json_line(&row), passed, trouble };
    }
    let mut text = prose::describe(question, report);
    if let Some(bounds) = solver.proven().filter(|&bounds| bounds.value().is_none() && bounds != Bounds::default()) {
        text += &format!("Proven  {}\n", bounds.describe(game.side(), None));
    }
    text += &solver.open_lines(game, &flags.limits(), report);
    text.extend(place.as_ref().map(|_| format!("Proof   {}\n", proof.as_deref().unwrap_or("none"))));
    Answered { text, passed, trouble }
}

#[derive(Serialize)]
pub struct SolveRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    result: &'static str,
    #[serde(flatten)]
    bounds: Bounds,
    /// The most series that a proven win or loss takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    #[serde(flatten)]
    best: BestKeys,
    nodes: u64,
    ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a str>,
}

impl<'a> SolveRow<'a> {
    pub fn new(question: &'a Question, report: &Report) -> SolveRow<'a> {
        SolveRow {
            subject: question.keys(),
            result: report.verdict.name(),
            bounds: report.verdict.name().parse::<GameValue>().map(Bounds::from).unwrap_or_default(),
            within: if let Verdict::Win(series) | Verdict::Loss(series) = report.verdict { Some(series) } else { None },
            best: BestKeys::tested(question, report.best(), report.verdict),
            nodes: report.nodes,
            ms: report.time.as_millis() as u64,
            proof: None,
        }
    }
}
