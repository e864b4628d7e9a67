//! The evaluations of the games of one move a turn.

mod antichess;
mod areas;
mod chess;
mod pawns;
mod terms;

pub use antichess::AntichessTerms;
pub use chess::ChessTerms;

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::prelude::*;

    use super::*;
    use crate::board::{BitBoard, Color, Layout};
    use crate::network::Evaluator;
    use crate::network::linear::Linear;
    use crate::rules::Position;
    use crate::rules::testing::{chess_positions, layouts, seeded};

    const ANY: Range<i32> = i32::MIN..i32::MAX;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn what_was_evaluated_before_makes_no_difference(positions in prop::collection::vec(chess_positions(2), 9)) {
            let fresh = Linear::new(ChessTerms::new(&Layout::default()));
            let mut used = fresh.clone();
            for position in positions.iter().flat_map(|position| [*position, position.after_pass()]) {
                prop_assert_eq!(used.evaluate(&position, ANY), fresh.clone().evaluate(&position, ANY));
            }
        }

        #[test]
        fn the_colours_make_no_difference(position in chess_positions(14), layout in layouts()) {
            let board = position.board().seen_by(Color::Black);
            let swapped = Position::at_series(board, position.series() + 1, BitBoard::EMPTY, 0);
            let chess = |layout, position| Linear::new(ChessTerms::new(layout)).evaluate(position, ANY);
            prop_assert_eq!(chess(&layout, &position), chess(&layout.flipped(), &swapped));
            let mut antichess = Linear::new(AntichessTerms);
            prop_assert_eq!(antichess.evaluate(&position, ANY), antichess.evaluate(&swapped, ANY));
        }
    }
}
