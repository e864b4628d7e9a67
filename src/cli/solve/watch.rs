//! Solving one position: showing what is still open, and saving checkpoints on the way.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::bail;

use super::checkpoint::Checkpoint;
use crate::cli::progress;
use crate::engine::{Engine, Event};
use crate::notation::algebraic_turn;
use crate::proof::{Claim, Value};
use crate::rules::Game;
use crate::search::proof::{Goal, Standing, Tables};
use crate::search::{Limits, Purpose, Report, Verdict};

const LOOK_EVERY: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(30);
/// The turns of a line to show.
const SHOWN: usize = 3;

/// The report counts the nodes of earlier runs too, but the limits are for this run alone.
pub fn solve(
    engine: &mut Engine,
    limits: &Limits,
    game: &Game,
    checkpoint: Option<Checkpoint>,
) -> anyhow::Result<Report> {
    let Some(tables) = engine.proof_tables() else { return Ok(engine.solve(game, limits)) };
    let earlier = checkpoint.map_or(Ok(0), |checkpoint| checkpoint.resume(game, &tables))?;
    // The old seed would draw the turns that have been tried already.
    let mut options = engine.options().clone();
    options.seed = options.seed.wrapping_add(earlier);
    engine.set_options(options)?;

    let (sender, events) = mpsc::channel();
    let _running = engine.go(game, Purpose::Solve, limits, move |event| drop(sender.send(event)));
    let display = progress::status();
    let (mut nodes, mut saved, mut logged) = (earlier, Instant::now(), Instant::now());
    let status = |nodes| format!("{}\n{}", millions(nodes), still_open(&tables, limits, game));
    let report = loop {
        match events.recv_timeout(LOOK_EVERY) {
            Ok(Event::Done(report)) => break Report { nodes: earlier + report.nodes, ..report },
            Ok(Event::Progress(report)) => {
                nodes = earlier + report.nodes;
                display.set_message(status(nodes));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("the search ended without a result"),
        }
        if let Some(checkpoint) = checkpoint.filter(|checkpoint| saved.elapsed() >= checkpoint.every) {
            saved = Instant::now();
            // A search that cannot save goes on, since it may still reach its result.
            checkpoint.save(game, &tables, nodes).unwrap_or_else(|error| log::error!("{error}"));
        }
        if logged.elapsed() >= LOG_EVERY {
            logged = Instant::now();
            display.suspend(|| log::info!("{}", status(nodes).trim_end()));
        }
    };
    match checkpoint.map(|checkpoint| checkpoint.save(game, &tables, report.nodes)) {
        Some(Err(error)) if report.verdict == Verdict::Unknown => return Err(error.into()),
        Some(Err(error)) => log::error!("{error}"),
        _ => {}
    }
    Ok(report)
}

/// For each claim that is being worked on, the line that has had the most work, and the turns that are open along it.
pub fn still_open(tables: &Tables, limits: &Limits, game: &Game) -> String {
    let describe = |claim: Claim| {
        let goal = Goal { claim, horizon: limits.horizon(game.position().series()) };
        let steps = tables.standings(game.position(), goal).take(SHOWN).map(|standing| {
            let Standing { position, turn, work, open, is_all } = standing;
            let (side, turn) = (position.side(), algebraic_turn(game.rules(), &position, &turn));
            let task = match (side == claim.side, is_all) {
                (true, _) => "tries".into(),
                (false, true) => format!("has turns to refute: {open}, such as"),
                (false, false) => format!("has turns to refute: {open} or more, such as"),
            };
            format!("          {side:?} {task} {turn} ({})\n", millions(work))
        });
        Some(steps.collect::<String>())
            .filter(|steps| !steps.is_empty())
            .map(|steps| format!("Open    {claim}?\n{steps}"))
    };
    [Value::Win, Value::Loss, Value::Draw]
        .into_iter()
        .flat_map(|value| value.claims(game.side()))
        .filter_map(describe)
        .collect()
}

fn millions(nodes: u64) -> String {
    format!("{:.1} million nodes", nodes as f64 / 1e6)
}
