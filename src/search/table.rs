//! A table that threads share, within a memory limit.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use parking_lot::Mutex;

/// Enough that threads seldom meet, and that weeding one takes no time that a clock would notice.
const BYTES_A_SHARD: usize = 1 << 19;
const FEWEST_SHARDS: usize = 16;
/// The same for values that may own megabytes. A value stays only while it is well below the size of its shard.
const BYTES_A_WIDE_SHARD: usize = 32 << 20;
const FEWEST_WIDE_SHARDS: usize = 2;

/// What it costs to keep an entry, and to lose it.
#[derive(Clone, Copy)]
pub struct Weight {
    /// The bytes that the value owns outside the table.
    pub bytes: usize,
    /// The nodes that went into it.
    pub work: u64,
}

/// Values by hash key. It grows as it fills; at its limit it drops the entries that took the least work.
pub struct ShardedTable<V> {
    shards: Box<[Mutex<Shard<V>>]>,
    shard_limit: usize,
}

#[repr(align(64))]
struct Shard<V> {
    entries: HashMap<u64, (V, Weight), BuildHasherDefault<KeyHasher>>,
    owned_bytes: usize,
}

impl<V> ShardedTable<V> {
    pub fn new(memory: usize) -> ShardedTable<V> {
        ShardedTable::with_shards(memory, (memory / BYTES_A_SHARD).clamp(FEWEST_SHARDS, 1 << 16))
    }

    /// For values that are large and few.
    pub fn wide(memory: usize) -> ShardedTable<V> {
        ShardedTable::with_shards(memory, (memory / BYTES_A_WIDE_SHARD).max(FEWEST_WIDE_SHARDS))
    }

    fn with_shards(memory: usize, count: usize) -> ShardedTable<V> {
        let shards = (0..count).map(|_| Mutex::new(Shard { entries: HashMap::default(), owned_bytes: 0 })).collect();
        ShardedTable { shards, shard_limit: memory / count }
    }

    /// Looks at the value for `key`, if there is one.
    pub fn read<T>(&self, key: u64, look: impl FnOnce(&V) -> T) -> Option<T> {
        self.shard(key).lock().entries.get(&key).map(|(value, _)| look(value))
    }

    /// Stores a value, unless one is there that `replaces` says to keep.
    pub fn put(&self, key: u64, value: V, weight: Weight, replaces: impl FnOnce(&V, &V) -> bool) {
        let mut shard = self.shard(key).lock();
        if shard.entries.get(&key).is_none_or(|(old, _)| replaces(&value, old)) {
            shard.remove(key);
            if shard.bytes() + weight.bytes > self.shard_limit {
                shard.weed();
            }
            shard.owned_bytes += weight.bytes;
            shard.entries.insert(key, (value, weight));
        }
    }

    /// Each key with its value and its work. One shard at a time is locked and copied, so other threads can go on.
    pub fn entries(&self) -> impl Iterator<Item = (u64, V, u64)>
    where
        V: Clone,
    {
        let copy = |(&key, (value, weight)): (&u64, &(V, Weight))| (key, value.clone(), weight.work);
        self.shards.iter().flat_map(move |shard| shard.lock().entries.iter().map(copy).collect::<Vec<_>>())
    }

    pub fn remove(&self, key: u64) {
        self.shard(key).lock().remove(key);
    }

    /// The map inside a shard uses the lowest and the highest bits of a key, so the shard takes those between.
    fn shard(&self, key: u64) -> &Mutex<Shard<V>> {
        &self.shards[((u64::from((key >> 24) as u32) * self.shards.len() as u64) >> 32) as usize]
    }
}

impl<V> Shard<V> {
    /// A map that has just grown has more than two slots for each entry.
    fn bytes(&self) -> usize {
        self.owned_bytes + self.entries.len() * size_of::<(u64, V, Weight)>() * 5 / 2
    }

    fn remove(&mut self, key: u64) {
        if let Some((_, weight)) = self.entries.remove(&key) {
            self.owned_bytes -= weight.bytes;
        }
    }

    /// Drops the cheapest entries until a third of the memory is free. The others lose some of their weight, so
    /// that what was dear in an old search makes way in the end.
    #[cold]
    fn weed(&mut self) {
        let target = self.bytes() / 3 * 2;
        let mut cheapest: Vec<(u64, u64)> = self.entries.iter().map(|(&key, (_, weight))| (weight.work, key)).collect();
        cheapest.sort_unstable();
        for (_, key) in cheapest {
            if self.bytes() <= target {
                break;
            }
            self.remove(key);
        }
        self.entries.shrink_to_fit();
        self.entries.values_mut().for_each(|(_, weight)| weight.work -= weight.work / 16);
    }
}

/// Keys are hashes already.
#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_to_its_limit_and_keeps_what_was_dear() {
        let table = ShardedTable::new(1 << 20);
        let mut rng = fastrand::Rng::with_seed(1);
        let dear = rng.u64(..);
        table.put(dear, 1, Weight { bytes: 100, work: 1 << 40 }, |_, _| true);
        for _ in 0..100_000 {
            table.put(rng.u64(..), 0, Weight { bytes: 100, work: rng.u64(..1000) }, |_, _| true);
        }
        let bytes: usize = table.shards.iter().map(|shard| shard.lock().bytes()).sum();
        assert!((1 << 19..=(1 << 20) + 4096).contains(&bytes), "{bytes}");
        assert_eq!(table.read(dear, |&value| value), Some(1));
    }

    #[test]
    fn a_wide_table_keeps_a_dear_value_of_megabytes() {
        let table = ShardedTable::wide(16 << 20);
        let mut rng = fastrand::Rng::with_seed(1);
        table.put(7, 1, Weight { bytes: 4 << 20, work: 1 << 40 }, |_, _| true);
        for _ in 0..100_000 {
            table.put(rng.u64(..), 0, Weight { bytes: 1000, work: rng.u64(..1000) }, |_, _| true);
        }
        assert_eq!(table.read(7, |&value| value), Some(1));
    }

    #[test]
    fn a_value_is_replaced_only_by_a_better_one() {
        let table = ShardedTable::new(0);
        for value in [5, 3, 4] {
            table.put(7, value, Weight { bytes: 0, work: 0 }, |new, old| new < old);
        }
        assert_eq!(table.read(7, |&value| value), Some(3));
    }
}
