//! The file of one table.
//!
//! After its lines of text, the body has the size and the CRC-32 of each block, in four bytes each, and then the blocks.
//! A block is deflated by itself, so a probe unpacks little. It has the upper bytes of its values, and then the lower.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use flate2::{Compression, Crc};
use rayon::prelude::*;

use super::error::TableError;
use super::game::TableGame;
use super::index::Indexer;
use super::material::Material;
use super::retrograde::NO_POSITION;
use super::value::TableValue;
use crate::board::Color;
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};
use crate::notation::write_fen;

const TABLE: Kind = Kind { name: "table", version: 1 };
pub const EXTENSION: &str = "table";
/// The values in a block.
pub const BLOCK: usize = 1 << 14;

/// How the positions of a table end, for the side that its name has first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct ResultCounts {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
}

/// What a table says of its ending as a whole. White has the men that the name has first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSummary {
    /// The ending.
    pub material: Material,
    /// The positions with White to move. Mirror images of one another count once.
    pub white_to_move: ResultCounts,
    /// The same with Black to move.
    pub black_to_move: ResultCounts,
    /// The win that takes the most plies to the end of the game or to a move that starts the fifty anew: that number,
    /// and a FEN with the winner to move. Nothing if no position is won by a move.
    pub longest: Option<(u8, String)>,
}

pub struct TableFile {
    pub path: PathBuf,
    pub game: TableGame,
    pub summary: TableSummary,
    pub indexer: Indexer,
    blocks: Vec<BlockPlace>,
}

struct BlockPlace {
    start: u64,
    size: u32,
    checksum: u32,
}

pub fn path_in(folder: &Path, material: Material) -> PathBuf {
    folder.join(format!("{material}.{EXTENSION}"))
}

impl TableFile {
    /// Tests the checksum of the whole file, and keeps only where its blocks are.
    pub fn open(path: &Path) -> Result<TableFile, TableError> {
        TableFile::read(path).map_err(|fault| TableError::Damaged(path.into(), fault))
    }

