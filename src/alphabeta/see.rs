//! Static exchange evaluation: what a move gains if both sides go on capturing on its square while that pays.

use crate::board::{Board, Move, Piece, Square};
use crate::rules::Position;

/// Round values, which only order captures and cut them off. The last two are for an empty square.
const VALUES: [i32; 8] = [100, 325, 325, 500, 950, 10_000, 0, 0];

/// The value of the man on `square`, if there is one.
#[inline(always)]
pub fn value_on(board: &Board, square: Square) -> i32 {
    VALUES[board.index_on(square)]
}

/// Whether `mv` gains at least `threshold`. Pins are ignored, and so are promotions after the first move.
#[inline(always)]
pub fn is_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let board = position.board();
    let square = mv.to();
    let promoted = mv.promotion().map_or(0, |piece| VALUES[piece as usize] - VALUES[Piece::Pawn as usize]);
    // What the side that has just captured has to spare, if the exchange stops here.
    let mut margin = value_on(board, mv.victim()) + promoted - threshold;
    let mut at_stake = value_on(board, mv.from()) + promoted;
    let mut occupied = board.occupied() - mv.from().bitboard() - mv.victim().bitboard();
    let mut side = position.side();
    if margin < 0 {
        return false;
    }
    while margin < at_stake {
        let attackers = board.attackers(square, occupied) & board.men(!side);
        if attackers.is_empty() {
            break;
        }
        let mut cheapest = (attackers, VALUES[Piece::King as usize]);
        for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
            let men = attackers & board.pieces(piece);
            cheapest = if men.is_empty() { cheapest } else { (men, VALUES[piece as usize]) };
        }
        let (men, value) = cheapest;
        margin = at_stake - margin - 1;
        at_stake = value;
        occupied.0 ^= men.0 & men.0.wrapping_neg();
        side = !side;
    }
    side == position.side()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Color;
    use crate::rules::testing::{chess_positions, layouts, seeded};
    use crate::rules::{Alternating, Chess, Rules};

    /// What `side` gains by playing the exchange out on the board, cheapest man first.
    fn played_out(board: Board, side: Color, square: Square) -> i32 {
        let attackers = board.attackers(square, board.occupied()) & board.men(side);
        attackers.iter().min_by_key(|&from| board.piece_on(from)).map_or(0, |from| {
            let after = board.after(side, Move::new(from, square));
            (value_on(&board, square) - played_out(after, !side, square)).max(0)
        })
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn agrees_with_playing_the_exchange_out(position in chess_positions(16), layout in layouts()) {
            let board = position.board();
            let side = position.side();
            let moves = Alternating(Chess::with_areas(layout)).legal_moves(&position);
            for mv in moves.into_iter().filter(|mv| mv.promotion().is_none() && !mv.is_castling()) {
                let gain = value_on(board, mv.victim()) - played_out(board.after(side, mv), !side, mv.to());
                prop_assert!(is_at_least(&position, mv, gain), "{} {}", mv, gain);
                prop_assert!(!is_at_least(&position, mv, gain + 1), "{} {}", mv, gain);
            }
        }
    }
}
