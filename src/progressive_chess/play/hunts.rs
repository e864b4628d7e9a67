//! What is kept of the hunts for a mate that have found none.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, ProgressiveChess};

const KEPT_HUNTS: usize = 6;

/// How far the hunts for a mate in one series have got without finding one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hunted {
    /// The longest took so many nodes.
    For(u64),
    /// It is proven that there is no mate.
    ToTheEnd,
}

/// A hunt that any threads may go on with.
pub struct LongHunt {
    pub hunt: Hunt,
    pub nodes: AtomicU64,
}

/// The longest of the hunts that are not finished.
pub struct LongHunts {
    kept: Mutex<Vec<Arc<LongHunt>>>,
    memory: usize,
}

impl LongHunts {
    pub fn new(memory: usize) -> LongHunts {
        LongHunts { kept: Mutex::default(), memory: memory / KEPT_HUNTS }
    }

    /// Drops those that no game can come back to from this position.
    pub fn keep_after(&self, position: &Position) {
        self.kept.lock().retain(|long| long.hunt.start().series() >= position.series());
    }

    pub fn get(&self, rules: ProgressiveChess, position: &Position) -> Arc<LongHunt> {
        let mut kept = self.kept.lock();
        if let Some(long) = kept.iter().find(|long| long.hunt.start() == position) {
            return Arc::clone(long);
        }
        kept.retain(|long| long.hunt.finding() == Finding::Open);
        kept.sort_by_cached_key(|long| std::cmp::Reverse(long.nodes.load(Relaxed)));
        kept.truncate(KEPT_HUNTS - 1);
        let hunt = Hunt::new(rules, position, self.memory, rayon::current_num_threads());
        let long = Arc::new(LongHunt { hunt, nodes: AtomicU64::new(0) });
        kept.push(Arc::clone(&long));
        long
    }
}
