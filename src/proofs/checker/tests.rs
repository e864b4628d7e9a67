//! The checker against plain enumeration, and against proofs that are false though their files are whole.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::allowance::{CheckAllowance, LOAN_BYTES};
use super::bishop::{EndingRule, blockades, cannot_win, cannot_win_by_counting};
use super::bounds::{Bounds, GameValue};
use super::claim::Claim;
use super::file::{ProofFile, SINGLE, verify};
use super::fixed_point::{is_safe_without_counting, show_safe};
use super::games::{GIVEAWAY_PROOFS, ProofRules};
use super::packed::Packed;
use super::play::Verified;
use super::series::ends;
use super::strategy::Proof;
use crate::board::{BitBoard, Board, Color, Piece, Square, attacks};
use crate::files::{Fault, checksummed};
use crate::rules::testing::{RULES, plain_turns, plain_turns_under, position, positions, seeded};
use crate::rules::{Game, ITALIAN, ITALIAN_NAME, Position, Rules, Turn};

const WIN: &[u8] = include_bytes!("../../../tests/cases/win-1.proof");

fn game(position: Position) -> Game {
    GIVEAWAY_PROOFS.game_at(position)
}

fn write(
    game: &Game,
    bounds: Bounds,
    mut guide: impl FnMut(Claim, &Position) -> Option<Turn>,
) -> Result<Vec<u8>, Fault> {
    let made = Proof::make(game, bounds, &mut |claim, position, _| guide(claim, position), &|_, _| None, &|| true);
    Ok(ProofFile::write_alone(&[made?.0]))
}

/// A turn that upholds a claim by minimax over every move sequence, with the game over before series `horizon`.
fn good_turn(claim: Claim, start: &Position, horizon: u16, known: &mut HashMap<Position, bool>) -> Option<Turn> {
    let good = plain_turns(start).into_iter().find(|(_, end)| is_true(claim, end, horizon, known));
    good.map(|(moves, _)| moves[..].into())
}

fn is_true(claim: Claim, position: &Position, horizon: u16, known: &mut HashMap<Position, bool>) -> bool {
    let is_true = match RULES.outcome(position) {
        Some(outcome) => return claim.is_met_by(outcome.winner()),
        None if position.series() >= horizon => return false,
        None if known.contains_key(position) => return known[position],
        None if position.side() == claim.side => good_turn(claim, position, horizon, known).is_some(),
        None => plain_turns(position).iter().all(|(_, end)| is_true(claim, end, horizon, known)),
    };
    known.insert(*position, is_true);
    is_true
}

#[test]
fn a_proof_can_be_made_of_what_minimax_finds_and_of_nothing_else() {
    let mut runner = TestRunner::new(seeded(1));
    let mut proven = HashMap::<&str, u32>::new();
    for _ in 0..300 {
        let start = positions(2, 1..=1).new_tree(&mut runner).unwrap().current();
        let mut known = HashMap::<Claim, HashMap<Position, bool>>::new();
        for bounds in Claim::all().map(|claim| Bounds::of(claim, start.side())).chain([GameValue::Draw.into()]) {
            let claims: Vec<_> = bounds.claims(start.side()).collect();
            let is_so = claims.iter().all(|&claim| is_true(claim, &start, 4, known.entry(claim).or_default()));
            let written = write(&game(start), bounds, |claim, position| {
                let any = || (position.series() < 4).then(|| plain_turns(position)[0].0[..].into());
                (position.series() < 4).then(|| good_turn(claim, position, 4, known.get_mut(&claim)?))?.or_else(any)
            });
            if is_so {
                assert_eq!(verify(&written.unwrap()).unwrap().bounds, bounds);
                *proven.entry(bounds.result()).or_default() += 1;
            } else if let Ok(bytes) = written {
                // The checker sees a reply in series 4, and the ending of bishops, where this minimax stops.
                let verified = verify(&bytes).unwrap();
                assert!(verified.length > 3 || !start.board().pieces(Piece::Bishop).is_empty() || !bounds.has_winner());
                assert!(claims.iter().all(|&claim| !is_true(claim.opposite(), &start, 4, &mut HashMap::new())));
            }
        }
    }
    assert!(proven.len() == 4 && proven.values().all(|&count| count >= 10), "{proven:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_ends_of_a_series_are_those_of_plain_enumeration(start in positions(5, 1..=3)) {
        let found = ends(&RULES, &start, |_| false, |_| Ok(()), &mut CheckAllowance::unbounded(&|| true)).unwrap();
        let plain = plain_turns(&start).into_iter().map(|(_, end)| end);
        let plain: HashSet<Position> = plain.collect();
        prop_assert_eq!(found.len(), plain.len());
        prop_assert_eq!(HashSet::from_iter(found), plain);
    }
}

