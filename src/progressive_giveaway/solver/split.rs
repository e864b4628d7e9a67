//! A position split into all the units some turns later, and their proofs merged into one.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::run::Solver;
use super::subject::read_position;
use super::units::{UNIT, Unit};
use crate::board::Move;
use crate::files::checksummed::{self, Kind, load_file};
use crate::files::{Destination, Fault, FileError, make_folder};
use crate::progressive_giveaway::prover::{ProvenTurn, Tables};
use crate::proofs::ProofError;
use crate::proofs::book::{Book, StoreView};
use crate::proofs::checker::{Bounds, Claim, GIVEAWAY_PROOFS, GameValue, ProofFile, Verified, write_position};
use crate::proofs::store::{CheckHooks, Store, StoreFinding};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn, Walk, Walker};

const PLAN: Kind = Kind { name: "plan", version: 1 };
const MOST_TURNS: usize = 200_000;
const WALK_MEMORY: usize = 64 << 20;

/// A folder with a [`Unit`] for each position that arises some turns after a game. See [`Solver::merge`].
pub struct Split {
    folder: PathBuf,
    game: Game,
    /// Each position above the units with its turns and their ends, the earliest first.
    turns: Vec<(Position, Vec<(Turn, Position)>)>,
    /// In the order of their FENs.
    units: Vec<Game>,
}

/// What the proofs in the folder of a [`Split`] add up to.
#[derive(Default)]
#[non_exhaustive]
pub struct Merged {
    /// If they are enough, the value of the position and the file of a proof that rests on nothing.
    pub proof: Option<(GameValue, Vec<u8>)>,
    /// The units that have no valid proof.
    pub missing: Vec<String>,
    /// The proofs of a unit that had one already.
    pub repeated: Vec<String>,
    /// The proofs that are not valid or of no unit, and the units that are lost or changed.
    pub damaged: Vec<Damage>,
}

/// A file that is not as it should be.
#[derive(Serialize)]
pub struct Damage {
    /// Its path.
    pub file: String,
    /// What is wrong with it.
    pub error: String,
}

impl Split {
    /// Writes the units that lie so many `turns` after a game, or those that are lost. If any file is in the way, none
    /// is written, unless `force` is given.
    pub fn create(folder: &Path, game: &Game, turns: u16, force: bool) -> Result<Split, ProofError> {
        ProofError::unless_giveaway(game)?;
        let split = Split::new(folder, game, turns).map_err(|fault| ProofError::Invalid(game.fen(), fault))?;
        make_folder(folder)?;
        let fields = [&write_position(game)[..], &[("turns", turns.to_string())]].concat();
        let plan = (folder.join(PLAN.name), PLAN, checksummed::to_bytes(PLAN, &fields, &[]));
        let units = split.units().map(|(path, unit)| (path, UNIT, Unit::write(unit)));
        let mut due = Vec::new();
        for (path, kind, bytes) in [plan].into_iter().chain(units) {
            if !load_file(&path).is_ok_and(|old| old == bytes) {
                due.push((destination(&path, kind, force)?, bytes));
            }
        }
        due.iter().try_for_each(|(destination, bytes)| destination.write(bytes))?;
        Ok(split)
    }

    /// Reads the split that was created in a folder.
    pub fn open(folder: &Path) -> Result<Split, ProofError> {
        let path = folder.join(PLAN.name);
        let read = |bytes| {
            let mut file = checksummed::open(Cursor::new(bytes), PLAN)?;
            Split::new(folder, &read_position(&mut file)?, file.field("turns", str::parse)?)
        };
        read(load_file(&path)?).map_err(ProofError::in_file(&path))
    }

