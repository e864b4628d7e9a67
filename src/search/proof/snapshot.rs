//! The tables as a stream of bytes, for a checkpoint. Any change to these types or to the keys needs a new version.

use std::io::{self, Read, Write};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::node::Node;
use super::{Proof, Tables};
use crate::board::Color;
use crate::proof::Aim;

#[derive(Serialize, Deserialize)]
enum Entry<N> {
    End,
    Open { key: u64, node: N },
    Proven { key: u64, is_win: bool, for_white: bool, proof: Proof, work: u64 },
}

impl Tables {
    /// Writes all that is known. The search may go on meanwhile, since each entry is true by itself.
    pub fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        // Open nodes come first: one that is proven meanwhile has then not been missed twice.
        for (key, node, _) in self.open.entries() {
            bytes.clear();
            write(&Entry::Open { key, node: &node.lock() }, &mut bytes)?;
            out.write_all(&bytes)?;
        }
        for (is_win, table) in [(true, &self.won), (false, &self.held)] {
            for (key, (side, proof), work) in table.entries() {
                bytes.clear();
                write(&Entry::Proven { key, is_win, for_white: side == Color::White, proof, work }, &mut bytes)?;
                out.write_all(&bytes)?;
            }
        }
        write(&Entry::End, out)
    }

    /// Takes in what [`Tables::save`] wrote, or as much of it as fits.
    pub fn load(&self, mut input: impl Read) -> io::Result<()> {
        loop {
            match postcard::from_io::<Entry<Node>, _>((&mut input, &mut [0; 8])).map_err(io::Error::other)?.0 {
                Entry::End => return Ok(()),
                Entry::Open { key, node } => {
                    let weight = node.weight();
                    self.open.put(key, Arc::new(Mutex::new(node)), weight, |_, _| true);
                }
                Entry::Proven { key, is_win, for_white, proof, work } => {
                    let side = if for_white { Color::White } else { Color::Black };
                    self.put(if is_win { Aim::Win } else { Aim::Hold }, key, (side, proof), work);
                }
            }
        }
    }
}

fn write(entry: &Entry<&Node>, out: impl Write) -> io::Result<()> {
    postcard::to_io(entry, out).map(drop).map_err(io::Error::other)
}

/// A turn as the bits of its moves.
pub mod turn {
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
}