/// The sample with other fields or other numbers, and a checksum that fits.
fn forged(change: impl FnOnce(&mut Vec<(&str, String)>, &mut Vec<u8>)) -> Result<Verified, String> {
    let mut file = checksummed::open(Cursor::new(WIN), SINGLE).unwrap();
    let mut field = |key| (key, file.field(key, str::parse::<String>).unwrap());
    let mut fields = ["variant", "fen", "moves", "result"].map(&mut field).to_vec();
    let mut numbers = Vec::new();
    let mut bytes = Vec::new();
    flate2::read::DeflateDecoder::new(file.body()).read_to_end(&mut numbers).unwrap();
    change(&mut fields, &mut numbers);
    let body = |out: &mut dyn Write| flate2::write::DeflateEncoder::new(out, Default::default()).write_all(&numbers);
    checksummed::write(&mut bytes, SINGLE, &fields, body).unwrap();
    verify(&bytes).map_err(|fault| fault.to_string())
}

#[test]
fn a_false_proof_with_a_true_checksum_is_refused_with_its_place() {
    assert_eq!(forged(|_, _| {}).unwrap().bounds, GameValue::Win.into());
    for (fault, part) in [
        (forged(|fields, _| fields[0].1 = "chess".into()), "line 2 (variant): not a game that has proofs"),
        (forged(|fields, _| fields[1].1 = "8/8 w 1".into()), "line 3 (fen): the board has 2 ranks"),
        (forged(|fields, _| fields[2].1 = "a1a8".into()), "line 4 (moves): series 2, move 1"),
        (forged(|fields, _| fields[2].1 = "a7a6,a6a5".into()), "line 4 (moves): they go beyond series 2"),
        (forged(|fields, _| fields[3].1 = "loss".into()), "in showing that White wins, at "),
        (forged(|fields, _| fields[3].1 = "draw".into()), "in showing that White does not lose, at "),
        (forged(|_, numbers| numbers.truncate(numbers.len() - 1)), "the proof ends before its turn"),
        (forged(|_, numbers| numbers.push(0)), "the proof is complete, but the file goes on"),
        (forged(|_, numbers| numbers[1] = 99), "turn 1 takes choice 100 of only 20"),
        (forged(|_, numbers| numbers[1] ^= 1), "in showing that Black wins, at "),
    ] {
        let fault = fault.unwrap_err();
        assert!(fault.contains(part), "{fault}");
    }
}

#[test]
fn every_cut_and_every_changed_bit_is_refused() {
    for place in 0..WIN.len() {
        assert!(verify(&WIN[..place]).is_err(), "cut at {place}");
        for bit in 0..8 {
            let mut bytes = WIN.to_vec();
            bytes[place] ^= 1 << bit;
            assert!(verify(&bytes).is_err(), "bit {bit} of byte {place}");
        }
    }
}

#[test]
fn a_turn_that_is_illegal_short_or_losing_is_refused() {
    let start = game(position("8/8/8/8/8/1p6/8/R7 w - - 0 3"));
    let rook = start.read_turn("Rc1,Rd1,Rd2").unwrap();
    let other = start.read_turn("Rb1,Rxb3").unwrap();
    for (turn, part) in [(&rook[1..], "is not legal"), (&rook[..2], "not a whole turn"), (&other, "Black has no men")] {
        let fault = write(&start, GameValue::Win.into(), |_, _| Some(turn.into())).unwrap_err().to_string();
        assert!(fault.contains(part), "{fault}");
    }
}

#[test]
fn the_rule_of_the_bishop_is_exact_for_two_men_and_sound_for_three() {
    let men = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen, Piece::King];
    let mut proven = 0;
    let mut rng = fastrand::Rng::with_seed(1);
    for count in [2, 3].repeat(1500) {
        let mut board = Board::default();
        let mut squares = Square::ALL;
        rng.shuffle(&mut squares);
        let sides = [Color::White, Color::Black, Color::index(rng.usize(..2))];
        for (square, side) in squares.into_iter().zip(sides).take(count) {
            board.put(square, side, if rng.bool() { Piece::Bishop } else { men[rng.usize(..5)] });
        }
        if cannot_win(&board, Color::White) {
            assert!(is_safe_without_counting(board, Color::White), "{board:?}");
            proven += 1;
        } else if count == 2 {
            let must_capture = !board.attacked_by(Color::White).is_disjoint(board.men(Color::Black));
            assert!(must_capture || !is_safe_without_counting(board, Color::White), "{board:?}");
        }
    }
    assert!(proven >= 300, "{proven}");
}

