//! The moves of chess and of Guschess, which is chess with free areas.

use super::move_rules::{MoveRules, Unplayable, is_listed};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::{BitBoard, Checks, Color, Layout, LegalMoves, Move, MoveList, Piece, has_several};

/// The rules of chess for a single move, on a board that may have areas.
#[derive(Clone, Debug)]
pub struct Chess {
    layout: Layout,
    /// Guschess is still Guschess on the empty layout.
    has_areas: bool,
}

impl Chess {
    pub const ORTHODOX: Chess = Chess { layout: Layout::EMPTY, has_areas: false };

    pub fn with_areas(layout: Layout) -> Chess {
        Chess { layout, has_areas: true }
    }

    /// The move generator of a position whose `checks` are known.
    #[inline(always)]
    pub fn moves<'a>(&'a self, position: &'a Position, checks: Checks) -> LegalMoves<'a> {
        let board = position.board();
        let side = position.side();
        let castling = position.castling();
        LegalMoves { board, layout: &self.layout, side, checks, castling, passed: position.en_passant() }
    }

    /// Whether no mate can ever come of these men.
    #[inline(always)]
    pub fn is_dead(&self, position: &Position) -> bool {
        let board = position.board();
        if !(board.pieces(Piece::Pawn) | board.straight_sliders()).is_empty() {
            return false;
        }
        let minors = board.occupied() - board.pieces(Piece::King);
        let bishops_on = |colour| minors.is_subset(board.pieces(Piece::Bishop) & colour);
        // In an area a bishop can change its colour.
        !has_several(minors)
            || self.layout.covered().is_empty()
                && (bishops_on(BitBoard::LIGHT_SQUARES) || bishops_on(BitBoard::DARK_SQUARES))
    }
}

impl MoveRules for Chess {
    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        self.moves(position, position.board().checks(position.side())).add::<true, true>(moves);
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u32 {
        let mut count = 0;
        self.moves(position, position.board().checks(position.side())).add::<true, true>(&mut count);
        count
    }

    fn has_move(&self, position: &Position, mv: Move) -> bool {
        self.moves(position, position.board().checks(position.side())).has_quiet(mv) || is_listed(self, position, mv)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let board = position.board();
        let side = position.side();
        let Checks { checkers, pinned, .. } = board.checks(side);
        // One move is enough, and nearly always a pawn has one.
        let has_pawn_move = (checkers | pinned).is_empty() && !board.pawn_pushes(side).is_empty();
        match if has_pawn_move { 1 } else { self.count_moves(position) } {
            0 if self.is_check(position) => Some(Outcome::Mate(!position.side())),
            0 => Some(Outcome::Stalemate),
            _ => self.is_dead(position).then_some(Outcome::DeadPosition),
        }
    }

    fn is_check(&self, position: &Position) -> bool {
        position.board().is_in_check(position.side())
    }

    #[inline(always)]
    fn areas(&self) -> Option<&Layout> {
        self.has_areas.then_some(&self.layout)
    }

    #[inline(always)]
    fn keep_legal_en_passant(&self, position: &mut Position) {
        for to in position.en_passant() {
            if position.board.legal_en_passant(position.side, to).next().is_none() {
                position.double_steps &= !(1 << to.file() as u8);
            }
        }
    }

