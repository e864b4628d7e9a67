//! The file from which a long search resumes.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use super::subject::read_position;
use crate::files::checksummed::{self, Kind, Opened};
use crate::files::{Destination, Fault, FileError, Guard, resolve};
use crate::progressive_giveaway::prover::Tables;
use crate::proofs::checker::{is_about, write_position};
use crate::rules::Game;

const CHECKPOINT: Kind = Kind { name: "checkpoint", version: 1 };

/// The checkpoint of one position. No other process gets it meanwhile.
pub struct Checkpoint {
    /// The time between two saves, at first 30 seconds.
    pub every: Duration,
    destination: Destination,
    game: Game,
    force: bool,
    /// What the file held at the start and the tables may lose, in a file with no name.
    kept: Option<File>,
    guard: Guard,
}

impl Checkpoint {
    /// Refuses a file of another kind or position, or one in use. With `force`, a file that cannot be resumed is replaced.
    pub fn claim(path: &Path, game: &Game, force: bool) -> Result<Checkpoint, FileError> {
        let own = game.clone();
        let destination = Destination::claim(path, force, move |head| is_about(head, CHECKPOINT, &own))?;
        let guard = Guard::take(path)?;
        destination.remove_drafts();
        Ok(Checkpoint { every: Duration::from_secs(30), destination, game: game.clone(), force, kept: None, guard })
    }

    /// The checkpoint of a position that is proven into the store in `folder`. It is a hidden file beside the store,
    /// since no file in a store may change: `.STORE.checkpoint`, or `.STORE.KEY.checkpoint` with a key of the position
    /// if that name is taken. A file that this position cannot resume from is never replaced.
    pub fn beside(folder: &Path, game: &Game) -> Result<Checkpoint, FileError> {
        let store = resolve(folder).map_err(|error| FileError::new("read", folder, error))?;
        let name = store.file_name().unwrap_or_default().to_string_lossy();
        let plain = store.with_file_name(format!(".{name}.checkpoint"));
        let keyed = store.with_file_name(format!(".{name}.{:016x}.checkpoint", game.position().key()));
        let claim = |path: &Path| {
            let checkpoint = Checkpoint::claim(path, game, false)?;
            if path.symlink_metadata().is_ok() && !checkpoint.is_own() {
                return Err(FileError::new("resume", path, "it is not a whole checkpoint of this position"));
            }
            Ok(checkpoint)
        };
        let [first, second] = if keyed.exists() { [&keyed, &plain] } else { [&plain, &keyed] };
        claim(first).or_else(|_| claim(second))
    }

    /// Whether its file is a whole checkpoint of its position.
    fn is_own(&self) -> bool {
        self.destination.path().is_file() && self.open().is_ok()
    }

    /// Fills the tables from the file, if there is one. Returns the nodes that went into it.
    pub(crate) fn resume(&mut self, game: &Game, tables: &Tables) -> Result<u64, FileError> {
        let path = self.destination.path();
        if game.position() != self.game.position() {
            return Err(FileError::new("resume", path, "it was claimed for another position"));
        } else if !fs::metadata(path).is_ok_and(|about| about.len() > 0) {
            return Ok(0);
        }
        let (nodes, file) = match self.open() {
            Ok(opened) => opened,
            Err(Fault::At { .. }) if self.force => return Ok(0),
            Err(fault @ Fault::At { .. }) => return Err(FileError::in_the_way(path, fault)),
            Err(error) => return Err(FileError::new("resume", path, error)),
        };
        let load = || {
            let fits = tables.load(&mut file.body())?;
            let kept = tempfile::tempfile_in(self.guard.folder())?;
            let mut out = BufWriter::new(&kept);
            Tables::keep(&mut self.open()?.1.body(), !fits, &mut out)?;
            out.flush()?;
            drop(out);
            Ok::<_, Fault>(kept)
        };
        self.kept = Some(load().map_err(|error| FileError::new("resume", path, error))?);
        Ok(nodes)
    }

    /// The nodes of the file, and the file at its body.
    fn open(&self) -> Result<(u64, Opened<BufReader<File>>), Fault> {
        let mut file = checksummed::open(BufReader::new(File::open(self.destination.path())?), CHECKPOINT)?;
        if read_position(&mut file)?.position() != self.game.position() {
            return Err(Fault::at("line 3 (fen)", "it belongs to another position"));
        }
        Ok((file.field("nodes", str::parse)?, file))
    }

    pub(crate) fn save(&self, tables: &Tables, nodes: u64) -> Result<(), FileError> {
        let fields = [&write_position(&self.game)[..], &[("nodes", nodes.to_string())]].concat();
        self.destination.write_with(|out| {
            let mut kept = self.kept.as_ref().map(BufReader::new);
            kept.as_mut().map(Seek::rewind).transpose()?;
            checksummed::write(out, CHECKPOINT, &fields, |body| {
                tables.save(kept.as_mut().map(|kept| kept as &mut dyn Read), body)
            })
        })?;
        log::debug!("saved {} after {nodes} nodes", self.destination.path().display());
        Ok(())
    }

    /// Removes the file, once a proof has made it needless. Any other file that has come to have its name is left.
    pub fn remove(self) {
        if self.is_own() {
            let _ = fs::remove_file(self.destination.path());
        }
    }
}
