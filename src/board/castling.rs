//! The rights to castle.

use std::fmt;

use cozy_chess::get_between_rays;

use super::men::Board;
use super::moves::Move;
use super::{BitBoard, Color, Piece, Square};

/// The castlings that are still allowed. It prints as in a FEN: `KQkq`, or `-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Castling(u8);

/// One of the four castlings.
pub struct Castle {
    letter: char,
    side: Color,
    king: Square,
    rook: Square,
    king_to: Square,
}

const CASTLES: [Castle; 4] = [
    Castle { letter: 'K', side: Color::White, king: Square::E1, rook: Square::H1, king_to: Square::G1 },
    Castle { letter: 'Q', side: Color::White, king: Square::E1, rook: Square::A1, king_to: Square::C1 },
    Castle { letter: 'k', side: Color::Black, king: Square::E8, rook: Square::H8, king_to: Square::G8 },
    Castle { letter: 'q', side: Color::Black, king: Square::E8, rook: Square::A8, king_to: Square::C8 },
];

/// For each square, the rights that survive a move from it or to it.
const KEPT: [u8; Square::NUM] = {
    let mut kept = [0b1111; Square::NUM];
    let mut i = 0;
    while i < CASTLES.len() {
        kept[CASTLES[i].king as usize] &= !(1 << i);
        kept[CASTLES[i].rook as usize] &= !(1 << i);
        i += 1;
    }
    kept
};

impl Castle {
    #[inline(always)]
    pub fn as_move(&self) -> Move {
        Move::new(self.king, self.king_to).castling()
    }

    /// The squares that the king stands on, crosses and reaches.
    #[inline(always)]
    pub fn kings_way(&self) -> BitBoard {
        self.king.bitboard() | get_between_rays(self.king, self.king_to) | self.king_to.bitboard()
    }
}

impl Castling {
    pub const NONE: Castling = Castling(0);

    /// Reads the third field of a FEN.
    pub fn read(text: &str) -> Option<Castling> {
        let bit = |letter| CASTLES.iter().position(|castle| castle.letter == letter).map(|i| 1 << i);
        let letters = if text == "-" { "" } else { text };
        letters.chars().try_fold(0, |bits, letter| Some(bits | bit(letter)?)).map(Castling)
    }

    /// Those of the rights whose king and rook are at home.
    pub fn possible_on(self, board: &Board) -> Castling {
        let men = CASTLES.iter().flat_map(|c| [(c.king, (c.side, Piece::King)), (c.rook, (c.side, Piece::Rook))]);
        let missing = men.filter(|&(square, man)| board.man_on(square) != Some(man));
        Castling(missing.fold(self.0, |bits, (square, _)| bits & KEPT[square as usize]))
    }

    #[inline(always)]
    pub fn after(self, mv: Move) -> Castling {
        Castling(self.0 & KEPT[mv.from() as usize] & KEPT[mv.to() as usize])
    }

    /// The castlings of `side` with nothing between king and rook.
    #[inline(always)]
    pub fn open(self, side: Color, occupied: BitBoard) -> impl Iterator<Item = &'static Castle> {
        let first = 2 * side as usize;
        let allowed = (first..first + 2).filter(move |i| self.0 >> i & 1 != 0).map(|i| &CASTLES[i]);
        allowed.filter(move |castle| get_between_rays(castle.king, castle.rook).is_disjoint(occupied))
    }

    /// Four bits, for a hash.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Castling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = (0..4).filter(|i| self.0 >> i & 1 != 0).map(|i| CASTLES[i].letter).collect();
        f.write_str(if letters.is_empty() { "-" } else { &letters })
    }
}
