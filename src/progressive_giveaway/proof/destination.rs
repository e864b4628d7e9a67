//! Where the proof of one position may be saved.

use std::path::Path;

use super::claim::is_about;
use super::file::{ProofFile, SINGLE, is_pack};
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
        match file.proofs.iter().find(|proof| proof.game.position() != game.position()) {
            Some(other) => Err(format!("this proof belongs to another position, {}", other.game.fen_and_moves())),
            None if file.account.is_some_and(|account| account.unpack(0).is_err()) => {
                Err("it is part of a store".into())
            }
            None => Ok(()),
        }
    })
}
