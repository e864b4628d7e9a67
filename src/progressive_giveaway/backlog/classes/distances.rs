//! The moves that a man of the defender needs to get somewhere, if its own men are never in its way.

use cozy_chess::get_pawn_quiets;

use crate::board::{BitBoard, Color, Piece, Rank, Square, attacks};

/// For each number of moves, and each kind of man that it may be by then, the squares that it can have got to.
#[derive(Clone)]
pub struct Distances(Vec<[BitBoard; Piece::NUM]>);

impl Distances {
    /// By moves that do not take the `enemy`.
    pub fn new((side, piece): (Color, Piece), from: Square, enemy: Square) -> Distances {
        let mut within = [BitBoard::EMPTY; Piece::NUM];
        within[piece as usize] = from.bitboard();
        let mut layers = Vec::new();
        while layers.last() != Some(&within) {
            layers.push(within);
            for (piece, squares) in Piece::ALL.into_iter().zip(&mut within) {
                squares.iter().for_each(|from| *squares |= steps(side, piece, from, enemy));
            }
            let promoted = within[Piece::Pawn as usize] & Rank::Eighth.relative_to(side).bitboard();
            within.iter_mut().for_each(|squares| *squares |= promoted);
            within[Piece::Pawn as usize] ^= promoted;
        }
        Distances(layers)
    }

    pub fn within(&self, piece: Piece, moves: usize) -> BitBoard {
        self.0[moves.min(self.0.len() - 1)][piece as usize]
    }

    /// The fewest moves to any of these squares.
    pub fn to(&self, piece: Piece, squares: BitBoard) -> Option<usize> {
        self.0.iter().position(|within| !within[piece as usize].is_disjoint(squares))
    }
}

fn steps(side: Color, piece: Piece, from: Square, enemy: Square) -> BitBoard {
    match piece {
        // Nothing can block this attack, so the next move has to take.
        _ if attacks(piece, side, from, BitBoard::FULL).has(enemy) => BitBoard::EMPTY,
        Piece::Pawn => get_pawn_quiets(from, side, enemy.bitboard()),
        _ => attacks(piece, side, from, enemy.bitboard()) - enemy.bitboard(),
    }
}
