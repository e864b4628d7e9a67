//! `prove`: works on a position, and adds what it proves to a store.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::HumanDuration;
use serde::Serialize;
use slavina::Game;
use slavina::progressive_chess::SeriesSolver;
use slavina::progressive_giveaway::{Checkpoint, Solver, Unit};
use slavina::proofs::{Bounds, Store, StoreProgress, TurnCount};

use super::solve::TargetArgs;
use crate::cli::flags::{Flags, cores};
use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::output::{json_line, print};
use crate::cli::positions::PositionKeys;
use crate::cli::progress;

/// The time between two reports in a log, and between two rows.
const REPORT_EVERY: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct ProveArgs {
    /// The folder of proofs; it is made if need be
    store: PathBuf,
    /// Take the position from this file of `units`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    unit: Option<PathBuf>,
    /// At the end, also save all that the store holds of this game as this one file, to send on
    #[arg(long, value_name = "OUT")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct ProveRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    result: &'static str,
    #[serde(flatten)]
    bounds: Bounds,
    open: Option<usize>,
    nodes: u64,
    ms: u64,
    proofs: usize,
    nodes_left: Option<f64>,
}

pub fn run(args: &ProveArgs, flags: &Flags) -> anyhow::Result<()> {
    flags.check_has_proofs("prove")?;
    args.target.check(flags)?;
    if args.unit.is_some() {
        flags.check_is_giveaway("--unit")?;
    }
    let game = args.unit.as_deref().map_or_else(|| flags.game(), |unit| Ok(Unit::open(unit)?.game))?;
    let store = Store::create(&args.store)?;
    let place = args.proof.as_deref().map(|out| store.copy_destination(out, flags.force)).transpose()?;
    let interrupt = Interrupt::catch()?;
    let display = progress::status();
    let mut reported = Duration::ZERO;
    let mut limits = flags.limits();
    limits.stop = interrupt.stop();
    display.set_message("checking the stored proofs");
    display.enable_steady_tick(Duration::from_millis(200));
    let on_progress = |status: &StoreProgress| {
        let text = describe(&game, status);
        if status.time >= reported + REPORT_EVERY {
            reported = status.time;
            display.suspend(|| {
                if flags.json { drop(print(&row(&game, status))) } else { log::info!("{}", text.trim_end()) }
            });
        }
        display.set_message(format!("Ctrl-C saves and ends\n{text}"));
    };
    let options = flags.options(cores());
    let status = if game.is_progressive_chess() {
        SeriesSolver::new(options)?.prove(&store, &game, &limits, on_progress)?
    } else {
        let checkpoint = Checkpoint::beside(&args.store, &game);
        let checkpoint = checkpoint.inspect_err(|error| log::warn!("no checkpoint is kept: {error}"));
        let mut solver = Solver::new(options)?;
        solver.set_target(args.target.target());
        solver.prove(&store, &game, &limits, checkpoint.ok(), on_progress)?
    };
    drop(display);
    // Other processes may have added to the folder meanwhile.
    let sent = place
        .map(|place| anyhow::Ok(place.write(&Store::open(&args.store)?.for_variant_of(&game).to_bytes()?)?))
        .transpose();
    print(&if flags.json { row(&game, &status) } else { describe(&game, &status) })?;
    sent?;
    if interrupt.is_raised() { Err(Interrupted.into()) } else { Ok(()) }
}

fn row(game: &Game, status: &StoreProgress) -> String {
    json_line(&ProveRow {
        subject: PositionKeys::new(game, None),
        result: status.bounds.result(),
        bounds: status.bounds,
        open: status.turns.map(|turns| turns.open),
        nodes: status.nodes,
        ms: status.time.as_millis() as u64,
        proofs: status.new_proofs,
        nodes_left: status.nodes_left.map(f64::round),
    })
}

fn describe(game: &Game, status: &StoreProgress) -> String {
    let millions = |nodes: u64| nodes as f64 / 1e6;
    let mut text = format!("Result  {}\n", status.bounds.describe(game.side(), None));
    if let Some(TurnCount { open, all, .. }) = status.turns.filter(|_| status.bounds.value().is_none()) {
        let below =
            status.later_turns.map(|TurnCount { series, open, all }| format!("; in series {series}, {open} of {all}"));
        text += &format!("Open    {open} of {all} turns{}\n", below.unwrap_or_default());
    }
    let all = millions(status.nodes);
    let new = millions(status.new_nodes);
    text +=
        &format!("Work    {all:.0} million nodes, {new:.0} of them in this run; new proofs: {}\n", status.new_proofs);
    let time_left =
        |nodes: f64| Duration::try_from_secs_f64(nodes / status.new_nodes as f64 * status.time.as_secs_f64());
    if let Some(Ok(time)) = status.nodes_left.filter(|_| new >= 1.0).map(time_left) {
        let time = HumanDuration(time.min(Duration::from_secs(1 << 40)));
        text += &match status.is_from_record {
            true => format!("Left    very roughly {time} at this speed\n"),
            false => format!("Left    {time} at this speed by the search's own guess, which may be far off\n"),
        };
    }
    text
}
