//! The positions that some thread has taken on, so that move orders merge across threads.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::cache::prefetch;

/// An entry is the upper bits of a key, then eight that tell its backlog from most others, and four for the moves left.
type Bucket = [AtomicU64; 4];
const BACKLOG: u64 = 0xff0;
const MOVES_LEFT: u64 = 0xf;

/// A backlog uses so many buckets at first, and four times as many whenever it has had so many nodes for each.
/// The few that most need stay in the processor's cache.
const FIRST_BUCKETS: usize = 1 << 15;
const NODES_A_BUCKET: u64 = 64;

/// A set that needs no lock. It may forget a position, which costs time and never a turn.
pub struct Claimed {
    /// Most searches never need them.
    buckets: OnceLock<Vec<Bucket>>,
    most_buckets: usize,
    backlogs: AtomicU64,
}

/// The part of the set that one backlog uses.
#[derive(Clone, Copy)]
pub struct ClaimedPart<'a>(&'a [Bucket]);

impl Claimed {
    pub fn new(memory: usize) -> Claimed {
        let most_buckets = 1 << (memory / size_of::<Bucket>()).max(1024).ilog2();
        Claimed { buckets: OnceLock::new(), most_buckets, backlogs: AtomicU64::new(1) }
    }

    /// With a salt of its own, a backlog finds the set empty.
    pub fn new_salt(&self) -> u64 {
        self.backlogs.fetch_add(1, Relaxed).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// For a backlog that has had so many nodes.
    pub fn part(&self, nodes: u64) -> ClaimedPart<'_> {
        let buckets = self.buckets.get_or_init(|| bytemuck::zeroed_vec(self.most_buckets));
        let mut size = FIRST_BUCKETS;
        while size < buckets.len() && size as u64 * NODES_A_BUCKET < nodes {
            size *= 4;
        }
        ClaimedPart(&buckets[..size.min(buckets.len())])
    }
}

impl ClaimedPart<'_> {
    #[inline(always)]
    pub fn prefetch(self, key: u64, salt: u64) {
        prefetch(self.0, self.index(key ^ salt));
    }

    /// Returns false if the position is known to be taken. The set forgets first the positions of other backlogs, and
    /// then those that are cheapest to walk again.
    #[inline(always)]
    pub fn claim(self, key: u64, salt: u64, moves_left: u16) -> bool {
        let entry =
            (key ^ salt) & !(BACKLOG | MOVES_LEFT) | salt << 4 & BACKLOG | MOVES_LEFT.min(u64::from(moves_left) + 1);
        let bucket = &self.0[self.index(key ^ salt)];
        let (mut least, mut weakest) = (u64::MAX, &bucket[0]);
        for slot in bucket {
            let old = slot.load(Relaxed);
            if old == entry {
                return false;
            }
            let worth = old & MOVES_LEFT | u64::from((old ^ entry) & BACKLOG == 0 && old != 0) << 4;
            if worth < least {
                (least, weakest) = (worth, slot);
            }
        }
        weakest.store(entry, Relaxed);
        true
    }

    #[inline(always)]
    fn index(self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
