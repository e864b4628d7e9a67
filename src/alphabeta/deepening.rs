//! Searching deeper and deeper, and knowing when to stop.

use std::time::Duration;

use super::family::Family;
use super::mate::MateSearch;
use super::root::RootMove;
use super::score::MAX_DEPTH;
use super::thread::{Node, Thread};
use super::vote::Ballot;
use crate::board::Move;
use crate::search::{Budget, Clock, OnProgress, Purpose, Report, Task, Verdict};

/// With a mate in hand that is quick enough, the exact search gets so many more nodes to find a quicker one.
const NODES_TO_SHORTEN: u64 = 30_000_000;
/// After this depth, each check is tried for a mate in two.
const QUICK_MATE_DEPTH: u32 = 5;

/// An iteration that begins later than this tells which move it is searching.
const TIME_TO_NAME_MOVES: Duration = Duration::from_secs(1);

pub struct Deepening<'a, F: Family> {
    thread: Thread<'a, F>,
    task: &'a Task,
    root: Node<F>,
    moves: Vec<RootMove>,
    lines: usize,
    /// Whether the game is drawn, and no move changes that. Other draws are passed over, and play goes on.
    is_drawn: bool,
}

impl<'a, F: Family> Deepening<'a, F> {
    /// The seed decides between moves that score the same. There must be a move.
    pub fn new(thread: Thread<'a, F>, task: &'a Task, moves: &[Move]) -> Self {
        let stays_drawn = |&mv: &Move| {
            let mut game = task.game.clone();
            game.push(mv);
            game.outcome().is_some_and(|outcome| outcome.winner().is_none())
        };
        let is_drawn = task.game.outcome().is_some() && moves.iter().all(stays_drawn);
        let mut moves: Vec<RootMove> = moves.iter().copied().map(RootMove::new).collect();
        fastrand::Rng::with_seed(task.seed).shuffle(&mut moves);
        let root = thread.root(task.game.position());
        let lines = task.lines.clamp(1, moves.len());
        Deepening { thread, task, root, moves, lines, is_drawn }
    }

    /// Searches until the search is ended. Every other helper is a ply ahead, so that the threads drift apart.
    pub fn help(mut self, index: usize) -> Option<Ballot> {
        let depths = 1 + index as u32 % 2..=MAX_DEPTH;
        let done = depths.take_while(|&depth| {
            self.thread.iterate(&self.root, &mut self.moves, self.lines, depth as i32, &mut |_, _| {})
        });
        let depth = done.last()?;
        (!self.is_drawn).then(|| Ballot { line: self.moves[0].line(), depth })
    }

    /// Searches until a limit is reached or the result is proven, and reports each depth.
    pub fn lead(mut self, budget: &Budget, progress: OnProgress) -> Report {
        let max_depth = self.task.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH));
        let mut report = self.report(0, Verdict::Unknown, budget);
        let mut mates = self.task.limits.mate.map(|turns| MateSearch::new(self.task.moves(), turns, self.lines));
        for depth in 1..=max_depth {
            let before = self.thread.meter.nodes();
            let on_move = &mut |mv, place| {
                if report.time >= TIME_TO_NAME_MOVES {
                    progress(&Report { current_move: Some((mv, place)), lines: Vec::new(), depth, ..report });
                }
            };
            if !self.thread.iterate(&self.root, &mut self.moves, self.lines, depth as i32, on_move) {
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
            let nodes = self.thread.meter.nodes() - before;
            let is_answered = mates.as_mut().is_some_and(|mates| {
                mates.work(&mut self.thread, &self.root, nodes);
                mates.is_answered(depth)
            });
            let is_open = report.verdict == Verdict::Unknown && mates.is_none();
            if is_open && let Some(mate) = self.quick_mate(depth) {
                return mate.complete(report);
            }
            let is_too_slow = mates.as_ref().is_some_and(|mates| mates.accepts(report.verdict) == Some(false));
            if is_answered || self.is_settled(&report, depth) && !is_too_slow || self.has_thought_enough() {
                break;
            }
        }
        let Some(mut mates) = mates else { return report };
        let is_ruled_out = report.verdict != Verdict::Unknown && mates.accepts(report.verdict).is_none();
        let nodes = match report.lines.iter().all(|line| mates.accepts(line.verdict) == Some(true)) {
            _ if is_ruled_out => 0,
            true if self.task.purpose == Purpose::Solve => 0,
            true => NODES_TO_SHORTEN,
            false => u64::MAX,
        };
        mates.work(&mut self.thread, &self.root, nodes);
        mates.complete(report)
    }

    /// Pruning can hide a mate in two for a dozen depths, and the exact search sees it for next to no nodes. So that
    /// looks once for a mate after each check, and for one against an only move, whose search may be very short.
    fn quick_mate(&mut self, depth: u32) -> Option<MateSearch> {
        if !F::IS_ORTHODOX || self.lines > 1 {
            return None;
        }
        let moves = self.moves.iter().map(RootMove::mv);
        let mut mate = if depth == QUICK_MATE_DEPTH {
            MateSearch::new(moves.filter(|&mv| self.thread.child(&self.root, Some(mv)).in_check()).collect(), 2, 1)
        } else if depth == 1 && self.task.purpose == Purpose::Play && moves.len() == 1 {
            MateSearch::new(moves.collect(), -2, 1)
        } else {
            return None;
        };
        mate.work(&mut self.thread, &self.root, u64::MAX)?;
        mate.has_found().then_some(mate)
    }

    fn report(&mut self, depth: u32, verdict: Verdict, budget: &Budget) -> Report {
        self.thread.meter.hand_in();
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(RootMove::line).collect();
        for line in lines.iter_mut().filter(|_| self.is_drawn) {
            line.verdict = Verdict::Draw;
            line.score = 0;
        }
        let verdict = if self.is_drawn { Verdict::Draw } else { verdict };
        let nodes = budget.nodes();
        Report {
            seldepth: Some(depth.max(self.thread.seldepth as u32)),
            // A very short search cannot afford a long look.
            hashfull: Some(self.thread.tt.hashfull(nodes.clamp(32, 1000) as usize)),
            ..Report::new(verdict, lines, depth, nodes, self.task.started.elapsed())
        }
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

    /// A move that has had nearly all the nodes is obvious, and needs less time.
    fn has_thought_enough(&self) -> bool {
        let limits = &self.task.limits;
        let tuning = &self.thread.tuning;
        let nodes = self.thread.meter.nodes();
        let share = self.moves[0].nodes as f64 / nodes.max(1) as f64;
        let hundredths = f64::from(tuning.time) - f64::from(tuning.time_if_obvious) * share;
        let enough = |clock: Clock| clock.usual_move().as_secs_f64() * hundredths / 100.0;
        limits.clock.map(enough).is_some_and(|enough| self.task.started.elapsed().as_secs_f64() >= enough)
            || limits.enough_nodes.is_some_and(|enough| nodes >= enough)
    }
}
