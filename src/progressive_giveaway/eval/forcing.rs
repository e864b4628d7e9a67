//! How little choice a turn leaves the opponent.

use super::proof_cost::{ProofCosts, proof_costs, rough_proof_costs};
use super::status::Status;
use crate::board::{Color, MoveList, Piece, has_several, mix};
use crate::proofs::checker::{Aim, Claim, cannot_win};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::vectorised::vectorised;

const SEEN_SLOTS: usize = 1 << 11;
/// After this many moves, the replies that are left are estimated like free ones.
const MOST_MOVES: u64 = 76;
/// A reply that gets free of its captures is harder to beat than the count of men says.
const FREEDOM: f32 = 2.8;

/// Estimates the proof cost of winning against every reply, by following the replies only while they are forced.
pub struct Forcing {
    /// The positions met in this estimate. A new `salt` empties it at no cost.
    seen: Box<[u64; SEEN_SLOTS]>,
    salt: u64,
    /// Whether a forced line ends in an open game, and the sum of the proof costs where one does.
    is_open: bool,
    sum: f32,
    /// Whether a forced line ends the game in a way that the attacker does not want.
    is_refuted: bool,
    bound: f32,
    moves: u64,
    /// While this is set, the open ends go into `leaves` and are not estimated.
    wants_leaves: bool,
    leaves: Vec<Position>,
}

impl Default for Forcing {
    fn default() -> Forcing {
        Forcing {
            seen: Box::new([0; SEEN_SLOTS]),
            salt: 0,
            is_open: false,
            sum: 0.0,
            is_refuted: false,
            bound: 0.0,
            moves: 0,
            wants_leaves: false,
            leaves: Vec::new(),
        }
    }
}

impl Forcing {
    /// Whether the side that has just finished its series reaches its aim. It adds the moves that it makes to `nodes`.
    ///
    /// That is proven if every reply leaves the side with no man or no move, and disproven if a reply denies it at
    /// once. Counting stops as soon as the proof cost reaches `bound`.
    #[inline(always)]
    pub fn status(&mut self, position: &Position, aim: Aim, bound: f32, nodes: &mut u64) -> Status {
        let attacker = !position.side();
        self.salt = mix(self.salt ^ 0x9b05_688c_2b3e_6c1f, 0x1f83_d9ab_fb41_bd6b);
        self.is_open = false;
        self.sum = 0.0;
        self.is_refuted = false;
        self.bound = bound;
        self.moves = 1;
        match aim {
            Aim::Win => follow::<false>(self, position, attacker),
            Aim::AtLeastDraw => follow::<true>(self, position, attacker),
        }
        *nodes += self.moves;
        match (self.is_refuted, self.is_open) {
            (true, _) => Status::Disproven,
            (false, true) => Status::Open(self.sum),
            (false, false) => Status::Proven(()),
        }
    }

    /// The proof cost by the fine network where the forced lines end, which takes several times as long. Nothing if
    /// the claim is disproven.
    pub fn fine_proof_cost(&mut self, position: &Position, claim: Claim, nodes: &mut u64) -> Option<f32> {
        let proof_cost = |leaf: &Position| proof_costs(leaf, nodes).of_claim(leaf, claim);
        let sum = self.leaves(position, claim.aim).map(|leaves| leaves.iter().map(proof_cost).sum());
        *nodes += self.moves;
        sum
    }

    /// The positions whose proof costs add up to that of this one. Nothing if the aim is disproven.
    pub fn leaves(&mut self, position: &Position, aim: Aim) -> Option<&[Position]> {
        self.leaves.clear();
        self.wants_leaves = true;
        let status = self.status(position, aim, f32::INFINITY, &mut 0);
        self.wants_leaves = false;
        (status != Status::Disproven).then_some(&self.leaves)
    }

