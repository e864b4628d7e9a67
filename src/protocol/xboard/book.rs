//! The reply to `bk`. XBoard shows the lines that begin with a space, up to an empty one.

use crate::engine::Engine;
use crate::notation::algebraic_turn;
use crate::rules::{Game, Turn};
use crate::search::{BookAdvice, EngineError};

/// XBoard gathers the reply in a buffer of 5 KB.
const MOST_LINES: usize = 40;

/// The book's winning or drawing turn, or else its loss, and the turns that it leaves open.
pub fn page(game: &Game, engine: &Engine) -> Result<String, EngineError> {
    let write = |label, turn: &Turn| format!(" {label}: {}\n", algebraic_turn(game.rules(), game.position(), turn));
    Ok(match engine.consult_book(game)? {
        BookAdvice::Wins(turn, open) => write("wins", &turn) + &shorten(open.iter().map(|turn| write("open", turn))),
        BookAdvice::Draws(turn) => write("at least a draw", &turn),
        BookAdvice::Loses => " Every turn loses.\n".into(),
        BookAdvice::Open(turns) if turns.is_empty() => " The book has no turn here.\n".into(),
        BookAdvice::Open(turns) => shorten(turns.iter().map(|turn| write("open", turn))),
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
