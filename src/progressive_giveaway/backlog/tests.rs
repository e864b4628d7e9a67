//! A backlog against the plain list of all turns.

use std::collections::HashSet;

use fastrand::Rng;
use proptest::prelude::*;

use super::{Backlog, Claimed, Share};
use crate::board::{BitBoard, Board, Piece, Rank, Square};
use crate::rules::testing::{RULES, plain_turns, position, positions, seeded};
use crate::rules::{Antichess, Position, Rules};
use crate::search::{Budget, Meter, Stop};

/// The ends that three threads come to, which take turns at random and hand their shares back soon. And their nodes.
fn worked_off(start: &Position, memory: usize, by_class: bool) -> (Vec<Position>, u64) {
    let claimed = Claimed::new(memory);
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let meter = &mut Meter::new(&budget);
    let mut rng = Rng::with_seed(start.key());
    let mut backlog = Backlog::of(Share::all(start, claimed.new_salt(), by_class));
    let mut threads = [const { None::<Share> }; 3];
    let mut ends = Vec::new();
    while !backlog.is_empty() {
        let thread = &mut threads[rng.usize(..3)];
        let Some(mut share) = thread.take() else {
            *thread = backlog.take();
            continue;
        };
        let until = meter.nodes() + rng.u64(1..200);
        while let Some((turn, end)) = share.next(claimed.part(meter.nodes()), meter, until) {
            let replayed = turn.iter().fold(*start, |position, mv| {
                assert!(position.side() == start.side() && RULES.legal_moves(&position).contains(mv));
                RULES.play(&position, *mv)
            });
            assert!(replayed == end && (end.side() != start.side() || RULES.outcome(&end).is_some()), "{turn:?}");
            ends.push(end);
        }
        backlog.hand_back(share);
    }
    (ends, meter.nodes())
}

/// The different ends of the series, found one move at a time.
fn plain_ends(start: &Position) -> HashSet<Position> {
    let mut ends = HashSet::new();
    let mut open = HashSet::from([*start]);
    while !open.is_empty() {
        let after =
            |position: Position| RULES.legal_moves(&position).into_iter().map(move |mv| RULES.play(&position, mv));
        let is_end = |next: &Position| next.side() != start.side() || RULES.outcome(next).is_some();
        let (more, rest): (HashSet<_>, _) = open.into_iter().flat_map(after).partition(is_end);
        ends.extend(more);
        open = rest;
    }
    ends
}

/// Whether the lone man has won after a turn from `start`, or can get stuck or be left where it must be taken.
fn loses_at_once(start: &Position, end: &Position) -> bool {
    let winner = |position: &Position| RULES.outcome(position).map(|outcome| outcome.winner());
    let is_won = |next: &Position| winner(next).map_or(Antichess::must_capture(next), |it| it == Some(!start.side()));
    if winner(end).is_some() { is_won(end) } else { plain_ends(end).iter().any(is_won) }
}

/// Up to four men against one. Most are pawns and bishops, against which the lone man often has no win at once.
fn against_a_lone_man(rng: &mut Rng) -> Position {
    let series = rng.u16(2..=4);
    let side = Position::side_of_series(series);
    let mut board = Board::default();
    for side in std::iter::repeat_n(side, rng.usize(1..=4)).chain([!side]) {
        let kinds = [Piece::Pawn, Piece::Pawn, Piece::Bishop, Piece::ALL[rng.usize(..Piece::NUM)]];
        let piece = kinds[rng.usize(..kinds.len())];
        // On three files the men get in each other's way.
        let square = Square::index(8 * rng.usize(..8) + rng.usize(..3));
        let is_on_end_rank = matches!(square.rank(), Rank::First | Rank::Eighth);
        board.put(square, side, if piece == Piece::Pawn && is_on_end_rank { Piece::Bishop } else { piece });
    }
    Position::at_series(board, series, BitBoard::EMPTY, [0, 0, 7, 8][rng.usize(..4)])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn shares_have_every_end_between_them(start in positions(5, 1..=4)) {
        let expected: HashSet<Position> = plain_turns(&start).into_iter().map(|(_, end)| end).collect();
        let (ends, _) = worked_off(&start, 1 << 20, false);
        prop_assert!(ends.len() <= expected.len() + expected.len() / 100, "move orders merge across threads");
        prop_assert_eq!(&HashSet::from_iter(ends), &expected);
        prop_assert_eq!(&HashSet::from_iter(worked_off(&start, 0, false).0), &expected);
    }
}

#[test]
fn classes_leave_out_only_turns_that_lose_at_once() {
    let mut rng = Rng::with_seed(1);
    let (mut left_out, mut exceptions) = (0, 0);
    for start in (0..300).map(|_| against_a_lone_man(&mut rng)).filter(|start| RULES.outcome(start).is_none()) {
        let kept = HashSet::from_iter(worked_off(&start, 0, true).0);
        let all = plain_ends(&start);
        for end in all.difference(&kept) {
            assert!(loses_at_once(&start, end), "{}", crate::notation::write_fen(&RULES, end));
            left_out += 1;
        }
        exceptions += if kept.len() < all.len() { kept.len() } else { 0 };
    }
    assert!(left_out > 20_000 && exceptions > 500, "{left_out} {exceptions}");
}

#[test]
fn classes_do_not_hide_getting_stuck_or_en_passant() {
    for fen in ["8/8/8/1p6/8/8/1P6/B7 w - - 0 3", "8/8/8/8/1p6/8/P7/7B w - - 0 3", "8/8/8/8/1p6/8/8/B7 w - - 0 3"] {
        let start = position(fen);
        let kept = worked_off(&start, 0, true).0;
        assert!(plain_ends(&start).iter().all(|end| kept.contains(end) || loses_at_once(&start, end)), "{fen}");
    }
    let stuck = worked_off(&position("8/8/8/1n6/8/1P6/1P6/8 w - - 0 3"), 0, true).0;
    assert!(stuck.iter().any(|end| end.moves_made() == 2));
}

#[test]
fn classes_take_a_tenth_of_the_nodes_of_a_walk() {
    let start = position("8/8/p7/6b1/1P4b1/5n2/8/8 b - - 0 10");
    let [by_class, walked] = [true, false].map(|by_class| worked_off(&start, 16 << 20, by_class).1);
    assert!(by_class * 10 < walked, "{by_class} {walked}");
}
