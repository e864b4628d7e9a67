//! The men other than the kings, and their moves wherever the kings stand.

use std::hash::{Hash, Hasher};

use cozy_chess::{get_between_rays, get_king_moves, get_pawn_attacks, get_pawn_quiets};

use super::kings::Kings;
use crate::board::{BitBoard, Board, Castling, Color, Move, Piece, Rank, Square, attacks};
use crate::rules::Position;

/// A position without its kings and its counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EndingPlacement {
    pub men: Board,
    castling: Castling,
    /// See [`Position::passed`].
    passed: BitBoard,
}

/// A move from one placement to another, for all the places of the kings that allow it.
#[derive(Clone, Copy)]
pub enum Shift {
    /// A man moves over these squares.
    Man(BitBoard),
    /// The king steps to any empty square.
    KingStep,
    /// The king takes or castles, while the other stands on one of the `others`.
    King { from: BitBoard, to: Square, others: BitBoard },
}

impl Shift {
    /// Adds to `sources` the places from which this move of `side` leads to one of the `targets`.
    #[inline(always)]
    pub fn add_sources(self, side: Color, targets: &Kings, sources: &mut Kings) {
        match self {
            Shift::Man(between) => sources.add_clear_of(targets, between),
            Shift::KingStep => sources.add_steps_to(targets, side),
            Shift::King { from, to, others } => sources.add(side, from, targets.others(side, to) & others),
        }
    }
}

impl Hash for EndingPlacement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.men.key(self.passed.0 | u64::from(self.castling.bits())));
    }
}

impl EndingPlacement {
    pub fn of(position: &Position) -> EndingPlacement {
        let men = position.board().only(!position.board().pieces(Piece::King));
        EndingPlacement { men, castling: position.castling(), passed: position.passed() }
    }

    /// Whether it has two pieces, so that its ending has 4,096 placements.
    pub fn is_wide(&self) -> bool {
        (self.men.occupied() - self.men.pieces(Piece::Pawn)).len() > 1
    }

    /// Whether `side` has only its king, or only a bishop or a knight against a bare king.
    pub fn cannot_mate(&self, side: Color) -> bool {
        let minors = self.men.pieces(Piece::Knight) | self.men.pieces(Piece::Bishop);
        self.men.men(side).is_empty() || minors.len() == 1 && minors == self.men.occupied()
    }

    /// Whether a move to `next` takes a man or moves a pawn.
    pub fn is_reset_by(&self, next: &EndingPlacement) -> bool {
        self.men.occupied().len() != next.men.occupied().len()
            || self.men.pieces(Piece::Pawn) != next.men.pieces(Piece::Pawn)
    }

    pub fn has_rights_of(&self, other: &EndingPlacement) -> bool {
        self.castling == other.castling && self.passed == other.passed
    }

    /// Visits the moves of `side`, with no regard to checks after them.
    pub fn for_each_move(&self, side: Color, mut visit: impl FnMut(Shift, EndingPlacement)) {
        // The chance to take en passant lasts for one move, and the mover's own double step for the series.
        let own_passed = self.passed & Rank::Third.relative_to(side).bitboard();
        let later = EndingPlacement { passed: own_passed, ..*self };
        for from in self.men.men(side) {
            match self.men.piece_on(from).expect("a man stands there") {
                Piece::Pawn => self.for_each_pawn_move(side, from, &mut visit),
                piece => {
                    for to in attacks(piece, side, from, self.men.occupied()) - self.men.men(side) {
                        visit(Shift::Man(get_between_rays(from, to)), later.after(side, Move::new(from, to)));
                    }
                }
            }
        }
        later.for_each_king_move(side, &mut visit);
    }

    fn for_each_pawn_move(&self, side: Color, from: Square, visit: &mut impl FnMut(Shift, EndingPlacement)) {
        let attacked = get_pawn_attacks(from, side);
        let mut visit = |mv: Move| {
            let between = get_between_rays(from, mv.to());
            let is_watched = |&square: &Square| !get_pawn_attacks(square, side).is_disjoint(self.men.pawns(!side));
            let passed = between.iter().filter(is_watched).collect();
            visit(Shift::Man(between), EndingPlacement { passed, ..self.after(side, mv) });
        };
        for to in get_pawn_quiets(from, side, self.men.occupied()) | attacked & self.men.men(!side) {
            let mv = Move::new(from, to);
            if to.rank() == Rank::Eighth.relative_to(side) {
                for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight] {
                    visit(mv.promoting_to(piece));
                }
            } else {
                visit(mv);
            }
        }
        for to in attacked & self.passed {
            visit(Move::new(from, to).en_passant());
        }
    }

    fn for_each_king_move(&self, side: Color, visit: &mut impl FnMut(Shift, EndingPlacement)) {
        let home = Square::E1.relative_to(side);
        let moved = EndingPlacement { castling: self.castling.after(Move::new(home, home)), ..*self };
        visit(Shift::KingStep, moved);
        for to in self.men.men(!side) {
            let castling = moved.castling.after(Move::new(to, to));
            let shift = Shift::King { from: get_king_moves(to), to, others: BitBoard::FULL };
            visit(shift, EndingPlacement { men: self.men.without(to), castling, ..moved });
        }
        for castle in self.castling.open(side, self.men.occupied()) {
            let safe = Kings::safe(&self.men, side);
            let others = castle.kings_way().iter().fold(BitBoard::FULL, |all, square| all & safe.others(side, square));
            let to = castle.as_move().to();
            let mut men = self.men;
            men.put(home, side, Piece::King);
            let men = men.after(side, castle.as_move()).without(to);
            visit(Shift::King { from: home.bitboard(), to, others }, EndingPlacement { men, ..moved });
        }
    }

    fn after(&self, side: Color, mv: Move) -> EndingPlacement {
        EndingPlacement { men: self.men.after(side, mv), castling: self.castling.after(mv), ..*self }
    }
}
