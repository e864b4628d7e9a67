//! The sets of positions against minimax over single moves.

use foldhash::HashMap;

use super::placement::EndingPlacement;
use super::table::{ClaimTable, Means};
use super::*;
use crate::board::{BitBoard, Castling, Piece, Square};
use crate::notation::read_fen;
use crate::rules::{ITALIAN, SCOTTISH};

/// Whether a claim holds with the game over before series `horizon`.
fn plain(
    rules: ProgressiveChess,
    claim: Claim,
    position: &Position,
    horizon: u16,
    known: &mut HashMap<Position, bool>,
) -> bool {
    if let Some(outcome) = rules.outcome(position).filter(|outcome| !outcome.leaves_moves()) {
        return claim.is_met_by(outcome.winner());
    } else if EndingPlacement::of(position).cannot_mate(!claim.side) && claim.aim == Aim::AtLeastDraw {
        return true;
    } else if position.series() >= horizon {
        return false;
    } else if let Some(&holds) = known.get(position) {
        return holds;
    }
    let is_own = position.side() == claim.side;
    let succeeds = |&mv: &Move| plain(rules, claim, &rules.play(position, mv), horizon, known) == is_own;
    let holds = rules.legal_moves(position).iter().any(succeeds) == is_own;
    known.insert(*position, holds);
    holds
}

/// The men are often near each other, at home with their rights, or pawns that can take en passant.
fn random_ending(rules: ProgressiveChess, rng: &mut fastrand::Rng, series: u16) -> Position {
    loop {
        let squares: Vec<Square> = match rng.u8(..4) {
            0 => BitBoard(0x0000_0000_0f0f_0f0f).iter().collect(),
            1 => BitBoard(0x0707_0707_0707_0707).iter().collect(),
            _ => Square::ALL.into(),
        };
        let mut board = Board::default();
        let mut put = |side, piece| board.put(squares[rng.usize(..squares.len())], side, piece);
        Color::ALL.into_iter().for_each(|side| put(side, Piece::King));
        if board.occupied().len() < 2 {
            continue;
        } else if rng.u8(..8) == 0 {
            board = board.without(board.king(Color::White));
            board.put(Square::E1, Color::White, Piece::King);
            board.put(if rng.bool() { Square::A1 } else { Square::H1 }, Color::White, Piece::Rook);
        } else if rng.u8(..6) == 0 {
            board.put([Square::B2, Square::B4][rng.usize(..2)], Color::White, Piece::Pawn);
            board.put(Square::C4, Color::Black, Piece::Pawn);
        }
        while board.occupied().len() < 4 {
            let square = squares[rng.usize(..squares.len())];
            let piece = if (8..56).contains(&(square as usize)) { rng.usize(..5) } else { rng.usize(1..5) };
            board.put(square, Color::index(rng.usize(..2)), Piece::index(piece));
        }
        let quiet = [0, 8, 9][rng.usize(..3)];
        let position =
            Position::at_series(board, series, BitBoard::FULL, quiet).with_castling(Castling::read("KQ").unwrap());
        if let Some(position) = rules.set_up(position).ok().filter(|position| rules.outcome(position).is_none()) {
            return position;
        }
    }
}

#[test]
fn each_claim_holds_just_where_minimax_finds_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut held = HashMap::<_, u32>::default();
    for case in 0..30 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let (series, depth) = [(1, 3), (2, 3), (3, 2), (4, 2), (6, 1)][case / 2 % 5];
        let start = random_ending(rules, &mut rng, series);
        let horizon = Horizon { series: series + depth, ..Horizon::NONE };
        for claim in Claim::all() {
            let mut table = ClaimTable::new(rules.0.0, claim, horizon);
            let mut known = HashMap::default();
            let mut position = start;
            // Along a random line, so that positions inside a series are asked for too.
            while position.series() < horizon.series && rules.outcome(&position).is_none() {
                let means =
                    &mut Means { may_go_on: &mut |_| true, room: &mut { usize::MAX }, moves: 0, pause: u64::MAX };
                let holds = table.holds(&position, means).unwrap();
                assert_eq!(holds, plain(rules, claim, &position, horizon.series, &mut known), "{claim} {position:?}");
                *held.entry((claim.aim, holds)).or_default() += 1;
                position = rules.play(&position, rng.choice(rules.legal_moves(&position)).unwrap());
            }
        }
    }
    assert!(held.len() == 4 && held.values().all(|&count| count > 5), "{held:?}");
}

