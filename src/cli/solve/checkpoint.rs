//! The file from which a long search resumes.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use crate::cli::BadCall;
use crate::cli::files::{Input, check_folder_of, remove_drafts, save_with};
use crate::proof::sealed::{self, Kind};
use crate::proof::{Fault, read_position, write_position};
use crate::rules::Game;
use crate::search::proof::Tables;

const CHECKPOINT: Kind = Kind { name: "checkpoint", version: 1 };

#[derive(Clone, Copy)]
pub struct Checkpoint<'a> {
    pub path: &'a Path,
    pub every: Duration,
}

impl Checkpoint<'_> {
    /// Fills the tables from the file, if there is one. Returns the nodes that went into it.
    pub fn resume(self, game: &Game, tables: &Tables) -> anyhow::Result<u64> {
        check_folder_of(self.path)?;
        let nodes = match File::open(self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
            Err(error) => return Err(Input(self.path).unreadable(error).into()),
            Ok(file) => read(file, game, tables).with_context(|| format!("cannot resume {}", self.path.display()))?,
        };
        remove_drafts(self.path);
        Ok(nodes)
    }

    pub(in crate::cli) fn save(self, game: &Game, tables: &Tables, nodes: u64) -> Result<(), BadCall> {
        let fields = [&write_position(game)[..], &[("nodes", nodes.to_string())]].concat();
        save_with(self.path, |out| sealed::write(out, CHECKPOINT, &fields, |body| tables.save(body)))?;
        log::debug!("saved {} after {nodes} nodes", self.path.display());
        Ok(())
    }
}

fn read(file: File, game: &Game, tables: &Tables) -> Result<u64, Fault> {
    let mut file = sealed::open(BufReader::new(file), CHECKPOINT)?;
    let saved = read_position(&mut file)?;
    if saved.position() != game.position() {
        let position = format!("{} {}", saved.fen(), saved.series_moves());
        return Err(Fault::at("line 3 (fen)", format!("it belongs to another position, {}", position.trim_end())));
    }
    let nodes = file.field("nodes", str::parse)?;
    tables.load(file.body())?;
    Ok(nodes)
}
