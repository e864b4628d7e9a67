//! What the network is shown of the start of a series. The side to move is always White.

use arrayvec::ArrayVec;
use cozy_chess::get_king_moves;

use super::reach::{STEPS, reach};
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Color, Piece, Rank, Square, pawn_attacks};
use crate::rules::{EarlyCheck, Position, QUIET_SERIES_TO_DRAW};

/// The first input of each group. A man counts by his square, and again by where he stands if that is near a king.
const MAN: usize = 0;
const NEAR_KING: usize = MAN + MEN * Square::NUM;
/// For each game, the series, and whether it begins in check.
const SERIES: usize = NEAR_KING + Color::NUM * MEN * ZONE * ZONE;
const QUIET: usize = SERIES + 2 * 2 * LAST_SERIES;
/// For each side, one input of each of the [`COUNTS`].
const SIDE: usize = QUIET + QUIET_SERIES_TO_DRAW as usize;
/// For each side: each enemy piece by the moves that it takes to capture it, the enemy pawns within one to three moves,
/// the moves to a check, and the flights of the enemy king that are out of reach of two moves.
const REACH: usize = SIDE + Color::NUM * SIDE_INPUTS;
const PAWNS_IN_REACH: usize = 4 * (STEPS + 1);
const CHECK_IN_REACH: usize = PAWNS_IN_REACH + 3 * 9;
const FLIGHTS_OUT_OF_REACH: usize = CHECK_IN_REACH + STEPS + 1;
const REACH_INPUTS: usize = FLIGHTS_OUT_OF_REACH + 9;
pub const INPUTS: usize = REACH + Color::NUM * REACH_INPUTS;

const MEN: usize = Color::NUM * Piece::NUM;
/// The width of the square of squares around a king.
const ZONE: usize = 5;
/// Later series count as this one or the one before, by their parity.
const LAST_SERIES: usize = 14;
/// The values that are told apart of each number in [`counts`].
const COUNTS: [usize; 8] = [24, 9, 10, 4, 18, 12, 8, 8];
const SIDE_INPUTS: usize = 24 + 9 + 10 + 4 + 18 + 12 + 8 + 8;
/// What each man adds to the logarithm of the odds, so that a network that has learnt nothing takes men.
const WORTH: [f32; 5] = [0.15, 0.4, 0.4, 0.55, 0.9];

/// The inputs that are on.
pub struct SeriesInputs {
    pub on: ArrayVec<u16, { 4 * Square::NUM }>,
    /// The mover's lead by [`WORTH`].
    pub material: f32,
}

impl SeriesInputs {
    #[inline(always)]
    pub fn of(position: &Position, early_check: EarlyCheck) -> SeriesInputs {
        let board = position.board().seen_by(position.side());
        let mut on = ArrayVec::new();
        let mut add = |input: usize| on.push(input as u16);
        let man = |square| board.index_on(square) + Piece::NUM * usize::from(!board.men(White).has(square));
        board.occupied().iter().for_each(|square| add(MAN + man(square) * Square::NUM + square as usize));
        for side in Color::ALL {
            let king = board.king(side);
            let first = NEAR_KING + side as usize * MEN * ZONE * ZONE;
            for square in zone(king) & board.occupied() {
                let rank = square as usize / 8 + ZONE / 2 - king as usize / 8;
                let file = square as usize % 8 + ZONE / 2 - king as usize % 8;
                add(first + (man(square) * ZONE + rank) * ZONE + file);
            }
        }

        let waiter = board.seen_by(Black);
        let ours = board.attacked_by(White);
        let theirs = waiter.attacked_by(White);
        let is_check = usize::from(theirs.has(waiter.king(Black)));
        let moves = usize::from(position.series());
        let series = moves.min(LAST_SERIES - moves % 2);
        add(SERIES + (2 * early_check as usize + is_check) * LAST_SERIES + series - 1);
        add(QUIET + usize::from(position.quiet_series().min(QUIET_SERIES_TO_DRAW - 1)));
        let sides = [
            counts(&board, ours, theirs.flip_ranks(), moves - is_check),
            counts(&waiter, theirs, ours.flip_ranks(), moves + 1),
        ];
        let mut first = SIDE;
        for counts in sides {
            for (count, values) in counts.into_iter().zip(COUNTS) {
                add(first + count.min(values - 1));
                first += values;
            }
        }
        let [our_reach, their_reach] = reach(&board, &waiter, [theirs.flip_ranks(), ours.flip_ranks()]);
        for_each_in_reach(&board, &our_reach, |input| add(REACH + input));
        for_each_in_reach(&waiter, &their_reach, |input| add(REACH + REACH_INPUTS + input));
        let lead = |piece| {
            (board.pieces(piece) & board.men(White)).len() as f32
                - (board.pieces(piece) & board.men(Black)).len() as f32
        };
        SeriesInputs { on, material: Piece::ALL.into_iter().zip(WORTH).map(|(piece, worth)| lead(piece) * worth).sum() }
    }
}

