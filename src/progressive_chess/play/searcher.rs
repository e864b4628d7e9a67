//! The search as the engine sees it: jobs on every thread, until a limit or a proof.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU64};
use std::time::Duration;

use parking_lot::Mutex;

use super::hunts::Hunted;
use super::node::SeriesNode;
use super::tables::SeriesTables;
use super::tree::Tree;
use crate::progressive_chess::eval::SeriesNetwork;
use crate::proofs::book::{Book, StoreViews};
use crate::proofs::checker::ProofRules;
use crate::proofs::few_men::FewMen;
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::search::{Budget, Line, OnProgress, Purpose, Report, Searcher, Task, Verdict};

/// The search for an only turn ends after so many nodes, if it is known whether the turn is safe.
const ONLY_TURN_NODES: u64 = 100_000;
/// Once the position is proven, each further line that is wanted gets so many nodes at least.
const NODES_A_LINE: u64 = 500_000;
/// Even two whole turns can be more than could ever be searched. So a depth of one has so many nodes, and each further
/// series three times as many.
const NODES_AT_DEPTH_ONE: u64 = 300_000;
/// Between two looks at the lines, a thread adds one part in so many to the work, within these bounds.
const STEP_PART: u64 = 32;
const STEPS: [u64; 2] = [1000, 200_000];
/// The share of all nodes for proving that the advice allows no mate. In the second half of the limits it is the greater one.
const SAFETY_SHARES: [f32; 2] = [0.2, 0.4];
/// Of a turn that is rated, people ask first whether it is safe.
const SAFETY_IN_RATING: f32 = 0.6;
const FIRST_REPORT: Duration = Duration::from_millis(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

pub struct SeriesSearcher {
    pub tables: SeriesTables,
}

impl SeriesSearcher {
    pub fn new(
        rules: ProgressiveChess,
        network: Arc<SeriesNetwork>,
        views: &StoreViews,
        memory: usize,
    ) -> SeriesSearcher {
        let proofs = ProofRules::named(rules.name()).expect("progressive chess has proofs");
        let book = Book::new(proofs, false, views.of(proofs));
        SeriesSearcher { tables: SeriesTables::new(rules, network, book, memory) }
    }
}

impl Searcher for SeriesSearcher {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        let position = task.game.position();
        // A game that is drawn for lack of men may be played on.
        let outcome = self.tables.rules.outcome(position);
        if let Some(outcome) = outcome.filter(|outcome| !outcome.leaves_moves()) {
            return Report::game_over(outcome, position.side());
        }
        let by_depth = task.limits.depth.map(|depth| NODES_AT_DEPTH_ONE * 3_u64.pow(depth.clamp(1, 24) - 1));
        let budget = Budget::of(task).at_most(by_depth.unwrap_or(u64::MAX));
        let search = SeriesSearch::begin(&self.tables, task, &budget);
        if outcome.is_some() {
            let mut root = search.root.lock();
            let any = root.waiting.last().map(|any| Line::proven(vec![any.turn.clone()], Verdict::Draw));
            root.proof = root.proof.take().or(any);
        }
        let reports = Mutex::new((progress, FIRST_REPORT));
        rayon::broadcast(|thread| {
            let mut tree = search.tree(thread.index() as u64);
            while search.step(&mut tree) {
                if let Some((progress, due)) = reports.try_lock().as_deref_mut()
                    && let time = task.started.elapsed()
                    && time >= *due
                {
                    *due = time + time.min(LONGEST_SILENCE);
                    progress(&search.report(&mut tree));
                }
            }
            budget.end();
            tree.leave(&search.root);
        });
        let report = search.report(&mut search.tree(0));
        reports.into_inner().0(&report);
        report
    }

    fn mark_safety(&self, start: &Position, line: &mut Line) {
        line.look_up_safety(&self.tables.rules.play_all(start, &line.turns[0]), &self.tables);
        line.limit_score();
    }
}

/// What the threads of one search share.
struct SeriesSearch<'a> {
    tables: &'a SeriesTables,
    task: &'a Task,
    budget: &'a Budget,
    horizon: u16,
    root: Arc<Mutex<SeriesNode>>,
    deepest: AtomicU16,
    /// The nodes that have gone into proving that the advice is safe.
    on_safety: AtomicU64,
}

impl<'a> SeriesSearch<'a> {
    fn begin(tables: &'a SeriesTables, task: &'a Task, budget: &'a Budget) -> SeriesSearch<'a> {
        let position = task.game.position();
        let limits = &task.limits;
        // The series after the last turn of a depth still gets its hunt, and a mate of our own needs none after it.
        let by_depth = limits.depth.map(|depth| depth.saturating_add(1));
        let by_mate = limits.mate.map(|turns| 2 * turns.unsigned_abs() - u32::from(turns > 0));
        let depth = by_depth.into_iter().chain(by_mate).min();
        let horizon =
            depth.map_or(u16::MAX, |depth| position.series().saturating_add(depth.try_into().unwrap_or(u16::MAX)));

        tables.book.fit_to(task);
        tables.long_hunts.keep_after(position);
        let mut tree = Tree { horizon, ..Tree::new(tables, budget, task.seed) };
        tree.consult_book(&task.game);
        if FewMen::covers(position.board()) && task.game.outcome().is_none() && tables.proof(position).is_none() {
            // If the limits are too short for it, a part is left for choosing a turn.
            let part = if task.purpose == Purpose::Solve { Budget::of(task) } else { Budget::of_part(task, 0.75) };
            let mut first = Tree::new(tables, &part, task.seed);
            first.solve_first(position);
            tree.meter.count(first.meter.nodes());
        }
        let root = tree.root(position, task.lines.max(1));
        // An attempt takes its time, and heeds no depth.
        root.lock().efforts.may_force = task.purpose == Purpose::Solve && depth.is_none();
        SeriesSearch { tables, task, budget, horizon, root, deepest: position.series().into(), on_safety: 0.into() }
    }

    fn tree(&self, thread: u64) -> Tree<'a> {
        Tree { horizon: self.horizon, ..Tree::new(self.tables, self.budget, self.task.seed.wrapping_add(thread << 32)) }
    }

