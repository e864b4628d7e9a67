//! Searching only the series that begin in given ways.

use super::limits::Limits;
use super::report::{Line, Report, Verdict};
use super::task::{OnProgress, Purpose, Searcher, Task};
use crate::rules::Turn;

/// The nodes for each beginning in the first round. Each round has twice those of the last.
const FIRST_SHARE: u64 = 1 << 12;

/// One of the beginnings, and the best line that is known with it.
struct RootBranch<'a> {
    beginning: &'a Turn,
    line: Option<Line>,
    is_settled: bool,
}

/// Searches the positions after the beginnings in turn, round after round. The tables carry the work on.
pub fn search_root_moves(searcher: &mut dyn Searcher, task: &Task, progress: OnProgress) -> Report {
    let Limits { nodes: most_nodes, depth, root_moves, .. } = &task.limits;
    let movetime = task.limits.time(task.game.position().series());
    let is_late = || task.limits.stop.is_requested() || movetime.is_some_and(|time| task.started.elapsed() >= time);
    let mut branches: Vec<_> =
        root_moves.iter().map(|beginning| RootBranch { beginning, line: None, is_settled: false }).collect();
    let mut spent = 0;
    let mut deepest = 0;
    let mut share = FIRST_SHARE;
    loop {
        for branch in branches.iter_mut().filter(|branch| !branch.is_settled) {
            let left = most_nodes.unwrap_or(u64::MAX).saturating_sub(spent);
            let mut game = task.game.clone();
            game.push_all(branch.beginning);
            let is_mover = game.side() == task.game.side();
            let limits = Limits {
                movetime,
                nodes: Some(share.min(left).max(1)),
                depth: *depth,
                stop: task.limits.stop.clone(),
                is_reply: !is_mover,
                ..Limits::default()
            };
            let part = Task { game, limits, purpose: Purpose::Analyse, lines: 1, ..*task };
            let report = searcher.search(&part, &mut |_| {});
            spent += report.nodes;
            deepest = deepest.max(report.depth);
            branch.is_settled = report.verdict != Verdict::Unknown || report.nodes < share / 2;
            // A search that was cut short knows less than that of the round before.
            if branch.line.is_none() || report.verdict != Verdict::Unknown || left >= share && !is_late() {
                let mut line = line_through(branch.beginning, is_mover, report);
                searcher.mark_safety(task.game.position(), &mut line);
                branch.line = Some(line);
            }
        }
        let mut lines: Vec<Line> = branches.iter().filter_map(|branch| branch.line.clone()).collect();
        lines.sort_by_key(|line| -line.rank());
        lines.truncate(task.lines.max(1));
        let is_won = |line: &Line| matches!(line.verdict, Verdict::Win(_));
        let is_over = lines.iter().all(is_won) || branches.iter().all(|branch| branch.is_settled);
        let verdict = lines.first().filter(|line| is_won(line)).map_or(Verdict::Unknown, |line| line.verdict);
        let report = Report::new(verdict, lines, deepest.max(1), spent, task.started.elapsed());
        if is_over || is_late() || most_nodes.is_some_and(|most| spent >= most) {
            return report;
        }
        progress(&report);
        share = share.saturating_mul(2);
    }
}

/// The line of `beginning`, from the report on the position after it. There the same side may still be the mover.
pub fn line_through(beginning: &Turn, is_mover: bool, report: Report) -> Line {
    let verdict = report.verdict.of_turn(is_mover);
    let score = verdict.score().unwrap_or(if is_mover { report.score() } else { -report.score() });
    let safe = report.lines.first().filter(|_| is_mover).and_then(|line| line.safe);
    let mut later = report.lines.into_iter().take(1).flat_map(|line| line.turns);
    let rest = if is_mover { later.next().unwrap_or_default() } else { Turn::default() };
    let first = Turn::from(&[&beginning[..], &rest].concat()[..]);
    Line { safe, ..Line::new([first].into_iter().chain(later).collect(), verdict, score) }
}
