//! A unit: a position in a file, to be worked on anywhere.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checkpoint::Checkpoint;
use super::run::Solver;
use super::subject::read_position;
use crate::files::checksummed::{self, Kind, load_file};
use crate::files::{Fault, FileError};
use crate::proofs::ProofError;
use crate::proofs::book::StoreView;
use crate::proofs::checker::{GIVEAWAY_PROOFS, GameValue, write_position};
use crate::proofs::open_line::most_useful;
use crate::proofs::store::{CheckHooks, Store, add_file};
use crate::rules::Game;

pub const UNIT: Kind = Kind { name: "unit", version: 1 };

/// A position in a file, whose proof is one part of a larger proof. See [`Solver::open_positions`].
#[non_exhaustive]
pub struct Unit {
    /// The position.
    pub game: Game,
    /// The place for its proof, beside its file.
    pub proof: PathBuf,
    /// The place for its checkpoint.
    pub checkpoint: PathBuf,
}

impl Unit {
    /// Reads the file of a unit.
    pub fn open(path: &Path) -> Result<Unit, ProofError> {
        let game = Unit::read(&load_file(path)?).map_err(ProofError::in_file(path))?;
        let [proof, checkpoint] = ["proof", "checkpoint"].map(|kind| path.with_extension(kind));
        if proof == path || checkpoint == path {
            return Err(FileError::new("solve", path, "it has the name of its own result; call it *.unit").into());
        }
        Ok(Unit { game, proof, checkpoint })
    }

    /// Writes a position into a folder, under a name that only it has, and returns the path.
    pub fn save(game: &Game, folder: &Path) -> Result<PathBuf, ProofError> {
        ProofError::unless_giveaway(game)?;
        Ok(add_file(folder, &Unit::write(game), "unit")?)
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Game, Fault> {
        read_position(&mut checksummed::open(Cursor::new(bytes), UNIT)?)
    }

    pub(super) fn write(game: &Game) -> Vec<u8> {
        checksummed::to_bytes(UNIT, &write_position(game), &[])
    }

    /// Its value, if a valid proof lies beside it. Its checkpoint is then needless, and is removed.
    pub fn settle(&self) -> Option<GameValue> {
        let findings =
            Store::open(&self.proof).ok()?.verifier(GIVEAWAY_PROOFS).findings(0, CheckHooks::heard_by(&|_, _| {}));
        let own = findings.into_iter().filter(|it| it.game.as_ref().map(Game::position) == Some(self.game.position()));
        let value = own.filter_map(|finding| finding.checked.ok()).find_map(|valid| valid.bounds.value())?;
        Checkpoint::claim(&self.checkpoint, &self.game, false).into_iter().for_each(Checkpoint::remove);
        Some(value)
    }
}

impl Solver {
    /// The open positions below a game that are most worth a search, `count` at most. Other machines can
    /// [`prove`](Solver::prove) them, each into a store of its own, which [`Store::join`] takes back.
    ///
    /// ```
    /// use slavina::progressive_giveaway::{Solver, Store, Unit};
    /// use slavina::{Options, Variant};
    ///
    /// let game = Variant::named("progressive-giveaway").unwrap().new_game();
    /// let mut options = Options::default();
    /// options.own_book = false;
    /// let open = Solver::new(options)?.open_positions(&Store::in_memory(), &game, 20)?;
    /// assert_eq!(open.len(), 20);
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let path = Unit::save(&open[0], folder.path())?;
    /// assert_eq!(Unit::open(&path)?.game.fen(), open[0].fen());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open_positions(&self, store: &Store, game: &Game, count: usize) -> Result<Vec<Game>, ProofError> {
        ProofError::unless_giveaway(game)?;
        let book = self.book().with(Arc::new(StoreView::new(store.verifier(GIVEAWAY_PROOFS))));
        let positions = self.pool.install(|| most_useful(&book, game.position(), count));
        Ok(positions
            .into_iter()
            .map(|at| if at == *game.position() { game.clone() } else { GIVEAWAY_PROOFS.game_at(at) })
            .collect())
    }
}
