//! Facts about one side's pawns. The board is turned so that they go up.

use super::areas::Doors;
use crate::alphabeta::eval::camp::Camp;
use crate::alphabeta::nnue::Facts;
use crate::board::Piece::{King, Pawn, Rook};
use crate::board::{BitBoard, Color, File, Rank, Square, distance};

/// From this rank on, counted from 0, a passed pawn is a danger.
const ADVANCED: u32 = 3;

/// The passed pawns and the chances of the foremost, the weak pawns, and the files that are open for the rooks.
#[inline(always)]
pub fn facts(camp @ Camp { board, side, ours, theirs }: Camp, doors: Doors) -> Facts {
    let turned = |squares: BitBoard| if side == Color::White { squares } else { squares.flip_ranks() };
    let enemy = camp.enemy();
    let (pawns, their_pawns) = (turned(camp.men(Pawn)), turned(enemy.men(Pawn)));
    let closed = and_below(their_pawns);
    let passed = pawns - closed - and_below(turned(theirs[Pawn]));
    let (king, their_king) = (highest(turned(camp.men(King))), highest(turned(enemy.men(King))));
    let rank = highest(passed).rank() as u32;
    // Of several on that rank, the one on the king's wing counts, so that a mirror image has the same facts.
    let first = Square::index((8 * rank + (passed.0 >> (8 * rank)).trailing_zeros() % 8) as usize);
    let foremost = if king.file() < File::E { first } else { highest(passed) };
    let if_advanced = |number: u32| number * u32::from(rank >= ADVANCED);
    let stop = up(BitBoard(u64::from(rank >= ADVANCED) << foremost as u32));
    let path = turned(and_above(stop));
    let files = and_below(and_above(pawns));
    let rooks_on_open_files = turned(camp.men(Rook)) - files;
    Facts::default()
        .count(passed, 3)
        .number(rank, 6)
        .number(if_advanced(7 - distance(king, highest(stop))), 6)
        .number(if_advanced(distance(their_king, highest(stop))), 6)
        .any(turned(stop) - board.occupied())
        .any(turned(stop) - board.occupied() - theirs.all)
        .any(turned(stop) & ours.all)
        .any(path & (enemy.all_men() | theirs.all))
        .is(if_advanced(distance(their_king, Square::new(foremost.file(), Rank::Eighth))) > 7 - rank)
        .any(passed & beside(passed | up(passed)))
        .any(passed & turned(ours[Pawn]))
        .number(highest(turned(safe_moves(camp, doors))).rank() as u32, 7)
        .number(highest(pawns - closed).rank() as u32, 6)
        .count(pawns - beside(files), 3)
        .count(pawns & and_above(up(pawns)), 2)
        .count(up(pawns) & turned(enemy.all_men()), 5)
        .count(pawns - closed - and_above(beside(pawns)), 3)
        .count(rooks_on_open_files, 2)
        .any(rooks_on_open_files - closed)
        .count(ours[King] & (enemy.men(Pawn) - theirs[Pawn]), 2)
}

/// The squares that a pawn can go to without being lost for nothing.
#[inline(always)]
pub fn safe_moves(camp @ Camp { board, side, ours, theirs }: Camp, doors: Doors) -> BitBoard {
    (board.pawn_pushes(side) | (doors.steps(camp.men(Pawn)) - board.occupied())) - (theirs.all - ours.all)
}

/// The last square of a set, or a1 if it has none.
#[inline(always)]
fn highest(squares: BitBoard) -> Square {
    Square::index((squares.0 | 1).ilog2() as usize)
}

#[inline(always)]
fn up(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 << 8)
}

#[inline(always)]
fn beside(squares: BitBoard) -> BitBoard {
    BitBoard((squares - File::H.bitboard()).0 << 1 | (squares - File::A.bitboard()).0 >> 1)
}

#[inline(always)]
fn and_above(BitBoard(squares): BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].iter().fold(squares, |squares, step| squares | squares << step))
}

#[inline(always)]
fn and_below(BitBoard(squares): BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].iter().fold(squares, |squares, step| squares | squares >> step))
}
