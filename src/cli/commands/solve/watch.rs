//! Solving one position: showing what is still open, and saving checkpoints on the way.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::bail;

use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::progress;
use crate::engine::{Engine, Event};
use crate::notation::algebraic_turn;
use crate::progressive_giveaway::proof::{Claim, GameValue};
use crate::progressive_giveaway::prover::{Goal, OpenTurns, Tables};
use crate::progressive_giveaway::solver::Checkpoint;
use crate::rules::Game;
use crate::search::{Limits, Purpose, Report, Verdict};

const LOOK_EVERY: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(30);
/// The turns of a line to show.
const SHOWN: usize = 3;

/// What a search has come to, and what has gone wrong beside it.
pub struct Solved {
    /// It counts the nodes of earlier runs too.
    pub report: Report,
    pub trouble: Option<anyhow::Error>,
}

/// Saves the checkpoint `every` so often, at the end, and on Ctrl-C. The limits are for this run alone.
pub fn solve(
    engine: &mut Engine,
    limits: &Limits,
    game: &Game,
    mut checkpoint: Option<&mut Checkpoint>,
    every: Duration,
) -> anyhow::Result<Solved> {
    let Some(tables) = engine.proof_tables() else {
        return Ok(Solved { report: engine.solve(game, limits), trouble: None });
    };
    let earlier = checkpoint.as_mut().map_or(Ok(0), |checkpoint| checkpoint.resume(&tables))?;
    let checkpoint = checkpoint.as_deref();
    let interrupt = checkpoint.map(|_| Interrupt::catch()).transpose()?;
    let is_interrupted = || interrupt.as_ref().is_some_and(Interrupt::is_raised);
    // The old seed would draw the turns that have been tried already.
    let mut options = engine.options().clone();
    options.seed = options.seed.wrapping_add(earlier);
    engine.set_options(options)?;

    let (sender, events) = mpsc::channel();
    let running = engine.go(game, Purpose::Solve, limits, move |event| drop(sender.send(event)));
    log::debug!("the search begins after {earlier} nodes");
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
        if is_interrupted() {
            running.stop();
        } else if let Some(checkpoint) = checkpoint.filter(|_| saved.elapsed() >= every) {
            saved = Instant::now();
            // A search that cannot save goes on, since it may still reach its result.
            checkpoint.save(&tables, nodes).unwrap_or_else(|error| log::error!("{error}"));
        }
        if logged.elapsed() >= LOG_EVERY {
            logged = Instant::now();
            display.suspend(|| log::info!("{}", status(nodes).trim_end()));
        }
    };
    let saved = checkpoint.map_or(Ok(()), |checkpoint| checkpoint.save(&tables, report.nodes));
    let trouble = match saved {
        Err(error) if report.verdict == Verdict::Unknown => Some(error.into()),
        saved => {
            saved.unwrap_or_else(|error| log::error!("{error}"));
            is_interrupted().then(|| Interrupted.into())
        }
    };
    Ok(Solved { report, trouble })
}

/// For each claim that is being worked on, the line that has had the most work, and the turns that are open along it.
pub fn still_open(tables: &Tables, limits: &Limits, game: &Game) -> String {
    let describe = |claim: Claim| {
        let goal = Goal { claim, horizon: limits.horizon(game.position().series()) };
        let steps = tables.open_turns(game.position(), goal).take(SHOWN).map(|open_turns| {
            let OpenTurns { position, turn, work, open, is_all } = open_turns;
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
    [GameValue::Win, GameValue::Loss, GameValue::Draw]
        .into_iter()
        .flat_map(|value| value.claims(game.side()))
        .filter_map(describe)
        .collect()
}

fn millions(nodes: u64) -> String {
    format!("{:.1} million nodes", nodes as f64 / 1e6)
}
