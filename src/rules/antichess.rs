//! The moves of antichess: capture is compulsory, the king is an ordinary man, and who cannot move wins.

use super::{MoveRules, Outcome, Position};
use crate::board::{MoveList, Piece, Reach};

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

    /// Whether the side to move has a move.
    #[inline(always)]
    pub fn can_move(position: &Position) -> bool {
        !position.board().pawn_pushes(position.side()).is_empty() || {
            let mut moves = MoveList::new();
            Antichess.add_moves(position, &mut moves);
            !moves.is_empty()
        }
    }
}

impl MoveRules for Antichess {
    #[inline(always)]
    fn add_moves(&self, position: &Position, moves: &mut MoveList) {
        let reach = Reach::new(position.board(), position.side());
        let (victims, passed) = (reach.attacked() & position.theirs(), position.en_passant());
        if (victims | passed).is_empty() {
            reach.add_quiet_moves(&PROMOTIONS, moves);
        } else {
            reach.add_captures(victims, passed, &PROMOTIONS, moves);
        }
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
