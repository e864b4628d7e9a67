//! Mates in one move.

use cozy_chess::get_king_moves;

use crate::board::{Board, Move, MoveList};
use crate::rules::{EarlyCheck, Outcome, Position, ProgressiveChess, Rules};

/// Visits the moves that mate at once. Before the last move of an Italian series there are none.
#[inline(always)]
pub fn for_each_mate(rules: ProgressiveChess, position: &Position, mut visit: impl FnMut(Move)) {
    if !rules.0.allows_check(position) {
        return;
    }
    let board = position.board();
    let side = position.side();
    let checking = board.checking(side);
    let mut try_check = |mv| {
        if is_mate(rules, position, mv) {
            visit(mv);
        }
    };
    if position.en_passant().is_empty() && position.castling().open(side, board.occupied()).next().is_none() {
        checking.for_each(board, &mut try_check);
    } else {
        let mut moves = MoveList::new();
        rules.add_moves(position, &mut moves);
        moves.iter().filter(|&&mv| checking.is_given_by(board, mv)).for_each(|&mv| try_check(mv));
    }
}

/// One of those moves.
pub fn mating_move(rules: ProgressiveChess, position: &Position) -> Option<Move> {
    let mut found = None;
    for_each_mate(rules, position, |mv| found = Some(mv));
    found
}

/// Whether a check, which may not be legal, is a legal mate.
#[inline(never)]
fn is_mate(rules: ProgressiveChess, position: &Position, check: Move) -> bool {
    let side = position.side();
    let after = position.board().after(position.side(), check);
    !has_plain_escape(rules, position, &after, check)
        && !after.is_in_check(side)
        && rules.outcome(&rules.play(position, check)) == Some(Outcome::Mate(side))
}

/// Nearly every check is answered by a step of the king, or by taking the man that has moved.
#[inline(always)]
fn has_plain_escape(rules: ProgressiveChess, position: &Position, after: &Board, check: Move) -> bool {
    let side = position.side();
    let king = after.king(!position.side());
    let is_escape = |mv| {
        let escaped = after.after(!side, mv);
        !escaped.is_in_check(!side) && (rules.0.0 == EarlyCheck::EndsSeries || !escaped.is_in_check(side))
    };
    let defenders = after.men(!side) - king.bitboard();
    let taker = (after.attackers(check.to(), after.occupied()) & defenders).next_square();
    // A pawn that takes on its last rank must promote, which is not plain.
    let taker = taker.filter(|&from| !after.pawns(!side).has(from) || (8..56).contains(&(check.to() as u8)));
    if taker.is_some_and(|from| is_escape(Move::new(from, check.to()))) {
        return true;
    }
    let flights = get_king_moves(king) - defenders - after.without(king).attacked_by(side);
    flights.next_square().is_some_and(|to| is_escape(Move::new(king, to)))
}
