//! What the policy is told of a quiet move.

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

use crate::alphabeta::eval::camp::Camp;
use crate::alphabeta::nnue::MoveQuestions;
use crate::board::Piece::{self, King, Pawn, Queen, Rook};
use crate::board::{BitBoard, pawn_attacks};

/// Of both squares, whether a lesser man attacks it, whether any does, and whether it is defended. And whether the move
/// gives check, or attacks a man that is greater or loose.
#[inline(always)]
pub fn questions(camp @ Camp { board, side, ours, theirs }: Camp) -> [MoveQuestions; Piece::NUM] {
    let enemy = camp.enemy();
    let lines = |square| (get_bishop_moves(square, board.occupied()), get_rook_moves(square, board.occupied()));
    let king = board.king(!side);
    let (diagonal, straight) = lines(king);
    let by_pawn = pawn_attacks(king.bitboard(), !side);
    let checks = [by_pawn, get_knight_moves(king), diagonal, straight, diagonal | straight, BitBoard::EMPTY];

    let mut threats = [BitBoard::EMPTY; Piece::NUM];
    threats[Pawn as usize] = pawn_attacks(enemy.all_men() - enemy.men(Pawn), !side);
    for target in (enemy.all_men() - enemy.men(King)) & (board.straight_sliders() | !theirs.all) {
        let (diagonal, straight) = lines(target);
        let only_if = |squares: BitBoard| BitBoard(u64::from(squares.has(target)).wrapping_neg());
        let if_loose = only_if(!theirs.all);
        let [_, knight, bishop, rook, queen, king] = &mut threats;
        *knight |= get_knight_moves(target);
        *bishop |= diagonal;
        *rook |= straight & (if_loose | only_if(board.pieces(Queen)));
        *queen |= (diagonal | straight) & if_loose;
        *king |= get_king_moves(target) & if_loose;
    }

    let minors = theirs.by_minors();
    let dangers = [theirs[Pawn], theirs[Pawn], theirs[Pawn], minors, minors | theirs[Rook], BitBoard::EMPTY];
    let mut questions = [MoveQuestions::default(); Piece::NUM];
    for (kind, questions) in questions.iter_mut().enumerate() {
        questions.from = [dangers[kind], theirs.all, ours.all];
        questions.to = [dangers[kind], theirs.all, ours.defending(kind), checks[kind], threats[kind]];
    }
    questions
}
