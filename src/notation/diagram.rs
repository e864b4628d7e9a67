//! The board as text for a terminal.

use super::fen::letter;
use crate::board::{File, Rank, Square};
use crate::rules::Game;

/// The board with White at the bottom, and below it who is to move or how the game has ended. No final newline.
pub fn diagram(game: &Game) -> String {
    let position = game.position();
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text += &format!("{rank} ");
        for file in File::ALL {
            text.extend([' ', position.board().man_on(Square::new(file, rank)).map_or('.', letter)]);
        }
        text.push('\n');
    }
    let (side, series) = (position.side(), position.series());
    let state = match (game.outcome(), position.moves_made()) {
        (Some(outcome), _) => format!("{}: {outcome}", outcome.score()),
        (None, 0) => format!("{side:?} to play series {series}"),
        (None, made) => format!("{side:?} to play move {} of series {series}", made + 1),
    };
    text + "   a b c d e f g h\n" + &state
}
