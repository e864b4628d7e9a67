//! The positions that some thread has taken on.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

const WAYS: usize = 4;
const FIRST_SLOTS: usize = 1 << 12;
/// The low bits of a slot hold the moves left, so that the positions that are dearest to search again stay longest.
const MOVES_LEFT: u64 = 15;

/// A set of keys that may forget, which costs only time.
pub struct Visited {
    slots: Vec<AtomicU64>,
    added: AtomicUsize,
}

impl Visited {
    pub fn new() -> Visited {
        Visited::with_slots(FIRST_SLOTS)
    }

    fn with_slots(count: usize) -> Visited {
        let slots = bytemuck::zeroed_vec(count);
        crate::cache::prefer_huge_pages(&slots);
        Visited { slots, added: AtomicUsize::new(0) }
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        ((u128::from(key) * (self.slots.len() / WAYS) as u128) >> 64) as usize * WAYS
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cache::prefetch(&self.slots, self.home(key));
    }

    /// Returns false if the position is known to be there already.
    #[inline(always)]
    pub fn insert(&self, key: u64, moves_left: u16) -> bool {
        let entry = key & !MOVES_LEFT | u64::from(moves_left).min(MOVES_LEFT);
        let bucket = &self.slots[self.home(key)..][..WAYS];
        let held: [u64; WAYS] = std::array::from_fn(|way| bucket[way].load(Relaxed));
        if held.iter().fold(false, |found, &it| found | (it == entry)) {
            return false;
        }
        let cheapest = (0..WAYS).map(|way| (held[way] & MOVES_LEFT) as usize * WAYS + way).fold(usize::MAX, usize::min);
        bucket[cheapest % WAYS].store(entry, Relaxed);
        true
    }

    /// Notes so many new positions.
    pub fn count(&self, positions: usize) {
        self.added.fetch_add(positions, Relaxed);
    }

    /// The slots that this set should have by now, if that is more than it has. Fresh memory is slow to touch, so a
    /// small search is quickest in a small set.
    pub fn wanted_slots(&self, memory: usize) -> Option<usize> {
        // The old set and the new one must fit together.
        let most = memory / size_of::<u64>() / 5 * 4;
        let slots = std::iter::successors(Some(most), |slots| Some(slots / 4));
        let next = slots.take_while(|&slots| slots >= 2 * self.slots.len()).last();
        next.filter(|_| 2 * self.added.load(Relaxed) > self.slots.len())
    }

    pub fn grow(&mut self, slots: usize) {
        let grown = Visited::with_slots(slots);
        for entry in self.slots.iter().map(|slot| slot.load(Relaxed)).filter(|&entry| entry != 0) {
            grown.insert(entry, (entry & MOVES_LEFT) as u16);
        }
        self.slots = grown.slots;
    }
}
