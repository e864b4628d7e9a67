//! The lazy turn generator.

use std::ops::ControlFlow;

use super::game_rules::Rules;
use super::position::Position;
use super::seen::{Distinct, Walked};
use crate::board::{Move, MoveList};

/// How a walk over the turns of a position ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk<B> {
    /// Every turn was visited.
    Complete,
    /// The visitor broke off with this value.
    Stopped(B),
    /// The walk was told to make no more moves.
    Cut,
}

/// Walks the turns of a position in bounded memory. Keep one for many walks: it allocates only to grow.
pub struct Walker {
    walked: Walked,
    ends: Distinct,
    path: Vec<Move>,
    /// For each position on the path, where its moves lead, with their keys.
    children: Vec<Vec<(Move, Position, u64)>>,
}

impl Walker {
    /// A walker whose sets of seen positions stay within `memory` bytes. Less memory costs time, never a turn.
    pub fn new(memory: usize) -> Walker {
        Walker {
            walked: Walked::new(memory / 2),
            ends: Distinct::new(memory / 2),
            path: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Calls `visit` with the moves and the end of each different way to finish this series, until it breaks.
    /// The game must not be over at `start`.
    ///
    /// Move orders that reach the same position with the same moves left are walked once: that is what turns millions
    /// of sequences into thousands of turns. Turns may then be far apart, so `may_make` is asked before each batch of
    /// moves, with their number, and can cut the walk short.
    pub fn for_each_turn<R: Rules + ?Sized, B>(
        &mut self,
        rules: &R,
        start: &Position,
        mut may_make: impl FnMut(u64) -> bool,
        mut visit: impl FnMut(&[Move], &Position) -> ControlFlow<B>,
    ) -> Walk<B> {
        let moves_left = usize::from(rules.moves_left(start));
        if self.children.len() < moves_left {
            self.children.resize_with(moves_left, Vec::new);
        }
        self.path.clear();
        self.ends.clear();
        loop {
            self.walked.clear();
            if let ControlFlow::Break(walk) = self.walk(rules, start, &mut may_make, &mut visit) {
                return walk;
            }
            if !self.ends.next_pass() {
                return Walk::Complete;
            }
        }
    }

    fn walk<R: Rules + ?Sized, B>(
        &mut self,
        rules: &R,
        position: &Position,
        may_make: &mut impl FnMut(u64) -> bool,
        visit: &mut impl FnMut(&[Move], &Position) -> ControlFlow<B>,
    ) -> ControlFlow<Walk<B>> {
        let mut moves = MoveList::new();
        rules.add_moves(position, &mut moves);
        if !may_make(moves.len() as u64) {
            return ControlFlow::Break(Walk::Cut);
        }
        match moves[..] {
            // The game ends here, so nothing but the men tells two such ends apart.
            [] => self.end(position, position.board().key(0), visit),
            // A forced move needs no note: if the line is met again, it merges where it next branches.
            [mv] => {
                let next = rules.play(position, mv);
                self.path.push(mv);
                if next.side() == position.side() {
                    self.walk(rules, &next, may_make, visit)?;
                } else {
                    self.end(&next, next.key(), visit)?;
                }
                self.path.pop();
                ControlFlow::Continue(())
            }
            _ => self.branch(rules, position, &moves, may_make, visit),
        }
    }

    /// Makes all the moves before it looks any up, so that the waits for memory overlap.
    #[inline(always)]
    fn branch<R: Rules + ?Sized, B>(
        &mut self,
        rules: &R,
        position: &Position,
        moves: &[Move],
        may_make: &mut impl FnMut(u64) -> bool,
        visit: &mut impl FnMut(&[Move], &Position) -> ControlFlow<B>,
    ) -> ControlFlow<Walk<B>> {
        let depth = self.path.len();
        let mut children = std::mem::take(&mut self.children[depth]);
        children.clear();
        children.extend(moves.iter().map(|&mv| {
            let next = rules.play(position, mv);
            let key = next.key();
            if next.side() == position.side() {
                self.walked.prefetch(key)
            } else {
                self.ends.prefetch(key)
            }
            (mv, next, key)
        }));
        self.path.push(moves[0]);
        let flow = children.iter().try_for_each(|(mv, next, key)| {
            self.path[depth] = *mv;
            if next.side() != position.side() {
                self.end(next, *key, visit)
            } else if self.walked.insert(*key, next.moves_left()) {
                self.walk(rules, next, may_make, visit)
            } else {
                ControlFlow::Continue(())
            }
        });
        self.path.pop();
        self.children[depth] = children;
        flow
    }

    #[inline(always)]
    fn end<B>(
        &mut self,
        end: &Position,
        key: u64,
        visit: &mut impl FnMut(&[Move], &Position) -> ControlFlow<B>,
    ) -> ControlFlow<Walk<B>> {
        if self.ends.pick(key) { visit(&self.path, end).map_break(Walk::Stopped) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::counting::Counting;
    use crate::rules::testing::{RULES, end_of_turn, plain_turns, position, positions, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn yields_each_end_of_plain_enumeration_once(start in positions(6, 1..=4), memory in prop_oneof![Just(0), Just(1 << 20)]) {
            let mut expected: HashSet<_> = plain_turns(&start).iter().map(|(_, end)| end_of_turn(end)).collect();
            let walk = Walker::new(memory).for_each_turn(&RULES, &start, |_| true, |turn, end| {
                let replayed = turn.iter().fold(start, |position, mv| {
                    assert!(RULES.legal_moves(&position).contains(mv));
                    RULES.play(&position, *mv)
                });
                assert_eq!(replayed, *end);
                assert!(expected.remove(&end_of_turn(end)), "{turn:?} is a repeat, or not a whole turn");
                ControlFlow::<()>::Continue(())
            });
            prop_assert_eq!(walk, Walk::Complete);
            prop_assert_eq!(expected.len(), 0);
        }
    }

    #[test]
    fn counts_half_a_million_turns_in_much_or_little_memory() {
        let start = position("rnb1k1nr/pp1R4/8/8/2P5/8/P1PPPPP1/bN1QKBN1 b - - 0 6");
        assert_eq!(RULES.count_turns(&start, 64 << 20, &mut |_| true), Some(565_687));
        assert_eq!(RULES.count_turns(&start, 4 << 20, &mut |_| true), Some(565_687));
    }

    #[test]
    fn a_huge_series_can_be_stopped_or_cut_and_the_walker_used_again() {
        let huge = position("8/8/8/8/8/8/7p/RNBQK3 w - - 0 15");
        let mut walker = Walker::new(1 << 20);
        assert_eq!(
            walker.for_each_turn(&RULES, &huge, |_| true, |turn, _| ControlFlow::Break(turn.len())),
            Walk::Stopped(15)
        );

        let mut made = 0;
        let may_make = |moves| {
            made += moves;
            made < 1000
        };
        assert_eq!(walker.for_each_turn(&RULES, &huge, may_make, |_, _| ControlFlow::<()>::Continue(())), Walk::Cut);
        assert!(made < 1100);

        let small = position("8/7p/8/8/8/8/P7/8 w - - 0 1");
        let mut turns = Vec::new();
        walker.for_each_turn(
            &RULES,
            &small,
            |_| true,
            |turn, _| {
                turns.push(format!("{turn:?}"));
                ControlFlow::<()>::Continue(())
            },
        );
        assert_eq!(turns, ["[a2a4]", "[a2a3]"]);
    }
}
