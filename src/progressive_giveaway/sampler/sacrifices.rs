//! Building a turn backward: the last move should feed the enemy a man that it would not get otherwise.

use crate::board::{Move, MoveList, Piece, Rank};
use crate::rules::Position;

/// Keeps the moves that put a man which the enemy's captures would spare where the enemy must take it, at once or after
/// those captures. It follows only one way through them, so it is a guess. Returns the captures that it has made.
#[inline(always)]
pub fn keep_sacrifices(position: &Position, moves: &mut MoveList) -> u16 {
    let (mut board, side) = (*position.board(), position.side());
    let at_once = board.attacked_by(!side);
    let (mut attacked, mut captures) = (at_once, 0);
    while captures <= position.series()
        && let Some(to) = (attacked & board.men(side)).next_square()
        && let Some(from) = (board.attackers(to, board.occupied()) & board.men(!side)).next_square()
    {
        let promotes = board.pawns(!side).has(from) && to.rank() == Rank::First.relative_to(side);
        let capture = Move::new(from, to);
        board = board.after(!side, if promotes { capture.promoting_to(Piece::Bishop) } else { capture });
        attacked = board.attacked_by(!side);
        captures += 1;
    }
    moves.retain(|mv| board.men(side).has(mv.from()) & (at_once | attacked).has(mv.to()));
    captures
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::rules::testing::{RULES, position};

    #[test]
    fn the_man_that_would_be_spared_goes_where_the_captures_end() {
        // The rook takes on a5, and from there sees the fifth rank.
        let position = position("r7/8/8/N7/7P/8/6P1/8 w 1");
        let mut moves = RULES.legal_moves(&position);
        assert_eq!(keep_sacrifices(&position, &mut moves), 1);
        assert_eq!(format!("{moves:?}"), "[h4h5]");
    }
}
