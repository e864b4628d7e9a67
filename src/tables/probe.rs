//! A folder of tables, and looking positions up in it.

use std::fmt;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::error::TableError;
use super::file::{BLOCK, EXTENSION, TableFile, TableSummary, game_in};
use super::game::TableGame;
use super::index::Placement;
use super::material::Material;
use super::value::{TableValue, value_of};
use crate::board::Castling;
use crate::files::FileError;
use crate::rules::{Game, Position, Rules};
use crate::search::Verdict;

/// The blocks that are kept unpacked: 32 MB.
const CACHED_BLOCKS: usize = 1024;

/// The tables of one game and layout, in a folder.
pub struct EndgameTables {
    folder: PathBuf,
    pub(super) game: TableGame,
    pub(super) colour_flip: u8,
    pub(super) files: HashMap<Material, TableFile>,
    rules: Box<dyn Rules>,
    most_men: u32,
    cache: Vec<Mutex<Option<CachedBlock>>>,
    has_warned: AtomicBool,
}

struct CachedBlock {
    name: (Material, usize),
    values: Box<[TableValue]>,
}

/// Every `*.table` in a folder, by name. Hidden files, such as the `._*` of macOS, are none.
pub(super) fn table_paths(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.map_err(|error| FileError::new("read", folder, error))?.into_iter();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_table = |path: &PathBuf| path.extension().is_some_and(|extension| extension == EXTENSION);
    let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).filter(is_table).collect();
    paths.sort();
    Ok(paths)
}

impl EndgameTables {
    /// Opens every table of a folder. They must all be whole, and of one game and layout.
    pub fn open(folder: &Path) -> Result<EndgameTables, TableError> {
        let files = table_paths(folder)?.iter().map(|path| TableFile::open(path)).collect::<Result<Vec<_>, _>>()?;
        let game = files.first().ok_or_else(|| TableError::Empty(folder.into()))?.game.clone();
        files.iter().try_for_each(|file| is_of(&file.path, &file.game, &game))?;
        Ok(EndgameTables {
            folder: folder.into(),
            colour_flip: game.colour_flip(),
            rules: game.rules(),
            game,
            most_men: files.iter().map(|file| file.summary.material.men() as u32).max().unwrap_or(0),
            files: files.into_iter().map(|file| (file.summary.material, file)).collect(),
            cache: (0..CACHED_BLOCKS).map(|_| Mutex::default()).collect(),
            has_warned: AtomicBool::new(false),
        })
    }

    /// Tests that the tables of a folder are for the variant and the layout of a game. It reads only their first lines.
    pub fn folder_fits(folder: &Path, game: &Game) -> Result<(), TableError> {
        let game = TableGame::of(game)?;
        table_paths(folder)?
            .iter()
            .try_for_each(|path| game_in(path)?.map_or(Ok(()), |found| is_of(path, &found, &game)))
    }

    /// The folder, as it was given.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What each table says of its ending, the smallest first.
    pub fn summaries(&self) -> Vec<&TableSummary> {
        let mut summaries: Vec<_> = self.files.values().map(|file| &file.summary).collect();
        summaries.sort_by_key(|summary| summary.material.order());
        summaries
    }

    /// Tests that they are for the variant and the layout of a game.
    pub fn fit(&self, game: &Game) -> Result<(), TableError> {
        let game = TableGame::of(game)?;
        if game == self.game {
            return Ok(());
        }
        self.files.values().min_by_key(|file| &file.path).map_or(Ok(()), |file| is_of(&file.path, &file.game, &game))
    }

    /// The value where a game stands, with the plies that it has counted for the fifty-move rule. A win or a loss has
    /// the most plies that it takes, though there may be a quicker way.
    ///
    /// There is none if the tables do not [fit](EndgameTables::fit) the game, lack its ending, or if a side may still
    /// castle. Nor is there a win or a loss if a position on its way may have come twice already, and would draw.
    pub fn verdict(&self, game: &Game) -> Option<Verdict> {
        self.fit(game).ok()?;
        let value = self.value(game.position())?.after_quiet_plies(game.position().quiet_series());
        let is_on_the_way = |earlier: &Position| {
            let has_same_winner =
                |other: TableValue| (other.is_win() == value.is_win()) == (earlier.side() == game.side());
            self.value(earlier)
                .is_none_or(|other| !other.is_draw() && has_same_winner(other) && other.dtz() < value.dtz())
        };
        (!game.repeated_positions().iter().any(is_on_the_way)).then(|| self.game.verdict(value))
    }

    /// The same for a search, in a position that has just started the fifty anew. So no earlier one can come again.
    #[inline]
    pub(crate) fn probe(&self, position: &Position) -> Option<Verdict> {
        debug_assert_eq!(position.quiet_series(), 0);
        self.value(position).map(|value| self.game.verdict(value))
    }

    /// Whether they have a value for where a game stands, leaving aside how it came there.
    pub(crate) fn holds(&self, game: &Game) -> bool {
        self.fit(game).is_ok() && self.value(game.position()).is_some()
    }

    #[inline]
    fn value(&self, position: &Position) -> Option<TableValue> {
        if position.board().occupied().len() > self.most_men || position.castling() != Castling::NONE {
            return None;
        }
        match value_of(&*self.rules, position, &|position| self.stored(position)) {
            Ok(value) => return Some(value),
            Err(TableError::Missing(_)) => {}
            Err(_) if self.has_warned.swap(true, Relaxed) => {}
            Err(error) => log::warn!("a table is not used: {error}"),
        }
        None
    }

    fn stored(&self, position: &Position) -> Result<TableValue, TableError> {
        let Placement { material, side, squares } = Placement::of(position, self.colour_flip);
        let file = self.files.get(&material).ok_or(TableError::Missing(material))?;
        let index = file.indexer.index(side, &squares);
        let name = (material, index / BLOCK);
        let mut slot = self.cache[self.files.hasher().hash_one(name) as usize % CACHED_BLOCKS].lock();
        let block = match slot.take_if(|block| block.name == name) {
            Some(block) => block,
            None => CachedBlock { name, values: file.block(name.1)? },
        };
        Ok(slot.insert(block).values[index % BLOCK])
    }
}

fn is_of(path: &Path, found: &TableGame, wanted: &TableGame) -> Result<(), TableError> {
    if found == wanted {
        return Ok(());
    }
    Err(TableError::OtherGame { path: path.into(), found: found.to_string(), wanted: wanted.to_string() })
}

impl fmt::Debug for EndgameTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} tables of {} in {}", self.files.len(), self.game, self.folder.display())
    }
}
