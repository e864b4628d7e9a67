//! The solver with a store as its memory.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::Mutex;

use super::guide::record;
use super::{SeriesSolver, rules_of};
use crate::files::{Fault, FileError};
use crate::notation::MAX_SERIES;
use crate::progressive_chess::eval::SeriesNetwork;
use crate::progressive_chess::play::{SeriesTables, Tree};
use crate::proofs::book::{Book, StoreView};
use crate::proofs::checker::{Bounds, Claim, GameValue};
use crate::proofs::open_line::{OpenLine, listed};
use crate::proofs::saver::Saver;
use crate::proofs::store::{Account, Effort};
use crate::proofs::{ProofError, Store, StoreProgress, TurnCount};
use crate::rules::{Game, Position};
use crate::search::{Budget, Limits, Line, Purpose, Task, Verdict};

/// Many turns simply allow a mate, so the first job of each is a hunt of at most so many nodes.
const FIRST_HUNT: u64 = 200_000;
/// Any other job has so many nodes at first, and later adds one part in so many to those of its position, up to the longest.
const FIRST_JOB: u64 = 10_000;
const JOB_PART: u64 = 4;
const LONGEST_JOB: u64 = 2_000_000;
/// The share of the position itself, beside 1 for all its open turns. It grows by this power of the odds that it wins, up
/// to the most, since a win needs only one turn and a loss needs them all.
const ROOT_SHARE: f32 = 0.5;
const ROOT_GROWTH: f32 = 2.0;
const MOST_ROOT_ODDS: f32 = 2.5;
/// The share of a turn grows by e for so much in the logarithm of the odds that it wins or that it loses.
const PROMISE: f32 = 1.5;
/// The time between two files.
const PAUSE: Duration = Duration::from_secs(10);

impl SeriesSolver {
    /// Works on a position and on each of its turns, until it is decided or a limit is reached. Each of those that it
    /// proves gets a proof in the store, and what the store knows is not searched again. It calls `on_progress` now and
    /// then from a search thread.
    ///
    /// ```
    /// use slavina::progressive_chess::SeriesSolver;
    /// use slavina::proofs::Store;
    /// use slavina::{Limits, Options, Variant};
    ///
    /// let mut game = Variant::italian().new_game();
    /// game.play("e4")?;
    /// let mut limits = Limits::default();
    /// limits.nodes = Some(4_000_000);
    /// let store = Store::in_memory();
    /// let turns = SeriesSolver::new(Options::default())?.prove(&store, &game, &limits, |_| {})?.turns.unwrap();
    /// assert!(turns.open < turns.all && store.proof_count() == turns.all - turns.open);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(
        &mut self,
        store: &Store,
        game: &Game,
        limits: &Limits,
        on_progress: impl FnMut(&StoreProgress) + Send,
    ) -> Result<StoreProgress, ProofError> {
        let rules = rules_of(game)?;
        let proofs = ProofError::rules_of(game)?;
        if game.position().series() > MAX_SERIES {
            return Err(ProofError::Invalid(game.fen(), Fault::at("the series", format!("it is beyond {MAX_SERIES}"))));
        }
        self.last = None;
        let view = Arc::new(StoreView::new(store.verifier(proofs)));
        let book = Book::of(proofs, &self.options, &self.views).with(Arc::clone(&view));
        book.check_until(limits.stop.clone(), None);
        let tables = &SeriesTables::new(rules, SeriesNetwork::built_in(), book, self.options.memory());
        let saver = &Saver::new(store, &view, limits.stop.clone());
        self.pool.install(|| {
            let earlier = tables.book.account().total(&game.series_so_far().0);
            let line = OpenLine::find(&tables.book, game.position());
            let task = &Task::new(game, Purpose::Solve, limits.clone(), &self.options);
            let budget = &Budget::of(task);
            let targets = [*game.position()].into_iter().chain(line.open_ends()).map(ProofTarget::new);
            let targets = Mutex::new(targets.collect());
            let run = ProofRun {
                task,
                tables,
                saver,
                budget,
                earlier,
                targets,
                failure: Mutex::default(),
                has_news: true.into(),
            };
            run.on_all_threads(on_progress)
        })
    }
}