    fn new(folder: &Path, game: &Game, depth: u16) -> Result<Split, Fault> {
        let mut walker = Walker::new(WALK_MEMORY);
        let mut turns = Vec::new();
        let mut count = 0;
        let is_open = |position: &Position| RULES.outcome(position).is_none();
        let mut level: HashSet<Position> = [*game.position()].into_iter().filter(is_open).collect();
        for _ in 0..depth {
            for position in std::mem::take(&mut level) {
                let mut list = Vec::new();
                let note = |moves: &[Move], end: &Position| {
                    list.push((Turn::from(moves), *end));
                    count += 1;
                    if count > MOST_TURNS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                if walker.for_each_turn(&RULES, &position, |_| true, note) != Walk::Complete {
                    let reason = format!("more than {MOST_TURNS} turns lead to the units, which is too many to split");
                    return Err(Fault::at(format!("series {}", position.series()), reason));
                }
                level.extend(list.iter().map(|&(_, end)| end).filter(is_open));
                turns.push((position, list));
            }
        }
        let mut units: Vec<Game> = level.into_iter().map(|end| GIVEAWAY_PROOFS.game_at(end)).collect();
        units.sort_by_cached_key(Game::fen);
        Ok(Split { folder: folder.into(), game: game.clone(), turns, units })
    }

    /// The position that is split.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The file and the position of each unit. Their names count from 1.
    pub fn units(&self) -> impl ExactSizeIterator<Item = (PathBuf, &Game)> {
        self.units.iter().enumerate().map(|(index, unit)| (self.folder.join(format!("{:06}.unit", index + 1)), unit))
    }

    /// Checks the proofs on the current rayon pool, and the file of each unit that has none.
    fn faults(&self, view: &StoreView, on_checked: impl Fn() + Sync) -> Merged {
        let mut merged = Merged::default();
        let learn = |_: &Path, checked: Result<Verified, &Fault>| {
            checked.into_iter().for_each(|verified| view.learn(verified));
            on_checked();
        };
        let store = &view.store;
        let checking = CheckHooks::heard_by(&learn);
        let mut is_proven: HashMap<_, _> = self.units.iter().map(|unit| (*unit.position(), false)).collect();
        for StoreFinding { file, path, game, checked } in store.findings(0, checking) {
            let is_part = store.files[file].content.as_ref().is_ok_and(|content| content.account.is_some());
            let mut damage = |error| merged.damaged.push(Damage { file: path.display().to_string(), error });
            match (game, checked) {
                (_, Err(error)) => damage(error.to_string()),
                (Some(game), Ok(valid)) if is_proven.contains_key(game.position()) => {
                    is_proven.insert(*game.position(), valid.bounds.value().is_some());
                    let valid = store.at(game.position()).filter(|entry| store.check(entry, checking).is_ok());
                    let results = valid.filter(|entry| entry.proof.bounds.value().is_some());
                    merged.repeated.extend(results.skip(1).map(|entry| store.path(entry).display().to_string()));
                }
                // An earlier merge may have left its proof here, and `prove` its parts.
                (Some(game), _) if !is_part && game.position() != self.game.position() => {
                    damage(format!("it proves {}, which is no unit", game.fen()));
                }
                _ => {}
            }
        }
        for (path, game) in self.units().filter(|(_, unit)| !is_proven[unit.position()]) {
            let file = path.display().to_string();
            let error = match Unit::open(&path) {
                Ok(unit) => (unit.game.position() != game.position()).then(|| "it holds another position".into()),
                Err(ProofError::Invalid(_, fault)) => Some(fault.to_string()),
                Err(error) => Some(error.to_string()),
            };
            let damage = |error| Damage { file: file.clone(), error: format!("{error}; `units split` restores it") };
            merged.damaged.extend(error.map(damage));
            merged.missing.push(file);
        }
        merged
    }

    /// Tells the tables what their book's proofs of units show of the positions above, and returns that of the first.
    fn add_up(&self, tables: &Tables) -> Bounds {
        for ((position, turns), claim) in self.turns.iter().rev().flat_map(|at| Claim::all().map(move |it| (at, it))) {
            let proofs = turns.iter().map(|(turn, end)| Some((turn, tables.status(end, claim)?.proof()?)));
            let best = match position.side() == claim.side {
                true => proofs.flatten().min_by_key(|&(_, length)| length),
                false => proofs.collect::<Option<Vec<_>>>().into_iter().flatten().max_by_key(|&(_, length)| length),
            };
            if let Some((turn, length)) = best {
                tables.store(position, claim, ProvenTurn { turn: turn.clone(), length: length.after_turn(0) }, 1);
            }
        }
        tables.bounds(self.game.position())
    }
}

/// The place for the file of a plan or a unit. These hold no work, so one that is damaged may be replaced.
fn destination(path: &Path, kind: Kind, force: bool) -> Result<Destination, FileError> {
    Destination::claim(path, force, move |head| match checksummed::open(Cursor::new(head), kind) {
        Ok(_) => Err(format!("it is not the {} of this split", kind.name)),
        Err(_) => checksummed::is_of_kind(head, kind),
    })
}

impl Solver {
    /// Checks the `proofs` of a split's units, with a call for each, and joins them into one if they are enough.
    ///
    /// ```
    /// use slavina::progressive_giveaway::{GameValue, Solver, Split, Store};
    /// use slavina::{Limits, Options, Variant};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let game = Variant::named("progressive-giveaway").unwrap().game_from_fen("7b/8/8/8/8/8/8/1B6 w 1")?;
    /// let split = Split::create(folder.path(), &game, 1, false)?;
    /// let proofs = Store::in_memory();
    /// let mut solver = Solver::new(Options::default())?;
    /// for (_, unit) in split.units() {
    ///     solver.prove(&proofs, unit, &Limits::default(), None, |_| {})?;
    /// }
    /// let (value, _file) = solver.merge(&split, &proofs, || {})?.proof.unwrap();
    /// assert_eq!(value, GameValue::Draw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&self, split: &Split, proofs: &Store, on_checked: impl Fn() + Sync) -> Result<Merged, ProofError> {
        let view = Arc::new(StoreView::whole(proofs.verifier(GIVEAWAY_PROOFS)));
        let mut merged = self.pool.install(|| split.faults(&view, &on_checked));
        let tables = Tables::new(self.options.memory(), Book::new(GIVEAWAY_PROOFS, false, vec![view]), None);
        if let Some(value) = split.add_up(&tables).value() {
            merged.proof = Some((value, ProofFile::write_alone(&[self.record(&tables, &split.game, value.into())?])));
        }
        Ok(merged)
    }
}
