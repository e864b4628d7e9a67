//! The solver with a store as its memory.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::checkpoint::Checkpoint;
use super::estimate::by_doublings;
use super::keeper::Keeper;
use super::run::Solver;
use super::solving::Solving;
use super::watcher::watch;
use crate::files::{Fault, FileError};
use crate::notation::MAX_SERIES;
use crate::progressive_giveaway::prover::{Tables, WorkLog};
use crate::proofs::ProofError;
use crate::proofs::book::{StoreView, USUAL_MOVES, ValuedTurn};
use crate::proofs::checker::{Claim, GIVEAWAY_PROOFS, GameValue};
use crate::proofs::open_line::OpenLine;
use crate::proofs::saver::Saver;
use crate::proofs::store::Store;
use crate::proofs::{StoreProgress, TurnCount};
use crate::rules::Game;
use crate::search::{Budget, Limits, Meter, Purpose, Stop, Task, new_pool, seed_or_random};

/// New proofs wait for a file for an eighth of the time so far, within these bounds. The account alone waits longer.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];
const ACCOUNT_PAUSES: u32 = 3;
/// The time after the end of the search in which what it has proven is still saved.
const GRACE: Duration = Duration::from_secs(5);
/// The last count of the open turns may take so many moves.
const MOST_MOVES_COUNTED: u64 = 40 * USUAL_MOVES;

impl Solver {
    /// Works on a position until the target is decided or a limit is reached, and adds what it proves to a store: the
    /// result, and on the way each part that took real work. What the store knows is not searched again.
    ///
    /// The clock starts once the stored proofs of the position's turns are checked. A checkpoint keeps the open lines
    /// too, and is removed when the target is decided: see [`Checkpoint::beside`]. With a store in memory and no
    /// checkpoint, only the search threads are used, and `on_progress` is called between their jobs.
    ///
    /// ```
    /// use slavina::progressive_giveaway::{GameValue, Solver, Store};
    /// use slavina::{Limits, Options, Variant};
    ///
    /// let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("e4")?;
    /// let store = Store::in_memory();
    /// let mut solver = Solver::new(Options::default())?;
    /// let first = solver.prove(&store, &game, &Limits::default(), None, |_| {})?;
    /// assert_eq!(first.bounds.value(), Some(GameValue::Win));
    ///
    /// let again = solver.prove(&store, &game, &Limits::default(), None, |_| {})?;
    /// assert_eq!((again.bounds, again.new_proofs), (first.bounds, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(
        &mut self,
        store: &Store,
        game: &Game,
        limits: &Limits,
        mut checkpoint: Option<Checkpoint>,
        mut on_progress: impl FnMut(&StoreProgress) + Send,
    ) -> Result<StoreProgress, ProofError> {
        ProofError::unless_giveaway(game)?;
        if game.position().series() > MAX_SERIES {
            return Err(ProofError::Invalid(game.fen(), Fault::at("the series", format!("it is beyond {MAX_SERIES}"))));
        }
        // The tables over the store take the memory of the solver's own.
        self.forget();
        let view = Arc::new(StoreView::new(store.verifier(GIVEAWAY_PROOFS)));
        let book = self.book().with(Arc::clone(&view));
        book.check_until(limits.stop.clone(), None);
        let work_log = WorkLog::new(book.account(), game.position().series());
        let tables = &Tables::new(self.options.memory(), book, Some(work_log));
        let is_watched = store.folder().is_some() || checkpoint.is_some();
        let give_up = Stop::default();
        let keeper = &Keeper {
            game,
            target: self.target,
            tables,
            work_log: tables.work_log.as_ref().expect("it was just given one"),
            saver: Saver::new(store, &view, limits.stop.clone()),
            // Only a watcher can end the making of proofs later than the search.
            give_up: if is_watched { give_up.clone() } else { limits.stop.clone() },
            fault: Mutex::default(),
        };
        checkpoint.as_mut().map(|checkpoint| checkpoint.resume(game, tables)).transpose()?;
        log::debug!("checking the stored proofs");
        let line = self.pool.install(|| keeper.begin());

        let mut task = Task::new(game, Purpose::Solve, Limits { depth: None, ..limits.clone() }, &self.options);
        task.seed = seed_or_random(task.seed).wrapping_add(keeper.all_nodes());
        let solving = &self.pool.install(|| Solving::new(&task, tables, self.target, Some(keeper)));
        let mut chores = Chores::new(solving, keeper, give_up, line);
        let search = |between_jobs: &mut (dyn FnMut() + Send)| {
            self.pool.install(|| {
                solving.run(between_jobs);
                keeper.finish();
            });
        };
        let mut look = || on_progress(&chores.look());
        if is_watched {
            // The watcher checks proofs too, so it needs the stack of a search thread.
            let watcher = new_pool(1)?;
            watch(
                || search(&mut || {}),
                checkpoint.as_ref(),
                tables,
                || keeper.all_nodes(),
                || watcher.install(&mut look),
            );
        } else {
            search(&mut look);
        }
        let progress = self.pool.install(|| chores.end())?;

        self.bounds = progress.bounds;
        let fault = keeper.fault.lock().take();
        match checkpoint {
            Some(checkpoint) if fault.is_some() || keeper.is_decided() => checkpoint.remove(),
            Some(checkpoint) => checkpoint.save(tables, progress.nodes).unwrap_or_else(|error| log::error!("{error}")),
            None => {}
        }
        fault.map_or(Ok(progress), |fault| Err(ProofError::Invalid(format!("no proof of {}", game.fen()), fault)))
    }
}

