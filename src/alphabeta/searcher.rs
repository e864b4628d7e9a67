//! The searchers: what is kept from one search to the next, and Lazy SMP over the threads.

use parking_lot::Mutex;

use super::deepening::Deepening;
use super::endings;
use super::family::Family;
use super::files::{Knowledge, SearchFiles};
use super::score;
use super::table::TranspositionTable;
use super::thread::{Thread, ThreadMemory};
use super::tuning::Tuning;
use super::vote::vote;
use crate::board::{Layout, Move};
use crate::rules::{Alternating, Chess, LosingRules, Rules};
use crate::search::{Budget, Limits, Meter, OnProgress, Purpose, Report, Searcher, Task, Verdict};

/// About a tenth of a second.
const ONLY_MOVE_NODES: u64 = 200_000;

/// The searcher for chess, and for Guschess on any layout.
pub struct ChessSearcher {
    memory: Memory,
    sees_areas: bool,
}

/// The searcher for antichess and its kin.
pub struct AntichessSearcher<R> {
    memory: Memory,
    rules: Alternating<R>,
}

/// What is kept from one search to the next.
struct Memory {
    tt: TranspositionTable,
    tuning: Tuning,
    files: SearchFiles,
    threads: Vec<Mutex<ThreadMemory>>,
}

impl ChessSearcher {
    pub fn new(memory: usize, sees_areas: bool) -> ChessSearcher {
        ChessSearcher { memory: Memory::new(memory, Tuning::chess()), sees_areas }
    }

    /// A searcher with other values than the tuned ones.
    pub fn with_tuning(memory: usize, tuning: Tuning) -> ChessSearcher {
        ChessSearcher { memory: Memory::new(memory, tuning), sees_areas: true }
    }

    pub fn with_files(mut self, files: &SearchFiles) -> ChessSearcher {
        self.memory.files = files.clone();
        self
    }

    /// Searches as if the board had no areas. It steps inside one only when it has no other move, and proves nothing.
    fn search_blind(&mut self, task: &Task, progress: OnProgress) -> Report {
        let chess = Alternating(Chess::ORTHODOX);
        let mut moves = task.moves();
        let in_chess = chess.legal_moves(task.game.position());
        if moves.iter().any(|mv| in_chess.contains(mv)) {
            moves.retain(|mv| in_chess.contains(mv));
        }
        let unproven = |report: &Report| {
            let mut report = Report { verdict: Verdict::Unknown, ..report.clone() };
            for line in &mut report.lines {
                line.verdict = Verdict::Unknown;
                line.score = score::as_estimate(line.score);
                // The chess moves after the first may not be those of the real game.
                line.turns.truncate(1);
            }
            report
        };
        let without_tables = &Task { game: task.game.clone(), limits: task.limits.clone(), has_store: false, ..*task };
        unproven(&self.memory.search(&chess, without_tables, &moves, &mut |report| progress(&unproven(report))))
    }
}

impl Searcher for ChessSearcher {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        if !self.sees_areas && task.game.areas().is_some() && task.game.outcome().is_none() {
            return self.search_blind(task, progress);
        }
        let layout = task.game.areas().unwrap_or(&Layout::EMPTY);
        self.memory.search(&Alternating(Chess::with_areas(layout.clone())), task, &task.moves(), progress)
    }
}

impl<R> AntichessSearcher<R> {
    pub fn new(rules: R, memory: usize) -> AntichessSearcher<R> {
        AntichessSearcher::with_tuning(rules, memory, Tuning::antichess())
    }

    pub fn with_tuning(rules: R, memory: usize, tuning: Tuning) -> AntichessSearcher<R> {
        AntichessSearcher { memory: Memory::new(memory, tuning), rules: Alternating(rules) }
    }

    pub fn with_files(mut self, files: &SearchFiles) -> AntichessSearcher<R> {
        self.memory.files = files.clone();
        self
    }
}

