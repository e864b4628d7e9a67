//! How little choice a turn leaves the opponent.

use super::NEVER;
use super::proof_cost::{ProofCosts, proof_costs, rough_proof_costs};
use crate::board::{Color, MoveList, Piece, has_several, mix};
use crate::progressive_giveaway::proof::{Aim, Claim, cannot_win};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::vectorised::vectorised;

const SEEN_SLOTS: usize = 1 << 11;
/// After this many moves, the replies that are left are estimated like free ones.
const MOST_MOVES: u64 = 76;
/// A reply that gets free of its captures is harder to beat than the count of men says.
const FREEDOM: f32 = 2.4;

/// Estimates the proof cost of winning against every reply, by following the replies only while they are forced.
pub struct Forcing {
    /// The positions met in this estimate. A new `salt` empties it at no cost.
    seen: Box<[u64; SEEN_SLOTS]>,
    salt: u64,
    /// The sum of the proof costs where the forced lines end in an open game.
    sum: f32,
    bound: f32,
    moves: u64,
    /// Those ends, if they are wanted.
    leaves: Option<Vec<Position>>,
}

impl Default for Forcing {
    fn default() -> Forcing {
        Forcing { seen: Box::new([0; SEEN_SLOTS]), salt: 0, sum: 0.0, bound: 0.0, moves: 0, leaves: None }
    }
}

impl Forcing {
    /// The proof cost for the side that has just finished its series. It adds the moves that it makes to `nodes`.
    ///
    /// Zero is exact: every reply leaves that side with no man or no move. So is [`NEVER`]: a reply wins or draws at
    /// once. Counting stops as soon as the sum is not likely to stay below `bound`.
    #[inline]
    pub fn proof_cost(&mut self, position: &Position, bound: f32, nodes: &mut u64) -> f32 {
        self.count::<false>(position, bound, nodes)
    }

    /// The same with the fine network where the forced lines end, which takes several times as long.
    pub fn fine_proof_cost(&mut self, position: &Position, claim: Claim, nodes: &mut u64) -> f32 {
        let proof_cost = |leaf: &Position| proof_costs(leaf, nodes).of_claim(leaf, claim);
        let sum = self.leaves(position, claim.aim).map_or(NEVER, |leaves| leaves.iter().map(proof_cost).sum());
        *nodes += self.moves;
        sum
    }

    /// The positions whose proof costs add up to that of this one. Nothing if that is [`NEVER`].
    pub fn leaves(&mut self, position: &Position, aim: Aim) -> Option<Vec<Position>> {
        self.leaves = Some(Vec::new());
        let sum = match aim {
            Aim::Win => self.proof_cost(position, NEVER, &mut 0),
            Aim::AtLeastDraw => self.draw_proof_cost(position, NEVER, &mut 0),
        };
        self.leaves.take().filter(|_| sum < NEVER)
    }

    /// [`Forcing::proof_cost`] for a side that is content with a draw.
    pub fn draw_proof_cost(&mut self, position: &Position, bound: f32, nodes: &mut u64) -> f32 {
        self.count::<true>(position, bound, nodes)
    }

    #[inline(always)]
    fn count<const DRAW_IS_ENOUGH: bool>(&mut self, position: &Position, bound: f32, nodes: &mut u64) -> f32 {
        let attacker = !position.side();
        self.salt = mix(self.salt ^ 0x9b05_688c_2b3e_6c1f, 0x1f83_d9ab_fb41_bd6b);
        (self.sum, self.bound, self.moves) = (0.0, bound, 1);
        follow::<DRAW_IS_ENOUGH>(self, position, attacker);
        *nodes += self.moves;
        self.sum
    }

    #[inline(always)]
    fn add_replies<const DRAW_IS_ENOUGH: bool>(&mut self, position: &Position, attacker: Color) {
        let mut moves = MoveList::new();
        Antichess::add_captures(position, &mut moves);
        if moves.is_empty() && has_one_pawn_move_at_most(position) {
            RULES.add_moves(position, &mut moves);
            if moves.is_empty() {
                self.sum = NEVER;
            }
        } else if moves.is_empty() || self.moves > MOST_MOVES {
            self.sum += self.leaf::<DRAW_IS_ENOUGH>(position, attacker);
            return;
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
                self.sum +=
                    if outcome.winner().map_or(DRAW_IS_ENOUGH, |winner| winner == attacker) { 0.0 } else { NEVER };
            } else {
                self.sum += self.leaf::<DRAW_IS_ENOUGH>(&next, attacker);
            }
            if self.sum >= self.bound {
                return;
            }
        }
    }

    #[inline(always)]
    fn leaf<const DRAW_IS_ENOUGH: bool>(&mut self, position: &Position, attacker: Color) -> f32 {
        if DRAW_IS_ENOUGH && cannot_win(position.board(), !attacker) {
            return 0.0;
        }
        if let Some(leaves) = &mut self.leaves {
            leaves.push(*position);
        }
        let rough = rough_proof_costs(position);
        let claim = Claim { side: attacker, aim: if DRAW_IS_ENOUGH { Aim::AtLeastDraw } else { Aim::Win } };
        ProofCosts { waiter: rough.waiter * FREEDOM, ..rough }.of_claim(position, claim)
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
    fn zero_and_never_agree_with_the_list_of_all_replies() {
        let (mut runner, strategy, mut forcing) = (TestRunner::new(seeded(1)), positions(3, 1..=3), Forcing::default());
        let (mut zeros, mut nevers) = (0, 0);
        for _ in 0..6000 {
            let position = strategy.new_tree(&mut runner).unwrap().current();
            let replies = plain_turns(&position);
            let winners = || replies.iter().map(|(_, end)| RULES.outcome(end).map(|outcome| outcome.winner()));
            let we_win = Some(Some(!position.side()));
            let proof_cost = forcing.proof_cost(&position, NEVER, &mut 0);
            if proof_cost == 0.0 {
                assert!(winners().all(|winner| winner == we_win), "{position:?}");
                zeros += 1;
            } else if proof_cost == NEVER {
                assert!(winners().any(|winner| winner.is_some() && winner != we_win), "{position:?}");
                nevers += 1;
            }
        }
        assert!(zeros >= 20 && nevers >= 20, "{zeros} {nevers}");
    }
}
