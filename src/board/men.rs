//! Where the men stand.

use super::moves::Move;
use super::{BitBoard, Color, File, Piece, Square};

/// The men on the 64 squares, in 32 bytes so that copying is the way to take a move back.
///
/// Three bitboards spell each square's piece as a three-bit code; the fourth marks White's men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    white: u64,
    planes: [u64; 3],
}

/// A piece's bits in the three planes, chosen so that each kind of slider is two operations away.
const fn code(piece: Piece) -> u64 {
    match piece {
        Piece::Pawn => 0b001,
        Piece::Knight => 0b010,
        Piece::Bishop => 0b011,
        Piece::Rook => 0b100,
        Piece::Queen => 0b101,
        Piece::King => 0b110,
    }
}

const PIECE_OF_CODE: [Option<Piece>; 8] = {
    let mut pieces = [None; 8];
    let mut i = 0;
    while i < Piece::NUM {
        pieces[code(Piece::ALL[i]) as usize] = Some(Piece::ALL[i]);
        i += 1;
    }
    pieces
};

impl Board {
    /// Every square that holds a man.
    #[inline(always)]
    pub fn occupied(&self) -> BitBoard {
        let [a, b, c] = self.planes;
        BitBoard(a | b | c)
    }

    /// The men of one side.
    #[inline(always)]
    pub fn men(&self, side: Color) -> BitBoard {
        match side {
            Color::White => BitBoard(self.white),
            Color::Black => self.occupied() ^ BitBoard(self.white),
        }
    }

    /// The men of one kind, of both sides.
    #[inline(always)]
    pub fn pieces(&self, piece: Piece) -> BitBoard {
        let plane = |i: usize| match code(piece) >> i & 1 {
            0 => !self.planes[i],
            _ => self.planes[i],
        };
        BitBoard(plane(0) & plane(1) & plane(2))
    }

    /// The pawns of one side.
    #[inline(always)]
    pub fn pawns(&self, side: Color) -> BitBoard {
        self.pieces(Piece::Pawn) & self.men(side)
    }

    /// Bishops and queens.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> BitBoard {
        let [a, b, c] = self.planes;
        BitBoard(a & (b | c))
    }

    /// Rooks and queens.
    #[inline(always)]
    pub fn straight_sliders(&self) -> BitBoard {
        let [_, b, c] = self.planes;
        BitBoard(c & !b)
    }

    /// The kind of man on a square.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        PIECE_OF_CODE[self.code_on(square) as usize]
    }

    /// The same as an index for a table, with [`Piece::NUM`] for an empty square. A match would cost a jump.
    #[inline(always)]
    pub fn index_on(&self, square: Square) -> usize {
        const INDEXES: u32 = {
            let mut indexes = Piece::NUM as u32;
            let mut i = 0;
            while i < Piece::NUM {
                indexes |= (i as u32) << (4 * code(Piece::ALL[i]));
                i += 1;
            }
            indexes
        };
        (INDEXES >> (4 * self.code_on(square)) & 7) as usize
    }

    /// The side and kind of the man on a square.
    pub fn man_on(&self, square: Square) -> Option<(Color, Piece)> {
        let white = BitBoard(self.white).has(square);
        let side = if white { Color::White } else { Color::Black };
        self.piece_on(square).map(|piece| (side, piece))
    }

    /// Puts a man on a square, in place of any that stood there.
    pub fn put(&mut self, square: Square, side: Color, piece: Piece) {
        self.replace(square.bitboard(), square, side, code(piece));
    }

    /// The board after `side` makes `mv`.
    #[inline(always)]
    pub fn after(mut self, side: Color, mv: Move) -> Board {
        let mut emptied = mv.from().bitboard() | mv.to().bitboard();
        let mut arriving = self.code_on(mv.from());
        if mv.is_special() {
            match mv.promotion() {
                Some(piece) => arriving = code(piece),
                None if mv.is_castling() => self.castle_rook(side, mv.to()),
                None => emptied |= mv.victim().bitboard(),
            }
        }
        self.replace(emptied, mv.to(), side, arriving);
        self
    }

    /// The board without the man on `square`.
    #[inline(always)]
    pub fn without(self, square: Square) -> Board {
        self.only(!square.bitboard())
    }

    /// The board with just the men on these squares.
    #[inline(always)]
    pub fn only(self, BitBoard(kept): BitBoard) -> Board {
        Board { white: self.white & kept, planes: self.planes.map(|plane| plane & kept) }
    }

    /// The board as `side` sees it: its men are white, and go up.
    #[inline(always)]
    pub fn seen_by(self, side: Color) -> Board {
        match side {
            Color::White => self,
            Color::Black => Board { white: self.men(side).0.swap_bytes(), planes: self.planes.map(u64::swap_bytes) },
        }
    }

    /// The board with the a-file and the h-file swapped.
    pub fn mirrored(self) -> Board {
        let mirrored = |squares| BitBoard(squares).flip_files().0;
        Board { white: mirrored(self.white), planes: self.planes.map(mirrored) }
    }

    /// A hash of the men and of `salt`, which carries whatever else tells two states apart.
    #[inline(always)]
    pub fn key(&self, salt: u64) -> u64 {
        // Dense, unrelated constants (fractions of the square roots of 2, 3, 5, 7 and 11) keep the factors from zero.
        let [a, b, c] = self.planes;
        let first = mix(self.white ^ 0x6a09_e667_f3bc_c909, a ^ 0xbb67_ae85_84ca_a73b);
        let second = mix(b ^ 0x3c6e_f372_fe94_f82b, c ^ 0xa54f_f53a_5f1d_36f1);
        mix(first ^ salt, second ^ 0x510e_527f_ade6_82d1)
    }

    #[inline(always)]
    fn castle_rook(&mut self, side: Color, king_to: Square) {
        let files = if king_to.file() == File::G { [File::H, File::F] } else { [File::A, File::D] };
        let [from, to] = files.map(|file| Square::new(file, king_to.rank()));
        self.replace(from.bitboard(), to, side, code(Piece::Rook));
    }

    #[inline(always)]
    fn code_on(&self, square: Square) -> u64 {
        let [a, b, c] = self.planes.map(|plane| plane >> square as u32 & 1);
        a | b << 1 | c << 2
    }

    #[inline(always)]
    fn replace(&mut self, emptied: BitBoard, square: Square, side: Color, code: u64) {
        let kept = !emptied.0;
        self.white = self.white & kept | u64::from(side == Color::White) << square as u32;
        for (i, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane & kept | (code >> i & 1) << square as u32;
        }
    }
}

/// Folds a full product into 64 bits, so that every bit of either factor reaches every bit of the result.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        return a.wrapping_mul(b) ^ high_product(a, b);
    }
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// The upper half of a full product. WebAssembly has no instruction for it, and would else call a function.
#[inline(always)]
fn high_product(a: u64, b: u64) -> u64 {
    const LOW: u64 = u32::MAX as u64;
    let first = (a >> 32) * (b & LOW) + (((a & LOW) * (b & LOW)) >> 32);
    let second = (a & LOW) * (b >> 32) + (first & LOW);
    (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)
}

#[test]
fn the_upper_half_of_a_product_is_that_of_the_full_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for [a, b] in (0..1000).map(|_| [random.u64(..), random.u64(..)]).chain([[u64::MAX; 2]]) {
        assert_eq!(u128::from(high_product(a, b)), (u128::from(a) * u128::from(b)) >> 64);
    }
}
