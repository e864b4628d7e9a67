//! How little choice a turn leaves the opponent.

use super::effort::rough_efforts;
use super::{NEVER, efforts};
use crate::board::{Color, MoveList, mix};
use crate::p;
use crate::rules::{Antichess, Position, Progressive, Rules};

const RULES: Progressive<Antichess> = Progressive(Antichess);
const SEEN_SLOTS: usize = 1 << 11;

/// Estimates the effort of winning against every reply, by following the replies only while they are forced.
pub struct Forcing {
    /// The positions met in this estimate. A new `salt` empties it at no cost.
    seen: Box<[u64; SEEN_SLOTS]>,
    salt: u64,
    /// Where the forced lines end in an open game, and the sum of their rough efforts.
    leaves: Vec<Position>,
    rough: f32,
    bound: f32,
    moves: u64,
}

impl Default for Forcing {
    fn default() -> Forcing {
        Forcing { seen: Box::new([0; SEEN_SLOTS]), salt: 0, leaves: Vec::new(), rough: 0.0, bound: 0.0, moves: 0 }
    }
}

impl Forcing {
    /// The effort for the side that has just finished its series. It adds the moves that it makes to `nodes`.
    ///
    /// Zero is exact: every reply leaves that side with no man or no move. So is [`NEVER`]: a reply wins or draws at
    /// once. Counting stops as soon as the sum is not likely to stay below `bound`.
    #[inline]
    pub fn effort(&mut self, position: &Position, bound: f32, nodes: &mut u64) -> f32 {
        let attacker = !position.side();
        self.salt = mix(self.salt ^ 0x9b05_688c_2b3e_6c1f, 0x1f83_d9ab_fb41_bd6b);
        self.leaves.clear();
        (self.rough, self.bound, self.moves) = (0.0, bound * p!("SLACK", 1.), 1);
        self.follow(position, attacker);
        *nodes += self.moves;
        if self.rough >= self.bound {
            return self.rough;
        }
        self.rough
    }

    pub fn refine(&mut self, position: &Position, nodes: &mut u64) -> f32 {
        let attacker = !position.side();
        let bound = NEVER;
        self.effort(position, NEVER, nodes);
        let n = self.leaves.len();
        self.leaves.truncate(p!("RL", 8.) as usize);
        let mut effort = 0.0;
        for leaf in &self.leaves {
            let efforts = efforts(leaf, nodes);
            effort += if leaf.side() == attacker { efforts.mover } else { efforts.waiter * p!("FREE", 1.93) };
            if effort >= bound {
                break;
            }
        }
        (effort * n as f32 / self.leaves.len() as f32).powf(p!("RMIX", 1.)) * self.rough.powf(1. - p!("RMIX", 1.))
    }

    fn follow(&mut self, position: &Position, attacker: Color) {
        let mut moves = MoveList::new();
        Antichess::add_captures(position, &mut moves);
        if moves.is_empty() && has_one_pawn_move_at_most(position) {
            RULES.add_moves(position, &mut moves);
            if moves.is_empty() {
                self.rough = NEVER;
            }
        } else if moves.is_empty() || self.moves > p!("FCAP", 195.0) as u64 {
            self.rough += rough_efforts(position).waiter * p!("FREE", 1.93);
            self.leaves.push(*position);
            return;
        }
        for &mv in &moves {
            self.moves += 1;
            let next = RULES.play(position, mv);
            if (moves.len() > 1 || next.side() == attacker) && !self.is_new(&next) {
                continue;
            }
            if next.side() != attacker {
                self.follow(&next, attacker);
            } else if let Some(outcome) = RULES.outcome(&next) {
                self.rough += if outcome.winner() == Some(attacker) { 0.0 } else { NEVER };
            } else {
                self.rough += rough_efforts(&next).mover;
                self.leaves.push(next);
            }
            if self.rough >= self.bound {
                return;
            }
        }
    }

    #[inline(always)]
    fn is_new(&mut self, position: &Position) -> bool {
        let key = position.key() ^ self.salt;
        std::mem::replace(&mut self.seen[key as usize % SEEN_SLOTS], key) != key
    }
}

/// A side with only pawns, and at most one that can step, is as good as forced.
#[inline(always)]
fn has_one_pawn_move_at_most(position: &Position) -> bool {
    position.ours().is_subset(position.board().pieces(crate::board::Piece::Pawn))
        && position.board().pawn_pushes(position.side()).len() <= 1
}
