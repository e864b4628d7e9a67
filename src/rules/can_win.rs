//! Whether a side can still win, with any help from the other.

use std::collections::{HashSet, VecDeque};

use super::{EarlyCheck, Game, Position, Rules};
use crate::board::{BitBoard, Color, Piece, has_several};

/// With more positions than this to be reached, and men that could win, a win is taken to be among them.
const MOST_POSITIONS: usize = 20_000;

impl Game {
    /// False only if it is certain that no legal moves lead to a win for `side`. Such a side does not win on time either.
    pub fn can_win(&self, side: Color) -> bool {
        let rules = self.rules();
        let key = |position: &Position| if rules.is_progressive() { position.key() } else { position.repetition_key() };
        let mut seen = HashSet::from([key(self.position())]);
        let mut waiting = VecDeque::from([*self.position()]);
        while let Some(position) = waiting.pop_front() {
            if rules.outcome(&position).is_some_and(|outcome| outcome.winner() == Some(side))
                || seen.len() > MOST_POSITIONS
            {
                return true;
            }
            if has_winning_material(rules, &position, side) {
                let later = rules.legal_moves(&position).into_iter().map(|mv| rules.play(&position, mv));
                waiting.extend(later.filter(|next| seen.insert(key(next))));
            }
        }
        false
    }
}

fn has_winning_material(rules: &dyn Rules, position: &Position, side: Color) -> bool {
    if rules.has_compulsory_capture() { can_lose_all(position, side) } else { can_mate(rules, position, side) }
}

/// Bishops on one colour never take a bishop on the other, and can leave a side without a move only if it has pawns.
fn can_lose_all(position: &Position, side: Color) -> bool {
    let board = position.board();
    let bishops = board.pieces(Piece::Bishop);
    let is_out_of_reach = |colour: BitBoard| {
        board.men(!side).is_subset(bishops & colour) && !(board.men(side) & bishops).is_subset(colour)
    };
    !board.pawns(side).is_empty()
        || !is_out_of_reach(BitBoard::LIGHT_SQUARES) && !is_out_of_reach(BitBoard::DARK_SQUARES)
}

fn can_mate(rules: &dyn Rules, position: &Position, side: Color) -> bool {
    let board = position.board();
    let [pawns, knights, bishops, queens] =
        [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Queen].map(|piece| board.pieces(piece));
    let [ours, theirs] = [side, !side].map(|side| board.men(side) - board.pieces(Piece::King));
    // In an area a bishop can change its colour.
    let are_on_one_colour = match rules.areas() {
        Some(layout) if !layout.covered().is_empty() => !has_several(bishops),
        _ => bishops.is_subset(BitBoard::LIGHT_SQUARES) || bishops.is_subset(BitBoard::DARK_SQUARES),
    };
    if ours.is_empty() {
        false
    } else if rules.early_check() == Some(EarlyCheck::Forbidden) {
        // Any check may be the Italian mate.
        true
    } else if ours.is_subset(knights) {
        // A lone knight mates only a king whose own men are in its way, and a queen there would take the knight.
        has_several(ours) || !theirs.is_subset(queens)
    } else {
        // A rook or a queen beside the king would block the check of a bishop.
        !ours.is_subset(bishops) || !are_on_one_colour || !(pawns | knights).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn each_game_has_its_own_men_that_cannot_win() {
        const MATING: [&str; 4] = ["chess", "guschess", "progressive-scottish", "progressive-italian"];
        const LOSING: [&str; 4] = ["antichess", "giveaway", "suicide", "progressive-giveaway"];
        for (names, board, expected) in [
            (MATING, "4k3/8/8/8/8/8/q7/4K3", [false; 4]),
            (MATING, "4k3/8/8/8/8/8/q7/4K1N1", [false, false, false, true]),
            (MATING, "4k3/8/8/8/8/8/r7/4K1N1", [true; 4]),
            (MATING, "4k3/8/8/8/8/8/r7/4KB2", [false, false, false, true]),
            (MATING, "2b1k3/8/8/8/8/8/r7/4KB2", [false, true, false, true]),
            (MATING, "4k3/p7/8/8/8/8/8/4KB2", [true; 4]),
            (MATING, "4k3/8/8/8/8/8/q6P/4K3", [true; 4]),
            // Black's only move takes the queen.
            (MATING, "k7/1Q6/8/8/8/8/7p/4K3", [false, false, false, false]),
            (LOSING, "2b5/8/8/8/8/8/8/R1B5", [false; 4]),
            (LOSING, "2b5/8/8/8/8/8/8/R4B2", [true; 4]),
            (LOSING, "2r5/8/8/8/8/8/8/K7", [true; 4]),
            // With one move a turn, the colours of their squares decide which knight can take the other.
            (LOSING, "n7/8/8/8/8/8/8/N7", [true; 4]),
            (LOSING, "n7/8/8/8/8/8/8/1N6", [false, false, false, true]),
        ] {
            let can = |name| {
                Variant::named(name)
                    .unwrap()
                    .game_from_fen(&format!("{board} b - - 0 2"))
                    .unwrap()
                    .can_win(Color::White)
            };
            assert_eq!(names.map(can), expected, "{board}");
        }
    }

    #[test]
    fn a_wall_of_pawns_lets_nobody_win() {
        let game = Variant::chess().game_from_fen("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1").unwrap();
        assert_eq!(Color::ALL.map(|side| game.can_win(side)), [false; 2]);
    }
}