    fn read(path: &Path) -> Result<TableFile, Fault> {
        let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut file = checksummed::open(&mut input, TABLE)?;
        let game = file.field("game", str::parse)?;
        let summary = TableSummary {
            material: file.field("men", str::parse)?,
            white_to_move: file.field("white", str::parse)?,
            black_to_move: file.field("black", str::parse)?,
            longest: file.field("longest", read_longest)?,
        };
        let indexer = Indexer::new(&game, summary.material);
        let mut numbers = vec![[[0; 4]; 2]; indexer.size().div_ceil(BLOCK)];
        file.body().read_exact(numbers.as_flattened_mut().as_flattened_mut())?;
        let mut end = input.stream_position()?;
        let place = |[size, checksum]: [u32; 2]| {
            end += u64::from(size);
            BlockPlace { start: end - u64::from(size), size, checksum }
        };
        let blocks = numbers.into_iter().map(|pair| pair.map(u32::from_le_bytes)).map(place).collect();
        Ok(TableFile { path: path.into(), game, summary, indexer, blocks })
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// The values of a block. The file may have been changed since it was opened, so the block is tested again.
    pub fn block(&self, number: usize) -> Result<Box<[TableValue]>, TableError> {
        let BlockPlace { start, size, checksum } = self.blocks[number];
        let count = BLOCK.min(self.indexer.size() - number * BLOCK);
        let read = || {
            let mut file = File::open(&self.path)?;
            let mut packed = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            BufReader::new(file).take(size.into()).read_to_end(&mut packed)?;
            if crc(&packed) != checksum {
                return Err(Fault::at(format!("block {}", number + 1), "it does not match its checksum"));
            }
            let mut bytes = vec![0; 2 * count];
            DeflateDecoder::new(&packed[..]).read_exact(&mut bytes)?;
            let (upper, lower) = bytes.split_at(count);
            Ok(upper.iter().zip(lower).map(|(&upper, &lower)| TableValue::from_bytes(upper, lower)).collect())
        };
        read().map_err(|fault| TableError::Damaged(self.path.clone(), fault))
    }
}

/// The game that a file names, unless it is too damaged for that.
pub fn game_in(path: &Path) -> Result<Option<TableGame>, FileError> {
    let head = File::open(path).and_then(|file| checksummed::read_at_most(file, 1024));
    Ok(game_of(&head.map_err(|error| FileError::new("read", path, error))?))
}

fn game_of(head: &[u8]) -> Option<TableGame> {
    checksummed::glimpse(head).field("game", str::parse).ok()
}

/// The place for a table. Only one of the same game is replaced, or a file that is too damaged to name its game.
pub fn destination(path: &Path, game: &TableGame, force: bool) -> Result<Destination, FileError> {
    let game = game.clone();
    Destination::claim(path, force, move |head| {
        checksummed::is_of_kind(head, TABLE)?;
        match game_of(head) {
            Some(other) if other != game => Err(format!("it is a table of {other}, not of {game}")),
            _ => Ok(()),
        }
    })
}

/// Packs the values on the current rayon pool.
pub fn write(
    place: &Destination,
    game: &TableGame,
    material: Material,
    values: &[TableValue],
) -> Result<(), FileError> {
    let summary = summarise(game, material, values);
    let longest = summary.longest.map_or(String::new(), |(plies, fen)| format!("{plies} {fen}"));
    let fields = [
        ("game", game.to_string()),
        ("men", material.to_string()),
        ("white", summary.white_to_move.to_string()),
        ("black", summary.black_to_move.to_string()),
        ("longest", longest),
    ];
    let blocks: Vec<Vec<u8>> = values.par_chunks(BLOCK).map(pack).collect();
    let body = |out: &mut dyn io::Write| {
        let numbers = blocks.iter().flat_map(|block| [block.len() as u32, crc(block)]);
        out.write_all(&numbers.flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
        blocks.iter().try_for_each(|block| out.write_all(block))
    };
    place.write_with(|out| checksummed::write(out, TABLE, &fields, body))
}

fn pack(values: &[TableValue]) -> Vec<u8> {
    let mut bytes = vec![0; 2 * values.len()];
    let (upper, lower) = bytes.split_at_mut(values.len());
    let mut last = TableValue::DRAW;
    for ((upper, lower), &value) in upper.iter_mut().zip(lower).zip(values) {
        // Nothing ever asks for an index that has no position, and a repeat takes the least room.
        last = if value == NO_POSITION { last } else { value };
        [*upper, *lower] = last.to_bytes();
    }
    let mut packed = Vec::new();
    DeflateEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut packed).expect("a slice can be read");
    packed
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn summarise(game: &TableGame, material: Material, values: &[TableValue]) -> TableSummary {
    let indexer = Indexer::new(game, material);
    let counts_with = |side: Color| {
        let rows = || values.par_chunks(64).enumerate().filter(|(row, _)| indexer.side(64 * row) == side);
        let count = |is_counted: fn(TableValue) -> bool| -> u64 {
            rows().map(|(_, row)| row.iter().filter(|&&value| is_counted(value)).count() as u64).sum()
        };
        let wins = count(TableValue::is_win);
        let drawn = count(TableValue::is_draw);
        let losses = count(|value| value != NO_POSITION) - wins - drawn;
        match side {
            Color::White => ResultCounts { won: wins, drawn, lost: losses },
            Color::Black => ResultCounts { won: losses, drawn, lost: wins },
        }
    };
    // The slower a win, the less its bits.
    let slowest = values.iter().map(|value| if value.is_win() { value.0 } else { u16::MAX }).min().map(TableValue);
    let longest = slowest.filter(|value| value.dtz() > 0).and_then(|value| {
        let position = indexer.position(values.iter().position(|&it| it == value)?)?;
        Some((value.dtz(), write_fen(&*game.rules(), &position)))
    });
    TableSummary {
        material,
        white_to_move: counts_with(Color::White),
        black_to_move: counts_with(Color::Black),
        longest,
    }
}

fn read_longest(text: &str) -> Result<Option<(u8, String)>, std::num::ParseIntError> {
    text.split_once(' ').map(|(plies, fen)| Ok((plies.parse()?, fen.into()))).transpose()
}

impl fmt::Display for ResultCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.won, self.drawn, self.lost)
    }
}

impl FromStr for ResultCounts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ResultCounts, &'static str> {
        match text.split(' ').map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(won), Ok(drawn), Ok(lost)] => Ok(ResultCounts { won, drawn, lost }),
            _ => Err("these are not three numbers"),
        }
    }
}
