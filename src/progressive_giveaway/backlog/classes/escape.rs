//! The lone man's way to be taken or to get stuck, and the squares that this depends on.

use arrayvec::ArrayVec;
use cozy_chess::{get_between_rays, get_pawn_quiets};
use foldhash::HashSet;

use super::class::{Class, ExampleBoard, occupied};
use crate::board::{BitBoard, Color, Piece, Rank, Square, attacks, has_several};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LoneMan {
    pub side: Color,
    pub piece: Piece,
    pub square: Square,
}

/// A series with which the lone man wins at once.
pub struct Escape {
    /// Its moves stay legal while nothing changes on these squares: its *relevance zone*.
    pub zone: BitBoard,
    /// Unless it gets stuck, the man that has to take it, and where.
    pub taker: Option<(usize, Square)>,
}

impl Escape {
    /// One of so many moves against the example. It tries first the moves that hold on most boards of the class.
    pub fn find(lone: LoneMan, moves: u16, class: &Class, example: &ExampleBoard, nodes: &mut u64) -> Option<Escape> {
        let sets = class.men.iter().map(|man| man.squares);
        let unsure = sets.filter(|&squares| has_several(squares)).fold(BitBoard::EMPTY, |all, squares| all | squares);
        EscapeSearch { class, example, failed: HashSet::default(), nodes }.search(
            lone,
            moves,
            occupied(example),
            unsure,
        )
    }
}

struct EscapeSearch<'a> {
    class: &'a Class,
    example: &'a ExampleBoard,
    failed: HashSet<(LoneMan, u16, BitBoard)>,
    nodes: &'a mut u64,
}

impl EscapeSearch<'_> {
    /// Against the `men` that are left. To rest on a square that is `unsure` would split the class further.
    fn search(&mut self, lone: LoneMan, moves: u16, men: BitBoard, unsure: BitBoard) -> Option<Escape> {
        let LoneMan { side, piece, square: from } = lone;
        if moves == 0 {
            return self.taker(lone, men).map(|(man, _)| Escape { zone: BitBoard::EMPTY, taker: Some((man, from)) });
        } else if self.failed.contains(&(lone, moves, men)) {
            return None;
        }
        let attacked = attacks(piece, side, from, men);
        let is_free = attacked.is_disjoint(men);
        let targets = match piece {
            _ if !is_free && !has_several(men) => return None,
            _ if !is_free => attacked & men,
            Piece::Pawn => get_pawn_quiets(from, side, men),
            _ => attacked,
        };
        if targets.is_empty() {
            return Some(Escape { zone: attacked | get_pawn_quiets(from, side, BitBoard::EMPTY), taker: None });
        }
        *self.nodes += 1 + u64::from(targets.len()) / 2;
        let mut options = ArrayVec::<(u32, LoneMan), 27>::new();
        for square in targets {
            let promotes = piece == Piece::Pawn && square.rank() == Rank::Eighth.relative_to(side);
            for &piece in if promotes { &Piece::ALL[1..] } else { std::slice::from_ref(&piece) } {
                let next = LoneMan { side, piece, square };
                let men = men - square.bitboard();
                let cost = match moves {
                    1 => self.taker(next, men).map(|(_, share)| 64 - share),
                    _ => Some((attacks(piece, side, square, men) & (unsure - attacked)).len()),
                };
                options.extend(cost.map(|cost| (cost, next)));
            }
        }
        options.sort_unstable_by_key(|&(cost, _)| cost);
        for (_, next) in options {
            let way = get_between_rays(from, next.square) | next.square.bitboard();
            let zone = if is_free { way | attacked } else { way };
            if let Some(rest) = self.search(next, moves - 1, men - next.square.bitboard(), unsure - zone) {
                return Some(Escape { zone: zone | rest.zone, ..rest });
            }
        }
        self.failed.insert((lone, moves, men));
        None
    }

    /// Of the `men` that attack the lone one, that which does so from the greatest share of its squares, in 64ths.
    fn taker(&self, lone: LoneMan, men: BitBoard) -> Option<(usize, u32)> {
        let takers = self.class.men.iter().zip(self.example).enumerate().filter_map(|(index, (man, &square))| {
            let posts = attacks(man.piece, lone.side, lone.square, men) & man.squares;
            (posts & men).has(square).then(|| (index, 64 * posts.len() / man.squares.len()))
        });
        takers.max_by_key(|&(_, share)| share)
    }
}
