//! The search against minimax over every turn.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;

use super::ambition::Ambition;
use super::appraisal::Appraisal;
use super::candidates::SeriesCandidates;
use super::mate_beam::guess_mate;
use super::score::{ALL_TRIED_LOSE, MOST_UNLESS_SAFE, score_of};
use super::searcher::SeriesSearcher;
use super::tree::Tree;
use crate::notation::read_fen;
use crate::progressive_chess::eval::{LONGEST_ODDS, SeriesNetwork};
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::testing::{end_of_turn, plain_turns_under, seeded, series_positions};
use crate::rules::{Game, ITALIAN, Position, ProgressiveChess, Rules, SCOTTISH, Turn};
use crate::search::{Budget, Meter, Report, Searcher, Stop, Task, Verdict};

fn search(rules: ProgressiveChess, start: &Position, nodes: u64, threads: usize, lines: usize) -> Report {
    let task = Task { lines, ..Task::analysis(Game::new(rules.name(), Arc::new(rules), *start), nodes, 0) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| {
        SeriesSearcher::new(rules, SeriesNetwork::built_in(), &Default::default(), 16 << 20).search(&task, &mut |_| {})
    })
}

fn ends(rules: ProgressiveChess, start: &Position) -> HashSet<Position> {
    let mut ends = HashSet::new();
    let mut front = HashSet::from([*start]);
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
        let appraisal = Appraisal { rules, network: &SeriesNetwork::built_in(), threats: &Default::default() };
        let list = SeriesCandidates::new(&appraisal, &start, 1 << 14, 1 << 30, 0, &mut Meter::new(&budget)).unwrap();
        prop_assert!(list.is_complete());
        prop_assert!(list.ends.iter().all(|end| rules.play_all(&start, &list.branch(end).turn) == end.position));
        let expected: HashSet<_> = plain_turns_under(&rules, &start).iter().map(|(_, end)| end_of_turn(end)).collect();
        prop_assert_eq!(list.ends.iter().map(|end| end_of_turn(&end.position)).collect::<HashSet<_>>(), expected);
    }

    #[test]
    fn a_wide_beam_guesses_a_mate_just_where_there_is_one(start in series_positions(SCOTTISH, 8, 1..=3), is_italian: bool) {
        let rules = if is_italian { ITALIAN } else { SCOTTISH };
        prop_assume!(rules.set_up(start) == Ok(start) && rules.outcome(&start).is_none());
        let budget = Budget::new(Stop::default(), None, u64::MAX);
        let mate = guess_mate(rules, &SeriesNetwork::built_in(), &start, 1 << 20, 1 << 30, &mut Meter::new(&budget));
        prop_assert_eq!(mate.is_some(), wins(rules, &start, start.side(), 1));
        prop_assert!(mate.is_none_or(|mate| wins(rules, &rules.play_all(&start, &mate), start.side(), 0)));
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
        ("8/pp6/4k3/4p3/4P3/4K3/PP6/8 w - - 0 1", Verdict::Unknown),
        ("2q1k3/8/8/8/4K3/8/8/8 b - - 0 12", Verdict::Win(7)),
        ("7k/R7/8/8/8/8/8/KRN5 b - - 0 4", Verdict::Loss(2)),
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
    let report = search(ITALIAN, &start, 200_000, 1, 1);
    assert_eq!(report.lines[0].safe, Some(true));
    assert!(!allows_mate(ITALIAN, &start, report.best().unwrap()));
}

fn allows_mate(rules: ProgressiveChess, start: &Position, turn: &Turn) -> bool {
    wins(rules, &rules.play_all(start, turn), !start.side(), 1)
}