    /// Does some work, and returns whether more is wanted.
    fn step(&self, tree: &mut Tree) -> bool {
        if !tree.meter.has_time_now() {
            return false;
        }
        let lines = tree.lines(&self.root);
        let verdict = self.verdict();
        let doubtful = self.doubtful(&lines, verdict);
        let is_finished = self.is_finished(&lines, verdict);
        let nodes = self.budget.nodes();
        let is_due = is_finished || (self.on_safety.load(Relaxed) as f32) < self.safety_share() * nodes as f32;
        let before = tree.meter.nodes();
        match doubtful.filter(|_| is_due) {
            Some(position) => {
                self.hunt(tree, &position);
                self.on_safety.fetch_add(tree.meter.nodes() - before, Relaxed);
            }
            None if is_finished => return false,
            None => {
                let until = before + (nodes / STEP_PART).clamp(STEPS[0], STEPS[1]);
                while tree.do_job(&self.root, until - tree.meter.nodes())
                    && tree.meter.nodes() < until
                    && tree.meter.has_time()
                    && self.verdict() == verdict
                {}
            }
        }
        self.deepest.fetch_max(tree.deepest, Relaxed);
        true
    }

    fn verdict(&self) -> Verdict {
        self.root.lock().proven_line().map_or(Verdict::Unknown, |line| line.verdict)
    }

    /// A position of which the report should say whether it has a mate, and that is not known yet.
    fn doubtful(&self, lines: &[Line], verdict: Verdict) -> Option<Position> {
        let Task { game, purpose, limits, .. } = self.task;
        let root = game.position();
        if *purpose == Purpose::Solve || limits.mate.is_some() {
            return None;
        } else if limits.is_reply {
            // A slow win does not tell whether there is a mate at once.
            let may_have_mate = matches!(verdict, Verdict::Unknown | Verdict::Win(2..));
            return (may_have_mate && self.tables.hunted(root) != Hunted::ToTheEnd).then_some(*root);
        }
        let ends = lines
            .iter()
            .filter(|line| line.safe.is_none())
            .map(|line| self.tables.rules.play_all(root, &line.turns[0]));
        ends.min_by_key(|end| self.tables.hunted(end))
    }

    /// Goes on with the hunt in the root, or after one of its turns.
    fn hunt(&self, tree: &mut Tree, position: &Position) {
        let root = self.task.game.position();
        if position == root {
            return tree.hunt_at(&self.root, root);
        } else if self.tables.rules.outcome(position).is_some() {
            self.tables.add_hunt(position, Hunted::ToTheEnd, 0);
        } else {
            tree.hunt(position);
        }
        if self.root.lock().enter_at(position) {
            tree.test(&self.root, root, position, 0);
        }
    }

    /// Whether more search of the turns could add nothing that is wanted.
    fn is_finished(&self, lines: &[Line], verdict: Verdict) -> bool {
        let Task { game, purpose, limits, started, .. } = self.task;
        let root = self.root.lock();
        let nodes = self.budget.nodes();
        if verdict != Verdict::Unknown {
            let has_all = lines.len() == root.wanted && lines.iter().all(|line| line.verdict != Verdict::Unknown);
            return *purpose != Purpose::Analyse
                || has_all
                || root.is_final()
                || nodes >= NODES_A_LINE * (root.wanted as u64 - 1);
        } else if limits.mate == Some(1) {
            return root.hunted == Hunted::ToTheEnd;
        } else if *purpose == Purpose::Play && root.is_all_listed && root.known.len() == 1 && root.closed.is_empty() {
            let short = limits.for_only_turn(limits.time(game.position().series()), ONLY_TURN_NODES);
            if short.movetime.is_some_and(|time| started.elapsed() >= time) {
                self.budget.end();
            }
            return short.nodes.is_some_and(|enough| nodes >= enough);
        }
        root.is_final()
    }

    fn safety_share(&self) -> f32 {
        if self.task.limits.is_reply { SAFETY_IN_RATING } else { SAFETY_SHARES[usize::from(self.is_late())] }
    }

    /// Whether half of the time or the nodes is spent.
    fn is_late(&self) -> bool {
        let Task { game, limits, started, .. } = self.task;
        limits.nodes.is_some_and(|most| self.budget.nodes() >= most / 2)
            || limits.time(game.position().series()).is_some_and(|time| started.elapsed() >= time / 2)
    }

    fn report(&self, tree: &mut Tree) -> Report {
        let Task { game, purpose, limits, started, .. } = self.task;
        let verdict = self.verdict();
        let lines = tree.lines(&self.root);
        // To lower the score of a reply would be to raise that of the turn that is rated.
        let lines = if *purpose == Purpose::Solve || limits.is_reply { lines } else { with_limited_scores(lines) };
        let depth = u32::from(self.deepest.load(Relaxed) - game.position().series()).max(1);
        Report::new(verdict, lines, depth, tree.meter.hand_in(), started.elapsed())
    }
}

/// A turn that may allow a mate scores little, and no turn scores more than one that is preferred to it.
fn with_limited_scores(mut lines: Vec<Line>) -> Vec<Line> {
    let mut most = i32::MAX;
    for line in lines.iter_mut().filter(|line| line.verdict == Verdict::Unknown) {
        line.limit_score();
        line.score = line.score.min(most);
        most = line.score;
    }
    lines
}
