//! The solver of progressive chess. It runs the search of play, and saves what that proves.

mod guide;
mod prove;

use crate::files::Destination;
use crate::progressive_chess::eval::SeriesNetwork;
use crate::progressive_chess::play::SeriesSearcher;
use crate::proofs::book::StoreViews;
use crate::proofs::checker::{Bounds, GameValue, ProofFile, save_alone};
use crate::proofs::{ProofError, checker::Proof};
use crate::rules::{Game, ProgressiveChess};
use crate::search::{Budget, EngineError, Limits, Options, Pool, Purpose, Report, Searcher, Stop, Task, new_pool};

/// Proves positions of Italian and Scottish progressive chess, and saves proofs that [`verify`](crate::proofs::verify)
/// checks without it. For work that is to be kept as it goes, see [`SeriesSolver::prove`].
///
/// ```
/// use slavina::progressive_chess::SeriesSolver;
/// use slavina::proofs::{GameValue, verify};
/// use slavina::{Limits, Options, Variant};
///
/// let game = Variant::italian().game_from_fen("7k/8/8/8/8/8/R7/KR6 w - - 0 1")?;
/// let mut solver = SeriesSolver::new(Options::default())?;
/// solver.solve(&game, &Limits::default(), |_| {})?;
///
/// let proof = solver.proof(&game)?.unwrap();
/// assert_eq!(verify(&proof)?.bounds.value(), Some(GameValue::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SeriesSolver {
    options: Options,
    pool: Pool,
    views: StoreViews,
    /// The tables of the last search, and the result that it has proven.
    last: Option<(SeriesSearcher, Game, Option<GameValue>)>,
}

impl SeriesSolver {
    /// Starts the threads. Of the options it uses `threads`, `hash`, `seed` and the store.
    pub fn new(options: Options) -> Result<SeriesSolver, EngineError> {
        Ok(SeriesSolver { pool: new_pool(options.threads)?, views: StoreViews::open(&options)?, options, last: None })
    }

    /// Searches with empty tables until the position is proven, or a limit is reached. It calls `on_progress` now and
    /// then from a search thread.
    pub fn solve(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_progress: impl FnMut(&Report) + Send,
    ) -> Result<Report, ProofError> {
        self.last = None;
        let mut searcher =
            SeriesSearcher::new(rules_of(game)?, SeriesNetwork::built_in(), &self.views, self.options.memory());
        let task = Task::new(game, Purpose::Solve, limits.clone(), &self.options);
        let report = self.pool.install(|| searcher.search(&task, &mut on_progress));
        self.last = Some((searcher, game.clone(), report.verdict.name().parse().ok()));
        Ok(report)
    }

    /// The proof of a game's result, as the bytes of its file. Nothing unless the last search has proven that game.
    pub fn proof(&self, game: &Game) -> Result<Option<Vec<u8>>, ProofError> {
        Ok(self.record(game)?.map(|proof| ProofFile::write_alone(&[proof])))
    }

    /// Saves that proof, and returns whether there is one.
    pub fn save_proof(&self, game: &Game, place: &Destination) -> Result<bool, ProofError> {
        Ok(self.record(game)?.map(|proof| save_alone(proof, place)).transpose()?.is_some())
    }

    /// The proof rests on nothing: what it needs of a store is copied into it.
    fn record(&self, game: &Game) -> Result<Option<Proof>, ProofError> {
        let Some((searcher, _, Some(value))) = self.last.as_ref().filter(|last| last.1.has_same_position(game)) else {
            return Ok(None);
        };
        let budget = Budget::new(Stop::default(), None, u64::MAX);
        searcher.tables.book.check_until(Stop::default(), None);
        let made =
            self.pool.install(|| guide::record(&searcher.tables, game, Bounds::from(*value), &|_, _| None, &budget));
        Ok(Some(made.map_err(|fault| ProofError::Invalid(format!("no proof of {}", game.fen()), fault))?.0))
    }
}

fn rules_of(game: &Game) -> Result<ProgressiveChess, ProofError> {
    ProgressiveChess::of(game.rules()).ok_or(ProofError::OtherVariant(game.variant_name()))
}
