//! Solving one position: hearing of its progress, saving checkpoints on the way, and saving its proof.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::checkpoint::Checkpoint;
use super::progress::SolverProgress;
use crate::files::{Destination, FileError};
use crate::progressive_giveaway::error::ProofError;
use crate::progressive_giveaway::play::TurnSearcher;
use crate::progressive_giveaway::proof::GameValue;
use crate::progressive_giveaway::prover::record;
use crate::rules::Game;
use crate::search::{EngineError, Limits, Options, Purpose, Report, Searcher, Task, Verdict, new_pool};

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
/// let report = solver.solve(&game, &Limits::default())?;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("e4.proof");
/// let place = slavina::progressive_giveaway::proof_destination(&path, &game, false)?;
/// assert!(solver.save_proof(&game, report.verdict, &place)?);
/// assert_eq!(verify(&std::fs::read(&path)?)?.value, GameValue::Win);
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
    /// Starts the threads. Of the options it uses `threads`, `hash`, `own_book` and `seed`.
    pub fn new(options: Options) -> Result<Solver, EngineError> {
        Ok(Solver { pool: new_pool(options.threads)?, searcher: TurnSearcher::new(options.memory()), options })
    }

    /// Gives no time to proving a loss of the side to move, or does so again.
    pub fn set_wins_only(&mut self, wins_only: bool) {
        self.searcher.wins_only = wins_only;
    }

    /// Empties the tables, so that the next search does not depend on earlier ones.
    pub fn forget(&mut self) {
        let wins_only = self.searcher.wins_only;
        self.searcher = TurnSearcher::new(self.options.memory());
        self.set_wins_only(wins_only);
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

    /// The proof of a verdict that this solver has just reached, as the bytes of its file. Nothing if that is unknown.
    pub fn proof(&self, game: &Game, verdict: Verdict) -> Result<Option<Vec<u8>>, ProofError> {
        ProofError::unless_giveaway(game)?;
        let value = match verdict {
            Verdict::Win(_) => GameValue::Win,
            Verdict::Loss(_) => GameValue::Loss,
            Verdict::Draw => GameValue::Draw,
            Verdict::Unknown => return Ok(None),
        };
        let proof = self.pool.install(|| record(&self.searcher.tables, game, value, self.options.memory() / 4));
        proof.map(Some).map_err(|fault| ProofError::Invalid(format!("no proof of {}", game.fen()), fault))
    }

    /// Saves that proof, and returns whether there is one.
    pub fn save_proof(&self, game: &Game, verdict: Verdict, place: &Destination) -> Result<bool, ProofError> {
        Ok(self.proof(game, verdict)?.map(|proof| place.write(&proof)).transpose()?.is_some())
    }
}
