//! Counting move sequences, the usual check of a move generator.

use super::game_rules::Rules;
use super::position::Position;
use super::seen::Distinct;
use crate::board::MoveList;

/// The counts over some whole turns. A game that ends during the last turn counts; one that ended before does not.
///
/// As is the custom, a game of one move a turn ends only where there is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perft {
    /// The move sequences.
    pub sequences: u128,
    /// The different arrangements of the men that they end in, if those were asked for.
    pub placements: Option<u64>,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum PerftError {
    #[error("the depth is at most {MOST_TURNS} turns")]
    TooDeep,
    #[error("there are more than 2^128 sequences")]
    TooMany,
    #[error("the count was stopped before its end")]
    Stopped,
}

/// Is told of each batch of moves that a count has made, and says whether it may go on.
pub type MayGoOn<'a> = &'a mut dyn FnMut(u64) -> bool;

/// Often enough to stop within a millisecond or so, and too seldom to cost any time.
const BATCH: u64 = 4096;

/// Far beyond what can be counted in a game with any choice in it.
const MOST_TURNS: u32 = 32;

pub(super) fn count<R: Rules + ?Sized>(
    rules: &R,
    start: &Position,
    turns: u32,
    placements: bool,
    memory: usize,
    may_go_on: MayGoOn,
) -> Result<Perft, PerftError> {
    if turns > MOST_TURNS {
        return Err(PerftError::TooDeep);
    }
    if turns > 0 && !rules.goes_on(start) {
        return Ok(Perft { sequences: 0, placements: placements.then_some(0) });
    }
    let ends = placements.then(|| Distinct::new(memory / 2));
    let mut counter = Counter { rules, known: Known::new(memory / 2), ends, placements: 0, made: 0, may_go_on };
    loop {
        let sequences = counter.count_from(start, turns)?;
        if !counter.ends.as_mut().is_some_and(Distinct::next_pass) {
            return Ok(Perft { sequences, placements: placements.then_some(counter.placements) });
        }
        counter.known = Known::new(memory / 2);
    }
}

struct Counter<'a, R: ?Sized> {
    may_go_on: MayGoOn<'a>,
    /// The moves since it was last asked.
    made: u64,
    rules: &'a R,
    known: Known,
    ends: Option<Distinct>,
    placements: u64,
}

impl<R: Rules + ?Sized> Counter<'_, R> {
    /// The sequences from the start of a turn.
    fn count_from(&mut self, position: &Position, turns: u32) -> Result<u128, PerftError> {
        if turns == 0 {
            Ok(self.end(position))
        } else if self.rules.is_progressive() && !self.rules.goes_on(position) {
            Ok(0)
        } else {
            self.count_inside(position, turns)
        }
    }

    /// The sequences from anywhere in a turn. The series number in a key stands for `turns`.
    fn count_inside(&mut self, position: &Position, turns: u32) -> Result<u128, PerftError> {
        let is_progressive = self.rules.is_progressive();
        if turns == 1 && !is_progressive && self.ends.is_none() {
            return Ok(self.rules.count_moves(position).into());
        }
        let key = if is_progressive { position.key() } else { position.repetition_key().wrapping_add(turns.into()) };
        if let Some(sequences) = self.known.get(key) {
            return Ok(sequences);
        }
        let mut moves = MoveList::new();
        self.rules.add_moves(position, &mut moves);
        if moves.is_empty() {
            return Ok(if turns == 1 && is_progressive { self.end(position) } else { 0 });
        }
        self.made += moves.len() as u64;
        if self.made >= BATCH && !(self.may_go_on)(std::mem::take(&mut self.made)) {
            return Err(PerftError::Stopped);
        }
        let mut sequences: u128 = 0;
        if turns == 1 && self.rules.moves_left(position) == 1 {
            sequences = moves.len() as u128;
            if let Some(ends) = &mut self.ends {
                let placement = |&mv| self.rules.play(position, mv).board().key(0);
                let keys: arrayvec::ArrayVec<u64, 512> =
                    moves.iter().map(placement).inspect(|&key| ends.prefetch(key)).collect();
                self.placements += keys.into_iter().filter(|&key| ends.pick(key)).count() as u64;
            }
        } else {
            for &mv in &moves {
                let next = self.rules.play(position, mv);
                let below = if next.side() == position.side() {
                    self.count_inside(&next, turns)?
                } else {
                    self.count_from(&next, turns - 1)?
                };
                sequences = sequences.checked_add(below).ok_or(PerftError::TooMany)?;
            }
        }
        self.known.put(key, sequences);
        Ok(sequences)
    }

    fn end(&mut self, position: &Position) -> u128 {
        if let Some(ends) = &mut self.ends {
            self.placements += u64::from(ends.pick(position.board().key(0)));
        }
        1
    }
}

