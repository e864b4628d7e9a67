//! A proof as a file.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::checker::{Checker, Verified};
use super::claim::{Claim, GameValue, is_about, read_position, write_position};
use super::turns::{TurnReader, TurnWriter};
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};
use crate::rules::{Game, Position, Turn};

pub const PROOF: Kind = Kind { name: "proof", version: 1 };

/// The place for the proof of a position. A file that is there must be a proof of the same position, unless `force`
/// is given.
pub fn proof_destination(path: &Path, game: &Game, force: bool) -> Result<Destination, FileError> {
    let game = game.clone();
    Destination::claim(path, force, move |head| is_about(head, PROOF, &game))
}

/// Checks the bytes of a proof, by playing it against every reply. See [`Solver`](crate::progressive_giveaway::Solver).
pub fn verify(bytes: &[u8]) -> Result<Verified, Fault> {
    let mut file = checksummed::open(Cursor::new(bytes), PROOF)?;
    let game = read_position(&mut file)?;
    let value = file.field("result", GameValue::read)?;
    let mut reader = TurnReader::new(file.body());
    let verified = Checker::check(&game, value, &mut |_, position| reader.read(position))?;
    reader.finish()?;
    Ok(verified)
}

/// Makes the proof that `game` has `value`, and checks it on the way.
///
/// `guide` is asked for the turn that upholds a claim in a position. It is shown the turns last used in that series,
/// which take the least room.
pub fn write(
    game: &Game,
    value: GameValue,
    mut guide: impl FnMut(Claim, &Position, &[Turn]) -> Option<Turn>,
) -> Result<Vec<u8>, Fault> {
    let mut writer = TurnWriter::default();
    Checker::check(game, value, &mut |claim, position| {
        let turn = guide(claim, position, writer.recent(position)).ok_or("no turn is known")?;
        writer.write(position, &turn)?;
        Ok(turn)
    })?;
    let mut bytes = Vec::new();
    let fields = [&write_position(game)[..], &[("result", value.name().into())]].concat();
    checksummed::write(&mut bytes, PROOF, &fields, |body| writer.finish(body))?;
    Ok(bytes)
}

/// The same for a file.
pub fn verify_file(path: &Path) -> Result<Result<Verified, Fault>, FileError> {
    checksummed::load_file(path).map(|bytes| verify(&bytes))
}

/// The file itself, or the proofs in a folder and below it, by name.
pub fn proofs_in(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<Vec<_>, _>>();
    let mut paths = paths.map_err(|error| FileError::new("read", path, error))?;
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|extension| extension == "proof"));
    Ok(paths)
}
