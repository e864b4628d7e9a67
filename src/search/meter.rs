//! Counting nodes against the limits of a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use super::limits::Stop;
use super::task::Task;

/// A thread looks at the clock after this many nodes: well under a millisecond.
const NODES_A_LOOK: u64 = 2048;

/// What all the threads of a search may spend together.
pub struct Budget {
    stop: Stop,
    deadline: Option<Instant>,
    most_nodes: u64,
    nodes: AtomicU64,
    ended: AtomicBool,
}

impl Budget {
    pub fn new(stop: Stop, deadline: Option<Instant>, most_nodes: u64) -> Budget {
        Budget { stop, deadline, most_nodes, nodes: AtomicU64::new(0), ended: AtomicBool::new(false) }
    }

    /// The budget of a task in a progressive game, by its time and nodes.
    pub fn of(task: &Task) -> Budget {
        Budget::of_part(task, 1.0)
    }

    /// The same for a part of both.
    pub fn of_part(task: &Task, part: f64) -> Budget {
        let time = task.limits.time(task.game.position().series());
        let time = time.map(|time| Duration::try_from_secs_f64(time.as_secs_f64() * part).unwrap_or(time));
        let nodes = task.limits.nodes.map_or(u64::MAX, |nodes| (nodes as f64 * part) as u64);
        Budget::new(task.limits.stop.clone(), time.and_then(|time| task.started.checked_add(time)), nodes)
    }

    /// The same with no more than so many nodes.
    pub fn at_most(self, nodes: u64) -> Budget {
        Budget { most_nodes: self.most_nodes.min(nodes), ..self }
    }

    /// One for work that may go on for so much longer, with any number of nodes.
    pub fn with_grace(&self, grace: Duration) -> Budget {
        Budget::new(self.stop.clone(), self.deadline.and_then(|deadline| deadline.checked_add(grace)), u64::MAX)
    }

    /// The nodes that the meters have handed in.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Ends the search on every thread.
    pub fn end(&self) {
        self.ended.store(true, Relaxed);
    }
}

/// One thread's count of nodes. It hands them in to the [`Budget`] in batches, and when dropped.
pub struct Meter<'a> {
    budget: &'a Budget,
    nodes: u64,
    handed_in: u64,
    next_look: u64,
    spent: bool,
}

impl Meter<'_> {
    pub fn new(budget: &Budget) -> Meter<'_> {
        Meter { budget, nodes: 0, handed_in: 0, next_look: 0, spent: false }
    }

    /// This thread's nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Whether the search may go on. Once false, it stays so.
    #[inline(always)]
    pub fn has_time(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.look();
        }
        !self.spent
    }

    /// The same with a look at the limits now, for work that takes time and counts few nodes.
    pub fn has_time_now(&mut self) -> bool {
        self.look();
        !self.spent
    }

    /// Lets other threads get on. A thread that waits counts no nodes, so this looks at the limits too.
    pub fn wait(&mut self) {
        std::thread::yield_now();
        self.look();
    }

    #[cold]
    fn look(&mut self) {
        let Budget { stop, deadline, most_nodes, ended, .. } = self.budget;
        let left = most_nodes.saturating_sub(self.hand_in());
        self.next_look = self.nodes + left.min(NODES_A_LOOK);
        self.spent = left == 0
            || ended.load(Relaxed)
            || stop.is_requested()
            || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    /// Adds this thread's new nodes to the budget's, and returns those of all threads.
    pub fn hand_in(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.handed_in, self.nodes);
        self.budget.nodes.fetch_add(new, Relaxed) + new
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.hand_in();
    }
}