#[test]
fn the_rule_of_the_bishop_is_sound_for_a_bishop_and_a_pawn() {
    for (fen, holds) in [
        ("6bB/8/6P1/8/8/8/8/8 w 3", false),
        ("8/8/8/8/8/1b6/1P6/B7 w 3", false),
        ("8/8/8/8/8/8/6P1/Bb6 w 3", true),
        ("8/8/8/8/8/8/1P6/B6b w 3", true),
    ] {
        let white = *position(fen).board();
        assert_eq!(is_safe_without_counting(white, Color::White), holds, "{fen}");
        assert_eq!(cannot_win(&white, Color::White), holds, "{fen}");
        assert_eq!(cannot_win(&white.seen_by(Color::Black), Color::Black), holds, "{fen}");
    }
}

#[test]
fn the_fixed_point_shows_each_ending_that_counting_does_not() {
    for fen in [
        "7b/8/8/8/8/8/1PN5/1B6 w 9",
        "7b/8/8/8/8/8/P5P1/1B6 b 2",
        "8/1P6/8/4b3/8/8/8/1B1R4 b 10",
        "b1b1b3/1b6/8/6P1/8/8/8/B7 w 7",
    ] {
        let start = position(fen);
        assert!(
            cannot_win(start.board(), Color::White) && !cannot_win_by_counting(start.board(), Color::White),
            "{fen}"
        );
        show_safe(&start, Color::White, &mut CheckAllowance::of_bytes(LOAN_BYTES, &|| true)).expect(fen);
    }
}

#[test]
fn the_fixed_point_refuses_an_ending_that_the_side_can_win() {
    for (fen, reason) in [
        ("8/8/8/8/8/1b6/1P6/B7 w 3", "the ending can come to White has no move"),
        ("7b/8/8/8/8/8/8/B7 b 2", "the ending can come to White has no men left"),
        ("7b/8/8/8/8/8/8/1R6 w 3", "the ending can come to"),
    ] {
        let fault =
            show_safe(&position(fen), Color::White, &mut CheckAllowance::unbounded(&|| true)).unwrap_err().to_string();
        assert!(fault.contains(reason), "{fen}: {fault}");
    }
}

#[test]
fn a_false_claim_about_a_huge_series_is_refused_long_before_its_turns_are_listed() {
    let fault = forged(|fields, _| {
        fields[1].1 = "8/8/8/8/8/8/7p/RNBQK3 w - - 0 41".into();
        fields[3].1 = "loss".into();
    });
    let fault = fault.unwrap_err();
    assert!(fault.contains("more ends than the proof has turns") || fault.contains("a turn leads to"), "{fault}");
}

/// The boards with one more man. Pawns keep off the end ranks.
fn with_man(board: Board, side: Color, pieces: &'static [Piece]) -> impl Iterator<Item = Board> {
    let men = pieces.iter().flat_map(move |&piece| (!board.occupied()).iter().map(move |square| (piece, square)));
    men.filter(|&(piece, square)| piece != Piece::Pawn || (8..56).contains(&(square as usize))).map(
        move |(piece, square)| {
            let mut board = board;
            board.put(square, side, piece);
            board
        },
    )
}

