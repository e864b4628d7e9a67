//! Sets of hash keys that keep to a memory limit.

use std::ops::RangeInclusive;

const FIRST_SLOTS: usize = 256;
const EMPTY: u64 = 0;

/// An open-addressed set that starts small enough for the first-level cache, and grows as it fills.
struct KeySet {
    slots: Vec<u64>,
    /// The keys in `slots`, so that growing needs no second table.
    keys: Vec<u64>,
    most_slots: usize,
}

impl KeySet {
    /// A slot takes eight bytes, and at most half of the slots have a key in the list.
    const BYTES_A_SLOT: usize = 12;

    fn new(memory: usize) -> KeySet {
        let most_slots = 1 << (memory / KeySet::BYTES_A_SLOT).max(FIRST_SLOTS).ilog2();
        KeySet { slots: vec![EMPTY; FIRST_SLOTS], keys: Vec::new(), most_slots }
    }

    fn clear(&mut self) {
        if !self.keys.is_empty() {
            self.keys.clear();
            self.rebuild(FIRST_SLOTS);
        }
    }

    /// Starts to load the slot of `key`. A big set is far outside the cache, and this is most of a walk's speed.
    #[inline(always)]
    fn prefetch(&self, key: u64) {
        crate::cache::prefetch(&self.slots, self.home(key));
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        key as usize & (self.slots.len() - 1)
    }

    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot] != key && self.slots[slot] != EMPTY {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// Returns whether the key is new. The caller must then make room if the set [`is_crowded`](KeySet::is_crowded).
    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        let key = key.max(EMPTY + 1);
        let slot = self.slot(key);
        if self.slots[slot] == key {
            return false;
        }
        self.slots[slot] = key;
        self.keys.push(key);
        true
    }

    #[inline(always)]
    fn is_crowded(&self) -> bool {
        2 * self.keys.len() >= self.slots.len()
    }

    /// Grows if memory allows. Otherwise drops the greater half of the keys, and returns the least of those.
    #[cold]
    fn make_room(&mut self) -> Option<u64> {
        let slots = self.slots.len();
        let dropped = (slots == self.most_slots).then(|| {
            let half = self.keys.len() / 2;
            let least = *self.keys.select_nth_unstable(half).1;
            self.keys.truncate(half);
            least
        });
        self.rebuild(self.most_slots.min(4 * slots));
        dropped
    }

    fn rebuild(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, EMPTY);
        for (i, &key) in self.keys.iter().enumerate() {
            self.prefetch(self.keys.get(i + 16).copied().unwrap_or(key));
            let slot = self.slot(key);
            self.slots[slot] = key;
        }
    }
}

/// The positions inside a series that have been walked. When full, it forgets those that are cheapest to walk again.
pub struct Walked(KeySet);

impl Walked {
    pub fn new(memory: usize) -> Walked {
        Walked(KeySet::new(memory))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.0.prefetch(key);
    }

    /// Returns false if this position is known to have been walked.
    #[inline(always)]
    pub fn insert(&mut self, key: u64, moves_left: u16) -> bool {
        // The set drops its greatest keys, so the top bits are high where few moves are left.
        let new = self.0.insert(key ^ key & 15 << 60 | u64::from(15 - moves_left.min(15)) << 60);
        if self.0.is_crowded() {
            self.0.make_room();
        }
        new
    }
}

/// Picks the first occurrence of each key from a stream that can be repeated, however little memory there is.
///
/// When the set is full, half of its range of keys is put off to another pass over the same stream. That pass stays
/// silent up to the point where the range was put off, so no key is picked twice.
pub struct Distinct {
    set: KeySet,
    pass: Pass,
    put_off: Vec<Pass>,
    /// The keys offered in this pass.
    offered: u64,
}

struct Pass {
    keys: RangeInclusive<u64>,
    silent_for: u64,
}

impl Pass {
    const FIRST: Pass = Pass { keys: 0..=u64::MAX, silent_for: 0 };
}

impl Distinct {
    pub fn new(memory: usize) -> Distinct {
        Distinct { set: KeySet::new(memory), pass: Pass::FIRST, put_off: Vec::new(), offered: 0 }
    }

    /// Makes ready for another stream.
    pub fn clear(&mut self) {
        self.put_off.clear();
        self.begin(Pass::FIRST);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        self.set.prefetch(key);
    }

    /// Returns true once for each different key, over all the passes.
    #[inline(always)]
    pub fn pick(&mut self, key: u64) -> bool {
        self.offered += 1;
        if key < *self.pass.keys.start() || key > *self.pass.keys.end() || !self.set.insert(key) {
            return false;
        }
        if self.set.is_crowded()
            && let Some(split) = self.set.make_room()
        {
            let silent_for = self.pass.silent_for.max(self.offered);
            self.put_off.push(Pass { keys: split..=*self.pass.keys.end(), silent_for });
            self.pass.keys = *self.pass.keys.start()..=split - 1;
        }
        self.offered > self.pass.silent_for
    }

    /// Call this at the end of the stream. If it returns true, offer the same stream again.
    pub fn next_pass(&mut self) -> bool {
        self.put_off.pop().map(|pass| self.begin(pass)).is_some()
    }

    fn begin(&mut self, pass: Pass) {
        self.set.clear();
        self.pass = pass;
        self.offered = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_is_picked_once_in_a_set_far_too_small() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut keys: Vec<u64> = (0..5000).map(|_| rng.u64(..)).collect();
        let stream: Vec<u64> = keys.iter().chain(&keys).flat_map(|&key| [keys[rng.usize(..5000)], key]).collect();
        let mut distinct = Distinct::new(0);
        let mut picked = Vec::new();
        loop {
            picked.extend(stream.iter().copied().filter(|&key| distinct.pick(key)));
            assert_eq!(distinct.set.slots.len(), FIRST_SLOTS);
            if !distinct.next_pass() {
                break;
            }
        }
        picked.sort_unstable();
        keys.sort_unstable();
        assert_eq!(picked, keys);
    }

    #[test]
    fn a_full_set_keeps_the_positions_with_most_moves_left() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut walked = Walked::new(0);
        let early = rng.u64(..);
        assert!(walked.insert(early, 5));
        for _ in 0..10_000 {
            assert!(walked.insert(rng.u64(..), 1));
        }
        assert!(!walked.insert(early, 5));
        assert!(walked.0.keys.len() <= FIRST_SLOTS / 2);
    }
}
