//! A folder of units: writing it, finding the files of one unit, and joining the proofs that have come back.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::split::{self, Results, Split, read_unit, write_unit};
use crate::files::checksummed::load_file;
use crate::files::{FileError, make_folder};
use crate::progressive_giveaway::error::ProofError;
use crate::progressive_giveaway::proof::{GameValue, proofs_in, verify_file};
use crate::progressive_giveaway::solver::Checkpoint;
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
    pub fn proofs(&self) -> Result<Vec<PathBuf>, FileError> {
        proofs_in(&self.path)
    }

    /// Checks those proofs on the current rayon pool, with a call for each, and the file of each unit that has none.
    pub fn gather(&self, proofs: &[PathBuf], on_checked: impl Fn() + Sync) -> (Results, Faults) {
        let (mut results, mut faults) = (Results::default(), Faults::default());
        let units: HashSet<_> = self.split.units.iter().map(Game::position).collect();
        let check = |file: &PathBuf| verify_file(file).map_err(|error| error.to_string())?.map_err(|it| it.to_string());
        let checked: Vec<_> = proofs.par_iter().with_max_len(1).map(check).inspect(|_| on_checked()).collect();
        for (file, checked) in proofs.iter().map(|file| file.display().to_string()).zip(checked) {
            match checked {
                // An earlier merge may have left its proof here.
                Ok(proof) if proof.game.position() == self.split.game.position() => {}
                Ok(proof) if !units.contains(proof.game.position()) => {
                    let error = format!("it proves {}, which is no unit", proof.game.fen());
                    faults.damaged.push(Damage { file, error });
                }
                Ok(proof) => faults.repeated.extend((!results.add(proof)).then_some(file)),
                Err(error) => faults.damaged.push(Damage { file, error }),
            }
        }
        for (path, game) in self.units().filter(|(_, unit)| !results.has(unit)) {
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
        (results, faults)
    }
}

/// One unit, whose proof and checkpoint lie beside its file.
pub struct Unit {
    pub game: Game,
    pub proof: PathBuf,
    pub checkpoint: PathBuf,
}

impl Unit {
    pub fn open(path: &Path) -> Result<Unit, ProofError> {
        let game = read_unit(&load_file(path)?).map_err(ProofError::in_file(path))?;
        let [proof, checkpoint] = ["proof", "checkpoint"].map(|kind| path.with_extension(kind));
        if proof == path || checkpoint == path {
            return Err(FileError::new("solve", path, "it has the name of its own result; call it *.unit").into());
        }
        Ok(Unit { game, proof, checkpoint })
    }

    /// Its value, if it has a valid proof. Its checkpoint is then needless, and is removed.
    pub fn settle(&self) -> Option<GameValue> {
        let verified = verify_file(&self.proof).ok()?.ok().filter(|it| it.game.position() == self.game.position())?;
        Checkpoint::claim(&self.checkpoint, &self.game, false).into_iter().for_each(Checkpoint::remove);
        Some(verified.value)
    }
}
