//! Making the tables of a folder, each after those that it leads to.

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::error::TableError;
use super::file::{self, BLOCK, TableFile, TableSummary};
use super::game::TableGame;
use super::index::{Indexer, Placement};
use super::material::Material;
use super::probe::{EndgameTables, table_paths};
use super::retrograde::{OtherTables, Retrograde};
use super::value::TableValue;
use crate::board::Layout;
use crate::files::{Guard, make_folder};
use crate::rules::{Alternating, Antichess, Chess, Game};
use crate::search::{Stop, new_pool};

/// How tables are made.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The threads to use. With 0 there is one.
    pub threads: u32,
    /// Whether a file that is in the way may be replaced, though it is no table of this game.
    pub force: bool,
    /// Ends the work with [`TableError::Stopped`]. The tables that are ready stay.
    pub stop: Stop,
}

/// News of a table that is ready.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildProgress {
    /// What it says.
    pub summary: TableSummary,
    /// False if the folder had it already.
    pub is_new: bool,
    /// The indexes of the tables that are ready, which is a fair measure of the work.
    pub done: u64,
    /// The same for all the tables.
    pub total: u64,
}

impl EndgameTables {
    /// Every ending of a game with up to so many men.
    pub fn endings(game: &Game, most_men: usize) -> Result<Vec<Material>, TableError> {
        let game = TableGame::of(game)?;
        Ok(Material::up_to(most_men).into_iter().filter(|&material| game.has_ending(material)).collect())
    }

    /// Makes the tables of these endings, and of all that they can turn into, for the variant and the layout of `game`.
    ///
    /// Each table is written whole or not at all, and one that the folder has is kept. So a build that was cut short
    /// goes on where it was. A damaged table is made again.
    pub fn build(
        folder: &Path,
        game: &Game,
        endings: &[Material],
        options: &BuildOptions,
        mut on_table: impl FnMut(BuildProgress),
    ) -> Result<(), TableError> {
        let game = TableGame::of(game)?;
        let endings = with_successors(&game, endings)?;
        let pool = new_pool(options.threads)?;
        make_folder(folder)?;
        let _alone = Guard::take(&folder.join("tables"))?;
        for path in table_paths(folder)? {
            file::destination(&path, &game, options.force)?;
        }
        let size = |material| Indexer::new(&game, material).size() as u64;
        let total = endings.iter().copied().map(size).sum();
        let mut done = 0;
        let mut files = HashMap::default();
        for material in endings {
            let path = file::path_in(folder, material);
            let old = TableFile::open(&path).ok().filter(|old| old.game == game && old.summary.material == material);
            let is_new = old.is_none();
            let make = || {
                let place = file::destination(&path, &game, options.force)?;
                place.remove_drafts();
                let values = work_out(&game, material, &Unpacked::of(files.values(), material), &options.stop)?;
                file::write(&place, &game, material, &values)?;
                TableFile::open(&path)
            };
            let file = old.map_or_else(|| pool.install(make), Ok)?;
            done += size(material);
            on_table(BuildProgress { summary: file.summary.clone(), is_new, done, total });
            files.insert(material, file);
        }
        Ok(())
    }
}

/// In the order in which they can be made.
fn with_successors(game: &TableGame, endings: &[Material]) -> Result<Vec<Material>, TableError> {
    if let Some(&odd) = endings.iter().find(|&&material| !game.has_ending(material)) {
        return Err(TableError::Kings(odd));
    }
    let mut all = foldhash::HashSet::default();
    let mut due = endings.to_vec();
    while let Some(material) = due.pop() {
        if game.has_ending(material) && all.insert(material) {
            due.extend(material.successors());
        }
    }
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|material| material.order());
    Ok(all)
}

fn work_out(
    game: &TableGame,
    material: Material,
    others: &Unpacked,
    stop: &Stop,
) -> Result<Vec<TableValue>, TableError> {
    let indexer = &Indexer::new(game, material);
    let flip = game.colour_flip();
    let values = match game {
        TableGame::Chess(layout) => {
            let rules = Alternating(Chess::with_areas(Layout::clone(layout)));
            Retrograde::new(&rules, flip, material, indexer, others).run(stop)?
        }
        TableGame::Antichess => Retrograde::new(&Alternating(Antichess), flip, material, indexer, others).run(stop)?,
    };
    let longest = values.iter().map(|value| value.length()).max();
    if longest == Some(u8::MAX) { Err(TableError::TooLong(material)) } else { Ok(values) }
}

/// The table of an ending and those that it leads to. A block is unpacked when it is first needed, and then kept.
pub struct Unpacked<'a>(HashMap<Material, (&'a TableFile, Vec<LazyBlock>)>);

type LazyBlock = OnceLock<Box<[TableValue]>>;

impl<'a> Unpacked<'a> {
    pub fn of(files: impl Iterator<Item = &'a TableFile>, material: Material) -> Unpacked<'a> {
        let wanted = [material.successors(), vec![material]].concat();
        let entry = |file: &'a TableFile| (file.summary.material, (file, vec![OnceLock::new(); file.blocks()]));
        Unpacked(files.filter(|file| wanted.contains(&file.summary.material)).map(entry).collect())
    }
}

impl OtherTables for Unpacked<'_> {
    #[inline]
    fn value(&self, Placement { material, side, squares }: &Placement) -> Result<TableValue, TableError> {
        let Some((file, blocks)) = self.0.get(material) else { return Err(TableError::Missing(*material)) };
        let index = file.indexer.index(*side, squares);
        let block = match blocks[index / BLOCK].get() {
            Some(block) => block,
            None => file.block(index / BLOCK).map(|block| blocks[index / BLOCK].get_or_init(|| block))?,
        };
        Ok(block[index % BLOCK])
    }
}
