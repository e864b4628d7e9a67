//! When a search must end.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Clock;
use crate::rules::Turn;

/// When a search must end. The first limit to be reached ends it; so does a proof. The default is no limit.
///
/// ```
/// let mut limits = slavina::Limits::default();
/// limits.nodes = Some(1_000_000);
/// assert!(limits.is_bounded());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The time for this turn.
    pub movetime: Option<Duration>,
    /// The moves to make, over all threads. With one thread, this makes a search repeatable.
    pub nodes: Option<u64>,
    /// The whole turns to look ahead.
    pub depth: Option<u32>,
    /// The mover's clock, from which the search takes its share.
    pub clock: Option<Clock>,
    /// Ends the search before any of the limits.
    pub stop: Stop,
    /// If there are any, only turns that begin in these ways are searched, and the report is of those alone.
    pub(crate) root_moves: Vec<Turn>,
    /// The search looks for a win in so many of the mover's turns, or if negative for a loss, and a longer one does
    /// not end it. In a game of one move a turn it misses none, whatever the depth.
    pub(crate) mate: Option<i32>,
    /// Whether the position follows a turn that is being rated. In progressive chess, most of the nodes then go to the
    /// question whether that turn allows a mate.
    pub(crate) is_reply: bool,
    /// In a game of one move a turn, no iteration is begun after so many nodes. Unlike `nodes`, this wastes none.
    pub(crate) enough_nodes: Option<u64>,
}

impl Limits {
    /// Whether a search under these limits ends by itself even if it proves nothing.
    pub fn is_bounded(&self) -> bool {
        self.movetime.is_some() || self.nodes.is_some() || self.depth.is_some() || self.clock.is_some()
    }

    /// So many times the time and the nodes.
    pub(crate) fn times(&self, factor: u32) -> Limits {
        Limits {
            movetime: self.movetime.map(|time| time.saturating_mul(factor)),
            nodes: self.nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            ..self.clone()
        }
    }

    /// The limits with `overhead` set aside for each of the `moves` that this turn is sent in.
    pub(crate) fn less_overhead(&self, overhead: Duration, moves: u32) -> Limits {
        Limits {
            movetime: self.movetime.map(|time| time.saturating_sub(overhead)),
            clock: self.clock.map(|clock| {
                Clock { remaining: clock.remaining.saturating_sub(overhead * moves), ..clock }.without_lag(overhead)
            }),
            ..self.clone()
        }
    }

    /// The time that a turn in series number `series` may take.
    pub(crate) fn time(&self, series: u16) -> Option<Duration> {
        self.movetime.into_iter().chain(self.clock.map(|clock| clock.share(series))).min()
    }

    /// The first series that a search from series number `series` leaves out.
    pub(crate) fn horizon(&self, series: u16) -> u16 {
        let depth = self.depth.into_iter().chain(self.mate.map(|turns| 2 * turns.unsigned_abs())).min();
        series.saturating_add(depth.map_or(u16::MAX, |depth| depth.max(1).try_into().unwrap_or(u16::MAX)))
    }

    /// The limits of a turn that is the only one, where a choice would get `time`. GUIs and referees act on its score, so
    /// it is searched, but briefly: for a quarter of that time, and so many `nodes` on each thread at most.
    pub(crate) fn for_only_turn(&self, time: Option<Duration>, nodes: u64) -> Limits {
        let nodes = nodes * rayon::current_num_threads() as u64;
        let nodes = self.nodes.map_or(nodes, |most| most.min(nodes));
        Limits { movetime: time.map(|time| time / 4), nodes: Some(nodes), ..self.clone() }
    }

    /// The time that a move aims for, in a game of one move a turn.
    pub(crate) fn usual_move(&self) -> Option<Duration> {
        self.movetime.into_iter().chain(self.clock.map(|clock| clock.usual_move())).min()
    }

    /// The time that a move may take at most, in a game of one move a turn.
    pub(crate) fn longest_move(&self) -> Option<Duration> {
        self.movetime.into_iter().chain(self.clock.map(|clock| clock.longest_move())).min()
    }
}

/// Ends a search. Clones share one signal, which stays raised: the next search needs a new one.
///
/// Another thread can [request](Stop::request) it, and so can the callback that hears of the search's progress. Where
/// there is no other thread, as in WebAssembly, [`Stop::when`] lets the search ask.
#[derive(Clone, Default)]
pub struct Stop {
    is_raised: Arc<AtomicBool>,
    condition: Option<Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl Stop {
    /// A signal that is also raised once `condition` holds. A search asks it about every millisecond or more often, on
    /// its own threads, so it must be quick.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicU32, Ordering};
    /// use slavina::{Engine, Limits, Options, Stop, Variant};
    ///
    /// let variant = Variant::named("guschess").unwrap();
    /// let asked = AtomicU32::new(0);
    /// let mut limits = Limits::default();
    /// limits.stop = Stop::when(move || asked.fetch_add(1, Ordering::Relaxed) > 10);
    /// let report = Engine::new(variant, Options::default())?.analyse(&variant.new_game(), &limits);
    /// assert!(limits.stop.is_requested() && report.best().is_some());
    /// # Ok::<(), slavina::EngineError>(())
    /// ```
    pub fn when(condition: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Stop {
        Stop { is_raised: Arc::default(), condition: Some(Arc::new(condition)) }
    }

    /// Asks every search that has this signal to end soon, with what it has found.
    pub fn request(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked.
    pub fn is_requested(&self) -> bool {
        if self.condition.as_ref().is_some_and(|condition| condition()) {
            self.request();
        }
        self.is_raised.load(Ordering::Relaxed)
    }
}

/// For a flag that a signal handler raises.
impl From<Arc<AtomicBool>> for Stop {
    fn from(is_raised: Arc<AtomicBool>) -> Stop {
        Stop { is_raised, condition: None }
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stop").field(&self.is_raised).finish()
    }
}

impl PartialEq for Stop {
    fn eq(&self, other: &Stop) -> bool {
        self.is_requested() == other.is_requested()
    }
}
