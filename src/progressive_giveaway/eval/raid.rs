//! What the waiting side would have to take, if its series began now.

use crate::board::{BitBoard, Board, Color, Move, Piece, Rank, pawn_attacks};

/// A pawn that cannot be lost within so many steps counts as if it could.
const MOST_STEPS: u32 = 5;

/// One way through the enemy's compulsory captures. There may be others, so it is a guess.
pub struct Raid {
    /// The board after it.
    pub board: Board,
    /// The squares that the enemy attacks before its first capture, and after its last.
    pub attacked: [BitBoard; 2],
    pub captures: u16,
    /// One more than the men that were passed over on the way.
    pub choices: u32,
}

impl Raid {
    /// The raid on the men of `side`, after its series of this number.
    #[inline(always)]
    pub fn on(mut board: Board, side: Color, series: u16) -> Raid {
        let at_once = board.attacked_by(!side);
        let mut attacked = at_once;
        let mut captures = 0;
        let mut choices = 1;
        while captures <= series
            && let Some(to) = (attacked & board.men(side)).next_square()
            && let Some(from) = (board.attackers(to, board.occupied()) & board.men(!side)).next_square()
        {
            choices += (attacked & board.men(side)).len() - 1;
            let promotes = board.pawns(!side).has(from) && to.rank() == Rank::First.relative_to(side);
            let capture = Move::new(from, to);
            board = board.after(!side, if promotes { capture.promoting_to(Piece::Bishop) } else { capture });
            attacked = board.attacked_by(!side);
            captures += 1;
        }
        Raid { board, attacked: [at_once, attacked], captures, choices }
    }

    /// Where a man that the raid spares would be taken too.
    #[inline(always)]
    pub fn deadly(&self) -> BitBoard {
        self.attacked[0] | self.attacked[1]
    }

    /// How far White's spared pawns have to go on `board`, to a deadly square or to a capture.
    #[inline(always)]
    pub fn marches(&self, board: &Board) -> Marches {
        let empty = !board.occupied();
        let mut goals = (self.deadly() | pawn_attacks(board.men(Color::Black), Color::Black)) & empty;
        let mut marches = Marches { steps: 0, near: BitBoard::EMPTY, stuck: self.board.pawns(Color::White) };
        for step in 0..MOST_STEPS {
            let behind = BitBoard(goals.0 >> 8);
            let near = behind | BitBoard((behind & empty & Rank::Third.bitboard()).0 >> 8);
            marches.steps += marches.stuck.len();
            if step == 0 {
                marches.near = marches.stuck & near;
            }
            marches.stuck -= near;
            goals = near & empty;
        }
        marches
    }
}

pub struct Marches {
    /// Those of all the pawns together.
    pub steps: u32,
    /// The pawns that need one step, and those that get nowhere.
    pub near: BitBoard,
    pub stuck: BitBoard,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::rules::testing::position;

    #[test]
    fn spared_pawns_count_their_steps_to_where_the_raid_ends() {
        // The rook takes on a5, and from there sees the fifth rank. The pawn on c6 is past it.
        let board = *position("r7/8/2P5/N7/7P/8/6P1/8 w 1").board();
        let raid = Raid::on(board, Color::White, 1);
        assert_eq!((raid.captures, raid.board.men(Color::Black)), (1, Square::A5.bitboard()));
        let Marches { steps, near, stuck } = raid.marches(&board);
        assert_eq!((steps, near, stuck), (2 + 1 + 2, Square::H4.bitboard(), BitBoard::EMPTY));
    }
}