/// The position that is to be proven, or the end of one of its open turns.
struct ProofTarget {
    position: Position,
    spent: u64,
    /// That the side to move wins, as a logarithm.
    odds: f32,
    visitors: u64,
    is_closed: bool,
}

impl ProofTarget {
    fn new(position: Position) -> ProofTarget {
        ProofTarget { position, spent: 0, odds: 0.0, visitors: 0, is_closed: false }
    }

    /// As the end of a turn.
    fn share(&self) -> f32 {
        (self.odds.abs() / PROMISE).exp()
    }
}

struct ProofRun<'a> {
    task: &'a Task,
    tables: &'a SeriesTables,
    saver: &'a Saver<'a>,
    budget: &'a Budget,
    /// The nodes of earlier runs.
    earlier: u64,
    /// The root comes first.
    targets: Mutex<Vec<ProofTarget>>,
    failure: Mutex<Option<ProofError>>,
    /// Whether proofs have been made since the turns were last added up.
    has_news: AtomicBool,
}

impl ProofRun<'_> {
    fn on_all_threads(&self, on_progress: impl FnMut(&StoreProgress) + Send) -> Result<StoreProgress, ProofError> {
        let Task { game, seed, started, .. } = self.task;
        Tree::new(self.tables, self.budget, *seed).consult_book(game);
        let first = self.look();
        let watcher = Mutex::new((on_progress, first, Duration::ZERO, Duration::ZERO));
        rayon::broadcast(|thread| {
            let mut tree = Tree::new(self.tables, self.budget, seed.wrapping_add((thread.index() as u64) << 32));
            while tree.meter.has_time_now() && !self.is_decided() && self.do_job(&mut tree) {
                let Some(mut watcher) = watcher.try_lock() else { continue };
                let (on_progress, turns, looked, written) = &mut *watcher;
                if started.elapsed() >= *looked + PAUSE / 20 {
                    *turns = if self.has_news.swap(false, Relaxed) { self.look() } else { *turns };
                    on_progress(&self.progress(*turns));
                    *looked = started.elapsed();
                }
                if started.elapsed() >= *written + PAUSE && self.saver.has_unwritten() {
                    self.write().unwrap_or_else(|error| self.fail(error.into()));
                    *written = started.elapsed();
                }
            }
            self.budget.end();
        });
        let turns = self.look();
        self.write()?;
        self.failure.lock().take().map_or(Ok(self.progress(turns)), Err)
    }

    fn is_decided(&self) -> bool {
        self.saver.bounds(self.task.game.position()).value().is_some()
    }

    /// Works on the position that is furthest behind its share. Returns false if there is none.
    fn do_job(&self, tree: &mut Tree) -> bool {
        let mut targets = self.targets.lock();
        let of_turns = targets[1..].iter().filter(|it| !it.is_closed).map(ProofTarget::share).sum::<f32>().max(1.0);
        let of_root = of_turns * ROOT_SHARE * (ROOT_GROWTH * targets[0].odds.clamp(-1.0, MOST_ROOT_ODDS)).exp();
        let lead = |(index, target): &(usize, &mut ProofTarget)| {
            let share = if *index == 0 { of_root } else { target.share() };
            ((target.spent + FIRST_JOB) * (1 + target.visitors)) as f32 / share
        };
        let open = targets.iter_mut().enumerate().filter(|(_, target)| !target.is_closed);
        let Some((index, target)) = open.min_by(|a, b| lead(a).total_cmp(&lead(b))) else { return false };
        let position = target.position;
        let nodes = (target.spent / JOB_PART).clamp(FIRST_JOB, LONGEST_JOB);
        let is_first = target.spent == 0;
        target.visitors += 1;
        drop(targets);

        let before = tree.meter.nodes();
        let proven =
            if is_first { tree.prove_by_mate(&position, FIRST_HUNT).ok_or(0.0) } else { tree.prove(&position, nodes) };
        let mut targets = self.targets.lock();
        let target = &mut targets[index];
        target.visitors -= 1;
        target.spent += (tree.meter.nodes() - before).max(FIRST_JOB / JOB_PART);
        target.odds = proven.as_ref().err().copied().unwrap_or(target.odds);
        let line = proven.ok().filter(|_| !target.is_closed);
        target.is_closed |= line.is_some();
        drop(targets);

        // Each part is saved by itself, so that no limit loses it, and no check needs the memory of all.
        tree.forced.drain(..).filter(|part| *part != position).for_each(|part| self.save(&part, GameValue::Win));
        if let Some(line) = line {
            self.save(&position, line.verdict.name().parse().expect("it is proven"));
        }
        true
    }

    /// Makes the proof of a result. That of the root may take any time, and a turn's is given up at the limits.
    fn save(&self, position: &Position, value: GameValue) {
        let Task { game, limits, .. } = self.task;
        let is_root = position == game.position();
        let game = if is_root { game.clone() } else { self.tables.book.rules.game_at(*position) };
        let budget =
            if is_root { Budget::new(limits.stop.clone(), None, u64::MAX) } else { self.budget.with_grace(PAUSE / 2) };
        for claim in Bounds::from(value).claims(position.side()).filter(|_| position.series() <= MAX_SERIES) {
            match self.saver.save(&game, claim, |bounds, known| record(self.tables, &game, bounds, known, &budget)) {
                Ok(()) => self.has_news.store(true, Relaxed),
                Err(Fault::Stopped) => {}
                Err(fault) if is_root => self.fail(ProofError::Invalid(format!("no proof of {}", game.fen()), fault)),
                Err(fault) => log::info!("the proof of a turn is not saved: {fault}"),
            }
        }
    }

    fn fail(&self, error: ProofError) {
        self.failure.lock().get_or_insert(error);
        self.budget.end();
    }

    /// Counts the open turns, unless they are too many, and saves the result if the others add up to one.
    fn look(&self) -> Option<TurnCount> {
        let root = self.task.game.position();
        let values = listed(&self.tables.book, root)?;
        if let Some(value) = values.bounds().0.value() {
            if let Some(best) = values.best() {
                let verdict = if value == GameValue::Win { Verdict::Win(best.length) } else { Verdict::Draw };
                self.tables.add_proof(root, Line::proven(vec![best.turn.clone()], verdict), u64::MAX);
            }
            self.save(root, value);
        }
        Some(TurnCount::of(root, &values))
    }

    /// Adds a file with the new proofs, and with the work that the root has had.
    fn write(&self) -> Result<(), FileError> {
        let (start, _) = self.task.game.series_so_far();
        let effort = (self.budget.nodes() > 0).then(|| Effort { nodes: self.all_nodes(), turn: None });
        self.saver
            .write(&Account(effort.map(|effort| ((Claim::wins(start.side()), start), effort)).into_iter().collect()))
    }

    fn all_nodes(&self) -> u64 {
        self.earlier + self.budget.nodes()
    }

    fn progress(&self, turns: Option<TurnCount>) -> StoreProgress {
        let bounds = self.saver.bounds(self.task.game.position());
        let none_open = |turns| if bounds.at_most == GameValue::Loss { TurnCount { open: 0, ..turns } } else { turns };
        StoreProgress {
            bounds,
            turns: turns.map(none_open),
            later_turns: None,
            nodes: self.all_nodes(),
            new_nodes: self.budget.nodes(),
            time: self.task.started.elapsed(),
            new_proofs: self.saver.proofs_made(),
            nodes_left: None,
            is_from_record: false,
        }
    }
}
