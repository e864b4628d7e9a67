//! The result of a search, for people.

use crate::files::printable;
use crate::notation::{algebraic_line, algebraic_turn, diagram};
use crate::rules::Game;
use crate::search::{Line, Report, Verdict};

/// The position's remark in its list, and its board.
pub fn heading(game: &Game, id: Option<&str>) -> String {
    let remark = id.map_or(String::new(), |id| printable(id) + "\n");
    format!("{remark}{}\n", diagram(game))
}

/// The board, the best turn, what is known of it, and what the search cost.
pub fn describe(game: &Game, id: Option<&str>, report: &Report) -> String {
    let mut text = heading(game, id);
    let Some((best, others)) = report.lines.split_first() else { return text };

    let (rules, position) = (game.rules(), game.position());
    let turn = &best.turns[0];
    text += &format!("\nBest    {}  ({turn})\n", algebraic_turn(rules, position, turn));
    text += &format!("Result  {}\n", value(game, report.verdict, best));
    if best.turns.len() > 1 {
        text += &format!("Line    {}\n", algebraic_line(rules, position, &best.turns));
    }
    for line in others {
        text +=
            &format!("Or      {}: {}\n", algebraic_line(rules, position, &line.turns), value(game, line.verdict, line));
    }
    text + &format!("Search  depth {}, {} nodes, {:.2} s\n", report.depth, report.nodes, report.time.as_secs_f64())
}

/// What is known of a position, given its best line.
pub fn value(game: &Game, verdict: Verdict, line: &Line) -> String {
    let side = game.side();
    let length = |series: u32| match series.div_ceil(2) {
        _ if game.rules().is_progressive() => format!("{series} series"),
        1 => "1 move".into(),
        moves => format!("{moves} moves"),
    };
    match verdict {
        Verdict::Win(series) => format!("{side:?} wins in {}", length(series)),
        Verdict::Loss(series) => format!("{side:?} loses in {}", length(series)),
        Verdict::Draw => "a proven draw".into(),
        Verdict::Unknown if line.verdict == Verdict::Unknown => {
            format!("not proven; estimate {:+.2} for {side:?}", f64::from(line.score) / 100.0)
        }
        Verdict::Unknown => format!("not proven; after this turn, {}", value(game, line.verdict, line)),
    }
}
