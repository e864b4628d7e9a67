//! Searching deeper and deeper, and knowing when to stop.

use super::Progress;
use super::family::Family;
use super::root::RootMove;
use super::score::MAX_PLY;
use super::thread::{Node, Thread};
use crate::board::Move;
use crate::eval::Evaluator;
use crate::search::meter::Budget;
use crate::search::{Purpose, Report, Task, Verdict};

const DEEPEST: u32 = MAX_PLY as u32 - 16;

pub struct Deepening<'a, F: Family, E> {
    thread: Thread<'a, F, E>,
    task: &'a Task,
    root: Node<F>,
    moves: Vec<RootMove>,
    lines: usize,
}

impl<'a, F: Family, E: Evaluator> Deepening<'a, F, E> {
    /// The seed decides between moves that score the same. There must be a move.
    pub fn new(thread: Thread<'a, F, E>, task: &'a Task, moves: &[Move]) -> Self {
        let mut moves: Vec<RootMove> = moves.iter().copied().map(RootMove::new).collect();
        fastrand::Rng::with_seed(task.seed).shuffle(&mut moves);
        let (root, lines) = (thread.root(task.game.position()), task.lines.clamp(1, moves.len()));
        Deepening { thread, task, root, moves, lines }
    }

    /// Searches until the search is ended. Every other helper is a ply ahead, so that the threads drift apart.
    pub fn help(mut self, index: usize) {
        let mut depths = 1 + index as i32 % 2..=DEEPEST as i32;
        depths.all(|depth| self.thread.iterate(&self.root, &mut self.moves, self.lines, depth));
    }

    /// Searches until a limit is reached or the result is proven, and reports each depth.
    pub fn lead(mut self, budget: &Budget, progress: Progress) -> Report {
        let is_only_move = self.task.purpose == Purpose::Play && self.moves.len() == 1;
        let deepest =
            if is_only_move { 1 } else { self.task.limits.depth.map_or(DEEPEST, |depth| depth.clamp(1, DEEPEST)) };
        let mut report = self.report(0, Verdict::Unknown, budget);
        for depth in 1..=deepest {
            if !self.thread.iterate(&self.root, &mut self.moves, self.lines, depth as i32) {
                // Until all moves have been searched, one that loses does not show that the position is lost.
                let verdict = Some(self.moves[0].line().verdict).filter(|verdict| matches!(verdict, Verdict::Win(_)));
                if report.verdict == Verdict::Unknown && self.lines == 1 {
                    report = self.report(report.depth, verdict.unwrap_or(Verdict::Unknown), budget);
                }
                break;
            }
            // Reductions can hide a proof that an earlier depth found.
            let deeper = self.report(depth, self.moves[0].line().verdict, budget);
            if deeper.verdict != Verdict::Unknown || report.verdict == Verdict::Unknown {
                report = deeper;
                progress(&report);
            }
            if self.is_settled(&report, depth) || self.has_thought_enough() {
                break;
            }
        }
        report
    }

    fn report(&mut self, depth: u32, verdict: Verdict, budget: &Budget) -> Report {
        self.thread.meter.hand_in();
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(RootMove::line).collect();
        // A draw that the players pass over still gets a move.
        let is_drawn = self.task.game.outcome().is_some();
        for line in lines.iter_mut().filter(|_| is_drawn) {
            (line.verdict, line.score) = (Verdict::Draw, 0);
        }
        let verdict = if is_drawn { Verdict::Draw } else { verdict };
        Report { verdict, lines, depth, nodes: budget.nodes(), time: self.task.started.elapsed() }
    }

    /// A solver wants any proof. A player searches on until a shorter one is unlikely.
    fn is_settled(&self, report: &Report, depth: u32) -> bool {
        let is_settled = |verdict| match verdict {
            Verdict::Win(plies) | Verdict::Loss(plies) => self.task.purpose == Purpose::Solve || depth >= plies + 4,
            Verdict::Draw => depth >= 6,
            Verdict::Unknown => false,
        };
        report.lines.iter().all(|line| is_settled(line.verdict))
    }

    /// On a clock, a move that has taken nearly all the nodes is obvious, and one that has rivals gets more time.
    fn has_thought_enough(&self) -> bool {
        let share = self.moves[0].nodes as f64 / self.thread.meter.nodes().max(1) as f64;
        let enough = self.task.limits.clock.map(|clock| clock.usual_move().as_secs_f64() * (1.3 - 0.9 * share));
        enough.is_some_and(|enough| self.task.started.elapsed().as_secs_f64() >= enough)
    }
}
