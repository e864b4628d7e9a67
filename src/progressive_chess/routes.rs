//! About how many moves a man needs to reach a goal, promotion included. This guides a search, and proves nothing.

use cozy_chess::{get_king_moves, get_pawn_quiets};

use crate::board::{BitBoard, Color, Piece, Rank, Square, attacks};
use crate::rules::Position;

/// The length of a route that is too long, or is not there.
pub const FAR: u8 = 15;
/// The moves that it takes to have a defender out of the way, or to screen a square.
const DETOUR: u8 = 2;

/// For each kind of man, a set of squares.
pub type Places = [BitBoard; Piece::NUM];

/// For each kind of man and each square, the length of its route.
pub type Routes = [[u8; Square::NUM]; Piece::NUM];

/// The defenders as they stand at the start. The mover's own men are taken to make way.
pub struct Terrain {
    side: Color,
    king: Square,
    defenders: BitBoard,
    /// Where a man would give check too early, or the king would be in check.
    forbidden: Places,
}

impl Terrain {
    pub fn new(start: &Position) -> Terrain {
        let side = start.side();
        let defenders = start.theirs();
        let king = start.board().king(!start.side());
        let mut forbidden = Piece::ALL.map(|piece| attacks(piece, !side, king, defenders));
        forbidden[Piece::King as usize] = start.board().attacked_by(!side);
        Terrain { side, king, defenders, forbidden }
    }

    /// The routes to a square from which a man guards `flight`.
    pub fn routes_to_guard(&self, flight: Square) -> Routes {
        let walls = self.defenders - self.king.bitboard();
        self.routes(Piece::ALL.map(|piece| attacks(piece, !self.side, flight, walls)), &self.forbidden)
    }

    pub fn routes_to_take(&self, defender: Square) -> Routes {
        self.routes([defender.bitboard(); Piece::NUM], &self.forbidden)
    }

    /// The routes that end with a check by `piece` from `square`.
    pub fn routes_to_check(&self, piece: Piece, square: Square) -> Routes {
        let mut goals = [BitBoard::EMPTY; Piece::NUM];
        let mut forbidden = self.forbidden;
        goals[piece as usize] = square.bitboard();
        forbidden[piece as usize] -= square.bitboard();
        self.routes(goals, &forbidden)
    }

    fn routes(&self, goals: Places, forbidden: &Places) -> Routes {
        let mut routes = [[FAR; Square::NUM]; Piece::NUM];
        for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King] {
            self.spread(piece, goals[piece as usize], forbidden[piece as usize], &mut routes[piece as usize]);
        }
        self.add_pawn_routes(goals[Piece::Pawn as usize], forbidden, &mut routes);
        routes
    }

    /// Goes outward from the goals, ring by ring.
    fn spread(&self, piece: Piece, goals: BitBoard, forbidden: BitBoard, lengths: &mut [u8; Square::NUM]) {
        let mut rings = [BitBoard::EMPTY; (FAR + DETOUR + 1) as usize];
        let mut seen =
            self.king.bitboard() | if piece == Piece::King { get_king_moves(self.king) } else { BitBoard::EMPTY };
        rings[0] = goals;
        for length in 0..FAR {
            let ring = rings[usize::from(length)] - seen;
            seen |= ring;
            for square in ring {
                lengths[square as usize] = length;
                let onward = length + 1 + DETOUR * u8::from(forbidden.has(square));
                rings[usize::from(onward)] |= attacks(piece, self.side, square, self.defenders);
            }
        }
    }

    /// A pawn on its last rank stands for the best man that it could have become.
    fn add_pawn_routes(&self, goals: BitBoard, forbidden: &Places, routes: &mut Routes) {
        const PAWN: usize = Piece::Pawn as usize;
        let landing = |routes: &Routes, piece: usize, to: Square| {
            routes[piece][to as usize] + DETOUR * u8::from(forbidden[piece].has(to))
        };
        let last = Rank::Eighth.relative_to(self.side).bitboard();
        for square in last {
            let promoted = (Piece::Knight as usize..=Piece::Queen as usize).map(|piece| landing(routes, piece, square));
            routes[PAWN][square as usize] = promoted.fold(FAR, u8::min);
        }
        for from in Rank::ALL[1..7].iter().rev().flat_map(|rank| rank.relative_to(self.side).bitboard()) {
            let ahead = get_pawn_quiets(from, self.side, BitBoard::EMPTY);
            let free = get_pawn_quiets(from, self.side, self.defenders)
                | attacks(Piece::Pawn, self.side, from, BitBoard::EMPTY) & self.defenders;
            let steps = ((ahead | free) - self.king.bitboard()).iter();
            let lengths = steps.map(|to| 1 + landing(routes, PAWN, to) + DETOUR * u8::from(!free.has(to)));
            routes[PAWN][from as usize] = if goals.has(from) { 0 } else { lengths.fold(FAR, u8::min) };
        }
    }
}
