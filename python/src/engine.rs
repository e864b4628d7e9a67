//! The engine, with every kind of search.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use slavina::progressive_chess::{MateFinder, SeriesSolver};
use slavina::progressive_giveaway::Solver;
use slavina::proofs::{Browser, ProofError, proof_destination, use_store};
use slavina::record::Review;
use slavina::{Limits, Options, Purpose, Report, Stop, Variant};

use crate::arguments::{bad_value, limits, limits_or_usual, whole_number};
use crate::errors::{illegal_move, of_engine, of_file, of_proof};
use crate::game::Game;
use crate::records;
use crate::turns::not_progressive_chess;
use crate::values::{self, Value};
use crate::worker::{self, PATIENCE};

/// Searches a game of any variant. What one search proves, the next one knows.
///
/// `hash` is the megabytes for its tables, which take memory only as they fill. `book` allows the built-in opening
/// book, `store` names more proofs to use, and `tables` a folder of endgame tables. A `skill` below 20 weakens `play`.
/// `options` sets any of the engine's options by its name, as a GUI would.
///
/// A search releases the GIL, and Ctrl-C stops it. An engine does one search at a time, so other threads wait for it.
#[pyclass(module = "slavina", frozen)]
pub struct Engine {
    options: Options,
    shared: Mutex<Arc<Shared>>,
}

/// What the searches of one process share.
struct Shared {
    process: u32,
    /// A search takes them out while it runs. So after one that has panicked, the next begins with new ones.
    tools: Mutex<Option<Tools>>,
    /// That of the search under way.
    stop: Mutex<Stop>,
}

struct Tools {
    engine: slavina::Engine,
    /// It is made when it is first needed, and keeps the proofs that it has checked.
    browser: Option<Browser>,
}

type OnReport<'a> = &'a (dyn Fn(&Report) + Sync);

impl Shared {
    fn new(tools: Option<Tools>) -> Arc<Shared> {
        Arc::new(Shared { process: std::process::id(), tools: Mutex::new(tools), stop: Mutex::default() })
    }
}

impl Tools {
    fn new(options: Options) -> PyResult<Tools> {
        Ok(Tools { engine: slavina::Engine::new(Variant::chess(), options).map_err(of_engine)?, browser: None })
    }

    fn show_lines(&mut self, count: u32) -> PyResult<()> {
        let mut options = self.engine.options().clone();
        options.multipv = count;
        self.engine.set_options(options).map_err(of_engine)
    }
}

impl Engine {
    /// A forked process has none of its parent's threads, so it begins anew. It cannot even drop what they share.
    fn shared(&self) -> Arc<Shared> {
        let mut shared = self.shared.lock();
        if shared.process != std::process::id() {
            std::mem::forget(std::mem::replace(&mut *shared, Shared::new(None)));
        }
        Arc::clone(&shared)
    }

    /// Does one search, as soon as no other is under way.
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        mut limits: Limits,
        progress: Option<&Bound<PyAny>>,
        search: impl FnOnce(&mut Tools, &Limits, OnReport) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let shared = self.shared();
        let options = self.options.clone();
        let is_watched = progress.is_some();
        let work = move |stop: Stop, send: &(dyn Fn(Report) + Sync)| {
            let tries = std::iter::repeat_with(|| shared.tools.try_lock_for(PATIENCE));
            let place = tries.take_while(|_| !stop.is_requested()).flatten().next();
            let mut place = place.ok_or_else(|| PyRuntimeError::new_err("the search was stopped"))?;
            let mut tools = place.take().map_or_else(|| Tools::new(options), Ok)?;
            *shared.stop.lock() = stop.clone();
            limits.stop = stop;
            let result = search(&mut tools, &limits, &|report| _ = is_watched.then(|| send(report.clone())));
            *place = Some(tools);
            result
        };
        let tell =
            |report| progress.map_or(Ok(()), |progress| progress.call1((values::report(py, &report)?,)).map(drop));
        worker::run_with_news(py, work, tell)
    }

    fn search<'py>(
        &self,
        py: Python<'py>,
        Game(game): Game,
        purpose: Purpose,
        limits: Limits,
        lines: u32,
        progress: Option<&Bound<PyAny>>,
    ) -> Value<'py> {
        let report = self.run(py, limits, progress, move |tools, limits, on_report| {
            tools.show_lines(lines)?;
            Ok(tools.engine.search(&game, purpose, limits, on_report))
        })?;
        values::report(py, &report)
    }
}