/// The squares that are one or two steps from a king.
#[inline(always)]
fn zone(king: Square) -> BitBoard {
    let files = u64::from((0b11111_u16 << (king as u32 % 8) >> 2) as u8) * 0x0101_0101_0101_0101;
    let ranks = (0xff_ffff_ffff_u128 << (king as u32 / 8 * 8) >> 16) as u64;
    BitBoard(files & ranks) - king.bitboard()
}

/// What White can do in a series of so many `moves`, given the squares that it has `attacked` and Black has `defended`.
#[inline(always)]
fn counts(board: &Board, attacked: BitBoard, defended: BitBoard, moves: usize) -> [usize; COUNTS.len()] {
    let ours = board.men(White);
    let theirs = board.men(Black);
    let pawns = board.pawns(White);
    let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
    let kinds = [board.pieces(Piece::Queen), board.pieces(Piece::Rook), minors];
    let kinds_of = |men: BitBoard| kinds.iter().fold(0, |bits, &kind| 2 * bits + usize::from(!men.is_disjoint(kind)));
    let [queens, rooks, minors] = kinds.map(|kind| (kind & ours).len() as usize);
    let army = 12 * queens.min(1) + 4 * rooks.min(2) + minors.min(3);

    let (pawn_victims, promotion) = pawn_runs(pawns, theirs - board.pieces(Piece::King), theirs);
    let spare_moves = promotion.map_or(0, |steps| (moves + 1).saturating_sub(steps));
    let gets_queen = spare_moves > 2;
    let force =
        usize::from(gets_queen || queens > 0) + usize::from(queens + rooks + minors + usize::from(gets_queen) > 1);
    let flights = (get_king_moves(board.king(Black)) - theirs - attacked).len() as usize;
    let range = (attacked - board.occupied()).len() as usize / 4;
    let victims = kinds_of(theirs & attacked);
    let loose = kinds_of(theirs - defended);
    [
        army,
        pawns.len() as usize,
        spare_moves,
        pawn_victims.len() as usize,
        6 * force + flights.min(5),
        range,
        victims,
        loose,
    ]
}

/// The inputs of [`REACH`] for White, which attacks the squares of each of the `rings` after one more move.
#[inline(always)]
fn for_each_in_reach(board: &Board, rings: &[BitBoard; STEPS], mut add: impl FnMut(usize)) {
    let steps = |square| rings.iter().filter(|ring| !ring.has(square)).count();
    let pawns = board.pawns(Black);
    let king = board.king(Black);
    for piece in board.men(Black) - pawns - king.bitboard() {
        add((board.index_on(piece) - 1) * (STEPS + 1) + steps(piece));
    }
    for (step, &ring) in rings[..3].iter().enumerate() {
        add(PAWNS_IN_REACH + 9 * step + (pawns & ring).len().min(8) as usize);
    }
    add(CHECK_IN_REACH + steps(king));
    add(FLIGHTS_OUT_OF_REACH + (get_king_moves(king) - board.men(Black) - rings[1]).len() as usize);
}

/// The men that White's pawns can take on their way up, and the moves of the quickest promotion.
#[inline(always)]
fn pawn_runs(pawns: BitBoard, prey: BitBoard, walls: BitBoard) -> (BitBoard, Option<usize>) {
    let mut front = pawns;
    let mut victims = BitBoard::EMPTY;
    let mut quickest = None;
    for steps in 1..=5 {
        let taken = pawn_attacks(front, White) & prey;
        let pushed = BitBoard(front.0 << 8) - walls;
        let reached = taken | pushed | (BitBoard((pushed & Rank::Third.bitboard()).0 << 8) - walls);
        front = reached - Rank::Eighth.bitboard();
        victims |= taken;
        quickest = quickest.or((front != reached).then_some(steps));
    }
    (victims, quickest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_of_inputs_do_not_overlap() {
        assert_eq!(COUNTS.iter().sum::<usize>(), SIDE_INPUTS);
        for king in Square::ALL {
            let steps = |a: usize, b: usize| a.abs_diff(b) <= ZONE / 2;
            let is_near = |&it: &Square| {
                steps(it.file() as usize, king.file() as usize) && steps(it.rank() as usize, king.rank() as usize)
            };
            assert_eq!(zone(king), Square::ALL.into_iter().filter(is_near).collect::<BitBoard>() - king.bitboard());
        }
    }
}
