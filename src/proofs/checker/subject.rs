//! The fields by which a file names its game and its position.

use std::io::BufRead;

use super::flaw::LineFlaw;
use super::games::ProofRules;
use crate::files::Fault;
use crate::files::checksummed::{self, Kind, Opened};
use crate::notation::read_fen;
use crate::rules::Game;

pub fn write_position(game: &Game) -> [(&'static str, String); 3] {
    [("variant", game.variant_name().into()), ("fen", game.fen()), ("moves", game.series_moves().to_string())]
}

/// Why the file that begins with `head` is not one of this kind about the position of `game`, if it is not. One that
/// is too damaged to name a position is of no use to anybody.
pub fn is_about(head: &[u8], kind: Kind, game: &Game) -> Result<(), String> {
    checksummed::is_of_kind(head, kind)?;
    read_position(&mut checksummed::glimpse(head)).map_or(Ok(()), |other| is_same(kind, &other, game))
}

/// Why a file of this kind about the `other` game is not about this one, if it is not.
pub fn is_same(kind: Kind, other: &Game, game: &Game) -> Result<(), String> {
    if other.variant_name() != game.variant_name() {
        Err(format!("this {} belongs to another game, {}", kind.name, other.variant_name()))
    } else if other.position() != game.position() {
        Err(format!("this {} belongs to another position, {}", kind.name, other.fen_and_moves()))
    } else {
        Ok(())
    }
}

pub fn read_variant(file: &mut Opened<impl BufRead>) -> Result<&'static ProofRules, Fault> {
    file.field("variant", |name| ProofRules::named(name).ok_or("not a game that has proofs"))
}

pub fn read_position(file: &mut Opened<impl BufRead>) -> Result<Game, Fault> {
    let rules = read_variant(file)?;
    let mut game = rules.game_at(file.field("fen", |fen| read_fen(&**rules, fen))?);
    file.field("moves", |moves| play_on(&mut game, moves))?;
    Ok(game)
}

/// Plays the moves that a file gives after its FEN. They must leave a position that a file can name again.
pub fn play_on(game: &mut Game, moves: &str) -> Result<(), LineFlaw> {
    let series = game.position().series();
    game.play(moves).map_err(Box::new)?;
    (game.position().series() == series).then_some(()).ok_or(LineFlaw::BeyondSeries(series))
}
