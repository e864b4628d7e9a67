//! The lists of [finishing turns](super::finishing) as a book stores them.
//!
//! The armies are shared out among blocks, each deflated by itself, so a lookup unpacks a thousandth of the whole. The
//! size of each block comes first, in four bytes.

use std::io::{self, Read};
use std::sync::OnceLock;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use foldhash::HashMap;

use super::finishing::Army;
use crate::board::Move;
use crate::rules::Turn;

const BLOCKS: usize = 1024;

type Lists = HashMap<Army, Vec<Turn>>;

/// Each army with its number of turns, and then three columns, which deflate better apart. For each turn, the first has
/// how many moves it shares with the turn before, and how many follow. For each of those, the second has the square
/// that it leaves, as its difference from where the last move went, and the third the rest of the move.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Block {
    armies: Vec<([u8; 4], usize)>,
    counts: Vec<(usize, usize)>,
    origins: Vec<u8>,
    targets: Vec<u16>,
}

#[derive(Default)]
pub struct PackedLists<'a>(Vec<(&'a [u8], OnceLock<Lists>)>);

impl<'a> PackedLists<'a> {
    /// Nothing if the sizes of the blocks do not fit.
    pub fn read(bytes: &'a [u8]) -> Option<PackedLists<'a>> {
        let (sizes, mut rest) = bytes.split_at_checked(4 * BLOCKS)?;
        let block = |&size: &[u8; 4]| Some((rest.split_off(..u32::from_le_bytes(size) as usize)?, OnceLock::new()));
        sizes.as_chunks().0.iter().map(block).collect::<Option<_>>().map(PackedLists)
    }

    pub fn get(&self, army: Army) -> &[Turn] {
        let Some((packed, lists)) = self.0.get(block_of(army)) else { return &[] };
        lists.get_or_init(|| unpack(packed).unwrap_or_default()).get(&army).map_or(&[], Vec::as_slice)
    }
}

fn block_of(army: Army) -> usize {
    army as usize % BLOCKS
}

fn last_target(moves: &[Move]) -> u8 {
    moves.last().map_or(0, |mv| mv.to() as u8)
}

fn unpack(packed: &[u8]) -> Option<Lists> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut bytes).ok()?;
    let block: Block = postcard::from_bytes(&bytes).ok()?;
    let mut counts = block.counts.into_iter();
    let mut parts = block.origins.into_iter().zip(block.targets);
    let mut moves = Vec::new();
    let mut next_turn = || {
        let (shared, new) = counts.next()?;
        moves.truncate(shared);
        for (origin, target) in parts.by_ref().take(new) {
            moves.push(Move::from_bits(u16::from(origin ^ last_target(&moves)) | target << 6)?);
        }
        Some(Turn::from(&moves[..]))
    };
    let list =
        |(army, count)| Some((Army::from_le_bytes(army), (0..count).map(|_| next_turn()).collect::<Option<_>>()?));
    block.armies.into_iter().map(list).collect()
}

pub fn write(lists: &[(Army, Vec<Turn>)]) -> io::Result<Vec<u8>> {
    let mut blocks: Vec<Block> = (0..BLOCKS).map(|_| Block::default()).collect();
    for (army, turns) in lists {
        let block = &mut blocks[block_of(*army)];
        block.armies.push((army.to_le_bytes(), turns.len()));
        let mut before: &[Move] = &[];
        for turn in turns {
            let shared = turn.iter().zip(before).take_while(|(a, b)| a == b).count();
            block.counts.push((shared, turn.len() - shared));
            for (index, mv) in turn.iter().enumerate().skip(shared) {
                block.origins.push(mv.from() as u8 ^ last_target(&turn[..index]));
                block.targets.push(mv.bits() >> 6);
            }
            before = turn;
        }
    }
    let mut sizes = Vec::new();
    let mut packed = Vec::new();
    for block in blocks {
        let bytes = postcard::to_stdvec(&block).map_err(io::Error::other)?;
        let size = DeflateEncoder::new(&bytes[..], Compression::best()).read_to_end(&mut packed)?;
        sizes.extend((size as u32).to_le_bytes());
    }
    Ok([sizes, packed].concat())
}
