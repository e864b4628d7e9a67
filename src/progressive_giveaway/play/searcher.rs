//! One choice of a turn: how it begins, and what it reports.

use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::candidate::{ByHope, Candidate};
use super::opening;
use super::root::Root;
use super::worker::Worker;
use crate::progressive_giveaway::eval::{Forcing, Status};
use crate::progressive_giveaway::prover::{Length, ProvenTurn, SharedSearch, Tables};
use crate::progressive_giveaway::sampler::{Sampler, Tools};
use crate::proofs::checker::Claim;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Walk, Walker};
use crate::search::{OnProgress, Purpose, Report, Task, Verdict};

/// About a twentieth of a second.
const ONLY_TURN_NODES: u64 = 1_000_000;

/// Searches a game that is not over, on every thread of the current rayon pool.
pub fn choose_turn(task: &Task, tables: &Tables, progress: OnProgress) -> Report {
    debug_assert!(task.game.outcome().is_none());
    let position = task.game.position();
    let task = match task.purpose {
        Purpose::Play if !has_choice(position) => {
            let limits = task.limits.for_only_turn(task.limits.time(position.series()), ONLY_TURN_NODES);
            &Task { game: task.game.clone(), limits, ..*task }
        }
        _ => task,
    };
    let (first, is_book_turn) = first_candidate(task, tables);
    let favourite = (is_book_turn && task.lines <= 1).then_some(first.end);
    let root = &Mutex::new(Root::new(*position, task.lines.max(1), first, favourite));
    let search = &SharedSearch::new(task, tables);
    let worker = Worker { search, root };
    if task.purpose != Purpose::Play || !is_book_turn {
        if !tables.book.is_empty() {
            worker.recall(&mut search.prover(Tools::new(0, task.seed)));
        }
        search.run(|prover| worker.step(prover), || progress(&report(search, root)));
    }
    let report = report(search, root);
    // A win that came from a candidate is not in the tables yet.
    if let (Verdict::Win(series), Some(turn)) = (report.verdict, report.best()) {
        let proof = ProvenTurn { turn: turn.clone(), length: Length { series, work: report.nodes } };
        tables.store(position, Claim::wins(position.side()), proof, report.nodes);
    }
    report
}

/// With a turn in hand from the start, the search can end at any moment. Also says if it is the book's win, or the only
/// turn that the book leaves open. No win of the search may replace the book's in play, since the tables can lose it.
fn first_candidate(task: &Task, tables: &Tables) -> (Candidate, bool) {
    let position = task.game.position();
    let known = tables.result(&task.game);
    let only = known.is_none().then(|| opening::only_turn(&tables.book, position)).flatten();
    let is_book_turn = only.is_some() || tables.book_win(&task.game).is_some();
    let turn = known.as_ref().map(|(_, proof)| proof.turn.clone()).or(only);
    let turn = turn.unwrap_or_else(|| Sampler::new(task.seed).random_turn(position));
    let mut first = ByHope::new(position, tables, &mut Forcing::default()).candidate(turn);
    if let Some((_, proof)) = known.filter(|&(winner, _)| winner == position.side()) {
        first.prospect.ours = Status::Proven(proof.length.before_turn());
    }
    (first, is_book_turn)
}

fn report(search: &SharedSearch, root: &Mutex<Root>) -> Report {
    let root = root.lock();
    let Task { purpose, lines, .. } = *search.task;
    let is_last_hope = purpose == Purpose::Play && lines <= 1 && matches!(root.verdict(), Verdict::Loss(_));
    let trick = is_last_hope.then(|| root.trickiest(search.tables)).flatten();
    let best = trick.as_ref().map_or_else(|| root.best(), |trick| vec![trick]);
    let line =
        |Candidate { turn, prospect, .. }: &Candidate| search.line(turn.clone(), prospect.verdict(), prospect.merit());
    search.report(root.verdict(), best.into_iter().map(line).collect())
}

/// False if a short walk shows that there is only one turn.
fn has_choice(position: &Position) -> bool {
    let mut moves = 0;
    let mut turns = 0;
    let may_make = |more| {
        moves += more;
        moves < 10_000
    };
    let walk = Walker::new(1 << 20).for_each_turn(&RULES, position, may_make, |_, _| {
        turns += 1;
        if turns > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    walk != Walk::Complete
}
