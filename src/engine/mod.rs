//! The engine as a protocol or a program sees it: options, searches and their events.

pub(crate) mod background;
mod bench;
mod comparison;
pub(crate) mod random_start;
mod skill;
mod turns;

pub use comparison::Comparison;
pub use random_start::FairStartError;
pub use turns::{LimitReached, ListedTurn, TurnList};

use std::sync::{Arc, Mutex};

use crate::notation::MoveError;
use crate::rules::{Game, Turn};
use crate::search::{
    BookAdvice, EngineError, Limits, OnProgress, Options, Pool, Purpose, Report, Searcher, Task, Verdict, line_through,
    new_pool, search_root_moves,
};
use crate::variant::{OpenFiles, Variant};

/// The threads and tables that search a variant. What one search proves, the next one knows.
///
/// Given a game of another variant, it empties its tables and goes over to that one.
///
/// ```
/// use slavina::{Engine, Limits, Options, Variant};
///
/// let variant = Variant::named("guschess").unwrap();
/// let mut options = Options::default();
/// let mut limits = Limits::default();
/// options.multipv = 2;
/// limits.depth = Some(4);
/// let report = Engine::new(variant, options)?.analyse(&variant.new_game(), &limits);
/// assert_eq!(report.lines.len(), 2);
/// for line in &report.lines {
///     println!("{} scores {}", line.turns[0], line.score);
/// }
/// # Ok::<(), slavina::EngineError>(())
/// ```
pub struct Engine {
    variant: &'static Variant,
    options: Options,
    files: OpenFiles,
    pool: Pool,
    searcher: Arc<Mutex<Box<dyn Searcher>>>,
}

impl Engine {
    /// Starts the search threads, and opens the files that the options name. The tables take their memory only as they fill.
    pub fn new(variant: &'static Variant, options: Options) -> Result<Engine, EngineError> {
        let files = OpenFiles::default().changed(&Options::default(), &options)?;
        let searcher = new_searcher(variant, &options, &files);
        Ok(Engine { variant, files, pool: new_pool(options.threads)?, searcher, options })
    }