#[test]
fn three_men_are_stuck_only_at_a_corner_and_a_lone_bishop_can_always_keep_off_the_blockades() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut stuck = 0;
    let mut baits = 0;
    let at = |board, series| Position::at_series(board, series, BitBoard::EMPTY, 0);
    let is_blockade = |board: &Board| !board.men(Color::Black).is_disjoint(blockades(Color::White));
    let has_safe_bishop = |board: &Board| {
        let is_dark = board.men(Color::Black).is_subset(BitBoard::DARK_SQUARES);
        !board.pieces(Piece::Bishop).is_disjoint(if is_dark { BitBoard::LIGHT_SQUARES } else { BitBoard::DARK_SQUARES })
    };
    let armies = with_man(Board::default(), Color::White, &[Piece::Bishop])
        .flat_map(|board| with_man(board, Color::White, &[Piece::Pawn]))
        .flat_map(|board| with_man(board, Color::White, &Piece::ALL));
    for army in armies {
        let boards = with_man(army, Color::Black, &[Piece::Bishop]).filter(has_safe_bishop);
        // An enemy can only add to the moves of a piece, so only armies whose pieces are shut in can be stuck.
        if army.attacked_by_pieces(Color::White).is_subset(army.occupied()) {
            for board in boards.filter(|&board| RULES.outcome(&at(board, 1)).is_some()) {
                let is_cornered = !board.pieces(Piece::Bishop).is_disjoint(BitBoard::CORNERS);
                assert!(is_cornered && is_blockade(&board) && !cannot_win(&board, Color::White), "{board:?}");
                stuck += 1;
            }
        } else if rng.u16(..300) == 0 {
            let is_safe = |end: &Board| !is_blockade(end) || end.pawns(Color::White).is_empty();
            for board in boards {
                assert!(plain_turns(&at(board, 2)).iter().any(|(_, end)| is_safe(end.board())), "{board:?}");
                baits += u32::from(!army.occupied().is_disjoint(blockades(Color::White)));
            }
        }
    }
    assert!(stuck > 0 && baits > 2000, "{stuck} {baits}");
}

/// Adds White's men in every way, until no piece has a step, and notes the armies of at most seven with at most one pawn.
fn shut_in(army: Board, armies: &mut Vec<Board>) {
    let pieces = army.occupied() - army.pieces(Piece::Pawn);
    let steps_of = |from| attacks(army.piece_on(from).unwrap(), Color::White, from, BitBoard::FULL);
    let free = pieces.iter().fold(BitBoard::EMPTY, |steps, from| steps | steps_of(from)) - army.occupied();
    let Some(square) = free.next_square() else { return armies.push(army) };
    let may_be_pawn = pieces == army.occupied() && (8..56).contains(&(square as usize));
    for piece in Piece::ALL.into_iter().filter(|&piece| piece != Piece::Pawn || may_be_pawn) {
        if (army.occupied() | free).len() < 8 {
            let mut army = army;
            army.put(square, Color::White, piece);
            shut_in(army, armies);
        }
    }
}

#[test]
fn seven_men_with_one_pawn_shut_a_bishop_in_only_at_a_corner() {
    let mut armies = Vec::new();
    with_man(Board::default(), Color::White, &[Piece::Bishop]).for_each(|board| shut_in(board, &mut armies));
    let men = |army: &Board| [Piece::Bishop, Piece::Pawn].map(|piece| Vec::from_iter(army.pieces(piece)));
    let corners =
        [[Square::A1, Square::B2], [Square::H1, Square::G2], [Square::A8, Square::B7], [Square::H8, Square::G7]];
    assert_eq!(Vec::from_iter(armies.iter().map(men)), corners.map(|squares| squares.map(|square| vec![square])));
}

#[test]
fn a_proof_says_if_its_lines_end_in_the_wide_rule() {
    for (fen, rule) in
        [("8/8/8/b2P4/6B1/8/8/7N b 8", EndingRule::Narrow), ("8/8/8/b2P4/6B1/5N2/8/5N1N b 8", EndingRule::Wide)]
    {
        let bounds = Bounds::of(Claim::does_not_lose(Color::Black), Color::Black);
        let bytes = write(&game(position(fen)), bounds, |_, _| None).unwrap();
        let proof = ProofFile::read(bytes).unwrap().proofs.remove(0);
        assert_eq!(proof.check_by_itself().unwrap().rule, rule);
        assert_eq!(Proof { rule: EndingRule::Narrow, ..proof }.check_by_itself().is_ok(), rule == EndingRule::Narrow);
    }
}

#[test]
fn the_rule_of_the_bishop_leaves_out_armies_that_can_be_stuck() {
    let mut full = *position("8/8/8/8/8/8/8/1b6 w 3").board();
    BitBoard::DARK_SQUARES.iter().for_each(|square| full.put(square, Color::White, Piece::Bishop));
    for board in [full, *position("8/8/8/8/8/1b6/1P6/B7 w 3").board()] {
        let outcome = RULES.outcome(&Position::at_series(board, 3, BitBoard::EMPTY, 0));
        assert_eq!(outcome.and_then(|outcome| outcome.winner()), Some(Color::White));
        assert!(!cannot_win(&board, Color::White));
    }
}

