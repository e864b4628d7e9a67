//! The tables as a stream of bytes, for a checkpoint. Any change to these types or to the keys needs a new version.

use std::borrow::Borrow;
use std::io::{self, Read, Write};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Proof;
use super::node::Node;
use super::tables::Tables;
use crate::board::Color;
use crate::progressive_giveaway::proof::Aim;

#[derive(Serialize, Deserialize)]
enum Entry<N> {
    End,
    Open { key: u64, node: N },
    Proven { key: u64, is_win: bool, for_white: bool, proof: Proof, work: u64 },
}

impl<N: Borrow<Node>> Entry<N> {
    /// The key, changed so as to tell an open node from the proof that has the same, and how much the entry knows.
    fn name_and_work(&self) -> Option<(u64, u64)> {
        match self {
            Entry::End => None,
            Entry::Open { key, node } => Some((!key, node.borrow().work)),
            Entry::Proven { key, .. } => Some((*key, 0)),
        }
    }
}

impl Tables {
    /// Writes all that is known, and what else was `kept` of an earlier run. The search may go on meanwhile, since
    /// each entry is true by itself.
    pub fn save(&self, kept: Option<&mut dyn Read>, out: &mut dyn Write) -> io::Result<()> {
        let mut names = Vec::new();
        let mut encode = |entry: Entry<&Node>| {
            names.extend(entry.name_and_work().filter(|_| kept.is_some()));
            postcard::to_stdvec(&entry).map_err(io::Error::other)
        };
        // Open nodes come first: one that is proven meanwhile has then not been missed twice.
        for (key, node, _) in self.open.entries() {
            let bytes = encode(Entry::Open { key, node: &node.lock() })?;
            out.write_all(&bytes)?;
        }
        for (is_win, table) in [(true, &self.won), (false, &self.held)] {
            for (key, (side, proof), work) in table.entries() {
                out.write_all(&encode(Entry::Proven { key, is_win, for_white: side == Color::White, proof, work })?)?;
            }
        }
        names.sort_unstable();
        let is_missing = |entry: &Entry<Node>| {
            let Some((name, work)) = entry.name_and_work() else { return false };
            names.binary_search_by_key(&name, |&(name, _)| name).map_or(true, |place| names[place].1 < work)
        };
        match kept {
            Some(kept) => copy(kept, is_missing, out),
            None => write(&Entry::End, out),
        }
    }

    /// Takes in what [`Tables::save`] wrote, or as much of it as fits. Returns whether every open node does.
    pub fn load(&self, input: &mut dyn Read) -> io::Result<bool> {
        let mut open = 0;
        loop {
            match read(input)? {
                Entry::End => return Ok(self.open.entries().count() >= open),
                Entry::Open { key, node } => {
                    open += 1;
                    let weight = node.weight();
                    self.open
                        .put(key, Arc::new(Mutex::new(node)), weight, |new, old| new.lock().work > old.lock().work);
                }
                Entry::Proven { key, is_win, for_white, proof, work } => {
                    let side = if for_white { Color::White } else { Color::Black };
                    self.put(if is_win { Aim::Win } else { Aim::Hold }, key, (side, proof), work);
                }
            }
        }
    }

    /// Copies what must outlast the tables that it was loaded into: the proofs, since a full table drops some, and if
    /// asked the open nodes.
    pub fn keep(input: &mut dyn Read, with_open: bool, out: &mut dyn Write) -> io::Result<()> {
        copy(input, |entry| with_open || !matches!(entry, Entry::Open { .. }), out)
    }
}

/// Copies the entries that are wanted, and the end.
fn copy(input: &mut dyn Read, is_wanted: impl Fn(&Entry<Node>) -> bool, out: &mut dyn Write) -> io::Result<()> {
    loop {
        match read(input)? {
            Entry::End => return write(&Entry::End, out),
            entry if is_wanted(&entry) => write(&entry, out)?,
            _ => {}
        }
    }
}

fn read(input: &mut dyn Read) -> io::Result<Entry<Node>> {
    Ok(postcard::from_io((input, &mut [0; 8])).map_err(io::Error::other)?.0)
}

fn write(entry: &Entry<Node>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&postcard::to_stdvec(entry).map_err(io::Error::other)?)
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
