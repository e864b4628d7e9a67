//! Building a turn backward: the last move should feed the enemy a man that it would not get otherwise.

use crate::board::MoveList;
use crate::progressive_giveaway::eval::Raid;
use crate::rules::Position;

/// So few last moves are all worth a try.
const FEW_MOVES: usize = 5;

/// Keeps the moves that put a man which the enemy's captures would spare where the enemy must take it, at once or after
/// those captures. It adds the moves that it makes to `nodes`.
#[inline(always)]
pub fn keep_sacrifices(position: &Position, moves: &mut MoveList, nodes: &mut u64) {
    if moves.len() > FEW_MOVES {
        let raid = Raid::on(*position.board(), position.side(), position.series());
        moves.retain(|mv| raid.board.men(position.side()).has(mv.from()) & raid.deadly().has(mv.to()));
        *nodes += 2 + u64::from(raid.captures);
    }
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
        keep_sacrifices(&position, &mut moves, &mut 0);
        assert_eq!(format!("{moves:?}"), "[h4h5]");
    }
}