    #[inline(always)]
    fn add_replies<const DRAW_IS_ENOUGH: bool>(&mut self, position: &Position, attacker: Color) {
        let mut moves = MoveList::new();
        Antichess::add_captures(position, &mut moves);
        if moves.is_empty() && has_one_pawn_move_at_most(position) {
            RULES.add_moves(position, &mut moves);
            self.is_refuted |= moves.is_empty();
        } else if moves.is_empty() || self.moves > MOST_MOVES {
            return self.add_leaf::<DRAW_IS_ENOUGH>(position, attacker);
        } else if !has_several(position.theirs()) {
            // Each capture takes the last man.
            return;
        }
        for &mv in &moves {
            self.moves += 1;
            let next = RULES.play(position, mv);
            if (moves.len() > 1 || next.side() == attacker) && !self.is_new(&next) {
                continue;
            }
            if next.side() != attacker {
                follow::<DRAW_IS_ENOUGH>(self, &next, attacker);
            } else if let Some(outcome) = RULES.outcome(&next) {
                self.is_refuted |= !outcome.winner().map_or(DRAW_IS_ENOUGH, |winner| winner == attacker);
            } else {
                self.add_leaf::<DRAW_IS_ENOUGH>(&next, attacker);
            }
            if self.is_refuted || self.is_open && self.sum >= self.bound {
                return;
            }
        }
    }

    #[inline(always)]
    fn add_leaf<const DRAW_IS_ENOUGH: bool>(&mut self, position: &Position, attacker: Color) {
        if DRAW_IS_ENOUGH && cannot_win(position.board(), !attacker) {
            return;
        }
        self.is_open = true;
        if self.wants_leaves {
            return self.leaves.push(*position);
        }
        let rough = rough_proof_costs(position);
        let claim = Claim { side: attacker, aim: if DRAW_IS_ENOUGH { Aim::AtLeastDraw } else { Aim::Win } };
        self.sum += ProofCosts { waiter: rough.waiter * FREEDOM, ..rough }.of_claim(position, claim);
    }

    #[inline(always)]
    fn is_new(&mut self, position: &Position) -> bool {
        let key = position.key() ^ self.salt;
        std::mem::replace(&mut self.seen[key as usize % SEEN_SLOTS], key) != key
    }
}

vectorised! {
    fn follow<const DRAW_IS_ENOUGH: bool>(forcing: &mut Forcing, position: &Position, attacker: Color) {
        forcing.add_replies::<DRAW_IS_ENOUGH>(position, attacker);
    }
}

/// A side with only pawns, and at most one that can step, is as good as forced.
#[inline(always)]
fn has_one_pawn_move_at_most(position: &Position) -> bool {
    position.ours().is_subset(position.board().pieces(Piece::Pawn))
        && position.board().pawn_pushes(position.side()).len() <= 1
}

#[cfg(test)]
mod tests {
    use proptest::strategy::{Strategy, ValueTree};
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::rules::testing::{plain_turns, positions, seeded};

    #[test]
    fn its_verdicts_agree_with_the_list_of_all_replies() {
        let mut runner = TestRunner::new(seeded(1));
        let strategy = positions(3, 1..=3);
        let mut forcing = Forcing::default();
        let mut proven = 0;
        let mut disproven = 0;
        for _ in 0..6000 {
            let position = strategy.new_tree(&mut runner).unwrap().current();
            let replies = plain_turns(&position);
            let winners = || replies.iter().map(|(_, end)| RULES.outcome(end).map(|outcome| outcome.winner()));
            let we_win = Some(Some(!position.side()));
            let status = forcing.status(&position, Aim::Win, f32::INFINITY, &mut 0);
            if status.is_proven() {
                assert!(winners().all(|winner| winner == we_win), "{position:?}");
                proven += 1;
            } else if status == Status::Disproven {
                assert!(winners().any(|winner| winner.is_some() && winner != we_win), "{position:?}");
                disproven += 1;
            }
        }
        assert!(proven >= 20 && disproven >= 20, "{proven} {disproven}");
    }
}
