//! The tables as a stream of bytes, for a checkpoint. Any change to these types or to the keys needs a new version.

use std::borrow::Borrow;
use std::io::{self, Read, Write};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::goal::ProvenTurn;
use super::node::ProofNode;
use super::tables::Tables;
use crate::board::Color;
use crate::proofs::checker::Aim;

#[derive(Serialize, Deserialize)]
enum SnapshotEntry<N> {
    End,
    Open { key: u64, node: N },
    Proven { key: u64, is_win: bool, for_white: bool, proof: ProvenTurn, work: u64 },
}

impl<N: Borrow<ProofNode>> SnapshotEntry<N> {
    /// The key, changed so as to tell an open node from the proof that has the same, and how much the entry knows.
    fn name_and_work(&self) -> Option<(u64, u64)> {
        match self {
            SnapshotEntry::End => None,
            SnapshotEntry::Open { key, node } => Some((!key, node.borrow().work)),
            SnapshotEntry::Proven { key, .. } => Some((*key, 0)),
        }
    }
}

impl Tables {
    /// Writes all that is known, and what else was `kept` of an earlier run. The search may go on meanwhile, since
    /// each entry is true by itself.
    pub fn save(&self, kept: Option<&mut dyn Read>, out: &mut dyn Write) -> io::Result<()> {
        let mut names = Vec::new();
        let mut encode = |entry: SnapshotEntry<&ProofNode>| {
            names.extend(entry.name_and_work().filter(|_| kept.is_some()));
            postcard::to_stdvec(&entry).map_err(io::Error::other)
        };
        // Open nodes come first: one that is proven meanwhile has then not been missed twice.
        for (key, node, _) in self.open.entries() {
            let bytes = encode(SnapshotEntry::Open { key, node: &node.lock() })?;
            out.write_all(&bytes)?;
        }
        for (is_win, table) in [(true, &self.won), (false, &self.not_lost)] {
            for (key, (side, proof), work) in table.entries() {
                out.write_all(&encode(SnapshotEntry::Proven {
                    key,
                    is_win,
                    for_white: side == Color::White,
                    proof,
                    work,
                })?)?;
            }
        }
        names.sort_unstable();
        let is_missing = |entry: &SnapshotEntry<ProofNode>| {
            let Some((name, work)) = entry.name_and_work() else { return false };
            names.binary_search_by_key(&name, |&(name, _)| name).map_or(true, |place| names[place].1 < work)
        };
        match kept {
            Some(kept) => copy(kept, is_missing, out),
            None => write(&SnapshotEntry::End, out),
        }
    }

    /// Takes in what [`Tables::save`] wrote, or as much of it as fits. Returns whether every open node does.
    pub fn load(&self, input: &mut dyn Read) -> io::Result<bool> {
        let mut open = 0;
        loop {
            match read(input)? {
                SnapshotEntry::End => return Ok(self.open.entries().count() >= open),
                SnapshotEntry::Open { key, node } => {
                    open += 1;
                    let weight = node.weight();
                    self.open
                        .put(key, Arc::new(Mutex::new(node)), weight, |new, old| new.lock().work > old.lock().work);
                }
                SnapshotEntry::Proven { key, is_win, for_white, proof, work } => {
                    let side = if for_white { Color::White } else { Color::Black };
                    self.put(if is_win { Aim::Win } else { Aim::AtLeastDraw }, key, (side, proof), work);
                }
            }
        }
    }

    /// Copies what must outlast the tables that it was loaded into: the proofs, since a full table drops some, and if
    /// asked the open nodes.
    pub fn keep(input: &mut dyn Read, with_open: bool, out: &mut dyn Write) -> io::Result<()> {
        copy(input, |entry| with_open || !matches!(entry, SnapshotEntry::Open { .. }), out)
    }
}

/// Copies the entries that are wanted, and the end.
fn copy(
    input: &mut dyn Read,
    is_wanted: impl Fn(&SnapshotEntry<ProofNode>) -> bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    loop {
        match read(input)? {
            SnapshotEntry::End => return write(&SnapshotEntry::End, out),
            entry if is_wanted(&entry) => write(&entry, out)?,
            _ => {}
        }
    }
}

fn read(input: &mut dyn Read) -> io::Result<SnapshotEntry<ProofNode>> {
    Ok(postcard::from_io((input, &mut [0; 8])).map_err(io::Error::other)?.0)
}

fn write(entry: &SnapshotEntry<ProofNode>, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&postcard::to_stdvec(entry).map_err(io::Error::other)?)
}
