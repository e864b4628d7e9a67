//! Proofs of Progressive Giveaway: their files, and the checker. It shares only the rules with the search.
//!
//! A proof is a strategy: one turn for each position that the other side can bring about. The checker makes every
//! reply itself, in a fixed order, so the file holds nothing but those turns.

mod checker;
mod claim;
mod endings;
mod series;
mod turns;

#[cfg(test)]
mod tests;

pub use claim::{Aim, Claim, Value, is_about, read_position, write_position};
pub use endings::cannot_win;

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::Path;

use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, FileError};
use crate::rules::{Game, Position, Turn};
use checker::Checker;
use turns::{Reader, Writer};

const PROOF: Kind = Kind { name: "proof", version: 1 };

/// Why a stored file was refused, or could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{place}: {reason}")]
    At { place: String, reason: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Fault {
    pub fn at(place: impl ToString, reason: impl ToString) -> Fault {
        Fault::At { place: place.to_string(), reason: reason.to_string() }
    }
}

/// A position where a strategy's side is to move, and its turn there.
#[derive(Clone, Debug)]
pub struct Step {
    pub position: Position,
    /// Inside a series, the rest of it.
    pub turn: Turn,
    /// In a win, the most series that the game lasts from here, this one included.
    pub length: u32,
    /// This step and those that are first met below it.
    pub size: usize,
}

/// A proof that has been checked.
#[derive(Debug)]
pub struct Verified {
    pub game: Game,
    /// For the side to move.
    pub value: Value,
    /// In a win or a loss, the most series that the game lasts.
    pub length: u32,
    /// Each position once, before those that follow from it. A draw has the steps of both sides.
    pub steps: Vec<Step>,
    /// The endings that were taken on trust, such as `BNK v B`.
    pub trusted: BTreeSet<String>,
}

/// The place for the proof of a position.
pub fn destination(path: &Path, game: &Game, force: bool) -> Result<Destination, FileError> {
    let game = game.clone();
    Destination::claim(path, force, move |head| is_about(head, PROOF, &game))
}

/// Checks the bytes of a proof.
pub fn verify(bytes: &[u8]) -> Result<Verified, Fault> {
    let mut file = checksummed::open(Cursor::new(bytes), PROOF)?;
    let game = read_position(&mut file)?;
    let value = file.field("result", Value::read)?;
    let mut reader = Reader::new(file.body());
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
    value: Value,
    mut guide: impl FnMut(Claim, &Position, &[Turn]) -> Option<Turn>,
) -> Result<Vec<u8>, Fault> {
    let mut writer = Writer::default();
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
