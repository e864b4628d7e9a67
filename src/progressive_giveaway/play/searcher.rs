//! The searcher: its tables, its threads and its reports.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::candidate::ByHope;
use super::root::{Quest, Root};
use super::worker::Worker;
use super::{line, opening};
use crate::progressive_giveaway::book::{BYTES_APPROACHED, Book, USUAL_MOVES};
use crate::progressive_giveaway::eval::Forcing;
use crate::progressive_giveaway::proof::{Bounds, Claim, GameValue};
use crate::progressive_giveaway::prover::{Length, ProvenTurn, Prover, Status, Tables};
use crate::progressive_giveaway::sampler::{Sampler, Tools};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Walk, Walker};
use crate::search::{Budget, Limits, Meter, OnProgress, Purpose, Report, Searcher, Task, Verdict};

const FIRST_REPORT: Duration = Duration::from_millis(20);
const LONGEST_SILENCE: Duration = Duration::from_secs(1);
/// About a twentieth of a second.
const ONLY_TURN_NODES: u64 = 1_000_000;

pub struct TurnSearcher {
    pub tables: Arc<Tables>,
    pub quest: Quest,
    /// What the last search has proven.
    pub bounds: Bounds,
    /// For the walks of all threads together.
    walk_memory: usize,
}

/// The bytes for the tables, and those for the walks. The last part is left for what the allocator wastes.
pub fn share_out(memory: usize) -> (usize, usize) {
    (memory / 8 * 5, memory / 4)
}

impl TurnSearcher {
    pub fn new(memory: usize, book: Book) -> TurnSearcher {
        let (table_memory, walk_memory) = share_out(memory);
        let tables = Arc::new(Tables::new(table_memory, book, None));
        TurnSearcher { tables, quest: Quest::Value, bounds: Bounds::default(), walk_memory }
    }

    /// Looks for the position in the stores, and for a turn to a position that they decide.
    fn consult_stores(&self, game: &Game) {
        let (book, position) = (&self.tables.book, game.position());
        book.approach(game, BYTES_APPROACHED);
        if book.has_claims_in(position.series() + 1) && !book.bounds(position).0.has_winner() {
            book.survey(position, USUAL_MOVES).inspect(|survey| self.tables.adopt(position, survey));
        }
    }
}

impl Searcher for TurnSearcher {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        let position = task.game.position();
        if let Some(outcome) = RULES.outcome(position) {
            self.bounds = GameValue::of(outcome.winner(), position.side()).into();
            return Report::game_over(outcome, position.side());
        }
        self.tables.book.fit_to(task);
        self.consult_stores(&task.game);
        let task = match task.purpose {
            Purpose::Play if !has_choice(position) => {
                let limits = task.limits.for_only_turn(task.limits.time(position.series()), ONLY_TURN_NODES);
                &Task { game: task.game.clone(), limits, ..*task }
            }
            _ => task,
        };
        let search = SharedSearch::new(task, &self.tables, self.quest);
        if self.tables.book.has_stores() {
            search.worker(Tools::new(0, task.seed)).recall();
        }
        if task.purpose != Purpose::Play || !search.has_only_turn {
            let progress = Mutex::new((progress, FIRST_REPORT));
            rayon::broadcast(|thread| {
                let seed = task.seed.wrapping_add((thread.index() as u64) << 32);
                let mut worker = search.worker(Tools::new(self.walk_memory / thread.num_threads(), seed));
                while worker.step().is_continue() {
                    if let Some((progress, due)) = progress.try_lock().as_deref_mut()
                        && task.started.elapsed() >= *due
                    {
                        let report = search.report();
                        *due = report.time + report.time.min(LONGEST_SILENCE);
                        progress(&report);
                    }
                }
                search.budget.end();
            });
        }
        let report = search.report();
        self.bounds = search.root.lock().bounds();
        // A win that came from a candidate is not in the tables yet.
        if let (Verdict::Win(series), Some(turn)) = (report.verdict, report.best()) {
            let proof = ProvenTurn { turn: turn.clone(), length: Length { series, work: report.nodes } };
            self.tables.store(position, Claim::wins(position.side()), proof, report.nodes);
        }
        report
    }
}

/// What the threads of one search share.
struct SharedSearch<'a> {
    task: &'a Task,
    tables: &'a Tables,
    budget: Budget,
    root: Mutex<Root>,
    horizon: u16,
    deepest: AtomicU16,
    has_only_turn: bool,
}

impl<'a> SharedSearch<'a> {
    fn new(task: &'a Task, tables: &'a Tables, quest: Quest) -> SharedSearch<'a> {
        let position = *task.game.position();
        let deadline = task.limits.time(position.series()).and_then(|time| task.started.checked_add(time));
        // With a turn in hand from the start, the search can end at any moment.
        let known = tables.book.upholds_in(Claim::wins(position.side()), &task.game).and_then(|known| {
            Some((position.side(), ProvenTurn { turn: known.turn?, length: Length { series: known.length, work: 0 } }))
        });
        let known = known.or_else(|| tables.proof(&position));
        let only = known.is_none().then(|| opening::only_turn(&tables.book, &position)).flatten();
        let has_only_turn = only.is_some();
        let turn = known.as_ref().map(|(_, proof)| proof.turn.clone()).or(only);
        let turn = turn.unwrap_or_else(|| Sampler::new(task.seed).random_turn(&position));
        let mut first = ByHope::new(&position, tables, &mut Forcing::default()).candidate(turn);
        if let Some((_, proof)) = known.filter(|&(winner, _)| winner == position.side()) {
            first.prospect.ours = Status::Won(proof.length.before_turn());
        }
        let favourite = (has_only_turn && task.lines <= 1).then_some(first.end);
        let mut root = Root::new(position, task.purpose, task.lines.max(1), first, favourite);
        root.set_quest(quest);
        SharedSearch {
            task,
            tables,
            budget: Budget::new(task.limits.stop.clone(), deadline, most_nodes(&task.limits)),
            root: Mutex::new(root),
            horizon: task.limits.horizon(position.series()),
            deepest: AtomicU16::new(position.series()),
            has_only_turn,
        }
    }

    fn worker(&self, tools: Tools) -> Worker<'_> {
        let prover = Prover::new(self.tables, Meter::new(&self.budget), tools, &self.deepest);
        Worker { prover, root: &self.root, position: *self.task.game.position(), horizon: self.horizon }
    }

    fn report(&self) -> Report {
        let root = self.root.lock();
        let is_last_hope =
            self.task.purpose == Purpose::Play && self.task.lines <= 1 && matches!(root.verdict(), Verdict::Loss(_));
        let trick = is_last_hope.then(|| root.trickiest(self.tables)).flatten();
        let best = trick.as_ref().map_or_else(|| root.best(), |trick| vec![trick]);
        Report {
            verdict: root.verdict(),
            lines: best.iter().map(|candidate| line::line(candidate, self.tables, self.horizon)).collect(),
            depth: u32::from(self.deepest.load(Ordering::Relaxed) - self.task.game.position().series()) + 1,
            nodes: self.budget.nodes(),
            time: self.task.started.elapsed(),
        }
    }
}

/// Even two whole turns can be more than could ever be searched, so a depth limits the nodes too.
fn most_nodes(limits: &Limits) -> u64 {
    let by_depth = limits.depth.map(|depth| 500_000 << depth.min(40));
    limits.nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX)
}

/// False if a short walk shows that there is only one turn.
fn has_choice(position: &Position) -> bool {
    let (mut moves, mut turns) = (0, 0);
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
