//! The plain twin of the retrograde analysis: each value must follow from those one move on.

use rayon::prelude::*;

use super::build::Unpacked;
use super::error::TableError;
use super::index::Placement;
use super::material::Material;
use super::probe::EndgameTables;
use super::retrograde::OtherTables;
use super::value::value_by_moves;
use crate::notation::write_fen;
use crate::rules::Position;
use crate::search::new_pool;

impl EndgameTables {
    /// Makes every move in every position of a table, and tests that its value follows from those that they lead to.
    /// Only the true table passes that, if those of the endings that it turns into are true.
    ///
    /// It takes about ten times as long as making the table.
    pub fn check(&self, material: Material, threads: u32) -> Result<(), TableError> {
        let file = self.files.get(&material).ok_or(TableError::Missing(material))?;
        let tables = Unpacked::of(self.files.values(), material);
        let rules = &*self.game.rules();
        let stored = |position: &Position| tables.value(&Placement::of(position, self.colour_flip));
        let check = |index| {
            let Some(position) = file.indexer.position(index).and_then(|it| rules.set_up(it).ok()) else {
                return Ok(());
            };
            let placement = Placement { material, side: position.side(), squares: file.indexer.squares(index) };
            if tables.value(&placement)? == value_by_moves(rules, &position, &stored)? {
                return Ok(());
            }
            Err(TableError::Wrong(file.path.clone(), write_fen(rules, &position)))
        };
        new_pool(threads)?.install(|| (0..file.indexer.size()).into_par_iter().try_for_each(check))
    }
}