    fn set_up(&self, mut position: Position) -> Result<Position, Unplayable> {
        let board = position.board();
        for side in Color::ALL {
            let kings = (board.pieces(Piece::King) & board.men(side)).len();
            if kings != 1 {
                return Err(Unplayable::Kings { side, kings });
            }
        }
        if board.is_in_check(!position.side()) {
            return Err(Unplayable::WaitingInCheck(!position.side()));
        }
        self.keep_legal_en_passant(&mut position);
        Ok(position)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::board::{Board, Move, Rank, Square};
    use crate::rules::alternating::Alternating;
    use crate::rules::game_rules::Rules;
    use crate::rules::testing::{chess_positions, layouts, seeded};

    /// Whether the man on `from` attacks `to`, by geometry alone.
    fn attacks(board: &Board, from: Square, to: Square) -> bool {
        let (side, piece) = board.man_on(from).unwrap();
        let x = to.file() as i8 - from.file() as i8;
        let y = to.rank() as i8 - from.rank() as i8;
        let far = x.abs().max(y.abs());
        let clear = || (1..far).all(|i| board.piece_on(from.offset(i * x.signum(), i * y.signum())).is_none());
        let straight = (x == 0) != (y == 0);
        let diagonal = x != 0 && x.abs() == y.abs();
        match piece {
            Piece::Pawn => x.abs() == 1 && y == forward(side),
            Piece::Knight => (x * y).abs() == 2,
            Piece::Bishop => diagonal && clear(),
            Piece::Rook => straight && clear(),
            Piece::Queen => (straight || diagonal) && clear(),
            Piece::King => far == 1,
        }
    }

    fn forward(side: Color) -> i8 {
        if side == Color::White { 1 } else { -1 }
    }

    fn is_attacked(board: &Board, square: Square, by: Color) -> bool {
        board.men(by).iter().any(|from| attacks(board, from, square))
    }

    /// Tries every pair of squares against the words of the rules.
    fn naive_moves(position: &Position, layout: &Layout) -> HashSet<Move> {
        let board = position.board();
        let side = position.side();
        let rank = |square: Square| square.rank().relative_to(side);
        let mut moves = HashSet::new();
        for (from, to) in position.ours().iter().flat_map(|from| (!position.ours()).iter().map(move |to| (from, to))) {
            let mv = Move::new(from, to);
            let is_empty = board.piece_on(to).is_none();
            let in_area = is_empty && layout.areas().any(|area| area.has(from) && area.has(to));
            let ahead = |steps| from.try_offset(0, steps * forward(side)).filter(|&it| board.piece_on(it).is_none());
            if board.piece_on(from) != Some(Piece::Pawn) {
                moves.extend((in_area || attacks(board, from, to)).then_some(mv));
            } else if attacks(board, from, to) && position.en_passant().has(to) {
                moves.insert(mv.en_passant());
            } else if in_area && rank(to) != Rank::First
                || !is_empty && attacks(board, from, to)
                || ahead(1) == Some(to)
                || rank(from) == Rank::Second && ahead(1).and(ahead(2)) == Some(to)
            {
                let pieces = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
                moves.extend(pieces.map(|piece| if rank(to) == Rank::Eighth { mv.promoting_to(piece) } else { mv }));
            }
        }
        let king = board.king(side);
        for (letter, way, gap) in [('K', 1, 2), ('Q', -1, 3)] {
            let letter = if side == Color::White { letter } else { letter.to_ascii_lowercase() };
            if position.castling().to_string().contains(letter)
                && (1..=gap).all(|i| board.piece_on(king.offset(i * way, 0)).is_none())
                && (0..=2).all(|i| !is_attacked(board, king.offset(i * way, 0), !side))
            {
                moves.insert(Move::new(king, king.offset(2 * way, 0)).castling());
            }
        }
        moves.retain(|&mv| {
            let after = board.after(side, mv);
            !is_attacked(&after, after.king(side), !side)
        });
        moves
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn the_generator_agrees_with_a_naive_one_on_any_layout(
            mut position in chess_positions(14),
            layout in layouts(),
            choices in any::<[usize; 8]>(),
        ) {
            let rules = Alternating(Chess::with_areas(layout.clone()));
            let mut met = Vec::new();
            for choice in choices {
                let moves = rules.legal_moves(&position);
                prop_assert_eq!(moves.iter().copied().collect::<HashSet<_>>(), naive_moves(&position, &layout));
                prop_assert_eq!(moves.len(), naive_moves(&position, &layout).len());
                prop_assert_eq!(moves.len(), rules.0.count_moves(&position) as usize);

                let mut noisy = MoveList::new();
                let mut quiet = MoveList::new();
                let generator = rules.0.moves(&position, position.board().checks(position.side()));
                generator.add::<true, false>(&mut noisy);
                generator.add::<false, true>(&mut quiet);
                let is_noisy = |mv: &Move| mv.promotion().is_some() || position.theirs().has(mv.victim());
                prop_assert!(noisy.iter().all(is_noisy) && !quiet.iter().any(is_noisy));
                prop_assert_eq!(noisy.len() + quiet.len(), moves.len());
                met.extend(moves.iter().copied());
                prop_assert!(met.iter().all(|mv| generator.has_quiet(*mv) == quiet.contains(mv)));

                let Some(index) = choice.checked_rem(moves.len()) else { break };
                position = rules.play(&position, moves[index]);
            }
        }
    }
}
