//! A search's progress as the protocol shows it.

use std::time::Duration;

use super::plies::Plies;
use crate::board::Color;
use crate::rules::{Game, Turn};
use crate::search::{Line, Report};

/// XBoard keeps a line in buffers of 512 bytes.
const LONGEST_VARIATION: usize = 400;

/// `DEPTH SCORE CENTISECONDS NODES VARIATION` for each line of the report, with scores as `viewer` sees them.
pub fn lines(report: &Report, plies: &Plies, viewer: Color, whole_turns: bool) -> Vec<String> {
    let write = |line: &Line| {
        let score = if viewer == plies.game().side() { line.score } else { -line.score };
        let words = if whole_turns {
            line.turns.iter().map(Turn::to_string).collect()
        } else {
            plies.written(line.turns.iter().flat_map(|turn| turn.iter().copied()))
        };
        format!("{} {score} {} {} {}", report.depth.max(1), centiseconds(report.time), report.nodes, clipped(&words))
    };
    report.lines.iter().map(write).collect()
}

/// A thinking line that only carries a remark. XBoard shows it above the board, without a dialog to close.
pub fn remark(text: &str) -> String {
    format!("0 0 0 0 ({text})")
}

/// The reply to `.`. The search does not take the moves in order, so none is ever reported as left.
pub fn status(report: Option<&Report>, elapsed: Duration, game: &Game) -> String {
    let (nodes, depth) = report.map_or((0, 0), |report| (report.nodes, report.depth));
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