/// What a search over a store needs now and then: the list of the open turns, and a file for what is new.
struct Chores<'a> {
    solving: &'a Solving<'a>,
    keeper: &'a Keeper<'a>,
    give_up: Stop,
    line: OpenLine,
    /// Since the start of the search.
    scanned: Duration,
    written: Duration,
    last_needed: Duration,
    failure: Option<FileError>,
}

impl<'a> Chores<'a> {
    fn new(solving: &'a Solving<'a>, keeper: &'a Keeper<'a>, give_up: Stop, line: OpenLine) -> Chores<'a> {
        solving.agenda.lock().set_turns(line.open_ends(), keeper.work_log);
        let start = Duration::ZERO;
        Chores { solving, keeper, give_up, line, scanned: start, written: start, last_needed: start, failure: None }
    }

    fn time(&self) -> Duration {
        self.solving.search.task.started.elapsed()
    }

    fn look(&mut self) -> StoreProgress {
        let Chores { solving, keeper, .. } = *self;
        // The search also ends when it has found its result, whose proof may take any time to make.
        let task = solving.search.task;
        let has_nodes = task.limits.nodes.is_none_or(|most| solving.search.budget.nodes() < most);
        if has_nodes && Meter::new(&Budget::of(task)).has_time() && !keeper.is_decided() {
            self.last_needed = self.time();
        } else if self.time() > self.last_needed + GRACE {
            self.give_up();
        }
        let pause = (self.time() / 8).clamp(PAUSES[0], PAUSES[1]);
        if self.time() >= self.scanned + pause {
            self.line = keeper.scan();
            solving.agenda.lock().set_turns(self.line.open_ends(), keeper.work_log);
            self.scanned = self.time();
        }
        let pauses = if keeper.saver.has_unwritten() { 1 } else { ACCOUNT_PAUSES };
        if self.time() >= self.written + pause * pauses && self.failure.is_none() {
            self.written = self.time();
            // Work that cannot be stored is of no use.
            self.failure = keeper.saver.write(&keeper.work_log.take_news()).inspect_err(|_| self.give_up()).err();
        }
        self.progress()
    }

    fn give_up(&self) {
        self.solving.search.budget.end();
        self.give_up.request();
    }

    /// Writes what is left, and counts the open turns with more patience unless it has been stopped.
    fn end(mut self) -> Result<StoreProgress, FileError> {
        let Keeper { game, tables, work_log, saver, .. } = self.keeper;
        self.failure.take().map_or_else(|| saver.write(&work_log.take_news()), Err)?;
        let root = game.position();
        self.line = OpenLine::find(&tables.book, root);
        let mut progress = self.progress();
        let counted = || tables.book.turn_values(root, MOST_MOVES_COUNTED).map(|values| TurnCount::of(root, &values));
        if !self.solving.search.task.limits.stop.is_requested() {
            progress.turns = progress.turns.or_else(counted);
        }
        // The count passes over the turns that only a finishing turn of the book refutes.
        if progress.bounds.at_most == GameValue::Loss || game.outcome().is_some() {
            let all = progress.turns.map_or(0, |turns| turns.all);
            progress.turns = Some(TurnCount { series: root.series(), open: 0, all });
        }
        Ok(progress)
    }

    fn progress(&self) -> StoreProgress {
        let Chores { solving, keeper, line: OpenLine(line), .. } = self;
        let nodes_of = |turn: &ValuedTurn| keeper.work_log.nodes(Claim::wins(turn.end.side()), &turn.end);
        let by_doublings = line.last().and_then(|(_, values)| {
            let open: Vec<u64> = values.undecided().map(nodes_of).collect();
            by_doublings(&open, &Vec::from_iter(values.lost.iter().map(nodes_of)))
        });
        let mut counts = line.iter().map(|(position, values)| TurnCount::of(position, values));
        StoreProgress {
            bounds: keeper.bounds(),
            turns: counts.next(),
            later_turns: counts.next_back(),
            nodes: keeper.all_nodes(),
            new_nodes: solving.search.budget.nodes(),
            time: self.time(),
            new_proofs: keeper.saver.proofs_made(),
            nodes_left: by_doublings.or_else(|| solving.agenda.lock().nodes_left()).filter(|_| !keeper.is_decided()),
            is_from_record: by_doublings.is_some(),
        }
    }
}
