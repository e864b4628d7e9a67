//! The files that the search can be given: endgame tables, and a network in place of the built-in one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::eval::{AntichessInputs, ChessInputs};
use super::family::Family;
use super::nnue::{Inputs, Nnue};
use crate::files::checksummed::glimpse;
use crate::files::{Fault, FileError};
use crate::search::Task;
use crate::tables::EndgameTables;

/// They are open for every game, since a GUI may name them before the variant. Each is used only for its own.
#[derive(Clone, Default)]
pub struct SearchFiles {
    tables: Option<Arc<EndgameTables>>,
    network: Option<Arc<NetworkFile>>,
    has_warned: Arc<AtomicBool>,
}

struct NetworkFile {
    path: PathBuf,
    /// The [`Inputs::NAME`].
    inputs: &'static str,
    nnue: Nnue,
}

/// What one search is to use.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    pub nnue: &'a Nnue,
    pub tables: Option<&'a EndgameTables>,
}

impl SearchFiles {
    /// Takes the tables in a `folder`, or none.
    pub fn set_tables(&mut self, folder: Option<&Path>) -> Result<(), FileError> {
        let open = |path| EndgameTables::open(path).map_err(|error| FileError::new("use the tables in", path, error));
        self.tables = folder.map(open).transpose()?.map(Arc::new);
        self.has_warned = Arc::default();
        Ok(())
    }

    /// Takes the network with these `bytes`, which are those of the file at `path`.
    pub fn set_network(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Fault> {
        let (inputs, nnue) = match glimpse(bytes).field(Nnue::INPUTS_KEY, str::parse::<String>).as_deref() {
            Ok(AntichessInputs::NAME) => (AntichessInputs::NAME, Nnue::read::<AntichessInputs>(bytes)?),
            _ => (ChessInputs::NAME, Nnue::read::<ChessInputs>(bytes)?),
        };
        self.network = Some(Arc::new(NetworkFile { path: path.into(), inputs, nnue }));
        self.has_warned = Arc::default();
        Ok(())
    }

    /// Goes back to the built-in networks.
    pub fn clear_network(&mut self) {
        self.network = None;
    }

    /// The tables do not know the quickest mate, so a search for one does without them.
    pub fn knowledge<F: Family>(&self, family: &F, task: &Task) -> Knowledge<'_> {
        let is_of_game = |network: &&NetworkFile| {
            let is_of_game = network.inputs == F::Inputs::NAME;
            if !is_of_game {
                self.warn(format!("{} is a network of {}", network.path.display(), network.inputs));
            }
            is_of_game
        };
        let tables = self.tables.as_deref().filter(|_| task.has_store && task.limits.mate.is_none());
        Knowledge {
            nnue: self.network.as_deref().filter(is_of_game).map_or_else(|| family.network().0, |it| &it.nnue),
            tables: tables.filter(|tables| tables.fit(&task.game).map_err(|error| self.warn(error)).is_ok()),
        }
    }

    fn warn(&self, reason: impl std::fmt::Display) {
        if !self.has_warned.swap(true, Relaxed) {
            log::warn!("{reason}, and is not used for this game");
        }
    }
}
