//! What the men of one side attack.

use std::ops::Index;

use crate::board::{BitBoard, Board, Color, Piece, attacks, pawn_attacks};

/// The squares that are attacked. Its index is the kind of man.
pub struct Attacks {
    by_kind: [BitBoard; Piece::NUM],
    pub all: BitBoard,
    /// By two kinds or more.
    pub twice: BitBoard,
}

impl Attacks {
    /// Those of `side`, and then those of the other.
    #[inline(always)]
    pub fn of_both(board: &Board, side: Color) -> [Attacks; 2] {
        [Attacks::of(board, side), Attacks::of(board, !side)]
    }

    #[inline(always)]
    fn of(board: &Board, side: Color) -> Attacks {
        let by_kind = [
            pawn_attacks(board.pawns(side), side),
            reach(board, side, Piece::Knight),
            reach(board, side, Piece::Bishop),
            reach(board, side, Piece::Rook),
            reach(board, side, Piece::Queen),
            reach(board, side, Piece::King),
        ];
        let (mut all, mut twice) = (BitBoard::EMPTY, BitBoard::EMPTY);
        for attacked in by_kind {
            twice |= all & attacked;
            all |= attacked;
        }
        Attacks { by_kind, all, twice }
    }

    /// Where a man of this `kind` would be defended after a move. A piece attacks the square that it goes to, so it takes
    /// a second man to defend it there.
    #[inline(always)]
    pub fn defending(&self, kind: usize) -> BitBoard {
        if kind == Piece::Pawn as usize { self.all } else { self.twice }
    }

    /// By minor pieces or pawns.
    #[inline(always)]
    pub fn by_minors(&self) -> BitBoard {
        self[Piece::Pawn] | self[Piece::Knight] | self[Piece::Bishop]
    }
}

impl Index<Piece> for Attacks {
    type Output = BitBoard;

    #[inline(always)]
    fn index(&self, piece: Piece) -> &BitBoard {
        &self.by_kind[piece as usize]
    }
}

#[inline(always)]
fn reach(board: &Board, side: Color, piece: Piece) -> BitBoard {
    let mut attacked = BitBoard::EMPTY;
    for from in board.men(side) & board.pieces(piece) {
        attacked |= attacks(piece, side, from, board.occupied());
    }
    attacked
}
