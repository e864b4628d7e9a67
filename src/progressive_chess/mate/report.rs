//! The answer to a question about mates.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use parking_lot::Mutex;

use super::problem::{self, Duals};
use super::sweep::Sweep;
use super::{Finding, SLICE, find_one};
use crate::board::Move;
use crate::rules::{Game, Position, ProgressiveChess, Rules, Turn};
use crate::search::{Budget, EngineError, Limits, Meter, Options, Pool, Purpose, Task, new_pool};

/// The mates that a search of one series has found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mates {
    /// One series for each different final position, the shortest first and then in the order of their texts.
    pub turns: Vec<Turn>,
    /// Whether it is proven that there are no others.
    pub is_complete: bool,
    /// Whether it is proven that no mate is shorter than the first.
    pub is_shortest: bool,
    /// Whether the first mates only because each way out gives check too early.
    pub is_italian: bool,
    /// Whether the first is the only solution.
    pub duals: Duals,
    /// The moves made, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    One,
    All,
    Duals,
}

/// Looks for mates in the series under way of a game of progressive chess.
///
/// ```
/// use slavina::progressive_chess::MateFinder;
/// use slavina::{Limits, Options, Variant};
///
/// let mut game = Variant::named("progressive-italian").unwrap().new_game();
/// game.play("e4 e5 Nc6")?;
/// let mates = MateFinder::new(Options::default())?.find(&game, &Limits::default()).unwrap();
/// assert!(game.algebraic(&mates.turns[0])?.ends_with("Qxf7#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MateFinder {
    options: Options,
    pool: Pool,
}

impl MateFinder {
    /// Starts the threads. Of the options it uses `threads` and `hash`.
    pub fn new(options: Options) -> Result<MateFinder, EngineError> {
        Ok(MateFinder { pool: new_pool(options.threads)?, options })
    }

    /// Finds the shortest mate, or proves that there is none. Nothing unless the game is progressive chess.
    pub fn find(&self, game: &Game, limits: &Limits) -> Option<Mates> {
        self.search(game, limits, Wanted::One)
    }

    /// The same for one mate for each final position.
    ///
    /// ```
    /// use slavina::progressive_chess::MateFinder;
    /// use slavina::{Limits, Options, Variant};
    ///
    /// let game = Variant::named("progressive-italian").unwrap().game_from_fen("7k/6pp/8/8/8/8/8/RR2K3 w - - 0 1")?;
    /// let mates = MateFinder::new(Options::default())?.find_all(&game, &Limits::default()).unwrap();
    /// assert!(mates.is_complete && mates.turns.len() == 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_all(&self, game: &Game, limits: &Limits) -> Option<Mates> {
        self.search(game, limits, Wanted::All)
    }

    /// Finds the shortest mate, and then whether it has [`Duals`].
    ///
    /// ```
    /// use slavina::progressive_chess::{Duals, MateFinder};
    /// use slavina::{Limits, Options, Variant};
    ///
    /// let game = Variant::named("progressive-italian").unwrap().game_from_fen("7k/6pp/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// let mates = MateFinder::new(Options::default())?.find_duals(&game, &Limits::default()).unwrap();
    /// assert_eq!(mates.duals, Duals::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_duals(&self, game: &Game, limits: &Limits) -> Option<Mates> {
        self.search(game, limits, Wanted::Duals)
    }

    fn search(&self, game: &Game, limits: &Limits, wanted: Wanted) -> Option<Mates> {
        let task = Task::new(game, Purpose::Solve, limits.clone(), &self.options);
        let memory = self.options.memory();
        self.pool.install(|| Mates::find(&task, memory, wanted))
    }
}

impl Mates {
    /// Searches on every thread of the current rayon pool. Nothing unless the game is progressive chess.
    pub(super) fn find(task: &Task, memory: usize, wanted: Wanted) -> Option<Mates> {
        let rules = ProgressiveChess::of(task.game.rules())?;
        let start = task.game.position();
        let budget = Budget::of(task);
        // Even a list of all begins with the hunt, as the sweep alone may take long to come upon any mate.
        let finding =
            if rules.outcome(start).is_some() { Finding::NoMate } else { find_one(rules, start, &budget, memory) };
        let mut is_shortest = false;
        let mut is_italian = false;
        let mut duals = Duals::Unknown;
        let (turns, is_complete) = match finding {
            Finding::Mate(found) => {
                let mate;
                (mate, is_shortest) = problem::shorten(rules, start, found, &budget, memory);
                if wanted == Wanted::Duals && is_shortest {
                    duals = problem::duals(rules, start, &mate, &budget, memory);
                }
                let all = (wanted == Wanted::All).then(|| find_all(rules, start, &mate, &budget, memory));
                let (turns, is_complete) = all.unwrap_or((vec![mate], false));
                is_italian = problem::is_italian_mate(rules, start, &turns[0]);
                (turns, is_complete)
            }
            _ => (Vec::new(), finding == Finding::NoMate),
        };
        let nodes = budget.nodes();
        let time = task.started.elapsed();
        Some(Mates { turns, is_complete, is_shortest, is_italian, duals, nodes, time })
    }

    /// Whether there is a mate, if that is known.
    pub fn exists(&self) -> Option<bool> {
        (self.is_complete || !self.turns.is_empty()).then_some(!self.turns.is_empty())
    }
}

/// The list ends early if it would fill its half of the memory.
fn find_all(
    rules: ProgressiveChess,
    start: &Position,
    first: &Turn,
    budget: &Budget,
    memory: usize,
) -> (Vec<Turn>, bool) {
    let sweep = Sweep::new(rules, start, memory / 2);
    let found = Mutex::new(HashMap::<_, Turn>::new());
    let room = (memory / 2 / (256 + 8 * usize::from(start.moves_left()))).max(1);
    let add = |moves: &[Move]| {
        let mut found = found.lock();
        if found.len() < room {
            let known = found.entry(*rules.play_all(start, moves).board()).or_insert_with(|| moves.into());
            if moves.len() < known.len() {
                *known = moves.into();
            }
        }
        if found.len() < room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let _ = add(first);
    rayon::broadcast(|_| {
        let mut meter = Meter::new(budget);
        while !sweep.is_complete() && found.lock().len() < room && meter.has_time() {
            sweep.run(&mut meter, SLICE, add);
            meter.wait();
        }
    });
    let mut turns: Vec<Turn> = found.into_inner().into_values().collect();
    turns.sort_by_cached_key(|turn| (turn.len(), turn.to_string()));
    let is_complete = sweep.is_complete() && turns.len() < room;
    (turns, is_complete)
}
