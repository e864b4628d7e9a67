//! Solving one position: hearing of its progress, saving checkpoints on the way, and saving its proof.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::checkpoint::Checkpoint;
use super::progress::SolverProgress;
use crate::files::checksummed::load_file;
use crate::files::{Destination, FileError};
use crate::progressive_giveaway::book::Book;
use crate::progressive_giveaway::error::ProofError;
use crate::progressive_giveaway::play::{Quest, TurnSearcher, share_out};
use crate::progressive_giveaway::proof::{Bounds, GameValue, Proof, ProofFile};
use crate::progressive_giveaway::prover::{Tables, record};
use crate::rules::Game;
use crate::search::{Budget, EngineError, Limits, Options, Purpose, Report, Searcher, Stop, Task, new_pool};

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Proves positions of Progressive Giveaway, and saves proofs that [`verify`](crate::progressive_giveaway::verify)
/// checks without it.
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
    options: Options,
    pool: ThreadPool,
    searcher: TurnSearcher,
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
        let searcher = TurnSearcher::new(options.memory(), Book::of(&options));
        Ok(Solver { pool: new_pool(options.threads)?, searcher, options })
    }

    /// Says what the searches to come are to prove.
    pub fn set_quest(&mut self, quest: Quest) {
        self.searcher.quest = quest;
    }

    /// Empties the tables, so that the next search does not depend on earlier ones.
    pub fn forget(&mut self) {
        let quest = self.searcher.quest;
        self.searcher = TurnSearcher::new(self.options.memory(), Book::of(&self.options));
        self.set_quest(quest);
    }

    /// What the last search has proven. That may be something even if its verdict is unknown.
    pub fn bounds(&self) -> Bounds {
        self.searcher.bounds
    }

    /// The same if it is a result, or the bound that was sought, and else nothing.
    pub(crate) fn answer(&self) -> Bounds {
        let is_sought = self.searcher.quest == Quest::AtLeastDraw && self.bounds().at_least == GameValue::Draw;
        if is_sought || self.bounds().value().is_some() { self.bounds() } else { Bounds::default() }
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.searcher.tables
    }

    /// Searches until the position is proven, or a limit is reached.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Result<Report, ProofError> {
        ProofError::unless_giveaway(game)?;
        let task = Task::new(game, Purpose::Solve, limits.clone(), &self.options);
        Ok(self.pool.install(|| self.searcher.search(&task, &mut |_| {})))
    }

    /// The same for a long search. It resumes from the checkpoint, and saves that on the way and at the end, however
    /// it ends. The limits are for this run alone. `on_progress` is called about once a second.
    pub fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut checkpoint: Option<&mut Checkpoint>,
        mut on_progress: impl FnMut(&SolverProgress),
    ) -> Result<Solved, ProofError> {
        ProofError::unless_giveaway(game)?;
        let tables = Arc::clone(&self.searcher.tables);
        let earlier = checkpoint.as_mut().map_or(Ok(0), |checkpoint| checkpoint.resume(game, &tables))?;
        let checkpoint = checkpoint.as_deref();
        let mut task = Task::new(game, Purpose::Solve, limits.clone(), &self.options);
        // The old seed would draw the turns that have been tried already.
        task.seed = task.seed.wrapping_add(earlier);
        log::debug!("the search begins after {earlier} nodes");

        let (sender, news) = mpsc::channel();
        let Solver { pool, searcher, .. } = self;
        let report = thread::scope(|scope| {
            let search = scope
                .spawn(move || pool.install(|| searcher.search(&task, &mut |report| _ = sender.send(report.nodes))));
            let (mut nodes, mut saved) = (earlier, Instant::now());
            loop {
                match news.recv_timeout(LOOK_EVERY) {
                    Ok(searched) => {
                        nodes = earlier + searched;
                        on_progress(&SolverProgress::new(nodes, &tables, game, limits));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return search.join().expect("no search panics"),
                }
                if let Some(checkpoint) = checkpoint.filter(|checkpoint| saved.elapsed() >= checkpoint.every) {
                    saved = Instant::now();
                    // A search that cannot save goes on, since it may still reach its result.
                    checkpoint.save(&tables, nodes).unwrap_or_else(|error| log::error!("{error}"));
                }
            }
        });
        let report = Report { nodes: earlier + report.nodes, ..report };
        let unsaved = checkpoint.and_then(|checkpoint| checkpoint.save(&tables, report.nodes).err());
        Ok(Solved { report, unsaved })
    }

    /// What the last search of this game has left open.
    pub fn progress(&self, game: &Game, limits: &Limits, report: &Report) -> SolverProgress {
        SolverProgress::new(report.nodes, &self.searcher.tables, game, limits)
    }

    /// The proof of bounds that this solver has just reached, as the bytes of its file. Nothing if they say nothing.
    pub fn proof(&self, game: &Game, bounds: Bounds) -> Result<Option<Vec<u8>>, ProofError> {
        Ok(self.record(game, bounds)?.map(|proof| ProofFile::write_alone(&[proof])))
    }

    /// Saves that proof, and returns whether there is one. A bound does not replace a proof that says more.
    pub fn save_proof(&self, game: &Game, bounds: Bounds, place: &Destination) -> Result<bool, ProofError> {
        let Some(proof) = self.record(game, bounds)? else { return Ok(false) };
        let old = (bounds.value().is_none() && place.path().is_file()).then(|| load_file(place.path())).transpose()?;
        let mut proofs = old.and_then(|bytes| ProofFile::read(bytes).ok()).map_or(Vec::new(), |file| file.proofs);
        let is_valid = |old: &Proof| !old.premises.is_empty() || old.check_by_itself().is_ok();
        proofs.retain(|old| old.game.position() == game.position() && !bounds.implies(old.bounds) && is_valid(old));
        if !proofs.iter().any(|old| old.bounds.implies(bounds) && old.premises.is_empty()) {
            proofs.push(proof);
        }
        place.write(&ProofFile::write_alone(&proofs))?;
        Ok(true)
    }

    /// The proof rests on nothing: what it needs of a book is copied into it.
    fn record(&self, game: &Game, bounds: Bounds) -> Result<Option<Proof>, ProofError> {
        ProofError::unless_giveaway(game)?;
        if bounds == Bounds::default() {
            return Ok(None);
        }
        let (budget, memory) = (Budget::new(Stop::default(), None, u64::MAX), share_out(self.options.memory()).1);
        self.tables().book.check_until(Stop::default(), None);
        let made = self.pool.install(|| record(self.tables(), game, bounds, &|_, _| None, &budget, memory));
        let (proof, _) = made.map_err(|fault| ProofError::Invalid(format!("no proof of {}", game.fen()), fault))?;
        Ok(Some(proof))
    }
}
