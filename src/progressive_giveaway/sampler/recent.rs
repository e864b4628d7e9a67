//! The positions that one look for turns has met lately.

use fastrand::Rng;

use crate::rules::Position;

const SLOTS: usize = 1 << 14;

/// It forgets some positions, and may seldom take a new one for old. So no proof may rest on it.
#[derive(Default)]
pub struct LatelyMet {
    checks: Vec<u32>,
    /// A new one empties the set at no cost.
    salt: u64,
}

impl LatelyMet {
    /// It must be called before the first use.
    pub fn forget(&mut self, rng: &mut Rng) {
        self.checks.resize(SLOTS, 0);
        self.salt = rng.u64(..);
    }

    #[inline(always)]
    pub fn is_new(&mut self, position: &Position) -> bool {
        let key = position.key() ^ self.salt;
        let check = (key >> 32) as u32;
        std::mem::replace(&mut self.checks[key as usize % SLOTS], check) != check
    }
}