#[pymethods]
#[allow(clippy::too_many_arguments, reason = "in Python they have names")]
impl Engine {
    #[new]
    #[pyo3(
        signature = (
            threads = 1.0, hash = 256.0, *, book = true, store = None, tables = None, skill = 20.0, seed = 0, options = None
        ),
        text_signature = "(threads=1, hash=256, *, book=True, store=None, tables=None, skill=20, seed=0, options=None)"
    )]
    fn new(
        py: Python,
        threads: f64,
        hash: f64,
        book: bool,
        store: Option<PathBuf>,
        tables: Option<PathBuf>,
        skill: f64,
        seed: u64,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Engine> {
        let named = options;
        let mut options = Options::default();
        options.threads = whole_number("threads", threads, Options::THREADS)?;
        options.hash = whole_number("hash", hash, Options::HASH)?;
        options.skill = whole_number("skill", skill, Options::SKILL)?;
        options.own_book = book;
        options.table_path = tables;
        options.seed = seed;
        store.iter().try_for_each(|store| use_store(&mut options, store)).map_err(of_file)?;
        for (name, value) in named.map(|named| named.copy()).transpose()?.into_iter().flatten() {
            let name: &str = name.extract()?;
            options.set(name, value.str()?.to_str()?).map_err(|error| bad_value(&format!("option {name:?}"), error))?;
        }
        let tools = py.detach(|| Tools::new(options.clone()))?;
        Ok(Engine { options, shared: Mutex::new(Shared::new(Some(tools))) })
    }

    /// Finds the best turn, and proves what it can on the way.
    ///
    /// The first limit to be reached ends it: `nodes`, `movetime` in milliseconds, or `depth` in whole turns. With none
    /// it takes two seconds. `multipv` asks for several lines. `progress` is called with a report now and then.
    #[pyo3(signature = (game, nodes = None, movetime = None, *, depth = None, multipv = None, progress = None))]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        nodes: Option<f64>,
        movetime: Option<f64>,
        depth: Option<f64>,
        multipv: Option<f64>,
        progress: Option<&Bound<PyAny>>,
    ) -> Value<'py> {
        let lines =
            multipv.map_or(Ok(self.options.multipv), |count| whole_number("multipv", count, Options::MULTIPV))?;
        self.search(py, game, Purpose::Analyse, limits_or_usual(nodes, movetime, depth)?, lines, progress)
    }

    /// Chooses a turn as in a game: at the engine's `skill`, and at once if the book has one. It does not make it.
    #[pyo3(signature = (game, nodes = None, movetime = None, *, depth = None))]
    fn play<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        nodes: Option<f64>,
        movetime: Option<f64>,
        depth: Option<f64>,
    ) -> Value<'py> {
        self.search(py, game, Purpose::Play, limits_or_usual(nodes, movetime, depth)?, 1, None)
    }

    /// Spends all its effort on proving a win, a loss or a draw. With no limit it takes as long as that needs.
    ///
    /// In the progressive games, `proof` names a file in which the proof is saved, if one is found. A file that is there
    /// must be a proof of the same position, unless `force` is given.
    #[pyo3(signature = (game, nodes = None, movetime = None, *, depth = None, progress = None, proof = None, force = false))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        nodes: Option<f64>,
        movetime: Option<f64>,
        depth: Option<f64>,
        progress: Option<&Bound<PyAny>>,
        proof: Option<PathBuf>,
        force: bool,
    ) -> Value<'py> {
        let limits = limits(nodes, movetime, depth)?;
        let Some(path) = proof else { return self.search(py, game, Purpose::Solve, limits, 1, progress) };
        let Game(game) = game;
        if !game.variant().is_progressive() {
            return Err(of_proof(ProofError::OtherVariant(game.variant().name())));
        }
        let report = self.run(py, limits, progress, move |tools, limits, on_report| {
            let place = proof_destination(&path, &game, force).map_err(of_file)?;
            // The solver has tables of its own, and `hash` is for all together.
            tools.engine.forget();
            if game.is_progressive_chess() {
                let mut solver = SeriesSolver::new(tools.engine.options().clone()).map_err(of_engine)?;
                let report = solver.solve(&game, limits, on_report).map_err(of_proof)?;
                solver.save_proof(&game, &place).map_err(of_proof)?;
                return Ok(report);
            }
            let mut solver = Solver::new(tools.engine.options().clone()).map_err(of_engine)?;
            let report = solver.solve_with(&game, limits, on_report).map_err(of_proof)?;
            solver.save_proof(&game, solver.answer(), &place).map_err(of_proof)?;
            Ok(report)
        })?;
        values::report(py, &report)
    }

    /// Searches one turn alone, or the best way to go on with its beginning. The report is that turn's, for the mover.
    #[pyo3(signature = (game, turn, nodes = None, movetime = None, *, depth = None))]
    fn rate<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        turn: &Bound<PyAny>,
        nodes: Option<f64>,
        movetime: Option<f64>,
        depth: Option<f64>,
    ) -> Value<'py> {
        let turn = Some(game.read_turn(turn)?).filter(|turn| !turn.is_empty());
        let turn = turn.ok_or_else(|| illegal_move("there is no move to rate"))?;
        let report = self.run(py, limits_or_usual(nodes, movetime, depth)?, None, move |tools, limits, _| {
            tools.engine.rate(&game.0, &turn, limits).map_err(illegal_move)
        })?;
        values::report(py, &report)
    }

    /// In progressive chess, finds the shortest mate in the series under way, or proves that there is none.
    ///
    /// `all` asks for one mate for each final position, and `duals` whether the shortest is the only solution.
    #[pyo3(signature = (game, nodes = None, movetime = None, *, all = false, duals = false))]
    fn find_mate<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        nodes: Option<f64>,
        movetime: Option<f64>,
        all: bool,
        duals: bool,
    ) -> Value<'py> {
        let find = match (all, duals) {
            (true, true) => return Err(bad_value("duals", "it cannot be used with all")),
            (true, false) => MateFinder::find_all,
            (false, true) => MateFinder::find_duals,
            (false, false) => MateFinder::find,
        };
        let mates = self.run(py, limits(nodes, movetime, None)?, None, move |tools, limits, _| {
            let finder = MateFinder::new(tools.engine.options().clone()).map_err(of_engine)?;
            find(&finder, &game.0, limits).ok_or_else(|| not_progressive_chess("find_mate", &game.0))
        })?;
        values::mates(py, &mates)
    }

    /// What the opening book of Progressive Giveaway, and the engine's `store`, have proven of a game. It never searches.
    fn book<'py>(&self, py: Python<'py>, game: Game) -> Value<'py> {
        let page = self.run(py, Limits::default(), None, move |tools, _, _| {
            let browser = tools.browser.take().map_or_else(|| Browser::new(tools.engine.options()), Ok);
            tools.browser.insert(browser.map_err(of_engine)?).page(&game.0).map_err(of_proof)
        })?;
        values::book_page(py, &page)
    }

    /// A copy of a record with a mark, a comment and the better line at each error. The limits are for each position.
    #[pyo3(signature = (record, nodes = None, movetime = None, *, depth = None))]
    fn annotate<'py>(
        &self,
        record: &Bound<'py, PyAny>,
        nodes: Option<f64>,
        movetime: Option<f64>,
        depth: Option<f64>,
    ) -> Value<'py> {
        let py = record.py();
        let mut record = records::from_value(record)?;
        let record = self.run(py, limits_or_usual(nodes, movetime, depth)?, None, move |tools, limits, _| {
            tools.show_lines(1)?;
            record.annotate(&Review::new(&mut tools.engine, &record.game, limits, || {}));
            Ok(record)
        })?;
        records::to_value(py, record)
    }

    /// Ends the search under way, which returns what it has found. Call it from `progress` or from another thread.
    fn stop(&self) {
        self.shared().stop.lock().request();
    }

    /// Empties the tables, so that the next search does not depend on earlier ones.
    fn clear(&self, py: Python) -> PyResult<()> {
        self.run(py, Limits::default(), None, |tools, _, _| {
            tools.engine.forget();
            Ok(())
        })
    }

    fn __repr__(&self) -> String {
        format!("Engine(threads={}, hash={})", self.options.threads, self.options.hash)
    }
}

impl Drop for Engine {
    /// In a forked process, this lets go of the parent's tools without touching them.
    fn drop(&mut self) {
        self.shared();
    }
}
