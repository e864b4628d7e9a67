//! The board as text for a terminal.

use super::fen::letter;
use crate::board::{BitBoard, Board, File, Layout, Rank, Square};
use crate::rules::Game;

/// The board with White at the bottom, and below it who is to move or how the game has ended. No final newline.
pub fn diagram(game: &Game) -> String {
    let position = game.position();
    let (side, series) = (position.side(), position.series());
    let state = match (game.outcome(), position.moves_made()) {
        (Some(outcome), _) => format!("{}: {outcome}", outcome.score()),
        _ if !game.rules().is_progressive() => format!("{side:?} to play move {}", series.div_ceil(2)),
        (None, 0) => format!("{side:?} to play series {series}"),
        (None, made) => format!("{side:?} to play move {} of series {series}", made + 1),
    };
    game.areas().map_or_else(|| plain(position.board()), |layout| walled(position.board(), layout)) + &state
}

fn plain(board: &Board) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        text += &format!("{rank} ");
        for file in File::ALL {
            text.extend([' ', board.man_on(Square::new(file, rank)).map_or('.', letter)]);
        }
        text.push('\n');
    }
    text + "   a b c d e f g h\n"
}

/// Every square has walls, except towards the other squares of its area.
fn walled(board: &Board, layout: &Layout) -> String {
    let joins = |square: Square, files, ranks| {
        !layout.steps(square).is_disjoint(square.try_offset(files, ranks).map_or(BitBoard::EMPTY, Square::bitboard))
    };
    let mut text = format!("  +{}\n", "---+".repeat(File::NUM));
    for rank in Rank::ALL.into_iter().rev() {
        let (mut men, mut floor) = (format!("{rank} |"), String::from("  +"));
        for square in rank.bitboard() {
            men.extend([' ', board.man_on(square).map_or('.', letter), ' ']);
            men.push(if joins(square, 1, 0) { ' ' } else { '|' });
            floor += if joins(square, 0, -1) { "   " } else { "---" };
            floor.push(if joins(square, 1, -1) { ' ' } else { '+' });
        }
        text += &format!("{men}\n{floor}\n");
    }
    text + "    a   b   c   d   e   f   g   h\n"
}
