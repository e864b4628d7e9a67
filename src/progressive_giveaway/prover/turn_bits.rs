//! A turn in a checkpoint: the bits of its moves.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::board::Move;
use crate::rules::Turn;

pub fn serialize<S: Serializer>(turn: &Turn, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(turn.iter().map(|mv| mv.bits()))
}

pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Turn, D::Error> {
    let moves: Option<Vec<Move>> = Vec::deserialize(deserializer)?.into_iter().map(Move::from_bits).collect();
    Ok(moves.ok_or_else(|| D::Error::custom("not a move"))?[..].into())
}
