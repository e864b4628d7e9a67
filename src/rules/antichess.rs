//! The moves of antichess: capture is compulsory, the king is an ordinary man, and who cannot move wins.

use super::move_rules::{MoveRules, Unplayable, is_listed};
use super::outcome::Outcome;
use super::position::Position;
use crate::board::{BitBoard, Castling, Move, MoveList, Piece};

const PROMOTIONS: [Piece; 5] = [Piece::Rook, Piece::King, Piece::Bishop, Piece::Knight, Piece::Queen];

/// The rules of antichess for a single move. There is no castling.
#[derive(Clone, Copy, Debug)]
pub struct Antichess;

impl Antichess {
    /// Whether the side to move must capture.
    #[inline(always)]
    pub fn must_capture(position: &Position) -> bool {
        let victims = position.board().attacked_by(position.side()) & position.theirs();
        !(victims | position.en_passant()).is_empty()
    }

    /// Adds the captures of the side to move.
    #[inline(always)]
    pub fn add_captures(position: &Position, moves: &mut MoveList) {
        position.board().add_captures(position.side(), position.en_passant(), &PROMOTIONS, moves);
    }

    /// Adds the moves of a side that has no capture.
    #[inline(always)]
    pub fn add_quiet_moves(position: &Position, moves: &mut MoveList) {
        position.board().add_quiet_moves(position.side(), &PROMOTIONS, moves);
    }

    /// Whether the side to move has a move.
    #[inline(always)]
    pub fn can_move(position: &Position) -> bool {
        let board = position.board();
        let side = position.side();
        !board.pawn_pushes(side).is_empty()
            || !(board.attacked_by_pieces(side) - position.ours()).is_empty()
            || Antichess::must_capture(position)
    }
}

/// The rules of a game of this kind: capture is compulsory, and the men move as in antichess.
pub trait LosingRules: MoveRules + Copy {
    /// Adds the moves of a side that has no capture.
    #[inline(always)]
    fn add_quiet_moves(position: &Position, moves: &mut MoveList) {
        Antichess::add_quiet_moves(position, moves);
    }
}

impl LosingRules for Antichess {}

impl MoveRules for Antichess {
    const HAS_CASTLING: bool = false;
    const MUST_CAPTURE: bool = true;

    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        Antichess::add_captures(position, moves);
        if moves.is_empty() {
            Antichess::add_quiet_moves(position, moves);
        }
    }

    fn has_move(&self, position: &Position, mv: Move) -> bool {
        position.board().has_quiet_move(position.side(), mv) && !Antichess::must_capture(position)
            || is_listed(self, position, mv)
    }

    fn set_up(&self, position: Position) -> Result<Position, Unplayable> {
        Ok(position.with_castling(Castling::NONE))
    }

    /// Only bishops are left, and the two sides' never meet.
    #[inline(always)]
    fn is_dead_in_single_moves(&self, position: &Position) -> bool {
        let is_only_on = |colour| position.ours().is_subset(colour) && position.theirs().is_disjoint(colour);
        position.board().occupied() == position.board().pieces(Piece::Bishop)
            && (is_only_on(BitBoard::LIGHT_SQUARES) || is_only_on(BitBoard::DARK_SQUARES))
    }

    #[inline(always)]
    fn cuts_series_short(&self, position: &Position) -> bool {
        position.theirs().is_empty()
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        if position.ours().is_empty() {
            Some(Outcome::NoMen(position.side()))
        } else if position.theirs().is_empty() {
            Some(Outcome::NoMen(!position.side()))
        } else if !Antichess::can_move(position) {
            Some(Outcome::NoMove(position.side()))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{Captures, Square};
    use crate::rules::testing::{positions, seeded};
    use crate::rules::{Alternating, Rules};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_captures_are_counted_as_the_list_has_them(start in positions(12, 1..=2)) {
            let rules = Alternating(Antichess);
            for position in rules.legal_moves(&start).into_iter().map(|mv| rules.play(&start, mv)) {
                let mut list = MoveList::new();
                Antichess::add_captures(&position, &mut list);
                let listed = match list[..] {
                    [] => Captures::None,
                    [only] => Captures::One(only),
                    _ => Captures::Several,
                };
                prop_assert_eq!(position.board().captures(position.side(), position.en_passant()), listed);
            }
        }

        #[test]
        fn one_quiet_move_is_judged_as_the_list_has_it(position in positions(12, 1..=2)) {
            let mut quiet = MoveList::new();
            Antichess::add_quiet_moves(&position, &mut quiet);
            for plain in Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| Move::new(from, to))) {
                for mv in [plain, plain.promoting_to(Piece::King), plain.en_passant()] {
                    prop_assert_eq!(position.board().has_quiet_move(position.side(), mv), quiet.contains(&mv), "{}", mv);
                }
            }
        }
    }

    #[test]
    fn an_only_capture_may_be_en_passant() {
        let position = crate::notation::read_fen(&Alternating(Antichess), "8/8/8/3pP3/8/8/8/8 w - d6 0 1").unwrap();
        let only = Move::new(Square::E5, Square::D6).en_passant();
        assert_eq!(position.board().captures(position.side(), position.en_passant()), Captures::One(only));
    }
}
