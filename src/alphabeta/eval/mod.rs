//! The evaluations of the games of one move a turn: a network for each family, and what it is shown.

mod antichess;
mod attacks;
mod camp;
mod chess;

use std::sync::LazyLock;

pub use antichess::AntichessInputs;
pub use chess::ChessInputs;

use crate::alphabeta::nnue::{Inputs, Nnue};
use crate::files::DataFile;

pub static CHESS: LazyLock<Nnue> = LazyLock::new(|| built_in::<ChessInputs>(DataFile::ChessNetwork));
pub static ANTICHESS: LazyLock<Nnue> = LazyLock::new(|| built_in::<AntichessInputs>(DataFile::AntichessNetwork));

fn built_in<I: Inputs>(file: DataFile) -> Nnue {
    Nnue::read::<I>(file.bytes()).expect("a test reads it")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::alphabeta::nnue::Evaluator;
    use crate::board::{BitBoard, Color, Layout};
    use crate::notation::read_fen;
    use crate::rules::testing::{chess_positions, seeded};
    use crate::rules::{Alternating, Chess, Position};

    fn score(nnue: &Nnue, inputs: impl Inputs, position: &Position) -> i32 {
        Evaluator::new(nnue, 0).evaluate(&inputs.features(position.board()), position.side(), 0)
    }

    fn in_chess(layout: &str, position: &Position) -> i32 {
        score(&CHESS, ChessInputs::new(&layout.parse::<Layout>().unwrap()), position)
    }

    fn position(fen: &str) -> Position {
        read_fen(&Alternating(Chess::ORTHODOX), fen).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn neither_the_colours_nor_the_wings_make_a_difference(position in chess_positions(14)) {
            let board = position.board().seen_by(Color::Black);
            let swapped = Position::at_series(board, position.series() + 1, BitBoard::EMPTY, 0);
            for layout in ["none", "classic", "wings"] {
                prop_assert_eq!(in_chess(layout, &position), in_chess(layout, &swapped));
                prop_assert_eq!(in_chess(layout, &position), in_chess(layout, &position.mirrored()));
            }
            prop_assert_eq!(in_chess("pinwheel", &position), in_chess("pinwheel", &swapped.mirrored()));
            prop_assert_eq!(score(&ANTICHESS, AntichessInputs, &position), score(&ANTICHESS, AntichessInputs, &swapped));
        }
    }

    #[test]
    fn the_network_knows_what_the_men_are_worth() {
        let without =
            |rank| in_chess("none", &position(&format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1")));
        let scores = ["rnbqkbnr", "r1bqkbnr", "rnb1kbnr"].map(without);
        assert!(scores[0].abs() < 60 && scores[1] > 200 && scores[2] > scores[1] + 100, "{scores:?}");
    }

    #[test]
    fn a_network_of_another_game_is_refused() {
        let error = Nnue::read::<ChessInputs>(&ANTICHESS.write::<AntichessInputs>()).unwrap_err();
        assert_eq!(error.to_string(), r#"line 2 (inputs): it is "antichess", not "chess""#);
    }
}
