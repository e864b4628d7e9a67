//! The search against minimax over every turn.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;

use super::candidates::SeriesCandidates;
use super::searcher::SeriesSearcher;
use crate::notation::read_fen;
use crate::rules::testing::{end_of_turn, plain_turns_under, seeded, series_positions};
use crate::rules::{Game, ITALIAN, Position, ProgressiveChess, Rules, SCOTTISH};
use crate::search::{Budget, Meter, Report, Searcher, Stop, Task, Verdict};

fn search(rules: ProgressiveChess, start: &Position, nodes: u64, threads: usize, lines: usize) -> Report {
    let task = Task { lines, ..Task::analysis(Game::new("progressive-italian", Arc::new(rules), *start), nodes, 0) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| SeriesSearcher::new(rules, 16 << 20).search(&task, &mut |_| {}))
}

fn ends(rules: ProgressiveChess, start: &Position) -> HashSet<Position> {
    let (mut ends, mut front) = (HashSet::new(), HashSet::from([*start]));
    while !front.is_empty() {
        let next = front.iter().flat_map(|it| rules.legal_moves(it).into_iter().map(|mv| rules.play(it, mv)));
        let (over, inside): (HashSet<_>, _) = next.partition(|it| it.side() != start.side() || !rules.goes_on(it));
        ends.extend(over);
        front = inside;
    }
    ends
}

/// Whether `winner` can force mate within so many series.
fn wins(rules: ProgressiveChess, position: &Position, winner: crate::board::Color, series: u32) -> bool {
    match rules.outcome(position) {
        Some(outcome) => outcome.winner() == Some(winner),
        None if series == 0 => false,
        None if position.side() == winner => {
            ends(rules, position).iter().any(|end| wins(rules, end, winner, series - 1))
        }
        None => ends(rules, position).iter().all(|end| wins(rules, end, winner, series - 1)),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_wide_beam_lists_every_turn(start in series_positions(SCOTTISH, 3, 1..=3), is_italian: bool) {
        let rules = if is_italian { ITALIAN } else { SCOTTISH };
        prop_assume!(rules.set_up(start) == Ok(start) && rules.outcome(&start).is_none());
        let budget = Budget::new(Stop::default(), None, u64::MAX);
        let list = SeriesCandidates::new(rules, &start, 1 << 14, 0, &mut Meter::new(&budget)).unwrap();
        prop_assert!(list.is_complete());
        prop_assert!(list.ends.iter().all(|end| rules.play_all(&start, &list.turn(end)) == end.position));
        let expected: HashSet<_> = plain_turns_under(&rules, &start).iter().map(|(_, end)| end_of_turn(end)).collect();
        prop_assert_eq!(list.ends.iter().map(|end| end_of_turn(&end.position)).collect::<HashSet<_>>(), expected);
    }

    #[test]
    fn every_line_is_legal_and_what_is_proven_is_true(start in series_positions(ITALIAN, 2, 1..=2), threads in 1..3usize) {
        let report = search(ITALIAN, &start, 30_000, threads, 2);
        for line in &report.lines {
            line.turns.iter().fold(start, |before, turn| {
                let end = turn.iter().fold(before, |position, mv| {
                    assert!(position.side() == before.side() && ITALIAN.legal_moves(&position).contains(mv));
                    ITALIAN.play(&position, *mv)
                });
                assert!(end.side() != before.side() || !ITALIAN.goes_on(&end));
                end
            });
        }
        let after_best = ITALIAN.play_all(&start, report.best().unwrap());
        match report.verdict {
            Verdict::Win(series @ ..=3) => prop_assert!(wins(ITALIAN, &after_best, start.side(), series - 1)),
            Verdict::Loss(series @ ..=2) => prop_assert!(wins(ITALIAN, &start, !start.side(), series)),
            _ => prop_assert!(!wins(ITALIAN, &start, start.side(), 1)),
        }
    }
}

#[test]
fn wins_losses_and_draws_are_proven() {
    for (fen, verdict) in [
        ("8/8/4k3/4p3/4P3/4K3/8/8 w - - 0 1", Verdict::Unknown),
        ("7k/8/8/8/8/8/8/KQ6 w - - 0 9", Verdict::Win(1)),
        ("7k/R7/8/8/8/8/8/KR6 b - - 0 4", Verdict::Loss(2)),
        ("7k/8/8/8/8/8/R7/KR6 w - - 0 1", Verdict::Win(3)),
        ("8/8/p7/8/P7/6p1/5k2/7K w - - 0 3", Verdict::Draw),
        ("7k/8/8/8/8/8/8/KR6 b - - 9 2", Verdict::Draw),
        ("7k/8/8/8/8/8/8/KB6 b - - 0 2", Verdict::Draw),
    ] {
        let report = search(ITALIAN, &read_fen(&ITALIAN, fen).unwrap(), 1_000_000, 1, 1);
        assert_eq!((report.verdict, report.lines.len()), (verdict, 1), "{fen}");
    }
}

#[test]
fn the_turn_that_it_picks_allows_no_mate_where_most_do() {
    let start = read_fen(&ITALIAN, "rnbqkb1r/pppp1ppp/4pn2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3").unwrap();
    let end = ITALIAN.play_all(&start, search(ITALIAN, &start, 200_000, 1, 1).best().unwrap());
    assert!(!wins(ITALIAN, &end, end.side(), 1));
}
