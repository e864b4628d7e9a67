//! What the threads of one search share, and the loop that each of them runs.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::goal::{Goal, Length};
use super::scheduler::{ProofJob, Work};
use super::tables::Tables;
use super::thread::Prover;
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::sampler::Tools;
use crate::rules::Position;
use crate::search::{Budget, Limits, Line, Meter, Report, Task, Verdict};

const FIRST_REPORT: Duration = Duration::from_millis(20);
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

pub struct SharedSearch<'a> {
    pub task: &'a Task,
    pub tables: &'a Tables,
    pub root: &'a Position,
    pub budget: Budget,
    /// The first series that is not searched.
    pub horizon: u16,
    deepest: AtomicU16,
}

impl<'a> SharedSearch<'a> {
    pub fn new(task: &'a Task, tables: &'a Tables) -> SharedSearch<'a> {
        let series = task.game.position().series();
        let deadline = task.limits.time(series).and_then(|time| task.started.checked_add(time));
        SharedSearch {
            task,
            tables,
            root: task.game.position(),
            budget: Budget::new(task.limits.stop.clone(), deadline, most_nodes(&task.limits)),
            horizon: task.limits.horizon(series),
            deepest: AtomicU16::new(series),
        }
    }

    pub fn goal(&self, work: Work) -> Goal {
        Goal { claim: work.claim(self.root.side()), horizon: self.horizon }
    }

    pub fn prover(&self, tools: Tools) -> Prover<'_> {
        Prover::new(self.tables, Meter::new(&self.budget), tools, &self.deepest)
    }

    /// Takes steps on every thread of the current rayon pool, until one breaks. Now and then a thread calls `report`
    /// between two steps.
    pub fn run(&self, step: impl Fn(&mut Prover) -> ControlFlow<()> + Sync, report: impl FnMut() + Send) {
        let reports = Mutex::new((report, FIRST_REPORT));
        rayon::broadcast(|thread| {
            let seed = self.task.seed.wrapping_add((thread.index() as u64) << 32);
            let mut prover = self.prover(Tools::new(self.tables.walk_memory / thread.num_threads(), seed));
            while step(&mut prover).is_continue() {
                if let Some((report, due)) = reports.try_lock().as_deref_mut()
                    && let time = self.task.started.elapsed()
                    && time >= *due
                {
                    *due = time + time.min(LONGEST_SILENCE);
                    report();
                }
            }
            self.budget.end();
        });
    }

    /// Returns what the job has found, and the nodes that it took.
    pub fn prove(&self, prover: &mut Prover, job: ProofJob) -> (Status<Length>, u64) {
        let before = prover.meter.nodes();
        // Even an answer from the tables costs a node, so that a node limit ends every search.
        prover.meter.count(1);
        let status = prover.work(&job.from, self.goal(job.work), job.nodes);
        (status, prover.meter.nodes() - before)
    }

    pub fn report(&self, verdict: Verdict, lines: Vec<Line>) -> Report {
        let depth = u32::from(self.deepest.load(Ordering::Relaxed) - self.root.series()) + 1;
        Report::new(verdict, lines, depth, self.budget.nodes(), self.task.started.elapsed())
    }
}

/// Even two whole turns can be more than could ever be searched, so a depth limits the nodes too.
fn most_nodes(limits: &Limits) -> u64 {
    let by_depth = limits.depth.map(|depth| 500_000 << depth.min(40));
    limits.nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX)
}
