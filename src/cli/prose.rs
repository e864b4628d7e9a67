//! The result of a search, for people.

use slavina::files::printable;
use slavina::{Game, Line, MoveError, Report, Verdict, whites_score};

use super::positions::Question;

/// The position's remark in its list, and its board.
pub fn heading(Question { game, id, .. }: &Question) -> String {
    let remark = id.as_deref().map_or(String::new(), |id| printable(id) + "\n");
    format!("{remark}{}\n", game.diagram())
}

/// The board, the best turn, what is known of it, and what the search cost.
pub fn describe(question: &Question, report: &Report) -> String {
    let game = &question.game;
    let mut text = heading(question);
    let Some((best, others)) = report.lines.split_first() else { return text };

    let turn = &best.turns[0];
    text += &format!("\nBest    {}  ({turn})\n", written(game.algebraic(turn)));
    text += &format!("Result  {}\n", value(game, report.verdict, best));
    text += &safety(game, best);
    if best.turns.len() > 1 {
        text += &format!("Line    {}\n", written(game.algebraic_line(&best.turns)));
    }
    text.extend(others.iter().map(|line| titled_line("Or", game, line)));
    text += test_result(question.passed(report));
    text + &format!("Search  depth {}, {} nodes, {:.2} s\n", report.depth, report.nodes, report.time.as_secs_f64())
}

/// The turns of a search are legal, so this is never an error.
fn written(turns: Result<String, MoveError>) -> String {
    turns.unwrap_or_else(|error| error.to_string())
}

/// A line that is not the best, with its value.
pub fn titled_line(title: &str, game: &Game, line: &Line) -> String {
    let turns = written(game.algebraic_line(&line.turns));
    format!("{title:<7} {turns}: {}{}\n", value(game, line.verdict, line), safety_remark(game, line))
}

/// In progressive chess, the row that says whether a turn allows a mate.
pub fn safety(game: &Game, line: &Line) -> String {
    let answer = match line.safe {
        _ if !is_safety_news(game, line) => return String::new(),
        Some(true) => "yes: it is proven to allow no mate in the next series",
        Some(false) => "no: it allows a mate in the next series",
        None => "not known: no mate was found in the next series, but there may be one",
    };
    format!("Safe    {answer}\n")
}

/// The same in a few words, to follow the value of the line.
pub fn safety_remark(game: &Game, line: &Line) -> &'static str {
    match line.safe {
        _ if !is_safety_news(game, line) => "",
        Some(true) => "; safe from mate in the next series",
        Some(false) => "; allows a mate",
        None => "; may allow a mate",
    }
}

/// Of a proven win or draw it goes without saying.
fn is_safety_news(game: &Game, line: &Line) -> bool {
    game.is_progressive_chess() && matches!(line.verdict, Verdict::Unknown | Verdict::Loss(_))
}

/// The line that says whether the best turn is what a list expects.
fn test_result(passed: Option<bool>) -> &'static str {
    passed.map_or("", |passed| if passed { "Test    passed\n" } else { "Test    failed\n" })
}

/// What is known of a position, given its best line.
pub fn value(game: &Game, verdict: Verdict, line: &Line) -> String {
    let side = game.side();
    let length = |series: u32| match series.div_ceil(2) {
        _ if game.variant().is_progressive() => format!("{series} series"),
        1 => "1 move".into(),
        moves => format!("{moves} moves"),
    };
    match verdict {
        Verdict::Win(series) => format!("{side:?} wins in {}", length(series)),
        Verdict::Loss(series) => format!("{side:?} loses in {}", length(series)),
        Verdict::Draw => "a proven draw".into(),
        Verdict::Unknown if line.verdict == Verdict::Unknown => {
            format!("not proven; estimate {} for White", whites_score(line.score, side))
        }
        Verdict::Unknown => format!("not proven; after this turn, {}", value(game, line.verdict, line)),
    }
}
