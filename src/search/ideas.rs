//! Telling series that are different ideas from twins, which differ only in idle moves.

use super::report::Verdict;
use crate::board::Move;
use crate::rules::Position;

/// A turn, where it ends, and what is proven of it.
#[derive(Clone, Copy)]
pub struct Idea<'a> {
    pub turn: &'a [Move],
    pub end: Position,
    pub verdict: Verdict,
}

impl Idea<'_> {
    /// Twins take the same men, and share most of their moves, or all but one, or leave all but one man on the same
    /// squares.
    pub fn is_twin_of(&self, other: &Idea) -> bool {
        let length = self.turn.len().max(other.turn.len());
        let shared = || self.turn.iter().filter(|mv| other.turn.contains(mv)).count();
        // At the end of a turn the mover is the waiting side.
        length > 1
            && self.end.ours() == other.end.ours()
            && ((self.end.theirs() - other.end.theirs()).len() <= 1 || shared() >= (length / 2 + 1).min(length - 1))
    }

    fn class(&self) -> u8 {
        match self.verdict {
            Verdict::Win(_) => 0,
            Verdict::Draw | Verdict::Unknown => 1,
            Verdict::Loss(_) => 2,
        }
    }
}

/// The places of the `wanted` turns to show, of these that are ranked best first.
///
/// The best is always among them. A twin gives way to another idea, but a win only to a win, and no turn to a loss.
pub fn varied(ranked: &[Idea], wanted: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    for (class, takes_twins) in (0..3).flat_map(|class| [(class, false), (class, true)]) {
        for (index, idea) in ranked.iter().enumerate() {
            if chosen.len() < wanted
                && (index == 0 || idea.class() == class)
                && !chosen.contains(&index)
                && (takes_twins || !chosen.iter().any(|&other| idea.is_twin_of(&ranked[other])))
            {
                chosen.push(index);
            }
        }
    }
    chosen.sort();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn a_twin_gives_way_to_another_idea_that_is_no_worse_in_kind() {
        let mut game = Variant::italian().new_game();
        game.play("e4 e5 Nc6").unwrap();
        let turns = ["Bb5,Bxc6,a3", "Bb5,Bxc6,h3", "d4,dxe5,a3", "Nf3,d4,a3"].map(|turn| game.read_turn(turn).unwrap());
        let choose = |verdicts: [Verdict; 4], wanted| {
            let idea = |index: usize| {
                let turn = &turns[index];
                Idea { turn, end: game.rules().play_all(game.position(), turn), verdict: verdicts[index] }
            };
            varied(&[0, 1, 2, 3].map(idea), wanted)
        };
        let [open, win, loss] = [Verdict::Unknown, Verdict::Win(3), Verdict::Loss(2)];
        assert_eq!(choose([open; 4], 3), [0, 2, 3]);
        assert_eq!(choose([open; 4], 9), [0, 1, 2, 3]);
        assert_eq!(choose([open, open, loss, loss], 3), [0, 1, 2]);
        assert_eq!(choose([win, win, open, open], 2), [0, 1]);
    }
}
