//! The transposition table, which all threads share without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::board::Move;
use crate::cache::{prefer_huge_pages, prefetch};

/// The words of a bucket fill one cache line. An entry takes two: its data, and its key xor its data. One that two
/// threads wrote at once therefore matches no key.
const WORDS: usize = 8;
const AGES: u8 = 64;
/// The bit that no move uses.
const TT_PV: u16 = 1 << 15;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    Exact = 3,
}

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best_move: Option<Move>,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    /// What the network says of the position, unless the mover is in check.
    pub raw_eval: Option<i32>,
    /// Whether the position has been in a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    /// Whether the score is known to lie on the same side of `threshold` as the true one.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.score >= threshold { Bound::Upper } else { Bound::Lower }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        let tail = u64::from(self.depth as u8) | (self.bound as u64) << 8 | u64::from(age) << 10;
        let head = self.best_move.map_or(0, Move::bits) | if self.tt_pv { TT_PV } else { 0 };
        let raw_eval = self.raw_eval.map_or(i16::MIN, |raw_eval| raw_eval as i16);
        u64::from(head) | u64::from(self.score as u16) << 16 | u64::from(raw_eval as u16) << 32 | tail << 48
    }

    #[inline(always)]
    fn unpack(data: u64) -> TtEntry {
        TtEntry {
            best_move: Move::from_bits(data as u16 & !TT_PV),
            tt_pv: data as u16 & TT_PV != 0,
            raw_eval: Some((data >> 32) as i16).filter(|&raw_eval| raw_eval != i16::MIN).map(i32::from),
            score: ((data >> 16) as i16).into(),
            depth: ((data >> 48) as u8).into(),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Exact][(data >> 56 & 3) as usize],
        }
    }
}

pub struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    age: u8,
    /// The bytes that it may grow to.
    most_bytes: usize,
}

impl TranspositionTable {
    /// The smallest table, which may grow to so many bytes.
    pub fn new(most_bytes: usize) -> TranspositionTable {
        TranspositionTable::with_memory(0, most_bytes)
    }

    /// The system gives the memory only as it is written. If it has not so much, the table is smaller.
    fn with_memory(memory: usize, most_bytes: usize) -> TranspositionTable {
        let sizes = std::iter::successors(Some((memory / (8 * WORDS)).max(1)), |buckets| Some(buckets.div_ceil(2)));
        let mut tables = sizes.filter_map(|buckets| {
            let words: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box((buckets + 1) * WORDS).ok()?;
            prefer_huge_pages(&words);
            Some(TranspositionTable {
                first: words.as_ptr().align_offset(8 * WORDS) % WORDS,
                words,
                buckets,
                age: 0,
                most_bytes,
            })
        });
        tables.next().expect("the sizes never end")
    }

    /// Grows to so many bytes, if that is far more than it has, and keeps as many entries as it `has_time` to move.
    pub fn grow_to(&mut self, memory: usize, mut has_time: impl FnMut() -> bool) {
        const SLOTS_A_LOOK: usize = 256;
        // Both tables are held for a moment, so the old one must not be large.
        let memory = if memory > self.most_bytes / 8 { self.most_bytes } else { memory };
        if memory <= self.memory() / 2 * 3 {
            return;
        }
        let old = std::mem::replace(self, TranspositionTable::with_memory(memory, self.most_bytes));
        for (key, data) in old.slots().chunks(SLOTS_A_LOOK).take_while(|_| has_time()).flatten().map(read) {
            if data != 0 {
                self.age = age_of(data);
                self.store(key, TtEntry::unpack(data));
            }
        }
        self.age = old.age;
    }

    fn memory(&self) -> usize {
        8 * WORDS * self.buckets
    }

    /// The thousandths of its greatest size that the present search has filled, judged by about so many `slots`.
    pub fn hashfull(&self, slots: usize) -> u32 {
        let sample = self.slots().iter().take(slots).map(|slot| read(slot).1);
        let slots = sample.len();
        let filled = sample.filter(|&data| data != 0 && age_of(data) == self.age).count();
        (1000.0 * filled as f64 / slots as f64 * self.memory() as f64 / self.most_bytes.max(self.memory()) as f64)
            as u32
    }

    /// Lets the entries of earlier searches make way.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.words, self.index(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        self.bucket(key).iter().map(read).find(|&(known, _)| known == key).map(|(_, data)| TtEntry::unpack(data))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let mut slot = &bucket[0];
        let mut least = i32::MAX;
        for candidate in bucket {
            let (slot_key, data) = read(candidate);
            let old = TtEntry::unpack(data);
            let searches_ago = self.age.wrapping_sub(age_of(data)) % AGES;
            if slot_key == key {
                if searches_ago == 0 && entry.bound != Bound::Exact && entry.depth + 4 <= old.depth {
                    return;
                }
                slot = candidate;
                entry.best_move = entry.best_move.or(old.best_move);
                break;
            }
            let worth = if data == 0 { i32::MIN } else { old.depth - 4 * i32::from(searches_ago) };
            if worth < least {
                slot = candidate;
                least = worth;
            }
        }
        let data = entry.pack(self.age);
        slot[0].store(data, Relaxed);
        slot[1].store(key ^ data, Relaxed);
    }

    fn slots(&self) -> &[[AtomicU64; 2]] {
        self.words[self.first..][..WORDS * self.buckets].as_chunks().0
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        self.first + WORDS * ((u128::from(key) * self.buckets as u128) >> 64) as usize
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        self.words[self.index(key)..][..WORDS].as_chunks().0
    }
}

#[inline(always)]
fn age_of(data: u64) -> u8 {
    (data >> 58) as u8
}

/// The key and the data of a slot.
#[inline(always)]
fn read([data, check]: &[AtomicU64; 2]) -> (u64, u64) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_keeps_its_deepest_entries_whole() {
        let mut table = TranspositionTable::new(1 << 12);
        let entry = |depth| TtEntry {
            best_move: Move::from_bits(77),
            score: -29_990,
            bound: Bound::Upper,
            depth,
            raw_eval: (depth > 2).then_some(-depth),
            tt_pv: depth > 8,
        };
        for depth in [9, 1, 8, 7, 2] {
            table.store(depth as u64, entry(depth));
        }
        assert_eq!([9, 1, 2].map(|key| table.probe(key)), [Some(entry(9)), None, Some(entry(2))]);

        table.grow_to(1 << 9, || true);
        assert_eq!([9, 8, 7, 2].map(|key| table.probe(key)), [9, 8, 7, 2].map(|depth| Some(entry(depth))));
        assert_eq!(table.hashfull(1000), 15);
        table.grow_to(usize::MAX, || false);
        assert_eq!((table.probe(9), table.memory()), (None, 1 << 12));
    }
}
