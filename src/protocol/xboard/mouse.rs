//! Showing a user where a man can go. XBoard refuses every square that is not marked.

use super::plies::Plies;
use crate::board::{Move, Square};
use crate::notation::{compulsory_captures, write_board};

const QUIET: char = 'Y';
const CAPTURE: char = 'R';
/// XBoard offers a choice of men.
const PROMOTION: char = 'M';
/// XBoard waits for a second leg.
const FIRST_LEG: char = 'C';

/// The man in the user's hand.
#[derive(Default)]
pub struct Mouse {
    lifted: Option<Square>,
}

impl Mouse {
    /// The reply to `lift`. Between two legs, XBoard reports a lift from the victim's square.
    pub fn lift(&mut self, plies: &Plies, square: Square) -> String {
        let second_leg = self.moves(plies).find(|&mv| plies.needs_two_legs(mv) && mv.victim() == square);
        let marks: Vec<(Square, char)> = match second_leg {
            Some(mv) => vec![(mv.to(), CAPTURE)],
            None => {
                self.lifted = Some(square);
                self.moves(plies).map(|mv| mark(plies, mv)).collect()
            }
        };
        let colour_on = |square| marks.iter().find(|(marked, _)| *marked == square).map(|&(_, colour)| colour);
        format!("highlight {}", write_board(colour_on))
    }

    /// Why the man in the user's hand may not move, if another must capture. XBoard would only say that no square is
    /// marked.
    pub fn objection(&self, plies: &Plies) -> Option<String> {
        let rules = plies.game().rules();
        let position = plies.game().position();
        let is_stuck = self.lifted.is_some_and(|from| position.ours().has(from)) && self.moves(plies).next().is_none();
        compulsory_captures(rules, position).filter(|_| is_stuck).map(|moves| format!("Capture is compulsory: {moves}"))
    }

    /// The reply to `put`, if the man promotes there.
    pub fn put(&self, plies: &Plies, square: Square) -> Option<String> {
        let promotions = self.moves(plies).filter(|mv| mv.to() == square).filter_map(Move::promotion);
        let letters: Vec<char> = promotions.map(|piece| char::from(piece).to_ascii_uppercase()).collect();
        let choice: String = "KQRBN".chars().filter(|letter| letters.contains(letter)).collect();
        (!choice.is_empty()).then(|| format!("choice {choice}"))
    }

    fn moves(&self, plies: &Plies) -> impl Iterator<Item = Move> + use<> {
        let lifted = self.lifted;
        plies.game().legal_moves().into_iter().filter(move |mv| Some(mv.from()) == lifted)
    }
}

fn mark(plies: &Plies, mv: Move) -> (Square, char) {
    if plies.needs_two_legs(mv) {
        (mv.victim(), FIRST_LEG)
    } else if mv.promotion().is_some() {
        (mv.to(), PROMOTION)
    } else if plies.game().position().theirs().has(mv.victim()) {
        (mv.to(), CAPTURE)
    } else {
        (mv.to(), QUIET)
    }
}
