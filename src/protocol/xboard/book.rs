//! The reply to `bk`. XBoard shows the lines that begin with a space, up to an empty one.

use crate::engine::EngineError;
use crate::notation::algebraic_turn;
use crate::progressive_giveaway::browse;
use crate::rules::{Game, Turn};
use crate::variant::Variant;

/// XBoard gathers the reply in a buffer of 5 KB.
const MOST_LINES: usize = 40;

/// The book's winning turn, or else its loss, or else the turns that it leaves open.
pub fn page(game: &Game) -> Result<String, EngineError> {
    let page = if Variant::of(game) == Variant::standard() { browse(game)? } else { Default::default() };
    let write = |label, turn: &Turn| format!(" {label}: {}\n", algebraic_turn(game.rules(), game.position(), turn));
    Ok(match page.win {
        Some(win) => write("wins", &win.turn),
        None if page.within.is_some() => " Every turn loses.\n".into(),
        None if page.survey.open.is_empty() => " The book has no turn here.\n".into(),
        None => shorten(page.survey.open.iter().map(|turn| write("open", turn))),
    })
}

fn shorten(lines: impl ExactSizeIterator<Item = String>) -> String {
    let more = (lines.len() > MOST_LINES).then(|| format!(" and {} more\n", lines.len() - MOST_LINES));
    lines.take(MOST_LINES).chain(more).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_beyond_the_fortieth_are_only_counted() {
        let page = |turns| shorten(std::iter::repeat_n(" open: a3\n".to_string(), turns));
        assert_eq!(page(40), " open: a3\n".repeat(40));
        assert_eq!(page(43), page(40) + " and 3 more\n");
    }
}
