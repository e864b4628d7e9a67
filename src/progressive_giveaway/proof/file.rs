//! A proof as a file.

use std::io::Cursor;
use std::path::Path;

use super::checker::{Checker, Verified};
use super::claim::{Claim, GameValue, is_about, read_position, write_position};
use super::turns::{TurnReader, TurnWriter};
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};
use crate::rules::{Game, Position, Turn};

pub const PROOF: Kind = Kind { name: "proof", version: 1 };

/// The place for the proof of a position.
pub fn destination(path: &Path, game: &Game, force: bool) -> Result<Destination, FileError> {
    let game = game.clone();
    Destination::claim(path, force, move |head| is_about(head, PROOF, &game))
}

/// Checks the bytes of a proof.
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
