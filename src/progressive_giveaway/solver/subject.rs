//! The position that a checkpoint, a plan or a unit is about.

use std::io::BufRead;

use crate::files::Fault;
use crate::files::checksummed::Opened;
use crate::proofs::checker::{self, GIVEAWAY_PROOFS, ProofRules};
use crate::rules::Game;

/// Only Progressive Giveaway has such files.
pub fn read_position(file: &mut Opened<impl BufRead>) -> Result<Game, Fault> {
    let game = checker::read_position(file)?;
    let is_own = ProofRules::of(&game) == GIVEAWAY_PROOFS;
    is_own.then_some(game).ok_or_else(|| Fault::at("line 2 (variant)", format!("not {GIVEAWAY_PROOFS}")))
}
