//! A folder of units: writing it, finding the files of one unit, and joining the proofs that have come back.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::split::{self, Split, read_unit, write_unit};
use crate::files::checksummed::load_file;
use crate::files::{Fault, FileError, make_folder};
use crate::progressive_giveaway::book::{Book, StoreView};
use crate::progressive_giveaway::error::ProofError;
use crate::progressive_giveaway::proof::{GameValue, Verified};
use crate::progressive_giveaway::solver::Checkpoint;
use crate::progressive_giveaway::store::{CheckHooks, Store, StoreFinding, ValidProof};
use crate::rules::Game;

const PLAN: &str = "plan";

pub struct UnitFolder {
    path: PathBuf,
    pub split: Split,
}

/// What keeps the proofs of a folder from adding up.
#[derive(Default, Serialize)]
pub struct Faults {
    /// The units that have no valid proof.
    pub missing: Vec<String>,
    /// The proofs of a unit that had one already.
    pub repeated: Vec<String>,
    pub damaged: Vec<Damage>,
}

#[derive(Serialize)]
pub struct Damage {
    pub file: String,
    pub error: String,
}

impl UnitFolder {
    /// Writes the plan and the units of a split, or those that are lost. If any is refused, none is written.
    pub fn create(path: &Path, split: Split, force: bool) -> Result<UnitFolder, FileError> {
        make_folder(path)?;
        let folder = UnitFolder { path: path.into(), split };
        let units = folder.units().map(|(path, unit)| (path, write_unit(unit)));
        let mut due = Vec::new();
        for (path, bytes) in [(path.join(PLAN), folder.split.plan())].into_iter().chain(units) {
            if !load_file(&path).is_ok_and(|old| old == bytes) {
                due.push((split::destination(&path, &bytes, force)?, bytes));
            }
        }
        due.iter().try_for_each(|(destination, bytes)| destination.write(bytes))?;
        Ok(folder)
    }

    pub fn open(path: &Path) -> Result<UnitFolder, ProofError> {
        let plan = path.join(PLAN);
        let split = Split::from_plan(&load_file(&plan)?).map_err(ProofError::in_file(&plan))?;
        Ok(UnitFolder { path: path.into(), split })
    }

    /// Units count from 1, as the jobs of an array do.
    fn units(&self) -> impl Iterator<Item = (PathBuf, &Game)> {
        (1..).zip(&self.split.units).map(|(number, unit)| (self.path.join(format!("{number:06}.unit")), unit))
    }

    /// The proofs in the folder, whatever they are called.
    pub fn proofs(&self) -> Result<Store, FileError> {
        Store::open(&self.path)
    }

    /// Checks those proofs on the current rayon pool, with a call for each, and the file of each unit that has none.
    pub fn gather(&self, proofs: Store, on_checked: impl Fn() + Sync) -> (Book, Faults) {
        let (view, mut faults) = (Arc::new(StoreView::whole(&proofs)), Faults::default());
        let learn = |_: &Path, checked: Result<Verified, &Fault>| {
            checked.into_iter().for_each(|verified| view.learn(verified));
            on_checked();
        };
        let (store, checking) = (&view.store, CheckHooks::heard_by(&learn));
        let units: HashSet<_> = self.split.units.iter().map(Game::position).collect();
        let mut proven = HashMap::new();
        for StoreFinding { file, path, game, checked } in store.findings(0, checking) {
            let is_part = store.files[file].content.as_ref().is_ok_and(|content| content.account.is_some());
            let mut damage = |error| faults.damaged.push(Damage { file: path.display().to_string(), error });
            match (game, checked) {
                (_, Err(fault)) => damage(fault.to_string()),
                (Some(game), Ok(ValidProof { bounds, .. })) if units.contains(game.position()) => {
                    proven.insert(*game.position(), bounds);
                    let valid = store.at(game.position()).filter(|entry| store.check(entry, checking).is_ok());
                    let results = valid.filter(|entry| entry.proof.bounds.value().is_some());
                    faults.repeated.extend(results.skip(1).map(|entry| store.path(entry).display().to_string()));
                }
                // An earlier merge may have left its proof here, and `prove` its parts.
                (Some(game), _) if !is_part && game.position() != self.split.game.position() => {
                    damage(format!("it proves {}, which is no unit", game.fen()));
                }
                _ => {}
            }
        }
        let is_proven = |unit: &Game| proven.get(unit.position()).is_some_and(|bounds| bounds.value().is_some());
        for (path, game) in self.units().filter(|(_, unit)| !is_proven(unit)) {
            let file = path.display().to_string();
            let error = match Unit::open(&path) {
                Ok(unit) => (unit.game.position() != game.position()).then(|| "it holds another position".into()),
                Err(ProofError::Invalid(_, fault)) => Some(fault.to_string()),
                Err(error) => Some(error.to_string()),
            };
            let damage = |error| Damage { file: file.clone(), error: format!("{error}; `units split` restores it") };
            faults.damaged.extend(error.map(damage));
            faults.missing.push(file);
        }
        (Book::new(false, vec![Arc::clone(&view)]), faults)
    }
}

pub fn read_unit_file(path: &Path) -> Result<Game, ProofError> {
    read_unit(&load_file(path)?).map_err(ProofError::in_file(path))
}

/// One unit, whose proof and checkpoint lie beside its file.
pub struct Unit {
    pub game: Game,
    pub proof: PathBuf,
    pub checkpoint: PathBuf,
}

impl Unit {
    pub fn open(path: &Path) -> Result<Unit, ProofError> {
        let game = read_unit_file(path)?;
        let [proof, checkpoint] = ["proof", "checkpoint"].map(|kind| path.with_extension(kind));
        if proof == path || checkpoint == path {
            return Err(FileError::new("solve", path, "it has the name of its own result; call it *.unit").into());
        }
        Ok(Unit { game, proof, checkpoint })
    }

    /// Its value, if it has a valid proof. Its checkpoint is then needless, and is removed.
    pub fn settle(&self) -> Option<GameValue> {
        let store = Store::open(&self.proof).ok()?;
        let findings = store.verifier().findings(0, CheckHooks::heard_by(&|_, _| {}));
        let own = findings.into_iter().filter(|it| it.game.as_ref().map(Game::position) == Some(self.game.position()));
        let value = own.filter_map(|finding| finding.checked.ok()).find_map(|valid| valid.bounds.value())?;
        Checkpoint::claim(&self.checkpoint, &self.game, false).into_iter().for_each(Checkpoint::remove);
        Some(value)
    }
}
