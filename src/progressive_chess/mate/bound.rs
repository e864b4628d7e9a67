//! A sound test that no mating net can be closed with the moves that are left.
//!
//! The king stands still during the series. In a mate, it and every square around it that its own men do not fill are
//! *covered*. The test asks whether the men can reach posts that cover all those, if nothing ever stands in their way.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use cozy_chess::{get_between_rays, get_king_moves, get_line_rays, get_pawn_quiets};

use crate::board::{BitBoard, Board, Color, Piece, Rank, Square, attacks};
use crate::rules::{EarlyCheck, Position, ProgressiveChess};

/// One castling does the work of two steps by the king and a move by the rook.
const SAVED_BY_CASTLING: u16 = 2;
/// The test gives up, and so allows a mate, after placing this many men.
const MOST_PLACEMENTS: u32 = 100;
/// The numbers of moves that [`Reach::within`] tells apart.
const HORIZON: usize = 8;

/// What a man can cover after so many moves.
#[derive(Clone, Copy)]
struct Post {
    moves: u16,
    /// The king's square in the lowest bit, and its neighbours above that.
    covered: u16,
}

/// All that one man can cover.
#[derive(Clone)]
struct Reach {
    /// By their distance, without any that a nearer one is as good as.
    posts: Vec<Post>,
    /// For each number of moves, what one post or another covers. The last is for any number.
    within: [u16; HORIZON],
}

impl Reach {
    fn new(posts: Vec<Post>) -> Reach {
        let near = |moves| posts.iter().filter(move |post| capped(post.moves) <= moves);
        Reach { within: std::array::from_fn(|moves| near(moves).fold(0, |all, post| all | post.covered)), posts }
    }
}

fn capped(moves: u16) -> usize {
    usize::from(moves).min(HORIZON - 1)
}

pub struct MateBound {
    /// The board at the start. Later ones have no other defenders, and none on other squares.
    board: Board,
    side: Color,
    is_italian: bool,
    king: Square,
    /// For a pawn and for the king on each square.
    reaches: Vec<OnceLock<Reach>>,
}

/// For each square of the king that is to be mated, the same for the four kinds of piece, which depend on nothing else.
static PIECE_REACHES: [OnceLock<Vec<OnceLock<Reach>>>; Square::NUM] = [const { OnceLock::new() }; Square::NUM];

impl MateBound {
    pub fn new(rules: ProgressiveChess, start: &Position) -> MateBound {
        let board = *start.board();
        let side = start.side();
        let is_italian = rules.0.0 == EarlyCheck::Forbidden;
        let reaches = vec![OnceLock::new(); 2 * Square::NUM];
        MateBound { board, side, is_italian, king: board.king(!side), reaches }
    }

    /// False only if there is no mate from `position`, which lies later in the same series.
    pub fn allows_mate(&self, position: &Position) -> bool {
        debug_assert_eq!(position.side(), self.side);
        debug_assert_eq!(position.board().king(!self.side), self.king);

        if !position.en_passant().is_empty() {
            return true;
        }
        let may_castle = position.castling().open(self.side, BitBoard::EMPTY).next().is_some();
        let moves = position.moves_left() + if may_castle { SAVED_BY_CASTLING } else { 0 };
        let mut men = ArrayVec::<&Reach, { Square::NUM }>::new();
        let mut within = [0; HORIZON];
        for square in position.ours() {
            let reach = self.reach(position.board().index_on(square), square);
            if reach.within[capped(moves)] != 0 {
                within = std::array::from_fn(|moves| within[moves] | reach.within[moves]);
                men.push(reach);
            }
        }
        let open = self.packed(!position.theirs()) | 1;
        let mut cover = Cover { within, placements_left: MOST_PLACEMENTS };
        cover.is_in_reach(open, moves) && cover.is_possible(&mut men, open, moves)
    }

    fn packed(&self, squares: BitBoard) -> u16 {
        let neighbours =
            get_king_moves(self.king).iter().fold(0, |bits, square| bits << 1 | u16::from(squares.has(square)));
        neighbours << 1 | u16::from(squares.has(self.king))
    }

