//! The ending that no search can finish: a bishop that cannot be taken.

use foldhash::HashSet;

use crate::board::{BitBoard, Board, Color, Piece};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// Whether `side` can never win, however both sides play.
///
/// The enemy has only bishops, all on one colour, and `side` has a bishop on the other: so it keeps a man. It has no
/// pawn and fewer than eight men: so it keeps a move, since every piece can step one rank up and one rank down, and
/// men that only block each other would have to fill all eight ranks.
#[inline(always)]
pub fn cannot_win(board: &Board, side: Color) -> bool {
    let (ours, theirs, bishops) = (board.men(side), board.men(!side), board.pieces(Piece::Bishop));
    let is_safe_on = |colour: BitBoard| theirs.is_disjoint(colour) && !(ours & bishops).is_disjoint(colour);
    theirs.is_subset(bishops)
        && (is_safe_on(BitBoard::LIGHT_SQUARES) || is_safe_on(BitBoard::DARK_SQUARES))
        && board.pawns(side).is_empty()
        && ours.len() < 8
}

/// Shows the same by brute force, for a board without pawns: `side` has a move on every board that can be reached,
/// even if the sides move in any order. `safe` holds the boards for which that is known, and gains these.
pub fn always_has_a_move(board: &Board, side: Color, safe: &mut HashSet<Board>) -> bool {
    let mut ahead = Vec::from_iter(safe.insert(*board).then_some(*board));
    while let Some(board) = ahead.pop() {
        for position in [1, 2].map(|series| Position::at_series(board, series, BitBoard::EMPTY, 0)) {
            if RULES.outcome(&position).is_some_and(|outcome| outcome.winner() == Some(side)) {
                safe.clear();
                return false;
            }
            let boards = RULES.legal_moves(&position).into_iter().map(|mv| *RULES.play(&position, mv).board());
            ahead.extend(boards.filter(|&next| safe.insert(next)));
        }
    }
    true
}

/// The men of both sides, White's first: `BN v B`.
pub fn material(board: &Board) -> String {
    let letters = |side| {
        let pieces = Piece::ALL.into_iter().rev();
        pieces.flat_map(move |piece| (board.pieces(piece) & board.men(side)).iter().map(move |_| char::from(piece)))
    };
    Color::ALL.map(|side| letters(side).collect::<String>().to_uppercase()).join(" v ")
}
