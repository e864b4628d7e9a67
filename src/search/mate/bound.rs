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
/// The test gives up, and so allows a mate, after trying this many men.
const PATIENCE: u32 = 400;

/// What a man can cover after so many moves.
#[derive(Clone, Copy)]
struct Post {
    moves: u16,
    /// The king's square in the lowest bit, and its neighbours above that.
    covered: u16,
}

pub struct Bound {
    /// The board at the start. Later ones have no other defenders, and none on other squares.
    board: Board,
    side: Color,
    is_italian: bool,
    king: Square,
    /// For each kind of man and each square: its posts by their distance, without any that a nearer one is as good as.
    posts: Vec<OnceLock<Vec<Post>>>,
}

impl Bound {
    pub fn new(rules: ProgressiveChess, start: &Position) -> Bound {
        let (board, side, is_italian) = (*start.board(), start.side(), rules.0.0 == EarlyCheck::Forbidden);
        let posts = vec![OnceLock::new(); Piece::NUM * Square::NUM];
        Bound { board, side, is_italian, king: board.king(!side), posts }
    }

    /// False only if there is no mate from `position`, which lies later in the same series.
    pub fn allows_mate(&self, position: &Position) -> bool {
        if !position.en_passant().is_empty() {
            return true;
        }
        let may_castle = position.castling().open(self.side, BitBoard::EMPTY).next().is_some();
        let moves = position.moves_left() + if may_castle { SAVED_BY_CASTLING } else { 0 };
        let mut men = ArrayVec::<&[Post], { Square::NUM }>::new();
        for square in position.ours() {
            let index = position.board().index_on(square);
            let find = || self.find_posts(Piece::index(index), square);
            let posts = self.posts[index * Square::NUM + square as usize].get_or_init(find);
            if posts.first().is_some_and(|post| post.moves <= moves) {
                men.push(posts);
            }
        }
        can_cover(&mut men, self.packed(!position.theirs()) | 1, moves, &mut { PATIENCE })
    }

    fn packed(&self, squares: BitBoard) -> u16 {
        let neighbours =
            get_king_moves(self.king).iter().fold(0, |bits, square| bits << 1 | u16::from(squares.has(square)));
        neighbours << 1 | u16::from(squares.has(self.king))
    }

    fn find_posts(&self, piece: Piece, square: Square) -> Vec<Post> {
        let (mut posts, mut seen) = (Vec::<Post>::new(), [BitBoard::EMPTY; Piece::NUM]);
        let (mut front, mut moves) = (seen, 0);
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

/// Whether the `men` can share out `moves` so as to cover all that is `open`.
fn can_cover(men: &mut [&[Post]], open: u16, moves: u16, patience: &mut u32) -> bool {
    if open == 0 || *patience == 0 {
        return true;
    }
    let first = open & open.wrapping_neg();
    (0..men.len()).any(|man| {
        *patience = patience.saturating_sub(1);
        men.swap(0, man);
        let mut posts = men[0].iter().take_while(|post| post.moves <= moves).filter(|post| post.covered & first != 0);
        posts.any(|post| can_cover(&mut men[1..], open & !post.covered, moves - post.moves, patience)) || {
            men.swap(0, man);
            false
        }
    })
}