    /// For the kind of man with this index.
    #[inline(always)]
    fn reach(&self, kind: usize, square: Square) -> &Reach {
        const PAWN: usize = Piece::Pawn as usize;
        const KING: usize = Piece::King as usize;
        let (reaches, row) = match kind {
            PAWN | KING => (&self.reaches, kind / KING),
            _ => (PIECE_REACHES[self.king as usize].get_or_init(|| vec![OnceLock::new(); 4 * Square::NUM]), kind - 1),
        };
        reaches[row * Square::NUM + square as usize]
            .get_or_init(|| Reach::new(self.find_posts(Piece::index(kind), square)))
    }

    fn find_posts(&self, piece: Piece, square: Square) -> Vec<Post> {
        let last_rank =
            if piece == Piece::Pawn { Rank::Eighth.relative_to(self.side).bitboard() } else { BitBoard::EMPTY };
        let mut all = Vec::new();
        let mut seen = self.king.bitboard();
        let mut front = square.bitboard();
        let mut moves = 0;
        while !front.is_empty() {
            seen |= front;
            // With nothing in the way, a queen does all that a rook or a bishop does.
            for square in front & last_rank {
                let promoted = [Piece::Queen, Piece::Knight].map(|piece| self.reach(piece as usize, square));
                all.extend(
                    promoted.iter().flat_map(|it| &it.posts).map(|&post| Post { moves: moves + post.moves, ..post }),
                );
            }
            front -= last_rank;
            all.extend(
                front.iter().map(|square| Post { moves, covered: self.packed(self.covered_from(piece, square)) }),
            );
            front = front.iter().fold(BitBoard::EMPTY, |next, square| next | self.steps(piece, square)) - seen;
            moves += 1;
        }
        all.retain(|post| post.covered != 0);
        all.sort_by_key(|post| (post.moves, post.covered.count_zeros()));
        let mut posts = Vec::<Post>::new();
        for post in all {
            if posts.iter().all(|nearer| post.covered & !nearer.covered != 0) {
                posts.push(post);
            }
        }
        posts
    }

    fn steps(&self, piece: Piece, square: Square) -> BitBoard {
        let attacked = attacks(piece, self.side, square, self.king.bitboard());
        match piece {
            Piece::Pawn => {
                get_pawn_quiets(square, self.side, self.king.bitboard()) | attacked & self.board.men(!self.side)
            }
            Piece::King => attacked - get_king_moves(self.king),
            _ => attacked,
        }
    }

    fn covered_from(&self, piece: Piece, square: Square) -> BitBoard {
        let attacked = attacks(piece, self.side, square, BitBoard::EMPTY);
        if piece != Piece::King || !self.is_italian {
            return attacked;
        }
        // The Italian mate: a king that screens ours from one of its own men may not leave that line.
        let sliders = self.board.aligned_sliders(square);
        let is_screen =
            (sliders & self.board.men(!self.side)).iter().any(|it| get_between_rays(it, square).has(self.king));
        if is_screen { attacked | !get_line_rays(square, self.king) } else { attacked }
    }
}

/// A search for a way to share out the moves among the men.
struct Cover {
    /// For each number of moves, what one man or another can cover.
    within: [u16; HORIZON],
    placements_left: u32,
}

impl Cover {
    #[inline(always)]
    fn is_in_reach(&self, open: u16, moves: u16) -> bool {
        open & !self.within[capped(moves)] == 0
    }

    /// Whether the `men` can cover all that is `open` with so many `moves` between them.
    fn is_possible(&mut self, men: &mut [&Reach], open: u16, moves: u16) -> bool {
        if open == 0 || self.placements_left == 0 {
            return true;
        }
        self.placements_left -= 1;
        // The square that takes longest to cover leaves the fewest ways to go on.
        let hardest = self.within.iter().map(|near| open & !near).take_while(|&far| far != 0).last().unwrap_or(open);
        let square = hardest & hardest.wrapping_neg();
        for man in 0..men.len() {
            let reach = men[man];
            if reach.within[capped(moves)] & square == 0 {
                continue;
            }
            men.swap(0, man);
            for post in reach.posts.iter().take_while(|post| post.moves <= moves) {
                let open = open & !post.covered;
                let moves = moves - post.moves;
                if post.covered & square != 0
                    && self.is_in_reach(open, moves)
                    && self.is_possible(&mut men[1..], open, moves)
                {
                    return true;
                }
            }
            men.swap(0, man);
        }
        false
    }
}
