//! What the network of antichess and its kin is shown: where the men stand, who has moves to spare, and who can force
//! captures.

use super::attacks::Attacks;
use super::camp::{self, Camp};
use crate::alphabeta::nnue::{FACT_PLANES, Facts, Features, Inputs, MoveQuestions};
use crate::board::Piece::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, Board, Color, attacks};

#[derive(Clone, Copy)]
pub struct AntichessInputs;

impl Inputs for AntichessInputs {
    const NAME: &str = "antichess";
    const IS_SYMMETRIC: bool = true;

    #[inline(always)]
    fn features(&self, board: &Board) -> Features {
        camp::features(
            board,
            #[inline(always)]
            |camp| (squares(camp), facts(camp)),
        )
    }

    /// Whether the man is attacked or defended, and whether any is attacked. And who would take it where it goes, whether
    /// that man is taken in return, and whether the man itself would have to capture from there.
    #[inline(always)]
    fn move_questions(&self, board: &Board, side: Color) -> [MoveQuestions; Piece::NUM] {
        let [ours, theirs] = Attacks::of_both(board, side);
        let by_sliders = theirs[Bishop] | theirs[Rook] | theirs[Queen];
        let mut onto_a_man = [BitBoard::EMPTY; Piece::NUM];
        for man in board.men(!side) {
            for piece in [Pawn, Knight, Bishop, Rook, King] {
                onto_a_man[piece as usize] |= attacks(piece, !side, man, board.occupied());
            }
        }
        onto_a_man[Queen as usize] = onto_a_man[Bishop as usize] | onto_a_man[Rook as usize];
        let is_any_attacked = BitBoard(u64::from(!board.men(side).is_disjoint(theirs.all)).wrapping_neg());
        let mut questions = [MoveQuestions::default(); Piece::NUM];
        for (kind, questions) in questions.iter_mut().enumerate() {
            questions.from = [theirs.all, ours.all, is_any_attacked];
            questions.to = [theirs.all, by_sliders, theirs.twice, ours.defending(kind), onto_a_man[kind]];
        }
        questions
    }
}

#[inline(always)]
fn squares(camp @ Camp { theirs, .. }: Camp) -> [BitBoard; Piece::NUM] {
    let [pushes, knight, bishop, rook, queen, king] = moves(camp);
    let by_sliders = bishop | rook | queen;
    let moves = by_sliders | pushes | knight | king;
    [
        by_sliders,
        pushes - theirs.all,
        // The ways to offer a man, by what would take it.
        moves & theirs[Pawn],
        moves & (theirs[Knight] | theirs[King]),
        moves & (theirs[Bishop] | theirs[Rook] | theirs[Queen]),
        camp.all_men() & theirs.all,
    ]
}

/// The empty squares that each kind of man can go to.
#[inline(always)]
fn moves(Camp { board, side, ours, .. }: Camp) -> [BitBoard; Piece::NUM] {
    let to = |piece| ours[piece] - board.occupied();
    [board.pawn_pushes(side), to(Knight), to(Bishop), to(Rook), to(Queen), to(King)]
}

/// Which kind of man can be offered to which, which is attacked by which, the moves to spare, and the men of each kind.
#[inline(always)]
fn facts(camp @ Camp { ours, theirs, .. }: Camp) -> [Facts; FACT_PLANES] {
    let moves @ [pawn, knight, bishop, rook, queen, king] = moves(camp);
    let all = pawn | knight | bishop | rook | queen | king;
    // No second man of ours attacks these squares, so an offer there does not force us to capture in return.
    let clean = (all - pawn - ours.twice - ours[Pawn]) | (pawn - ours.all);
    let takers = |others| {
        [theirs[Pawn], theirs[Knight], theirs[Bishop], theirs[Rook], theirs[Queen], theirs[King], others, theirs.twice]
    };
    let offered =
        [pawn & clean, knight & clean, bishop & clean, rook & clean, queen & clean, king & clean, all - clean, clean];
    let men = camp.all_men();
    let [pawns, knights, bishops, rooks, queens, kings] = camp.men_by_kind();
    let targets = [pawns, knights, bishops, rooks, queens, kings, men & ours.all, men - ours.all];

    let mut spare = Facts::default()
        .number((all - theirs.all).len() / 2, 14)
        .count(clean & theirs.all, 8)
        .count(men & theirs.all, 4);
    let mut material = Facts::default()
        .count(men, 16)
        .number(men.len().saturating_sub(camp.enemy().all_men().len()), 12)
        .count(pawns, 8)
        .count(men - pawns, 8);
    for piece in Piece::ALL {
        spare = spare.count(moves[piece as usize] - theirs.all, 6);
        material = material.count(camp.men(piece), 2);
    }
    let offers = Facts::of_pairs(offered, takers(theirs.all - theirs.twice));
    [offers, Facts::of_pairs(targets, takers(theirs.all)), spare, material]
}
