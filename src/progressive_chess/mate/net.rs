//! Mating nets: a check to end with, and how far a position is from making it mate.

use cozy_chess::{get_between_rays, get_king_moves, get_pawn_quiets};

use super::routes::{FAR, Routes, Terrain};
use crate::board::{BitBoard, Board, Color, Piece, Rank, Square, attacks};
use crate::progressive_chess::beam::Promise;
use crate::rules::Position;

/// Room for eight flights and the defenders. In a larger army, some share a number.
const CHORES: usize = 32;
/// A chore that seems to take longer may still be got round, by a pin or a block.
const LONGEST_CHORE: u8 = 8;

/// What may have to be done before a check is mate: to guard each flight, and to take each defender.
pub struct Chores {
    king: Square,
    guarding: [u8; Square::NUM],
    taking: [u8; Square::NUM],
    /// For each kind of man and each square, the moves that it needs for each chore.
    lengths: Vec<[u8; CHORES]>,
}

impl Chores {
    pub fn new(start: &Position, terrain: &Terrain) -> Chores {
        let (king, lengths) = (start.board().king(!start.side()), vec![[FAR; CHORES]; Piece::NUM * Square::NUM]);
        let mut chores = Chores { king, guarding: [0; Square::NUM], taking: [0; Square::NUM], lengths };
        for (chore, flight) in get_king_moves(king).iter().enumerate() {
            chores.guarding[flight as usize] = chores.add(chore, &terrain.routes_to_guard(flight));
        }
        for (chore, defender) in (8..CHORES).cycle().zip(start.theirs() - king.bitboard()) {
            chores.taking[defender as usize] = chores.add(chore, &terrain.routes_to_take(defender));
        }
        chores
    }

    fn add(&mut self, chore: usize, routes: &Routes) -> u8 {
        self.lengths.iter_mut().zip(routes.as_flattened()).for_each(|(lengths, &length)| lengths[chore] = length);
        chore as u8
    }

    #[inline(always)]
    fn of(&self, board: &Board, man: Square) -> &[u8; CHORES] {
        &self.lengths[board.index_on(man) * Square::NUM + man as usize]
    }

    /// For each chore, the moves that the nearest of the `men` needs.
    #[inline(always)]
    fn nearest(&self, board: &Board, men: BitBoard) -> [u8; CHORES] {
        men.iter().fold([FAR; CHORES], |least, man| {
            let lengths = self.of(board, man);
            std::array::from_fn(|chore| least[chore].min(lengths[chore]))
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
        let (side, king) = (start.side(), start.board().king(!start.side()));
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
                let (first, last) = (from(man), from(self.square));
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
    pub fn promise(&self, chores: &Chores, position: &Position) -> Option<Promise> {
        let (board, side, king) = (position.board(), position.side(), chores.king);
        let (checker, journey) = self.checker(position)?;
        let helpers = position.ours() - checker.bitboard();
        let in_the_way = (self.line | self.square.bitboard()) & helpers;
        let mut ghost = (self.line & board.occupied()).iter().fold(board.without(checker), Board::without);
        ghost.put(self.square, side, self.piece);

        let flights = get_king_moves(king) - ghost.men(!side) - ghost.without(king).attacked_by(side);
        let foils = self.foils(&ghost, !side) | self.line & position.theirs();
        let (nearest, own) = (chores.nearest(board, helpers), chores.of(board, checker));
        let guarding = flights.iter().map(|flight| nearest[usize::from(chores.guarding[flight as usize]) % CHORES]);
        let taking = foils.iter().map(|foil| {
            let chore = usize::from(chores.taking[foil as usize]) % CHORES;
            let promotes = own[chore] + checker.rank().relative_to(side) as u8 > Rank::Eighth as u8;
            let kind = if promotes { self.piece as usize } else { board.index_on(checker) };
            nearest[chore].min((own[chore] + self.routes[kind][foil as usize]).saturating_sub(journey))
        });
        let (mut longest, mut sum, mut count) = (0, 0, 0);
        for moves in guarding.chain(taking).map(|moves| i32::from(moves.clamp(1, LONGEST_CHORE))) {
            (longest, sum, count) = (longest.max(moves), sum + moves, count + 1);
        }
        let journey = i32::from(journey) + in_the_way.len() as i32;
        let late = (journey + longest - i32::from(position.moves_left())).max(0);
        let cost = 2 * journey + 3 * sum + 4 * (count + late);
        Some(Promise { cost, class: (flights | foils).0 ^ position.theirs().0.rotate_left(32) })
    }

    /// The defenders that can take the checker or step in between.
    #[inline(always)]
    fn foils(&self, ghost: &Board, defender: Color) -> BitBoard {
        let (occupied, pawns) = (ghost.occupied(), ghost.pawns(defender));
        let mut foils = ghost.attackers(self.square, occupied);
        for square in self.line {
            foils |= ghost.attackers(square, occupied) - pawns;
        }
        if !self.line.is_empty() {
            let steps_in = |&pawn: &Square| !get_pawn_quiets(pawn, defender, occupied).is_disjoint(self.line);
            foils |= pawns.iter().filter(steps_in).collect::<BitBoard>();
        }
        foils &= ghost.men(defender) - ghost.pieces(Piece::King);
        if foils.is_empty() { foils } else { foils - ghost.checks(defender).pinned }
    }
}
