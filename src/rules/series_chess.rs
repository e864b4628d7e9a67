//! The moves of chess inside a series, where a check may come too early.

use super::chess::Chess;
use super::game_rules::Rules;
use super::move_rules::{EarlyCheck, MoveRules, Unplayable, is_listed};
use super::outcome::Outcome;
use super::position::Position;
use super::progressive::{Progressive, QUIET_SERIES_TO_DRAW};
use crate::board::{Move, MoveList, MoveSink, Piece, WithoutChecks, has_several};

/// A constant would be made anew at each use, layout and all.
static CHESS: Chess = Chess::ORTHODOX;

/// The rules of progressive chess for a single move.
#[derive(Clone, Copy, Debug)]
pub struct SeriesChess(pub EarlyCheck);

impl SeriesChess {
    /// Whether the next move may give check.
    #[inline(always)]
    pub fn allows_check(self, position: &Position) -> bool {
        self.0 == EarlyCheck::EndsSeries || position.moves_left() == 1
    }

    #[inline(always)]
    fn add(self, position: &Position, sink: &mut impl MoveSink) {
        let Position { ref board, side, .. } = *position;
        let moves = CHESS.moves(position, board.checks(side));
        if self.allows_check(position) {
            moves.add::<true, true>(sink);
        } else {
            moves.add::<true, true>(&mut WithoutChecks::new(board, side, sink));
        }
    }

    /// Whether no mate can ever come of these men.
    fn is_dead(self, position: &Position) -> bool {
        let others = position.board().occupied() - position.board().pieces(Piece::King);
        // Bishops on one colour can give the Italian mate, to a king that may not uncover a check.
        CHESS.is_dead(position) && (self.0 == EarlyCheck::EndsSeries || !has_several(others))
    }
}

impl MoveRules for SeriesChess {
    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        self.add(position, moves);
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> u32 {
        let mut count = 0;
        self.add(position, &mut count);
        count
    }

    #[inline(always)]
    fn has_move(&self, position: &Position, mv: Move) -> bool {
        let Position { board, side, .. } = *position;
        if mv.is_castling() || mv.is_en_passant() {
            return is_listed(self, position, mv);
        }
        board.has_plain_move(side, mv) && {
            let after = board.after(side, mv);
            !after.is_in_check(side) && (self.allows_check(position) || !after.is_in_check(!side))
        }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        // A series is played to its end, and the draw that leaves no moves comes before the one that does.
        let may_be_dead = position.moves_made == 0 && position.quiet < QUIET_SERIES_TO_DRAW;
        // One move is enough, and nearly always a pawn has one.
        let has_pawn_move = position.board().first_push(position.side()).is_some_and(|mv| self.has_move(position, mv));
        match if has_pawn_move { 1 } else { self.count_moves(position) } {
            0 if self.is_check(position) => Some(Outcome::Mate(!position.side())),
            0 => Some(Outcome::Stalemate),
            _ => (may_be_dead && self.is_dead(position)).then_some(Outcome::DeadPosition),
        }
    }

    fn set_up(&self, position: Position) -> Result<Position, Unplayable> {
        let mut position = CHESS.set_up(position)?;
        self.keep_legal_en_passant(&mut position);
        Ok(position)
    }

    #[inline(always)]
    fn cuts_series_short(&self, position: &Position) -> bool {
        self.0 == EarlyCheck::EndsSeries && position.board().is_in_check(!position.side())
    }

    fn is_check(&self, position: &Position) -> bool {
        CHESS.is_check(position)
    }

    fn early_check(&self) -> Option<EarlyCheck> {
        Some(self.0)
    }

    #[inline(always)]
    fn keep_legal_en_passant(&self, position: &mut Position) {
        let Position { board, side, .. } = *position;
        for to in position.en_passant() {
            let is_allowed = |mv| self.allows_check(position) || !board.after(side, mv).is_in_check(!side);
            if !board.legal_en_passant(side, to).any(is_allowed) {
                position.double_steps &= !(1 << to.file() as u8);
            }
        }
    }
}

/// The rules of progressive chess, Italian or Scottish.
pub type ProgressiveChess = Progressive<SeriesChess>;

pub const ITALIAN: ProgressiveChess = Progressive(SeriesChess(EarlyCheck::Forbidden));
pub const SCOTTISH: ProgressiveChess = Progressive(SeriesChess(EarlyCheck::EndsSeries));
pub const ITALIAN_NAME: &str = "progressive-italian";
pub const SCOTTISH_NAME: &str = "progressive-scottish";

impl ProgressiveChess {
    /// The name of its variant.
    pub fn name(self) -> &'static str {
        if self.0.0 == EarlyCheck::Forbidden { ITALIAN_NAME } else { SCOTTISH_NAME }
    }

    /// The same rules without the indirection, if they are those of progressive chess.
    pub fn of(rules: &dyn Rules) -> Option<ProgressiveChess> {
        rules.early_check().map(|early_check| Progressive(SeriesChess(early_check)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Square;
    use crate::rules::game_rules::Rules;
    use crate::rules::series_chess::{ITALIAN, SCOTTISH};
    use crate::rules::testing::{seeded, series_positions};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_check_is_forbidden_or_ends_the_series(start in series_positions(SCOTTISH, 12, 2..=5)) {
            let is_check = |&mv: &_| start.board().after(start.side(), mv).is_in_check(!start.side());
            let mut moves = MoveList::new();
            CHESS.add_moves(&start, &mut moves);
            prop_assert_eq!(&SCOTTISH.legal_moves(&start), &moves);
            for mv in &moves {
                prop_assert_eq!(SCOTTISH.play(&start, *mv).side() != start.side(), is_check(mv));
            }
            moves.retain(|mv| !is_check(mv));
            prop_assert_eq!(ITALIAN.count_moves(&start) as usize, moves.len());
            prop_assert_eq!(ITALIAN.legal_moves(&start), moves);
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_single_move_is_tested_as_the_list_has_it(start in series_positions(SCOTTISH, 16, 1..=5)) {
            let plain = start.board().occupied().iter().flat_map(|from| Square::ALL.map(|to| Move::new(from, to)));
            let kinds = |mv: Move| {
                [mv, mv.castling(), mv.en_passant(), mv.promoting_to(Piece::Knight), mv.promoting_to(Piece::King)]
            };
            let moves: Vec<_> = plain.flat_map(kinds).collect();
            for rules in [ITALIAN, SCOTTISH] {
                let mut listed = MoveList::new();
                rules.add_moves(&start, &mut listed);
                for &mv in &moves {
                    prop_assert_eq!(rules.has_move(&start, mv), listed.contains(&mv), "{}", mv);
                }
            }
        }
    }
}
