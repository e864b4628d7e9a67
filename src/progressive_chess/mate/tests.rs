//! The mate finder and each of its parts, against brute force.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;

use super::bound::MateBound;
use super::last_move::for_each_mate;
use super::report::Wanted;
use super::*;
use crate::board::{Board, Move};
use crate::notation::read_fen;
use crate::rules::testing::{seeded, series_positions};
use crate::rules::{Game, ITALIAN, Outcome, Rules, SCOTTISH};
use crate::search::{Budget, Stop, Task};

fn is_mate(rules: ProgressiveChess, start: &Position, end: &Position) -> bool {
    rules.outcome(end) == Some(Outcome::Mate(start.side()))
}

/// The final positions of all mates, by trying every move from every different position.
fn plain_mates(rules: ProgressiveChess, start: &Position) -> HashSet<Board> {
    let mut mates = HashSet::new();
    let mut front = vec![*start];
    while !front.is_empty() {
        let mut next = Vec::new();
        for position in &front {
            for child in rules.legal_moves(position).iter().map(|&mv| rules.play(position, mv)) {
                if child.side() == start.side() {
                    next.push(child);
                } else if rules.is_check(&child) && is_mate(rules, start, &child) {
                    mates.insert(*child.board());
                }
            }
        }
        next.sort_by_cached_key(Position::key);
        next.dedup();
        front = next;
    }
    mates
}

/// The board after a series, which must be a legal mate.
fn checked(rules: ProgressiveChess, start: &Position, turn: &[Move]) -> Board {
    let end = turn.iter().fold(*start, |position, mv| {
        assert!(position.side() == start.side() && rules.legal_moves(&position).contains(mv), "{turn:?}");
        rules.play(&position, *mv)
    });
    assert!(is_mate(rules, start, &end), "{turn:?}");
    *end.board()
}

fn find(rules: ProgressiveChess, start: &Position, threads: usize, memory: usize, all: bool) -> Mates {
    search(rules, start, threads, memory, if all { Wanted::All } else { Wanted::One })
}

fn search(rules: ProgressiveChess, start: &Position, threads: usize, memory: usize, wanted: Wanted) -> Mates {
    let task = Task::analysis(Game::new("progressive-italian", Arc::new(rules), *start), u64::MAX, 0);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| Mates::find(&task, memory, wanted)).unwrap()
}

fn assert_all_mates(rules: ProgressiveChess, start: &Position, threads: usize) -> usize {
    let expected = plain_mates(rules, start);
    let found = find(rules, start, threads, 64 << 20, true);
    assert!(found.is_complete);
    assert_eq!(found.turns.iter().map(|turn| checked(rules, start, turn)).collect::<HashSet<_>>(), expected);
    assert_eq!(found.turns.len(), expected.len());
    expected.len()
}

