//! The player and the solver against plain minimax.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::searcher::TurnSearcher;
use crate::board::Color;
use crate::rules::testing::{positions, seeded};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, PROGRESSIVE_GIVEAWAY_NAME, Position, Rules};
use crate::search::{Limits, Purpose, Report, Searcher, Task, Verdict};

/// Minimax over single moves, with no estimate and no idea of a turn. It gives up when it knows too many positions.
struct Minimax {
    attacker: Color,
    /// The win must be on the board by the start of this series.
    by_series: u16,
    known: HashMap<Position, bool>,
}

impl Minimax {
    fn wins(attacker: Color, position: &Position, by_series: u16) -> Option<bool> {
        Minimax { attacker, by_series, known: HashMap::new() }.search(position)
    }

    fn search(&mut self, position: &Position) -> Option<bool> {
        if position.series() >= self.by_series && position.moves_made() > 0 {
            return Some(false);
        }
        if let Some(outcome) = RULES.outcome(position) {
            return Some(outcome.winner() == Some(self.attacker));
        }
        if let Some(&wins) = self.known.get(position) {
            return Some(wins);
        }
        if self.known.len() > 150_000 {
            return None;
        }
        let wanted = position.side() == self.attacker;
        let mut wins = !wanted;
        for mv in RULES.legal_moves(position) {
            if self.search(&RULES.play(position, mv))? == wanted {
                wins = wanted;
                break;
            }
        }
        self.known.insert(*position, wins);
        Some(wins)
    }
}

fn search(position: &Position, purpose: Purpose, limits: Limits, threads: usize, memory: usize) -> Report {
    let game = Game::new(PROGRESSIVE_GIVEAWAY_NAME, Arc::new(RULES), *position);
    let task =
        Task { game, purpose, limits, lines: 3, seed: 0, has_book: false, has_store: false, started: Instant::now() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| TurnSearcher::new(memory, Default::default()).search(&task, &mut |_| {}))
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn sample(positions: impl Strategy<Value = Position>, count: usize) -> Vec<Position> {
    let mut runner = TestRunner::new(seeded(1));
    (0..count).map(|_| positions.new_tree(&mut runner).unwrap().current()).collect()
}

/// Whether minimax agrees that `verdict` holds for `us` at `position`, counted from the start of `series`.
fn does_not_lose(verdict: Verdict, us: Color, series: u16, position: &Position) -> Option<bool> {
    match verdict {
        Verdict::Win(within) => Minimax::wins(us, position, series + within as u16),
        Verdict::Loss(within) => Minimax::wins(!us, position, series + within as u16),
        Verdict::Draw => Some(!Minimax::wins(us, position, u16::MAX)? && !Minimax::wins(!us, position, u16::MAX)?),
        Verdict::Unknown => None,
    }
}

/// Checks all that is claimed of each position and each line, and that many claims of each kind could be checked.
fn check_claims(search: impl Fn(&Position) -> Report) {
    let mut checked: HashMap<&str, u32> = HashMap::new();
    for start in sample(positions(2, 1..=5), 150) {
        let report = search(&start);
        let lines = report.lines.iter().map(|line| (line.verdict, RULES.play_all(&start, &line.turns[0])));
        for (verdict, position) in lines.chain([(report.verdict, start)]) {
            if let Some(holds) = does_not_lose(verdict, start.side(), start.series(), &position) {
                assert!(holds, "{verdict:?} in {report:?} at {}", crate::notation::write_fen(&RULES, &start));
                *checked.entry(verdict.name()).or_default() += 1;
            }
        }
        assert!(report.verdict == Verdict::Unknown || report.verdict == report.lines[0].verdict, "{report:?}");
    }
    assert!(checked.len() == 3 && checked.values().all(|&count| count >= 10), "{checked:?}");
}

#[test]
fn what_a_solver_claims_is_so() {
    check_claims(|start| search(start, Purpose::Solve, nodes(100_000), 1, 16 << 20));
}

#[test]
fn what_threads_claim_in_the_least_memory_is_so() {
    check_claims(|start| search(start, Purpose::Analyse, nodes(100_000), 3, 0));
}

#[test]
fn a_depth_limit_makes_no_false_claim() {
    check_claims(|start| search(start, Purpose::Analyse, Limits { depth: Some(3), ..nodes(100_000) }, 1, 16 << 20));
}

#[test]
fn every_short_win_and_loss_is_found() {
    let mut found = 0;
    for start in sample(positions(3, 1..=3), 200) {
        for (attacker, name) in [(start.side(), "win"), (!start.side(), "loss")] {
            if Minimax::wins(attacker, &start, start.series() + 3) == Some(true) {
                let report = search(&start, Purpose::Solve, nodes(20_000_000), 1, 16 << 20);
                assert_eq!(report.verdict.name(), name, "{}", crate::notation::write_fen(&RULES, &start));
                found += 1;
            }
        }
    }
    assert!(found >= 50, "{found}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_line_is_legal_whole_turns_however_soon_the_search_ends(
        start in positions(16, 1..=30),
        most in prop_oneof![0..3u64, 0..30_000u64],
        purpose in prop_oneof![Just(Purpose::Play), Just(Purpose::Analyse), Just(Purpose::Solve)],
    ) {
        let report = search(&start, purpose, nodes(most), 1, 1 << 20);
        prop_assert!(report.best().is_some());
        prop_assert!(report.nodes < most + 20_000);
        for line in &report.lines {
            let mut position = start;
            for turn in &line.turns {
                let side = position.side();
                for mv in turn.iter() {
                    prop_assert!(position.side() == side && RULES.legal_moves(&position).contains(mv));
                    position = RULES.play(&position, *mv);
                }
                prop_assert!(position.side() != side || RULES.outcome(&position).is_some());
            }
        }
    }
}