impl<R: LosingRules> Searcher for AntichessSearcher<R> {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        self.memory.search(&self.rules, task, &task.moves(), progress)
    }
}

impl Memory {
    fn new(memory: usize, tuning: Tuning) -> Memory {
        Memory { tt: TranspositionTable::new(memory), tuning, files: SearchFiles::default(), threads: Vec::new() }
    }

    /// A table that is far bigger than a search can fill only costs time: to set it up, and at every look.
    fn fit_table_to(&mut self, limits: &Limits, budget: &Budget) {
        const BYTES_A_NODE: u64 = 16;
        const NODES_A_MILLISECOND: u64 = 3000;
        let rate = NODES_A_MILLISECOND * rayon::current_num_threads() as u64;
        let by_time = limits.usual_move().map(|time| (time.as_millis() as u64).saturating_mul(rate));
        let by_depth = limits.depth.map(|depth| 1000 << depth.min(40));
        let nodes = [limits.nodes, by_time, by_depth].into_iter().flatten().min().unwrap_or(u64::MAX);
        let bytes = nodes.saturating_mul(BYTES_A_NODE).max(1 << 20).try_into().unwrap_or(usize::MAX);
        let mut meter = Meter::new(budget);
        self.tt.grow_to(bytes, || meter.has_time_now());
        self.tt.new_search();
    }

    fn search(&mut self, family: &impl Family, task: &Task, moves: &[Move], progress: OnProgress) -> Report {
        if let Some(outcome) = task.game.outcome().filter(|_| moves.is_empty()) {
            return Report::game_over(outcome, task.game.side());
        }
        let files = self.files.clone();
        let knowledge = files.knowledge(family, task);
        let unaided = Knowledge { tables: None, ..knowledge };
        let choose = |task: &Task, moves: &[Move]| self.deepen(family, unaided, task, moves, &mut |_| {});
        let known = knowledge.tables.and_then(|tables| endings::by_tables(tables, task, moves, choose));
        known
            .inspect(|report| progress(report))
            .unwrap_or_else(|| self.deepen(family, knowledge, task, moves, progress))
    }

    /// Lazy SMP: every thread deepens on its own. The first one keeps the time and reports, and at the end all vote.
    fn deepen(
        &mut self,
        family: &impl Family,
        knowledge: Knowledge,
        task: &Task,
        moves: &[Move],
        progress: OnProgress,
    ) -> Report {
        let limits = match (task.purpose, moves) {
            (Purpose::Play, [_]) => &task.limits.for_only_turn(task.limits.usual_move(), ONLY_MOVE_NODES),
            _ => &task.limits,
        };
        self.threads.resize_with(rayon::current_num_threads(), Mutex::default);
        let deadline = limits.longest_move().and_then(|time| task.started.checked_add(time));
        let budget = Budget::new(limits.stop.clone(), deadline, limits.nodes.unwrap_or(u64::MAX));
        self.fit_table_to(limits, &budget);
        let lead = Mutex::new((progress, None));
        let helpers = rayon::broadcast(|context| {
            let mut memory = self.threads[context.index()].lock();
            let meter = Meter::new(&budget);
            let thread = Thread::new(family, knowledge, self.tuning, &self.tt, &mut memory, meter, &task.game);
            let deepening = Deepening::new(thread, task, moves);
            if context.index() > 0 {
                return deepening.help(context.index());
            }
            let (progress, report) = &mut *lead.lock();
            *report = Some(deepening.lead(&budget, *progress));
            budget.end();
            None
        });
        let report = lead.into_inner().1.expect("the first thread leads");
        // Who asks for a depth, for a mate or for several lines wants those of the first thread.
        let is_free = task.lines == 1 && limits.mate.is_none() && limits.depth.is_none();
        let report = if is_free { vote(report, helpers.into_iter().flatten().collect()) } else { report };
        Report { nodes: budget.nodes(), time: task.started.elapsed(), ..report }
    }
}
