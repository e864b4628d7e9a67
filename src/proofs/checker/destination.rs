//! Where the proof of one position may be saved.

use std::path::Path;

use super::file::{ProofFile, SINGLE, is_pack};
use super::strategy::Proof;
use super::subject::{is_about, is_same};
use crate::files::{Destination, FileError, checksummed};
use crate::rules::Game;

/// The place for the proof of a position. A file that is there must be a proof of the same position, unless `force`
/// is given.
pub fn proof_destination(path: &Path, game: &Game, force: bool) -> Result<Destination, FileError> {
    let game = game.clone();
    let own = path.to_owned();
    Destination::claim(path, force, move |head| {
        if !is_pack(head) {
            return is_about(head, SINGLE, &game);
        }
        let bytes = checksummed::load_file(&own).map_err(|error| error.to_string())?;
        let file = ProofFile::read(bytes).map_err(|fault| fault.to_string())?;
        file.proofs.iter().try_for_each(|proof| is_same(SINGLE, &proof.game, &game))?;
        match file.account.is_some_and(|account| account.unpack(0).is_err()) {
            true => Err("it is part of a store".into()),
            false => Ok(()),
        }
    })
}

/// Saves a proof that rests on nothing. A bound does not replace a proof that says more.
pub fn save_alone(proof: Proof, place: &Destination) -> Result<(), FileError> {
    let Proof { game, bounds, .. } = &proof;
    let is_beside_old = bounds.value().is_none() && place.path().is_file();
    let old = is_beside_old.then(|| checksummed::load_file(place.path())).transpose()?;
    let mut proofs = old.and_then(|bytes| ProofFile::read(bytes).ok()).map_or(Vec::new(), |file| file.proofs);
    let may_hold = |old: &Proof| !old.premises.is_empty() || !old.check_by_itself().is_err_and(|it| it.is_invalid());
    proofs.retain(|old| old.game.has_same_position(game) && !bounds.implies(old.bounds) && may_hold(old));
    if !proofs.iter().any(|old| old.bounds.implies(*bounds) && old.premises.is_empty()) {
        proofs.push(proof);
    }
    place.write(&ProofFile::write_alone(&proofs))
}
