//! The search as the engine sees it: round after round, until a limit or a proof.

use parking_lot::Mutex;

use super::contenders::Contenders;
use super::root::SeriesRoot;
use super::round::Round;
use super::safety::SafetySearch;
use super::tables::{Hunted, SeriesTables};
use super::tree::Tree;
use crate::progressive_chess::mate::Hunt;
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::search::{Budget, Line, Meter, OnProgress, Purpose, Report, Searcher, Task, Verdict};

/// No round is begun for an only turn after so many nodes, if it is known whether the turn is safe.
const ONLY_TURN_NODES: u64 = 100_000;

pub struct SeriesSearcher {
    rules: ProgressiveChess,
    tables: SeriesTables,
    /// An eighth each for the tables and the hunt at the root, a quarter for the long hunts, and the rest for the threads.
    memory: usize,
}

impl SeriesSearcher {
    pub fn new(rules: ProgressiveChess, memory: usize) -> SeriesSearcher {
        SeriesSearcher { rules, tables: SeriesTables::new(memory / 8), memory }
    }

    fn root<'a>(&'a self, task: &'a Task, budget: &'a Budget, verdict: Verdict) -> SeriesRoot<'a> {
        let position = task.game.position();
        let threads = rayon::current_num_threads();
        let wanted = task.lines.max(1);
        let tree = |_| Tree {
            rules: self.rules,
            tables: &self.tables,
            meter: Meter::new(budget),
            killers: Default::default(),
            memory: self.memory / 4 / threads,
            seed: task.seed,
        };
        SeriesRoot {
            rules: self.rules,
            tables: &self.tables,
            position,
            wanted,
            hunt: Hunt::new(self.rules, position, self.memory / 8, threads),
            trees: (0..threads).map(tree).map(Mutex::new).collect(),
            verdict,
            contenders: Contenders::new(&self.tables, wanted),
            turns: None,
        }
    }
}

impl Searcher for SeriesSearcher {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        let position = task.game.position();
        // A game that is drawn for lack of men may be played on.
        let outcome = self.rules.outcome(position);
        if let Some(outcome) = outcome.filter(|outcome| !outcome.leaves_moves()) {
            return Report::game_over(outcome, position.side());
        }
        let budget = Budget::of(task);
        let mut root = self.root(task, &budget, if outcome.is_some() { Verdict::Draw } else { Verdict::Unknown });
        let mut safety = SafetySearch::new(self.memory / 4);
        // A search for a proof spends nothing on turns that it cannot prove.
        let gives_advice = task.purpose != Purpose::Solve && task.limits.mate.is_none();
        let report = |root: &SeriesRoot, depth| {
            root.trees.iter().for_each(|tree| _ = tree.lock().meter.hand_in());
            // To lower the score of a reply would be to raise that of the turn that is rated.
            let is_plain = task.purpose == Purpose::Solve || task.limits.is_reply;
            let lines = if is_plain { root.lines() } else { with_limited_scores(root.lines()) };
            Report::new(root.verdict, lines, depth, budget.nodes(), task.started.elapsed())
        };
        root.begin();
        let mut depth = 1;
        for round in Round::rounds(&task.limits) {
            let hunt_nodes = match gives_advice {
                true if task.limits.is_reply => round.refuting_hunt(),
                true => round.own_hunt(),
                false => round.hunt() / 2,
            };
            if is_done(&root, task) || !root.search(round, hunt_nodes) {
                break;
            }
            depth = round.depth();
            if gives_advice && !(task.limits.is_reply && root.may_have_mate()) {
                safety.run(&mut root, round, |nodes| is_late(task, nodes));
            }
            progress(&report(&root, depth));
        }
        report(&root, depth)
    }

    fn mark_safety(&self, start: &Position, line: &mut Line) {
        line.look_up_safety(&self.rules.play_all(start, &line.turns[0]), &self.tables);
        line.limit_score();
    }
}

/// Whether another round could add nothing that is wanted.
fn is_done(root: &SeriesRoot, task: &Task) -> bool {
    let is_proven = root.verdict != Verdict::Unknown;
    if let Some(turns) = task.limits.mate {
        return is_proven || turns == 1 && root.tables.hunted(root.position) == Hunted::ToTheEnd;
    }
    let lines = root.lines();
    match task.purpose {
        Purpose::Solve => is_proven,
        // A slow win does not tell whether there is a mate at once.
        _ if task.limits.is_reply => is_proven && !(matches!(root.verdict, Verdict::Win(_)) && root.may_have_mate()),
        Purpose::Analyse => is_proven && lines.iter().all(|line| line.safe.is_some()),
        Purpose::Play if is_proven && lines[0].safe.is_some() => true,
        Purpose::Play => root.turns == Some(1) && has_scored_only_turn(task, &lines[0], root.nodes()),
    }
}

/// Whether a third of the time or the nodes is spent. The next round would take as much again, and more.
fn is_late(task: &Task, nodes: u64) -> bool {
    let time = task.limits.time(task.game.position().series());
    task.limits.nodes.is_some_and(|most| nodes >= most / 3)
        || time.is_some_and(|time| task.started.elapsed() >= time / 3)
}

/// Whether the short search that an only turn gets is over, after so many `nodes`.
fn has_scored_only_turn(task: &Task, line: &Line, nodes: u64) -> bool {
    let limits = task.limits.for_only_turn(task.limits.time(task.game.position().series()), ONLY_TURN_NODES);
    line.safe.is_some() && limits.nodes.is_some_and(|enough| nodes >= enough)
        || limits.movetime.is_some_and(|time| task.started.elapsed() >= time)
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
