//! A search's progress as the protocol shows it.

use std::time::Duration;

use super::plies::Plies;
use crate::board::Color;
use crate::rules::{Game, Turn};
use crate::search::{Line, Report};

/// XBoard keeps a line in buffers of 512 bytes.
const LONGEST_VARIATION: usize = 400;
/// The depth of an analysis that has nothing left to find. A client may be waiting for some depth to be reached.
const BOUNDLESS: u32 = 999;

/// How thinking lines are written.
#[derive(Clone, Copy)]
pub struct LineStyle {
    /// The side that the scores are for.
    pub viewer: Color,
    pub whole_turns: bool,
    /// The series to name in a comment before the variation.
    pub series: Option<u16>,
}

/// `DEPTH SCORE CENTISECONDS NODES VARIATION` for each line of the report.
pub fn lines(report: &Report, plies: &Plies, LineStyle { viewer, whole_turns, series }: LineStyle) -> Vec<String> {
    let comment = series.map_or(String::new(), |series| format!("{{series {series}}} "));
    let depth = shown_depth(report);
    let write = |line: &Line| {
        let score = if viewer == plies.game().side() { line.score } else { -line.score };
        let words = if whole_turns {
            line.turns.iter().map(Turn::to_string).collect()
        } else {
            plies.written(line.turns.iter().flat_map(|turn| turn.iter().copied()))
        };
        format!("{depth} {score} {} {} {comment}{}", centiseconds(report.time), report.nodes, clipped(&words))
    };
    report.lines.iter().map(write).collect()
}

/// XBoard clears its window at each line of depth 1, which would leave only the worst of several.
fn shown_depth(report: &Report) -> u32 {
    report.depth.max(if report.lines.len() > 1 { 2 } else { 1 })
}

/// The last line of such an analysis: the best once more, or the result of a game that is over.
pub fn conclusion(report: &Report, plies: &Plies, style: LineStyle) -> String {
    let best = Report { depth: BOUNDLESS, lines: report.lines.iter().take(1).cloned().collect(), ..report.clone() };
    lines(&best, plies, style).pop().unwrap_or_else(|| {
        let score = if style.viewer == plies.game().side() { report.score() } else { -report.score() };
        format!("{BOUNDLESS} {score} 0 0 ({})", plies.game().state())
    })
}

/// A thinking line that only carries a remark. XBoard shows it above the board, without a dialog to close.
pub fn remark(text: &str) -> String {
    format!("0 0 0 0 ({text})")
}

/// The reply to `.`. The search does not take the moves in order, so none is ever reported as left. A depth
/// below that of the last line would clear XBoard's window.
pub fn status(report: Option<&Report>, is_over: bool, elapsed: Duration, game: &Game) -> String {
    let depth = |report| if is_over { BOUNDLESS } else { shown_depth(report) };
    let (nodes, depth) = report.map_or((0, 0), |report| (report.nodes, depth(report)));
    format!("stat01: {} {nodes} {depth} 0 {}", centiseconds(elapsed), game.legal_moves().len())
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}

/// The words that fit, and at least one.
fn clipped(words: &[String]) -> String {
    let mut length = 0;
    let fits = |word: &&String| {
        length += word.len() + 1;
        length <= LONGEST_VARIATION
    };
    let count = words.iter().take_while(fits).count().max(1);
    words[..count.min(words.len())].join(" ")
}
