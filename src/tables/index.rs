//! The place of a position in its table.
//!
//! An index is made of the first man's square, the side to move, and six bits for the square of each other man. Where
//! the game allows it, the board is first turned over so that the first man stands in one half or one quarter. Each of
//! those flips moves every square, so each position has exactly one index for each order of its like men.

use arrayvec::ArrayVec;

use super::game::{HALF_CIRCLE, SWAP_FILES, SWAP_RANKS, TableGame};
use super::material::{MOST_MEN, Man, Material, code, weight};
use crate::board::{BitBoard, Board, Color, Piece, Rank, Square};
use crate::rules::Position;

pub type Squares = ArrayVec<Square, MOST_MEN>;

/// A position as its table has it: White is the stronger side, and the men are in the order of their material.
pub struct Placement {
    pub material: Material,
    pub side: Color,
    pub squares: Squares,
}

impl Placement {
    /// The position has no more men than a table can.
    #[inline]
    pub fn of(position: &Position, colour_flip: u8) -> Placement {
        let board = position.board();
        let mut men = ArrayVec::<u16, MOST_MEN>::new();
        let mut balance = 0;
        for (square, man) in board.occupied().iter().filter_map(|square| Some((square, board.man_on(square)?))) {
            men.push(code(man) << 6 | square as u16);
            balance += weight(man);
        }
        let mut side = position.side();
        if balance < 0 {
            men.iter_mut().for_each(|man| *man ^= 1 << 6 | u16::from(colour_flip));
            side = !side;
        }
        men.sort_unstable();
        let squares = men.iter().map(|&man| square(man.into())).collect();
        Placement { material: Material::of_codes(men.iter().map(|man| man >> 6)), side, squares }
    }
}

/// The square in the lowest six bits.
#[inline(always)]
fn square(bits: usize) -> Square {
    Square::ALL[bits % Square::NUM]
}

pub struct Indexer {
    pub men: ArrayVec<Man, MOST_MEN>,
    /// The squares that the first man has in the table.
    first_squares: Vec<Square>,
    /// For any square of the first man: its part of the index, and the bits that the flip changes in the others' part.
    folds: [(usize, usize); Square::NUM],
    /// The bits of the squares of all men but the first.
    other_bits: u32,
}

impl Indexer {
    pub fn new(game: &TableGame, material: Material) -> Indexer {
        let men = material.list();
        let other_bits = 6 * (men.len() as u32 - 1);
        let has_pawn = material.pawns() > 0;
        let flips = if has_pawn { &[0, SWAP_FILES][..] } else { &[0, SWAP_FILES, SWAP_RANKS, HALF_CIRCLE] };
        let flips: Vec<usize> =
            flips.iter().filter(|&&flip| game.is_symmetric(flip)).map(|&flip| flip.into()).collect();
        let lowest_image = |number: usize| flips.iter().map(|flip| number ^ flip).fold(number, usize::min);
        let is_first = |&it: &Square| lowest_image(it as usize) == it as usize && !(has_pawn && is_on_end_rank(it));
        let first_squares: Vec<Square> = Square::ALL.into_iter().filter(is_first).collect();
        let fold = |number: usize| {
            let image = lowest_image(number);
            let row = first_squares.iter().position(|&first| first as usize == image).unwrap_or(0);
            (row << (other_bits + 1), (number ^ image) * (((1 << other_bits) - 1) / 63))
        };
        Indexer { men, folds: std::array::from_fn(fold), first_squares, other_bits }
    }

    /// The number of indexes, which is a multiple of 64.
    pub fn size(&self) -> usize {
        self.first_squares.len() << (self.other_bits + 1)
    }

    #[inline(always)]
    pub fn index(&self, side: Color, squares: &[Square]) -> usize {
        let others = squares[1..].iter().fold(side as usize, |bits, &square| bits << 6 | square as usize);
        let (first, flipped) = self.folds[squares[0] as usize];
        first | (others ^ flipped)
    }

    /// The index when man number `man` has gone from one square to another, and the other side is to move.
    #[inline(always)]
    pub fn after_step(&self, index: usize, man: usize, from: Square, to: Square) -> usize {
        let index = index ^ 1 << self.other_bits;
        if man > 0 {
            return index ^ (from as usize ^ to as usize) << (self.other_bits - 6 * man as u32);
        }
        let (first, flipped) = self.folds[to as usize];
        first | ((index % (2 << self.other_bits)) ^ flipped)
    }

    #[inline(always)]
    pub fn side(&self, index: usize) -> Color {
        if index >> self.other_bits & 1 == 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub fn squares(&self, index: usize) -> Squares {
        let mut squares = Squares::new();
        squares.push(self.first_squares[index >> (self.other_bits + 1)]);
        squares.extend((1..self.men.len() as u32).map(|man| square(index >> (self.other_bits - 6 * man))));
        squares
    }

    /// The board with the first men on these squares. Nothing if two share one, or if a pawn is on an end rank.
    #[inline(always)]
    pub fn board(&self, squares: &[Square]) -> Option<Board> {
        self.men.iter().zip(squares).try_fold(Board::default(), |board, (&man, &square)| with_man(board, man, square))
    }

    /// The position at an index, if there is one. It may be one that no game can reach.
    pub fn position(&self, index: usize) -> Option<Position> {
        Some(to_move(self.board(&self.squares(index))?, self.side(index)))
    }
}

#[inline(always)]
pub fn with_man(mut board: Board, (side, piece): Man, square: Square) -> Option<Board> {
    let is_barred = board.occupied().has(square) || piece == Piece::Pawn && is_on_end_rank(square);
    board.put(square, side, piece);
    (!is_barred).then_some(board)
}

#[inline(always)]
pub fn to_move(board: Board, side: Color) -> Position {
    Position::at_series(board, 1 + side as u16, BitBoard::EMPTY, 0)
}

#[inline(always)]
pub fn is_on_end_rank(square: Square) -> bool {
    END_RANKS.has(square)
}

pub const END_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);