#[test]
fn a_long_series_has_the_value_that_minimax_gives_it() {
    for (rules, fen) in [
        (ITALIAN, "8/8/8/3k4/8/8/8/KR6 w - - 7 23"),
        (SCOTTISH, "8/8/8/3k4/8/8/8/KR6 w - - 7 23"),
        (ITALIAN, "8/8/8/3k4/8/8/8/KR6 w - - 6 23"),
        (ITALIAN, "kr6/8/8/8/8/8/8/K7 b - - 9 24"),
        (ITALIAN, "k7/8/8/8/8/8/8/1K1R4 w - - 9 25"),
        (ITALIAN, "8/8/4k3/4p3/4P3/4K3/8/8 w - - 8 21"),
    ] {
        let start = read_fen(&rules, fen).unwrap();
        let series = start.series() + 3;
        for claim in Claim::all() {
            let horizon = Horizon { series, ..Horizon::NONE };
            let means = &mut Means { may_go_on: &mut |_| true, room: &mut { usize::MAX }, moves: 0, pause: u64::MAX };
            let holds = ClaimTable::new(rules.0.0, claim, horizon).holds(&start, means).unwrap();
            assert_eq!(holds, plain(rules, claim, &start, series, &mut HashMap::default()), "{claim} {fen}");
        }
    }
}

#[test]
fn what_holds_for_series_of_any_length_holds_for_the_real_ones() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut tables = HashMap::default();
    let mut shown = 0;
    for case in 0..400 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let mut board = Board::default();
        for (side, piece) in [(Color::White, Piece::King), (Color::Black, Piece::King), (Color::White, Piece::Pawn)] {
            board.put(Square::index(rng.usize(40..56) & !4), side, piece);
        }
        let start = rules.set_up(Position::at_series(board, rng.u16(2..9), BitBoard::EMPTY, rng.u8(..10)));
        let Some(start) = start.ok().filter(|start| rules.outcome(start).is_none()) else { continue };
        for claim in [Claim::wins(Color::White), Claim::does_not_lose(Color::Black)] {
            let [steady, exact] = [Horizon { steady_from: 3, ..Horizon::NONE }, Horizon::NONE].map(|horizon| {
                let table = tables
                    .entry((case % 2, claim, horizon))
                    .or_insert_with(|| ClaimTable::new(rules.0.0, claim, horizon));
                let means =
                    &mut Means { may_go_on: &mut |_| true, room: &mut { usize::MAX }, moves: 0, pause: u64::MAX };
                table.holds(&start, means).unwrap()
            });
            assert!(exact || !steady, "{claim} {start:?}");
            shown += u32::from(steady);
        }
    }
    assert!(shown > 30, "{shown}");
}