fn either(men: usize, series: std::ops::RangeInclusive<u16>) -> impl Strategy<Value = (ProgressiveChess, Position)> {
    let under = |rules| series_positions(rules, men, series.clone()).prop_map(move |position| (rules, position));
    prop_oneof![under(ITALIAN), under(SCOTTISH)]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_crowded_board_has_the_mates_of_brute_force((rules, start) in either(12, 1..=3), threads in 1..3usize) {
        assert_all_mates(rules, &start, threads);
    }

    #[test]
    fn so_has_an_empty_one_in_a_longer_series((rules, start) in either(3, 4..=6), threads in 1..3usize) {
        prop_assume!(start.ours().len() <= 4);
        assert_all_mates(rules, &start, threads);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_last_move_and_the_bound_miss_no_mate((rules, start) in either(10, 1..=2)) {
        let bound = MateBound::new(rules, &start);
        let after_one = rules.legal_moves(&start).into_iter().map(|mv| rules.play(&start, mv));
        for position in after_one.filter(|next| next.side() == start.side()).chain([start]) {
            let mut found = Vec::new();
            for_each_mate(rules, &position, |mv| found.push(mv));
            let mut expected = rules.legal_moves(&position);
            expected.retain(|mv| is_mate(rules, &start, &rules.play(&position, *mv)));
            found.sort_by_key(|mv| mv.bits());
            expected.sort_by_key(|mv| mv.bits());
            prop_assert_eq!(&found[..], &expected[..]);
            prop_assert!(found.is_empty() || bound.allows_mate(&position) && bound.allows_mate(&start));
        }
    }
}

#[test]
fn the_rare_kinds_of_mate_are_found() {
    for (fen, has_italian, has_scottish) in [
        // Castling, and en passant.
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", true, true),
        ("6nr/6pk/8/5KpP/8/8/8/7R w - g6 0 1", true, true),
        ("6nr/6pk/8/5KpP/8/8/8/7R w - - 0 1", false, false),
        // The king may not step off the line, since that would uncover a check.
        ("r1k1K3/8/8/4B3/8/8/8/3R4 w - - 0 1", true, false),
        // Mate comes a move too early, and White has no move to lose.
        ("6bk/6pp/7P/5P2/8/8/2q5/K7 w - - 0 3", false, true),
    ] {
        for (rules, expected) in [(ITALIAN, has_italian), (SCOTTISH, has_scottish)] {
            let start = read_fen(&rules, fen).unwrap();
            assert_eq!(assert_all_mates(rules, &start, 1) > 0, expected, "{fen} {rules:?}");
        }
    }
}

#[test]
fn a_hunt_in_no_memory_and_in_short_spells_still_ends_in_a_proof() {
    let start = read_fen(&ITALIAN, "rnbqkbnr/ppp2ppp/4p3/3p4/8/3P1P2/PPPKP1PP/RNBQ1BNR b kq - 0 4").unwrap();
    let hunt = Hunt::new(ITALIAN, &start, 0, 1);
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let spells = (1..).take_while(|_| hunt.work(&mut Meter::new(&budget), 100) == Finding::Open).count();
    assert!(spells > 10);
    assert_eq!(hunt.finding() == Finding::NoMate, plain_mates(ITALIAN, &start).is_empty());
}

#[test]
fn a_list_that_would_fill_the_memory_ends_early_and_says_so() {
    let start = read_fen(&ITALIAN, "7k/8/8/8/8/8/8/KQRR4 w - - 0 7").unwrap();
    let found = find(ITALIAN, &start, 2, 1 << 16, true);
    assert!(!found.is_complete && (1..200).contains(&found.turns.len()));
}

#[test]
fn the_chase_alone_finds_mates_that_need_promotion_or_a_long_wait() {
    for fen in ["6k1/5ppp/8/8/8/8/PP6/K7 w - - 0 9", "3k4/8/8/8/8/8/8/R3K3 w - - 0 41"] {
        let start = read_fen(&ITALIAN, fen).unwrap();
        let budget = Budget::new(Stop::default(), None, 1 << 20);
        let chase = Chase::new(ITALIAN, &start, 1 << 20);
        let mut meter = Meter::new(&budget);
        checked(ITALIAN, &start, &(0..500).find_map(|_| chase.run(&mut meter, || true)).expect(fen));
    }
}

#[test]
fn a_picture_leads_to_the_same_mate_by_other_routes() {
    let start = read_fen(&ITALIAN, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 3").unwrap();
    let mate = &find(ITALIAN, &start, 1, 1 << 20, false).turns[0];
    let picture = Picture::of(ITALIAN, &start, mate);
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    for (fen, has_mate) in [("6k1/5ppp/8/8/8/7R/8/4K3 w - - 0 3", true), ("6k1/5pp1/8/7p/8/8/8/R3K3 w - - 0 3", false)]
    {
        let other = read_fen(&ITALIAN, fen).unwrap();
        let found = picture.find(ITALIAN, &other, 4, &mut Meter::new(&budget));
        assert_eq!(found.map(|turn| checked(ITALIAN, &other, &turn)).is_some(), has_mate, "{fen}");
    }
}

/// The number of move sequences that mate within so many moves.
fn count_mates(rules: ProgressiveChess, position: &Position, moves: usize) -> usize {
    let count = |next: Position| match next.side() == position.side() {
        true if moves > 1 => count_mates(rules, &next, moves - 1),
        _ => usize::from(is_mate(rules, position, &next)),
    };
    rules.legal_moves(position).iter().map(|&mv| count(rules.play(position, mv))).sum()
}

#[test]
fn the_shortest_mate_its_duals_and_its_kind_are_those_of_brute_force() {
    use proptest::strategy::ValueTree;

    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let problems = either(6, 1..=3);
    let mut unique = 0;
    let mut with_duals = 0;
    let mut italian = 0;
    for _ in 0..1500 {
        let (rules, start) = problems.new_tree(&mut runner).unwrap().current();
        let found = search(rules, &start, 1, 1 << 20, Wanted::Duals);
        let Some(mate) = found.turns.first() else { continue };
        let board = checked(rules, &start, mate);
        assert!(found.is_shortest && (mate.len() == 1 || count_mates(rules, &start, mate.len() - 1) == 0));
        assert_eq!(found.duals == Duals::Unique, count_mates(rules, &start, mate.len()) == 1, "{mate}");
        if let Duals::Dual(dual) = &found.duals {
            checked(rules, &start, dual);
            assert!(dual != mate && dual.len() == mate.len());
            with_duals += 1;
        }
        let as_in_chess = Position::at_series(board, start.series() + 1, crate::board::BitBoard::EMPTY, 0);
        assert_eq!(found.is_italian, !SCOTTISH.legal_moves(&as_in_chess).is_empty(), "{mate}");
        unique += usize::from(found.duals == Duals::Unique);
        italian += usize::from(found.is_italian);
    }
    assert!(unique >= 10 && with_duals >= 10 && italian >= 3, "{unique} {with_duals} {italian}");
}
