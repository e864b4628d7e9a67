//! What a valid proof says of each of its positions.

use crate::board::Move;
use crate::proofs::checker::{Aim, Claim, ProofStep, Verified};
use crate::rules::{Position, Turn};

/// Of a claim that is proven.
#[derive(Clone, Debug, PartialEq)]
pub struct ProvenClaim {
    /// The turn that upholds it, if its side is to move.
    pub turn: Option<Turn>,
    /// The most series that a win takes, this one included. For a draw it is 0.
    pub length: u32,
}

impl ProvenClaim {
    pub fn new(claim: Claim, turn: Option<Turn>, length: u32) -> ProvenClaim {
        ProvenClaim { turn, length: if claim.aim == Aim::Win { length } else { 0 } }
    }

    /// With the rest of its turn, if that begins with these moves.
    pub fn after(self, made: &[Move]) -> Option<ProvenClaim> {
        if made.is_empty() {
            return Some(self);
        }
        Some(ProvenClaim { turn: Some(self.turn?.strip_prefix(made)?.into()), ..self })
    }

    /// The lower, the better to know.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.length, self.turn.is_none())
    }
}

/// Its claims about its own position, and those of its steps.
pub fn facts(
    Verified { game, bounds, length, steps, .. }: Verified,
) -> impl Iterator<Item = (Claim, Position, ProvenClaim)> {
    let start = *game.position();
    let own = bounds.claims(start.side()).filter(move |claim| claim.side != start.side() && game.outcome().is_none());
    let of_step = |ProofStep { claim, position, turn, length, .. }| {
        (claim, position, ProvenClaim::new(claim, Some(turn), length))
    };
    own.map(move |claim| (claim, start, ProvenClaim::new(claim, None, length))).chain(steps.into_iter().map(of_step))
}
