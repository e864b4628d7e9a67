//! The files that an engine's options name. They stay open from one game to the next, with all that has been checked.

use std::path::Path;
use std::sync::Arc;

use crate::alphabeta::SearchFiles;
use crate::files::FileError;
use crate::files::checksummed::{is_of_kind, load_file};
use crate::progressive_chess::eval::{SeriesNetwork, network};
use crate::proofs::book::StoreViews;
use crate::search::Options;

#[derive(Clone, Default)]
pub struct OpenFiles {
    pub store: StoreViews,
    pub for_search: SearchFiles,
    series_network: Option<Arc<SeriesNetwork>>,
}

impl OpenFiles {
    /// Those of the `new` options, where these are those of the `old`.
    pub fn changed(&self, old: &Options, new: &Options) -> Result<OpenFiles, FileError> {
        let mut files = self.clone();
        if new.store != old.store {
            files.store = StoreViews::open(new)?;
        }
        if new.table_path != old.table_path {
            files.for_search.set_tables(new.table_path.as_deref())?;
        }
        if new.eval_file != old.eval_file {
            files.for_search.clear_network();
            files.series_network = None;
            new.eval_file.as_deref().map(|path| files.open_network(path)).transpose()?;
        }
        Ok(files)
    }

    /// The network that progressive chess is played with.
    pub fn series_network(&self) -> Arc<SeriesNetwork> {
        self.series_network.clone().unwrap_or_else(SeriesNetwork::built_in)
    }

    /// The file says which games it is for.
    fn open_network(&mut self, path: &Path) -> Result<(), FileError> {
        let bytes = load_file(path)?;
        let opened = match is_of_kind(&bytes, network::FILE) {
            Ok(()) => SeriesNetwork::read(&bytes).map(|network| self.series_network = Some(Arc::new(network))),
            Err(_) => self.for_search.set_network(path, &bytes),
        };
        opened.map_err(|fault| FileError::new("use the network", path, fault))
    }
}
