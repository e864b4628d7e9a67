//! What is to be proven, and what is kept of a proof.

use serde::{Deserialize, Serialize};

use crate::board::{Color, Move};
use crate::proofs::checker::Claim;
use crate::rules::{Position, Turn};

/// With more men than this, only the count of quiet series makes a draw worth looking for.
pub const MOST_MEN_IN_A_DRAW: u32 = 12;

/// Whether the men are so few, or the quiet series so many, that a draw may be easier to prove than a win.
pub fn is_draw_near(position: &Position) -> bool {
    position.board().occupied().len() <= MOST_MEN_IN_A_DRAW || position.quiet_series() >= 6
}

/// How long a proven win takes. The loser wants it long, and then hard to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Length {
    pub series: u32,
    pub work: u64,
}

impl Length {
    /// The length from one turn earlier, where the proof took `work` nodes to find.
    pub fn after_turn(self, work: u64) -> Length {
        Length { series: self.series + 1, work: work.max(self.work) }
    }

    /// The length from one turn later.
    pub fn before_turn(self) -> Length {
        Length { series: self.series - 1, ..self }
    }
}

/// The turn to make in a proven position: the winner's, or the loser's toughest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProvenTurn {
    #[serde(with = "super::encoding::turn")]
    pub turn: Turn,
    pub length: Length,
}

impl ProvenTurn {
    /// Keeps a turn of the loser, after which the win takes `rest`, if it holds out longer than the `toughest` so far.
    pub fn keep_tougher(toughest: &mut Option<ProvenTurn>, moves: &[Move], rest: Length) {
        let length = rest.after_turn(0);
        if toughest.as_ref().is_none_or(|toughest| toughest.length < length) {
            *toughest = Some(ProvenTurn { turn: moves.into(), length });
        }
    }
}

/// A claim to be proven, within a depth limit. Its side is the attacker, and to reach its aim is called a win here.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub claim: Claim,
    /// The first series that is not searched.
    pub horizon: u16,
}

impl Goal {
    pub fn unlimited(claim: Claim) -> Goal {
        Goal { claim, horizon: u16::MAX }
    }

    pub(super) fn attacker(self) -> Color {
        self.claim.side
    }

    /// A node serves one goal only.
    pub(super) fn key(self, position: &Position) -> u64 {
        let goal = u64::from(self.horizon) << 2 | (self.claim.aim as u64) << 1 | self.attacker() as u64;
        position.key() ^ goal.wrapping_mul(0x5be0_cd19_137e_2179)
    }
}
