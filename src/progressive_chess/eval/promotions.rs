//! How soon the pawns could promote.

use super::reach::Rings;
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Rank, pawn_attacks};

/// More moves than any series that is told apart.
pub const NEVER: usize = 99;
/// The most moves of a pawn that are counted.
pub const LONGEST_RUN: usize = 6;

/// The moves of White's quickest promotion by a pawn alone, and the men that its pawns can take on their way up.
#[inline(always)]
pub fn by_itself(board: &Board) -> (usize, BitBoard) {
    let walls = board.men(Black);
    let prey = walls - board.king(Black).bitboard();
    let mut front = board.pawns(White);
    let mut victims = BitBoard::EMPTY;
    let mut quickest = NEVER;
    for steps in 1..LONGEST_RUN {
        let taken = pawn_attacks(front, White) & prey;
        let pushed = BitBoard(front.0 << 8) - walls;
        let reached = taken | pushed | (BitBoard((pushed & Rank::Third.bitboard()).0 << 8) - walls);
        front = reached - Rank::Eighth.bitboard();
        victims |= taken;
        quickest = quickest.min(if front == reached { NEVER } else { steps });
    }
    (quickest, victims)
}

/// The moves of White's quickest promotion along a file that its other men clear, and of the quickest that is not on one of
/// the `checks`. Those men attack the `rings`.
#[inline(always)]
pub fn with_help(board: &Board, rings: &Rings, checks: BitBoard) -> [usize; 2] {
    let mut quickest = [NEVER; 2];
    for pawn in board.pawns(White) {
        let ahead = BitBoard(0x0101_0101_0101_0100 << pawn as u32);
        let blockers = ahead & board.men(Black);
        // A blocker must be taken, and then the man that took it must step aside.
        let clearing = rings.all_steps(blockers) + (blockers.len() + (ahead & board.occupied()).len()) as usize;
        let moves = if ahead.has(board.king(Black)) { NEVER } else { (ahead.len() as usize).min(5) + clearing };
        let is_check = !(ahead & Rank::Eighth.bitboard()).is_disjoint(checks);
        quickest = [quickest[0].min(moves), quickest[1].min(if is_check { NEVER } else { moves })];
    }
    quickest
}

/// Black's pawns that can promote by themselves within one move, within two, and so on.
#[inline(always)]
pub fn runners(board: &Board) -> [BitBoard; LONGEST_RUN] {
    let walls = board.men(White);
    let prey = walls - board.king(White).bitboard();
    let mut within = Rank::First.bitboard();
    let mut runners = [BitBoard::EMPTY; LONGEST_RUN];
    for runners in &mut runners {
        let pushed = BitBoard((within - walls).0 << 8);
        let double = BitBoard(((pushed & Rank::Sixth.bitboard()) - walls).0 << 8);
        within |= pushed | double | pawn_attacks(within & prey, White);
        *runners = within & board.pawns(Black);
    }
    runners
}

#[test]
fn a_promotion_takes_the_moves_of_the_pawn_and_of_its_helpers() {
    use crate::board::Square::{A5, G7};

    let position = crate::notation::read_fen(&crate::rules::ITALIAN, "8/6p1/2k5/p7/3K2P1/8/8/8 w - - 0 11").unwrap();
    let board = position.board();
    let [range, _] = super::reach::reach(board, &board.seen_by(Black), [BitBoard::EMPTY; 2]);
    assert_eq!(by_itself(board), (NEVER, BitBoard::EMPTY));
    // Ke5, Kf6, Kxg7, a step aside, and four moves of the pawn.
    assert_eq!(with_help(board, &range.all, BitBoard::EMPTY), [8, 8]);
    assert_eq!(with_help(board, &range.all, Rank::Eighth.bitboard()), [8, NEVER]);
    assert_eq!(
        runners(board)[2..].iter().map(|it| [it.has(A5), it.has(G7)]).collect::<Vec<_>>()[..2],
        [[false; 2], [true, false]]
    );
}
