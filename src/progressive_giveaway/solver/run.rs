//! The solver with its tables as its memory, and the proofs that it makes from them.

use super::agenda::Target;
use super::checkpoint::Checkpoint;
use super::progress::SolverProgress;
use super::solving::Solving;
use super::watcher::watch;
use crate::files::{Destination, FileError};
use crate::progressive_giveaway::prover::{Tables, record};
use crate::proofs::ProofError;
use crate::proofs::book::{Book, StoreViews};
use crate::proofs::checker::{Bounds, GIVEAWAY_PROOFS, GameValue, Proof, ProofFile, save_alone};
use crate::rules::Game;
use crate::search::{Budget, EngineError, Limits, Options, Pool, Purpose, Report, Stop, Task, new_pool};

/// Proves positions of Progressive Giveaway, and saves proofs that [`verify`](crate::progressive_giveaway::verify)
/// checks without it. For work that takes days or many machines, see [`Solver::prove`].
///
/// ```
/// use slavina::progressive_giveaway::{GameValue, Solver, verify};
/// use slavina::{Limits, Options, Variant};
///
/// let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
/// game.play("e4")?;
/// let mut solver = Solver::new(Options::default())?;
/// solver.solve(&game, &Limits::default())?;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("e4.proof");
/// let place = slavina::progressive_giveaway::proof_destination(&path, &game, false)?;
/// assert!(solver.save_proof(&game, solver.bounds(), &place)?);
/// assert_eq!(verify(&std::fs::read(&path)?)?.bounds.value(), Some(GameValue::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    pub(super) options: Options,
    pub(super) pool: Pool,
    pub(super) target: Target,
    pub(super) bounds: Bounds,
    /// The store that the options name.
    views: StoreViews,
    tables: Tables,
}

/// What a long search has come to.
#[non_exhaustive]
pub struct Solved {
    /// It counts the nodes of earlier runs too.
    pub report: Report,
    /// Why the last checkpoint was not saved, if it was not.
    pub unsaved: Option<FileError>,
}

impl Solver {
    /// Starts the threads. Of the options it uses `threads`, `hash`, `seed` and the books.
    pub fn new(options: Options) -> Result<Solver, EngineError> {
        let pool = new_pool(options.threads)?;
        let views = StoreViews::open(&options)?;
        let tables = Tables::new(options.memory(), Book::of(GIVEAWAY_PROOFS, &options, &views), None);
        Ok(Solver { options, pool, target: Target::Value, bounds: Bounds::default(), views, tables })
    }

    pub(super) fn book(&self) -> Book {
        Book::of(GIVEAWAY_PROOFS, &self.options, &self.views)
    }

    /// Says what the searches to come are to prove.
    pub fn set_target(&mut self, target: Target) {
        self.target = target;
    }

    /// Empties the tables, so that the next search does not depend on earlier ones.
    pub fn forget(&mut self) {
        self.tables = Tables::new(self.options.memory(), self.book(), None);
        self.bounds = Bounds::default();
    }

    /// What the last search has proven. That may be something even if its verdict is unknown.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The same if it is a result, or the draw that was the target, and else nothing.
    pub fn answer(&self) -> Bounds {
        let is_sought = self.target == Target::AtLeastDraw && self.bounds.at_least == GameValue::Draw;
        if is_sought || self.bounds.value().is_some() { self.bounds } else { Bounds::default() }
    }

    fn begin<'a>(&'a self, task: &'a Task) -> Solving<'a> {
        self.pool.install(|| {
            self.tables.consult_book(task);
            Solving::new(task, &self.tables, self.target, None)
        })
    }

    /// Searches until the position is proven, or a limit is reached.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Result<Report, ProofError> {
        self.solve_with(game, limits, |_| {})
    }

    /// The same, and calls `on_progress` now and then from a search thread.
    pub fn solve_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_progress: impl FnMut(&Report) + Send,
    ) -> Result<Report, ProofError> {
        ProofError::unless_giveaway(game)?;
        let task = Task::new(game, Purpose::Solve, limits.clone(), &self.options);
        let solving = self.begin(&task);
        self.pool.install(|| solving.run(|| on_progress(&solving.report())));
        let report = self.pool.install(|| solving.report());
        self.bounds = solving.bounds();
        Ok(report)
    }

    /// The same for a long search. It resumes from the checkpoint, and saves that on the way and at the end, however
    /// it ends. The limits are for this run alone. `on_progress` is called about twice a second.
    pub fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut checkpoint: Option<&mut Checkpoint>,
        mut on_progress: impl FnMut(&SolverProgress),
    ) -> Result<Solved, ProofError> {
        ProofError::unless_giveaway(game)?;
        let tables = &self.tables;
        let earlier = checkpoint.as_mut().map_or(Ok(0), |checkpoint| checkpoint.resume(game, tables))?;
        let checkpoint = checkpoint.as_deref();
        let mut task = Task::new(game, Purpose::Solve, limits.clone(), &self.options);
        // The old seed would draw the turns that have been tried already.
        task.seed = task.seed.wrapping_add(earlier);
        log::debug!("the search begins after {earlier} nodes");

        let solving = self.begin(&task);
        let nodes = || earlier.saturating_add(solving.search.budget.nodes());
        let look = || on_progress(&SolverProgress::new(nodes(), tables, game, limits));
        watch(|| self.pool.install(|| solving.run(|| {})), checkpoint, tables, nodes, look);
        let report = Report { nodes: nodes(), ..self.pool.install(|| solving.report()) };
        let unsaved = checkpoint.and_then(|checkpoint| checkpoint.save(tables, report.nodes).err());
        self.bounds = solving.bounds();
        Ok(Solved { report, unsaved })
    }

    /// What the last search of this game has left open.
    pub fn progress(&self, game: &Game, limits: &Limits, report: &Report) -> SolverProgress {
        SolverProgress::new(report.nodes, &self.tables, game, limits)
    }

    /// The proof of bounds that this solver has just reached, as the bytes of its file. Nothing if they say nothing.
    pub fn proof(&self, game: &Game, bounds: Bounds) -> Result<Option<Vec<u8>>, ProofError> {
        let proof = (bounds != Bounds::default()).then(|| self.record(&self.tables, game, bounds)).transpose()?;
        Ok(proof.map(|proof| ProofFile::write_alone(&[proof])))
    }

    /// Saves that proof, and returns whether there is one. A bound does not replace a proof that says more.
    pub fn save_proof(&self, game: &Game, bounds: Bounds, place: &Destination) -> Result<bool, ProofError> {
        if bounds == Bounds::default() {
            return Ok(false);
        }
        save_alone(self.record(&self.tables, game, bounds)?, place)?;
        Ok(true)
    }

    /// The proof rests on nothing: what it needs of a book is copied into it.
    pub(super) fn record(&self, tables: &Tables, game: &Game, bounds: Bounds) -> Result<Proof, ProofError> {
        ProofError::unless_giveaway(game)?;
        let budget = Budget::new(Stop::default(), None, u64::MAX);
        tables.book.check_until(Stop::default(), None);
        let made = self.pool.install(|| record(tables, game, bounds, &|_, _| None, &budget));
        Ok(made.map_err(|fault| ProofError::Invalid(format!("no proof of {}", game.fen()), fault))?.0)
    }
}