/// The counts below positions already met. It grows to its memory limit; then a bucket keeps its greatest counts.
struct Known {
    buckets: Vec<[(u64, u128); 4]>,
    most_buckets: usize,
    added: usize,
}

impl Known {
    const EMPTY: [(u64, u128); 4] = [(0, 0); 4];
    const FIRST_BUCKETS: usize = 256;

    fn new(memory: usize) -> Known {
        let most_buckets = 1 << (memory / size_of_val(&Known::EMPTY)).max(Known::FIRST_BUCKETS).ilog2();
        Known { buckets: vec![Known::EMPTY; Known::FIRST_BUCKETS], most_buckets, added: 0 }
    }

    fn get(&self, key: u64) -> Option<u128> {
        let bucket = &self.buckets[key as usize & (self.buckets.len() - 1)];
        bucket.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    fn put(&mut self, key: u64, sequences: u128) {
        self.added += 1;
        if self.added > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.double();
        }
        let index = key as usize & (self.buckets.len() - 1);
        if let Some(least) = self.buckets[index].iter_mut().min_by_key(|entry| (entry.0 != 0, entry.1)) {
            *least = (key, sequences);
        }
    }

    /// One more bit of the key now picks the bucket, so each entry stays or moves to the same place in the new half.
    fn double(&mut self) {
        let half = self.buckets.len();
        self.buckets.resize(2 * half, Known::EMPTY);
        let (old, new) = self.buckets.split_at_mut(half);
        for (entry, twin) in old.iter_mut().flatten().zip(new.iter_mut().flatten()) {
            if entry.0 as usize & half != 0 {
                std::mem::swap(entry, twin);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::counting::Counting;
    use crate::rules::testing::{RULES, plain_turns, position, positions, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn agrees_with_plain_enumeration_in_the_least_memory(start in positions(3, 1..=2)) {
            let ends: Vec<_> = plain_turns(&start).iter().flat_map(|(_, next)| plain_turns(next)).collect();
            // In the least memory, many ends take very many passes.
            prop_assume!(ends.len() < 20_000);
            let placements: HashSet<_> = ends.iter().map(|(_, end)| *end.board()).collect();
            let expected = Perft { sequences: ends.len() as u128, placements: Some(placements.len() as u64) };
            prop_assert_eq!(RULES.perft(&start, 2, true, 0, &mut |_| true), Ok(expected));
        }
    }

    #[test]
    fn depth_zero_counts_the_position_itself() {
        let start = position("7b/8/8/8/8/8/8/1B6 w - - 0 1");
        assert_eq!(RULES.perft(&start, 0, true, 0, &mut |_| true), Ok(Perft { sequences: 1, placements: Some(1) }));
    }

    #[test]
    fn a_count_too_big_to_hold_is_an_error() {
        let start = position("7b/8/8/8/8/8/8/1B6 w - - 0 61");
        assert_eq!(RULES.perft(&start, 1, false, 1 << 20, &mut |_| true), Err(PerftError::TooMany));
        assert_eq!(RULES.perft(&start, 33, false, 1 << 20, &mut |_| true), Err(PerftError::TooDeep));
    }
}