#[test]
fn safety_is_that_of_brute_force_under_any_limit() {
    use proptest::strategy::ValueTree;

    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let mut answers = Vec::new();
    for case in 0..240 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let start = series_positions(rules, 5, 1..=2).new_tree(&mut runner).unwrap().current();
        let nodes = [1, 2000, 100_000][case % 3];
        let threads = if case % 5 == 0 { 2 } else { 1 };
        for line in search(rules, &start, nodes, threads, 4).lines {
            if let Some(is_safe) = line.safe {
                assert_eq!(is_safe, !allows_mate(rules, &start, &line.turns[0]), "{start:?} {line:?}");
            }
            if line.verdict == Verdict::Unknown {
                let most = if line.safe == Some(true) { -ALL_TRIED_LOSE } else { MOST_UNLESS_SAFE };
                assert!((ALL_TRIED_LOSE..=most).contains(&line.score), "{start:?} {line:?}");
            }
            answers.push(line.safe);
        }
    }
    let counts = [Some(true), Some(false), None].map(|safe| answers.iter().filter(|&&it| it == safe).count());
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn the_search_goes_on_when_its_favourites_allow_mates_that_are_hard_to_find() {
    for (fen, nodes) in [
        ("rnb5/pp1ppk1p/2p5/5p2/4P3/8/P1P1KPPP/b4BNR w - - 0 7", 3_000_000),
        // Here even the safe turn looks hopeless.
        ("r4bn1/ppk1p2p/6p1/2P1B3/5P2/7P/P1PP1K1P/3R1B1R b - - 0 8", 16_000_000),
    ] {
        let start = read_fen(&ITALIAN, fen).unwrap();
        let report = search(ITALIAN, &start, nodes, 1, 1);
        assert_eq!(report.lines[0].safe, Some(true), "{fen}");
        let budget = Budget::new(Stop::default(), None, u64::MAX);
        let hunt = Hunt::new(ITALIAN, &ITALIAN.play_all(&start, report.best().unwrap()), 16 << 20, 1);
        assert_eq!(hunt.work(&mut Meter::new(&budget), u64::MAX), Finding::NoMate, "{fen}");
    }
}

#[test]
fn a_turn_that_may_allow_a_mate_scores_little_and_the_limit_holds() {
    // Every reply that is tried seems to lose here, though Black can mate after nearly any turn.
    let start = read_fen(&ITALIAN, "rn3b1r/1ppk1ppp/8/p7/2pp2b1/7N/PPK1PP1P/RN3B1R w - - 0 7").unwrap();
    for nodes in [1, 1000, 100_000, 600_000] {
        let report = search(ITALIAN, &start, nodes, 1, 2);
        assert!(report.nodes < nodes + 10_000, "{nodes}: {}", report.nodes);
        assert!(
            report.lines.iter().all(|line| line.safe != Some(true) && line.score <= MOST_UNLESS_SAFE),
            "{report:?}"
        );
    }
}

#[test]
fn no_evaluation_reaches_the_score_of_a_position_where_all_seems_lost() {
    let scores: Vec<i32> = (-200..=200).map(|step| score_of(step as f32 / 100.0 * LONGEST_ODDS)).collect();
    assert!(scores.is_sorted() && scores[0] > ALL_TRIED_LOSE && scores[0] == -scores[scores.len() - 1]);
    assert_eq!([-3.0, 0.0, 1.0].map(score_of), [-510, 0, 170]);
}

#[test]
fn a_forced_win_is_one_by_brute_force() {
    use proptest::strategy::ValueTree;

    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let mut forced = 0;
    for case in 0..300 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let start = series_positions(rules, 5, 1..=1).new_tree(&mut runner).unwrap().current();
        let tables = SeriesSearcher::new(rules, SeriesNetwork::built_in(), &Default::default(), 16 << 20).tables;
        let mut tree = Tree::new(&tables, &budget, 0);
        if rules.outcome(&start).is_some() || wins(rules, &start, start.side(), 1) {
            continue;
        }
        let line = tree.press(&start, 2, Ambition::of_attempt(0));
        assert_eq!(line.is_some(), wins(rules, &start, start.side(), 3), "{start:?}");
        if let Some(line) = line {
            assert_eq!(line.verdict, Verdict::Win(3));
            assert!(wins(rules, &rules.play_all(&start, &line.turns[0]), start.side(), 2), "{start:?}");
            forced += 1;
        }
    }
    assert!(forced >= 5, "{forced}");
}

#[test]
fn a_loss_is_proven_just_where_every_turn_allows_a_mate() {
    use proptest::strategy::ValueTree;

    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let mut lost = 0;
    for case in 0..400 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let start = series_positions(rules, 6, 2..=2).new_tree(&mut runner).unwrap().current();
        let game = Game::new(rules.name(), Arc::new(rules), start);
        let mut task = Task::analysis(game, 2_000_000, 0);
        task.limits.mate = Some(-1);
        if search(rules, &start, 10_000, 1, 1).score() > -300 {
            continue;
        }
        let mut searcher = SeriesSearcher::new(rules, SeriesNetwork::built_in(), &Default::default(), 16 << 20);
        let threads = 1 + case as u32 % 3;
        let verdict = crate::search::new_pool(threads).unwrap().install(|| searcher.search(&task, &mut |_| {})).verdict;
        // On a busy machine, several threads may spend the nodes before the proof is done.
        if threads == 1 || verdict != Verdict::Unknown {
            assert_eq!(matches!(verdict, Verdict::Loss(_)), wins(rules, &start, !start.side(), 2), "{start:?}");
        }
        lost += u32::from(matches!(verdict, Verdict::Loss(_)));
    }
    assert!(lost >= 5, "{lost}");
}