#[test]
fn the_turns_that_it_gives_keep_the_value_to_the_end_of_the_game() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut values = Vec::new();
    for case in 0..12 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let mut few_men = FewMen::new(rules, 256 << 20);
        let series = rng.u16(5..14);
        let mut position = match case {
            0 => read_fen(&rules, "2q1k3/8/8/8/4K3/8/8/8 w - - 0 1").unwrap(),
            _ => random_ending(rules, &mut rng, series),
        };
        let first = few_men.solve(&position, &mut |_| true).unwrap();
        let winner = [Some(!position.side()), None, Some(position.side())][first.value as usize];
        let last_series = u32::from(position.series()) + if winner.is_some() { first.length } else { 2 };
        while rules.outcome(&position).is_none() && u32::from(position.series()) < last_series {
            let solved = few_men.solve(&position, &mut |_| true).unwrap();
            assert_eq!(solved.value, GameValue::of(winner, position.side()), "{position:?}");
            position = rules.play_all(&position, &solved.turn);
        }
        assert_eq!(rules.outcome(&position).and_then(|outcome| outcome.winner()), winner, "{position:?}");
        values.push(first.value);
    }
    assert!(
        [GameValue::Win, GameValue::Draw, GameValue::Loss].iter().all(|value| values.contains(value)),
        "{values:?}"
    );
}

#[test]
fn it_stops_when_it_is_told_to_and_keeps_to_its_memory() {
    let start = read_fen(&ITALIAN, "1nb1k3/8/8/8/4K3/8/8/8 b - - 0 12").unwrap();
    assert_eq!(FewMen::new(ITALIAN, 1 << 30).wins(&start, Color::Black, &mut |_| false), Err(Unsolved::Stopped));
    assert_eq!(FewMen::new(ITALIAN, 1 << 16).wins(&start, Color::Black, &mut |_| true), Err(Unsolved::OutOfMemory));
}

#[test]
fn a_value_that_needs_few_placements_of_two_pieces_is_found_without_the_others() {
    for (fen, value, most_moves) in [
        ("8/8/q7/8/8/6p1/7K/3k4 w - - 0 9", GameValue::Loss, 25_000_000),
        // The pawn promotes where the bishop stands now.
        ("3k4/8/8/7K/5p2/8/8/5b2 b - - 0 12", GameValue::Win, 5_000_000),
        // A raid by a rook, and one by a knight.
        ("k7/5p2/K7/8/8/2Q5/8/8 b - - 0 12", GameValue::Win, 5_000_000),
        ("8/4k2K/7p/8/8/8/8/2Q5 b - - 0 8", GameValue::Draw, 5_000_000),
        ("8/6K1/8/7k/8/7P/7P/8 w - - 0 9", GameValue::Draw, 5_000_000),
    ] {
        let mut moves = 0;
        let solved = FewMen::new(ITALIAN, 256 << 20).solve(&read_fen(&ITALIAN, fen).unwrap(), &mut |more| {
            moves += more;
            moves < most_moves
        });
        assert_eq!(solved.map(|solved| solved.value), Ok(value), "{fen}");
    }
}

#[test]
fn what_raids_show_holds_by_minimax() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut shown_by_raids = 0;
    for case in 0..60 {
        let rules = [ITALIAN, SCOTTISH][case % 2];
        let mut board = Board::default();
        board.put(Square::index(rng.usize(48..56)), Color::White, Piece::Pawn);
        for (side, piece) in [(Color::White, Piece::King), (Color::Black, Piece::King), (Color::Black, Piece::Rook)] {
            board.put(rng.choice(!board.occupied()).unwrap(), side, piece);
        }
        let start = rules.set_up(Position::at_series(board, 3, BitBoard::EMPTY, 0));
        let Some(start) = start.ok().filter(|start| rules.outcome(start).is_none()) else { continue };
        let claim = Claim::does_not_lose(Color::White);
        let [without, with] = [0, 4].map(|raids_before| {
            let horizon = Horizon { series: 4, wide_series: 0, underpromotes: false, raids_before, ..Horizon::NONE };
            let means = &mut Means { may_go_on: &mut |_| true, room: &mut { usize::MAX }, moves: 0, pause: u64::MAX };
            ClaimTable::new(rules.0.0, claim, horizon).holds(&start, means).unwrap()
        });
        assert!(with >= without && plain(rules, claim, &start, 4, &mut HashMap::default()) >= with, "{start:?}");
        shown_by_raids += u32::from(with && !without);
    }
    assert!(shown_by_raids > 10, "{shown_by_raids}");
}
