//! Sampling and the beam search against the plain list of all turns.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::{Candidates, Judge, Keys, Sampler, TurnFinder};
use crate::board::Move;
use crate::rules::testing::{RULES, end_of_turn, plain_turns, position, positions, seeded};
use crate::rules::{Position, Rules};
use crate::search::{Budget, Meter, Stop};

/// Notes every turn, and likes all alike.
#[derive(Default)]
struct Clerk(Vec<(Vec<Move>, Position)>);

impl Judge for Clerk {
    type Settled = Infallible;

    fn weigh(&mut self, moves: &[Move], end: &Position, list: &mut Candidates, _: &mut u64) -> ControlFlow<Infallible> {
        self.0.push((moves.to_vec(), *end));
        list.offer(moves, end, 1.0);
        ControlFlow::Continue(())
    }
}

/// The ends of the turns that one of the two searches weighs, each checked move by move.
fn ends_met(start: &Position, by_beam: bool, nodes: u64) -> Vec<Position> {
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let mut sampler = Sampler::new(1);
    let list = Candidates::new(4, Keys::default());
    let meter = &mut Meter::new(&budget);
    let mut finder = TurnFinder { start, judge: Clerk::default(), list, meter };
    let ControlFlow::Continue(()) = match by_beam {
        true => finder.beam(&mut sampler.rng, &mut sampler.recent, nodes),
        false => finder.sample(&mut sampler, &[], nodes),
    };
    for (moves, end) in &finder.judge.0 {
        let play = |position: Position, mv: &Move| {
            assert!(position.side() == start.side() && RULES.legal_moves(&position).contains(mv), "{moves:?}");
            RULES.play(&position, *mv)
        };
        assert_eq!(moves.iter().fold(*start, play), *end);
    }
    finder.judge.0.into_iter().map(|(_, end)| end).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn only_whole_and_legal_turns_are_weighed(start in positions(6, 1..=4), by_beam in any::<bool>()) {
        let all: HashSet<_> = plain_turns(&start).iter().map(|(_, end)| end_of_turn(end)).collect();
        prop_assert!(ends_met(&start, by_beam, 2000).iter().all(|end| all.contains(&end_of_turn(end))));
    }
}

#[test]
fn the_beam_meets_every_way_through_a_series_of_captures() {
    let start = position("rnbqkbnr/pppQpppp/8/8/8/8/8/8 w - - 0 3");
    let all: HashSet<_> = plain_turns(&start).into_iter().map(|(_, end)| end).collect();
    assert!(all.len() > 50);
    assert_eq!(HashSet::from_iter(ends_met(&start, true, 100_000)), all);
}