    /// The present settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the settings for the searches to come. A new `hash`, `see_areas`, book or file empties the tables.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        let files = self.files.changed(&self.options, &options)?;
        if options.threads != self.options.threads {
            self.pool = new_pool(options.threads)?;
        }
        self.files = files;
        let basis = |options: &Options| {
            let paths = [&options.store, &options.table_path, &options.eval_file].map(Option::clone);
            (options.hash, options.see_areas, options.own_book, paths)
        };
        let is_stale = basis(&options) != basis(&self.options);
        self.options = options;
        if is_stale {
            self.forget();
        }
        Ok(())
    }

    /// Changes the game that is searched, and empties the tables.
    pub(crate) fn set_variant(&mut self, variant: &'static Variant) {
        self.variant = variant;
        self.forget();
    }

    /// Empties the tables, so that the next search does not depend on earlier ones.
    pub fn forget(&mut self) {
        self.searcher = new_searcher(self.variant, &self.options, &self.files);
    }

    /// What the opening book of a game's variant says of it.
    pub(crate) fn consult_book(&self, game: &Game) -> Result<BookAdvice, EngineError> {
        game.variant().consult_book(game, &self.options, &self.files)
    }

    /// Finds the best turn, and proves what it can on the way.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search(game, Purpose::Analyse, limits, |_| {})
    }

    /// Spends all its effort on proving the value of the position.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search(game, Purpose::Solve, limits, |_| {})
    }

    /// Searches one turn alone, or the best way to go on with its beginning. The report's verdict is that turn's.
    ///
    /// ```
    /// use slavina::{Engine, Limits, Options, Variant, Verdict};
    ///
    /// let variant = Variant::named("progressive-giveaway").unwrap();
    /// let mut engine = Engine::new(variant, Options::default())?;
    /// let game = variant.new_game();
    /// let report = engine.rate(&game, &game.read_turn("e4")?, &Limits::default())?;
    /// assert!(matches!(report.verdict, Verdict::Loss(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&mut self, game: &Game, turn: &Turn, limits: &Limits) -> Result<Report, MoveError> {
        let mut after = game.clone();
        after.play_turn(turn)?;
        let is_mover = after.side() == game.side();
        let report = match after.outcome() {
            Some(outcome) => Report::game_over(outcome, after.side()),
            None => {
                let limits = Limits { is_reply: !is_mover, ..limits.clone() };
                let task = Task { lines: 1, ..self.task(&after, Purpose::Analyse, &limits) };
                self.pool.install(|| run(&self.searcher, &self.options, &task, &mut |_| {}))
            }
        };
        let Report { depth, nodes, time, .. } = report;
        let mut line = line_through(turn, is_mover, report);
        self.searcher.lock().expect("no search panics").mark_safety(game.position(), &mut line);
        if let Verdict::Win(_) | Verdict::Loss(_) = line.verdict {
            self.finish_line(game, &mut line.turns, limits);
        }
        Ok(Report::new(line.verdict, vec![line], depth + u32::from(!is_mover), nodes, time))
    }

    /// Carries a line that is proven to win or to lose on to the end of the game, as far as `limits` prove the rest.
    /// The book and the tables may hold only its beginning.
    pub(crate) fn finish_line(&mut self, start: &Game, turns: &mut Vec<Turn>, limits: &Limits) {
        let mut game = start.clone();
        turns.iter().for_each(|turn| game.push_all(turn));
        while game.outcome().is_none() {
            let Report { verdict: Verdict::Win(_) | Verdict::Loss(_), lines, .. } = self.solve(&game, limits) else {
                return;
            };
            let Some(line) = lines.into_iter().next() else { return };
            line.turns.iter().for_each(|turn| game.push_all(turn));
            turns.extend(line.turns);
        }
    }

    /// Searches for any purpose, and calls `on_progress` now and then from a search thread.
    ///
    /// ```
    /// use slavina::{Engine, Limits, Options, Purpose, Variant};
    ///
    /// let variant = Variant::named("guschess").unwrap();
    /// let mut engine = Engine::new(variant, Options::default())?;
    /// let limits = Limits::default();
    /// let (news, reports) = std::sync::mpsc::channel();
    /// let stop = limits.stop.clone();
    /// let watcher = std::thread::spawn(move || {
    ///     reports.iter().find(|report: &slavina::Report| report.depth >= 5);
    ///     stop.request();
    /// });
    /// let report = engine.search(&variant.new_game(), Purpose::Analyse, &limits, |report| {
    ///     let _ = news.send(report.clone());
    /// });
    /// assert!(report.depth >= 5 && report.best().is_some());
    /// # watcher.join().unwrap();
    /// # Ok::<(), slavina::EngineError>(())
    /// ```
    pub fn search(
        &mut self,
        game: &Game,
        purpose: Purpose,
        limits: &Limits,
        mut on_progress: impl FnMut(&Report) + Send,
    ) -> Report {
        let task = self.task(game, purpose, limits);
        let progress = &mut |report: &Report| {
            if report.current_move.is_none() {
                on_progress(report);
            }
        };
        self.pool.install(|| run(&self.searcher, &self.options, &task, progress))
    }

    fn task(&mut self, game: &Game, purpose: Purpose, limits: &Limits) -> Task {
        if game.variant() != self.variant {
            self.set_variant(game.variant());
        }
        let limits = if purpose == Purpose::Play { skill::limits(&self.options, limits) } else { limits.clone() };
        Task::new(game, purpose, limits, &self.options)
    }
}

fn run(searcher: &Mutex<Box<dyn Searcher>>, options: &Options, task: &Task, progress: OnProgress) -> Report {
    let searcher = &mut **searcher.lock().expect("no search panics");
    let report = if task.game.rules().is_progressive() && !task.limits.root_moves.is_empty() {
        search_root_moves(searcher, task, progress)
    } else if task.purpose == Purpose::Play && options.is_weakened() {
        skill::play(searcher, options, task, progress)
    } else {
        searcher.search(task, progress)
    };
    log::debug!("{}: {} after {} nodes in {:?}", task.game.fen(), report.verdict.name(), report.nodes, report.time);
    report
}

fn new_searcher(variant: &Variant, options: &Options, files: &OpenFiles) -> Arc<Mutex<Box<dyn Searcher>>> {
    Arc::new(Mutex::new(variant.searcher(options, files)))
}