/// The true claim that White does not win, since the tenth quiet series ends the game. It needs no turn.
fn quiet_draw(fen: &str) -> Proof {
    let bounds = Bounds::of(Claim::does_not_lose(Color::Black), Color::White);
    Proof { game: game(position(fen)), bounds, premises: Vec::new(), rule: EndingRule::Narrow, turns: Packed::new(&[]) }
}

const EIGHT_BISHOPS: &str = "7b/8/8/8/8/8/B1B1B1B1/1B1B1B1B w - - 9 99";

#[test]
fn a_tiny_proof_of_a_huge_series_is_too_large_and_not_false() {
    let fault = quiet_draw(EIGHT_BISHOPS).check_by_itself().unwrap_err();
    assert!(matches!(fault, Fault::TooLarge { .. }) && fault.to_string().contains("of this size"), "{fault}");
}

#[test]
fn a_check_ends_when_it_is_stopped_in_a_series_or_in_an_ending() {
    for fen in [EIGHT_BISHOPS, "7b/8/8/8/8/8/1PK5/1B6 w - - 0 9"] {
        let checked = quiet_draw(fen).check(|_, _| Ok(0), &mut CheckAllowance::unbounded(&|| false));
        assert!(matches!(checked, Err(Fault::Stopped)), "{fen}: {checked:?}");
    }
}

#[test]
fn a_draw_that_ends_in_four_men_is_valid_only_if_the_ending_is_not_won() {
    let italian = ProofRules::named(ITALIAN_NAME).unwrap();
    for (fen, is_drawn) in [("2q1k3/8/8/8/4K3/8/8/8 b - - 0 12", false), ("2r1k3/8/8/8/4K3/8/8/8 b - - 0 12", true)] {
        let game = italian.game_at(crate::notation::read_fen(&**italian, fen).unwrap());
        let proof = Proof { game, bounds: GameValue::Draw.into(), ..quiet_draw(EIGHT_BISHOPS) };
        let checked = proof.check_by_itself().map(drop).map_err(|fault| fault.to_string());
        assert_eq!(checked.is_ok(), is_drawn);
        assert!(checked.err().is_none_or(|fault| fault.contains("Black wins the ending")));
    }
}

#[test]
fn a_mate_that_serves_many_replies_is_written_once_and_must_be_there() {
    let italian = ProofRules::named(ITALIAN_NAME).unwrap();
    let game = italian.game_at(crate::notation::read_fen(&**italian, "7k/R7/8/ppp5/8/8/8/K2R4 b - - 0 2").unwrap());
    let mut asked = 0;
    let mut guide = |_, position: &Position, _: &[Turn]| {
        asked += 1;
        let mates = |end: &Position| italian.outcome(end).is_some_and(|outcome| outcome.winner() == Some(Color::White));
        plain_turns_under(&ITALIAN, position).into_iter().find(|(_, end)| mates(end)).map(|(turn, _)| turn[..].into())
    };
    let (proof, made) = Proof::make(&game, GameValue::Loss.into(), &mut guide, &|_, _| None, &|| true).unwrap();
    assert!(2 * asked < made.steps.len(), "{asked} of {}", made.steps.len());
    assert!(proof.check_by_itself().unwrap().turns().eq(made.turns()));

    let only_recent = Proof { turns: Packed::new(&vec![1; made.steps.len()]), ..proof };
    let fault = only_recent.check_by_itself().unwrap_err().to_string();
    assert!(fault.contains("turn 1 is to be one of the earlier mates"), "{fault}");
}

#[test]
fn a_new_proof_pays_for_its_own_check() {
    let bare = quiet_draw("7k/8/8/8/8/8/8/KN6 w - - 9 21");
    let check = |proof: &Proof| proof.check(|_, _| Ok(0), &mut CheckAllowance::of_bytes(proof.turns.size(), &|| true));
    let (made, _) = Proof::make(&bare.game, bare.bounds, &mut |_, _, _| None, &|_, _| None, &|| true).unwrap();
    assert!(matches!(check(&bare), Err(Fault::TooLarge { .. })));
    assert!(bare.check_by_itself().is_ok() && check(&made).is_ok());
}

#[test]
fn an_index_may_unpack_only_in_proportion_to_its_size() {
    let text = "proof loss draw 0 7b/8/8/8/8/8/8/1B6 w - - 9 99;\n".repeat(20_000);
    let read = |index: Packed| index.read_lines("index", |_| Ok(()));
    assert!(matches!(read(Packed::new(text.as_bytes())), Err(Fault::TooLarge { .. })));
    assert!(read(Packed::of_lines(&text)).is_ok());
}
