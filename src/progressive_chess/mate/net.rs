//! Mating nets: a check to end with, and how far a position is from making it mate.

use cozy_chess::{get_between_rays, get_king_moves, get_pawn_quiets};

use crate::board::{BitBoard, Board, Color, Piece, Rank, Square, attacks};
use crate::progressive_chess::beam::Priority;
use crate::progressive_chess::routes::{FAR, Routes, Terrain};
use crate::rules::Position;

/// Room for eight flights and the defenders. In a larger army, some share a number.
const MOST_ESCAPES: usize = 32;
/// An escape that seems to take longer to stop may still be got round, by a pin or a block.
const LONGEST_STOP: u8 = 8;

/// The ways out of a check, and how long it takes to stop each: to guard a flight, or to take a defender.
pub struct Escapes {
    king: Square,
    guarding: [u8; Square::NUM],
    taking: [u8; Square::NUM],
    /// For each kind of man and each square, the moves that it needs to stop each escape.
    lengths: Vec<[u8; MOST_ESCAPES]>,
}

impl Escapes {
    pub fn new(start: &Position, terrain: &Terrain) -> Escapes {
        let king = start.board().king(!start.side());
        let lengths = vec![[FAR; MOST_ESCAPES]; Piece::NUM * Square::NUM];
        let mut escapes = Escapes { king, guarding: [0; Square::NUM], taking: [0; Square::NUM], lengths };
        for (escape, flight) in get_king_moves(king).iter().enumerate() {
            escapes.guarding[flight as usize] = escapes.add(escape, &terrain.routes_to_guard(flight));
        }
        for (escape, defender) in (8..MOST_ESCAPES).cycle().zip(start.theirs() - king.bitboard()) {
            escapes.taking[defender as usize] = escapes.add(escape, &terrain.routes_to_take(defender));
        }
        escapes
    }

    fn add(&mut self, escape: usize, routes: &Routes) -> u8 {
        self.lengths.iter_mut().zip(routes.as_flattened()).for_each(|(lengths, &length)| lengths[escape] = length);
        escape as u8
    }

    #[inline(always)]
    fn of(&self, board: &Board, man: Square) -> &[u8; MOST_ESCAPES] {
        &self.lengths[board.index_on(man) * Square::NUM + man as usize]
    }

    /// For each escape, the moves that the nearest of the `men` needs.
    #[inline(always)]
    fn nearest(&self, board: &Board, men: BitBoard) -> [u8; MOST_ESCAPES] {
        men.iter().fold([FAR; MOST_ESCAPES], |least, man| {
            let lengths = self.of(board, man);
            std::array::from_fn(|escape| least[escape].min(lengths[escape]))
        })
    }
}

/// The mates by one kind of man from one square.
pub struct Net {
    piece: Piece,
    square: Square,
    /// The squares between that one and the king.
    line: BitBoard,
    routes: Routes,
}

impl Net {
    /// The nets whose check some man can reach in time.
    pub fn all(start: &Position, terrain: &Terrain) -> Vec<Net> {
        let side = start.side();
        let king = start.board().king(!start.side());
        let checks = Piece::ALL[..Piece::King as usize]
            .iter()
            .flat_map(|&piece| attacks(piece, !side, king, BitBoard::EMPTY).iter().map(move |square| (piece, square)));
        let net = |(piece, square)| Net {
            piece,
            square,
            line: get_between_rays(square, king),
            routes: terrain.routes_to_check(piece, square),
        };
        checks.map(net).filter(|net| net.checker(start).is_some()).collect()
    }

    /// The man that is nearest to the check, and its moves to there, if it has the time.
    #[inline(always)]
    fn checker(&self, position: &Position) -> Option<(Square, u8)> {
        let board = position.board();
        let men = position.ours() & (board.pieces(self.piece) | board.pieces(Piece::Pawn));
        let route = |man: Square| u16::from(self.routes[board.index_on(man)][man as usize]) << 8 | man as u16;
        let [man, moves] = men.iter().map(route).min()?.to_le_bytes();
        let man = Square::index(man.into());
        let moves = match board.piece_on(man) {
            // The routes do not know where the other men stand by now.
            Some(piece) if piece != Piece::Pawn && moves > 0 => {
                let from = |square| attacks(piece, position.side(), square, board.occupied() - man.bitboard());
                let first = from(man);
                let last = from(self.square);
                let really =
                    if first.has(self.square) { 1 } else { 2 + u8::from((first & last).is_subset(position.ours())) };
                moves.max(really)
            }
            _ => moves,
        };
        (moves < FAR && u16::from(moves) <= position.moves_left()).then_some((man, moves))
    }

    /// Puts the checker on its square, and adds up what it would take to stop every escape.
    #[inline(always)]
    pub fn priority(&self, escapes: &Escapes, position: &Position) -> Option<Priority> {
        let board = position.board();
        let side = position.side();
        let king = escapes.king;
        let (checker, journey) = self.checker(position)?;
        let helpers = position.ours() - checker.bitboard();
        let in_the_way = (self.line | self.square.bitboard()) & helpers;
        let mut checked = (self.line & board.occupied()).iter().fold(board.without(checker), Board::without);
        checked.put(self.square, side, self.piece);

        let flights = get_king_moves(king) - checked.men(!side) - checked.without(king).attacked_by(side);
        let defenders = self.defenders(&checked, !side) | self.line & position.theirs();
        let nearest = escapes.nearest(board, helpers);
        let own = escapes.of(board, checker);
        let guarding =
            flights.iter().map(|flight| nearest[usize::from(escapes.guarding[flight as usize]) % MOST_ESCAPES]);
        let taking = defenders.iter().map(|defender| {
            let escape = usize::from(escapes.taking[defender as usize]) % MOST_ESCAPES;
            let promotes = own[escape] + checker.rank().relative_to(side) as u8 > Rank::Eighth as u8;
            let kind = if promotes { self.piece as usize } else { board.index_on(checker) };
            nearest[escape].min((own[escape] + self.routes[kind][defender as usize]).saturating_sub(journey))
        });
        let mut longest = 0;
        let mut sum = 0;
        let mut count = 0;
        for moves in guarding.chain(taking).map(|moves| i32::from(moves.clamp(1, LONGEST_STOP))) {
            longest = longest.max(moves);
            sum += moves;
            count += 1;
        }
        let journey = i32::from(journey) + in_the_way.len() as i32;
        let late = (journey + longest - i32::from(position.moves_left())).max(0);
        let cost = 2 * journey + 3 * sum + 4 * (count + late);
        Some(Priority { cost, class: (flights | defenders).0 ^ position.theirs().0.rotate_left(32) })
    }

    /// The defenders that can take the checker or step in between.
    #[inline(always)]
    fn defenders(&self, checked: &Board, defender: Color) -> BitBoard {
        let occupied = checked.occupied();
        let pawns = checked.pawns(defender);
        let mut defenders = checked.attackers(self.square, occupied);
        for square in self.line {
            defenders |= checked.attackers(square, occupied) - pawns;
        }
        if !self.line.is_empty() {
            let steps_in = |&pawn: &Square| !get_pawn_quiets(pawn, defender, occupied).is_disjoint(self.line);
            defenders |= pawns.iter().filter(steps_in).collect::<BitBoard>();
        }
        defenders &= checked.men(defender) - checked.pieces(Piece::King);
        if defenders.is_empty() { defenders } else { defenders - checked.checks(defender).pinned }
    }
}
