//! A sound test that no mating net can be closed with the moves that are left.
//!
//! The king stands still during the series. In a mate, it and every square around it that its own men do not fill are
//! *covered*. The test asks whether the men can reach posts that cover all those, if nothing ever stands in their way.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use cozy_chess::{get_between_rays, get_bishop_rays, get_king_moves, get_line_rays, get_pawn_quiets, get_rook_rays};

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
    /// For each kind of man and each square.
    reaches: Vec<OnceLock<Reach>>,
}

impl MateBound {
    pub fn new(rules: ProgressiveChess, start: &Position) -> MateBound {
        let board = *start.board();
        let side = start.side();
        let is_italian = rules.0.0 == EarlyCheck::Forbidden;
        let reaches = vec![OnceLock::new(); Piece::NUM * Square::NUM];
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
            let index = position.board().index_on(square);
            let find = || Reach::new(self.find_posts(Piece::index(index), square));
            let reach = self.reaches[index * Square::NUM + square as usize].get_or_init(find);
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

    fn find_posts(&self, piece: Piece, square: Square) -> Vec<Post> {
        let mut posts = Vec::<Post>::new();
        let mut seen = [BitBoard::EMPTY; Piece::NUM];
        let mut front = seen;
        let mut moves = 0;
        front[piece as usize] = square.bitboard();
        while front != [BitBoard::EMPTY; Piece::NUM] {
            let mut next = [BitBoard::EMPTY; Piece::NUM];
            for (piece, squares) in Piece::ALL.into_iter().zip(front) {
                seen[piece as usize] |= squares;
                for square in squares {
                    let covered = self.packed(self.covered_from(piece, square));
                    if covered != 0 && posts.iter().all(|post| covered & !post.covered != 0) {
                        posts.retain(|post| post.moves < moves || post.covered & !covered != 0);
                        posts.push(Post { moves, covered });
                    }
                    next[piece as usize] |= self.steps(piece, square);
                }
            }
            // With nothing in the way, a queen does all that a rook or a bishop does.
            let promoted = next[Piece::Pawn as usize] & Rank::Eighth.relative_to(self.side).bitboard();
            next[Piece::Pawn as usize] -= promoted;
            next[Piece::Queen as usize] |= promoted;
            next[Piece::Knight as usize] |= promoted;
            front = std::array::from_fn(|piece| next[piece] - seen[piece] - self.king.bitboard());
            moves += 1;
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
        let sliders = get_bishop_rays(square) & self.board.diagonal_sliders()
            | get_rook_rays(square) & self.board.straight_sliders();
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
