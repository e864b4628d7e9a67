//! `prove`: works on a position, and adds what it proves to a store.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::HumanDuration;
use serde::Serialize;

use super::solve::{self, QuestArgs};
use crate::cli::flags::{Flags, cores};
use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::output::{json_line, print};
use crate::cli::positions::PositionKeys;
use crate::cli::progress;
use crate::files::Destination;
use crate::progressive_giveaway::campaign::{CampaignStatus, prove};
use crate::progressive_giveaway::proof::Bounds;
use crate::progressive_giveaway::store::Store;
use crate::progressive_giveaway::units::read_unit_file;
use crate::rules::Game;
use crate::search::Limits;

/// The time between two reports in a log, and between two rows.
const REPORT_EVERY: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct ProveArgs {
    /// The folder of proofs; it is made if need be
    store: PathBuf,
    /// Take the position from this file of `units`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    unit: Option<PathBuf>,
    /// At the end, also save all that the store holds as this one file, to send on
    #[arg(long, value_name = "OUT")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    quest: QuestArgs,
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
    solve::check_variant(flags, "prove")?;
    let game = args.unit.as_deref().map_or_else(|| flags.game(), |unit| Ok(read_unit_file(unit)?))?;
    let claim = |out: &Path| Store::create(&args.store)?.copy_destination(out, flags.force);
    let place = args.proof.as_deref().map(claim).transpose()?;
    let (interrupt, display, mut reported) = (Interrupt::catch()?, progress::status(), Duration::ZERO);
    let limits = Limits { stop: interrupt.stop(), ..flags.limits() };
    display.set_message("checking the stored proofs");
    display.enable_steady_tick(Duration::from_millis(200));
    let on_progress = |status: &CampaignStatus| {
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
    let status = prove(&args.store, &game, args.quest.quest(), &options, &limits, on_progress)?;
    drop(display);
    let send = |place: Destination| anyhow::Ok(place.write(&Store::open(&args.store)?.to_bytes()?)?);
    let sent = place.map(send).transpose();
    print(&if flags.json { row(&game, &status) } else { describe(&game, &status) })?;
    sent?;
    if interrupt.is_raised() { Err(Interrupted.into()) } else { Ok(()) }
}

fn row(game: &Game, status: &CampaignStatus) -> String {
    json_line(&ProveRow {
        subject: PositionKeys::new(game, None),
        result: status.bounds.result(),
        bounds: status.bounds,
        open: status.turns.map(|(open, _)| open),
        nodes: status.nodes,
        ms: status.time.as_millis() as u64,
        proofs: status.new_proofs,
        nodes_left: status.nodes_left.map(f64::round),
    })
}

fn describe(game: &Game, status: &CampaignStatus) -> String {
    let millions = |nodes: u64| nodes as f64 / 1e6;
    let mut text = format!("Result  {}\n", status.bounds.describe(game.side(), None));
    if let Some((open, all)) = status.turns.filter(|_| status.bounds.value().is_none()) {
        let below = status.frontier.map(|(series, open, all)| format!("; in series {series}, {open} of {all}"));
        text += &format!("Open    {open} of {all} turns{}\n", below.unwrap_or_default());
    }
    let (all, new) = (millions(status.nodes), millions(status.new_nodes));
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
