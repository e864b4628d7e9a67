//! The terms of progressive chess at the start of a series: what the mover can do in so many moves, what the waiter
//! could do in one more, and how much room each king has.

use std::sync::LazyLock;

use cozy_chess::get_king_moves;

use super::linear::{OPENING, Tally, TermWeights, Terms, groups};
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Piece, Rank, Square, pawn_attacks};
use crate::rules::Position;

const KINDS: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// The counts of moves to spare, and of flights, that a group tells apart.
const SPARES: usize = 8;
const FLIGHTS: usize = 6;

groups! {
    MATERIAL: 5,
    IN_CHECK: 1,
    /// The groups below have a half for the mover, then a half for the waiter.
    /// What a man is worth beyond its material, by whose move it is.
    MAN: 2 * 5,
    /// The men other than king and pawns.
    PIECES: 2 * 4,
    PAWNS: 2 * 4,
    /// By its rank: a pawn with no enemy ahead on its file, and one that must capture to get by.
    FREE_PAWN: 2 * 6,
    BARRED_PAWN: 2 * 6,
    /// The moves that the side's next series has to spare after its quickest promotion. The first is for none.
    PROMOTION: 2 * SPARES,
    KING_RANK: 2 * 4,
    KING_FILE: 2 * 4,
    /// The enemy king's flights, for each of three degrees of force against it.
    ATTACK: 2 * 3 * FLIGHTS,
    /// The empty squares that the side attacks, in fours.
    RANGE: 2 * 10,
    /// The enemy men that it attacks, by kind, and those that its pawns can take on their way.
    VICTIM: 2 * 5,
    PAWN_VICTIMS: 2 * 4,
    /// The enemy men that nobody defends, which even a king can take.
    LOOSE: 2 * 5,
}

pub struct SeriesTerms;

impl Terms for SeriesTerms {
    const GROUPS: &'static [(&'static str, usize)] = GROUPS;

    fn fitted() -> &'static TermWeights {
        static FITTED: LazyLock<TermWeights> = LazyLock::new(|| {
            TermWeights::read::<SeriesTerms>(include_str!("../../data/weights/progressive-chess.txt"))
                .expect("a test reads them")
        });
        &FITTED
    }

    /// The phase goes by the length of the series: the ending begins with the eleventh.
    #[inline(always)]
    fn count(position: &Position, tally: &mut impl Tally) -> i32 {
        let mover = position.board().seen_by(position.side());
        let waiter = position.board().seen_by(!position.side());
        let ours = mover.attacked_by(White);
        let theirs = waiter.attacked_by(White);
        let moves = usize::from(position.series());
        let is_check = theirs.has(waiter.king(Black));
        count_side(&waiter, [theirs, ours.flip_ranks()], moves + 1, 1, tally);
        tally.change_sides();
        count_side(&mover, [ours, theirs.flip_ranks()], moves - usize::from(is_check), 0, tally);
        tally.add(IN_CHECK, is_check.into());
        for men in [position.theirs(), position.ours()] {
            tally.change_sides();
            for piece in KINDS {
                tally.add(MATERIAL + piece as usize, (men & position.board().pieces(piece)).len());
            }
        }
        (3 * (11 - i32::from(position.series()))).clamp(0, OPENING)
    }
}

/// Counts for White, whose next series has so many `moves` to use.
#[inline(always)]
fn count_side(board: &Board, [attacked, defended]: [BitBoard; 2], moves: usize, half: usize, tally: &mut impl Tally) {
    let ours = board.men(White);
    let theirs = board.men(Black);
    let pawns = board.pawns(White);
    let king = board.king(White);
    for (kind, men) in KINDS.map(|piece| board.pieces(piece)).into_iter().enumerate() {
        tally.add(MAN + 5 * half + kind, (men & ours).len());
        tally.add(VICTIM + 5 * half + kind, (men & theirs & attacked).len());
        tally.add(LOOSE + 5 * half + kind, ((men & theirs) - defended).len());
    }
    let mut add = |group, size: usize, index: usize| tally.add(group + half * size + index.min(size - 1), 1);
    let barred = BitBoard([8, 16, 32].iter().fold(theirs.0 >> 8, |behind, step| behind | behind >> step));
    for pawn in pawns {
        add(if barred.has(pawn) { BARRED_PAWN } else { FREE_PAWN }, 6, pawn.rank() as usize - 1);
    }
    let (victims, runner) = pawn_runs(pawns, theirs - board.pieces(Piece::King), theirs);
    let spare = runner.map_or(0, |steps| (moves + 1).saturating_sub(steps));
    let pieces = (ours - pawns).len() as usize - 1;
    add(PROMOTION, SPARES, spare);
    add(PAWN_VICTIMS, 4, victims.len() as usize);
    add(PIECES, 4, pieces);
    add(PAWNS, 4, pawns.len() as usize);
    add(KING_RANK, 4, king.rank() as usize);
    add(KING_FILE, 4, from_edge(king));
    add(RANGE, 10, (attacked - board.occupied()).len() as usize / 4);

    let has_queen = spare > 2 || !ours.is_disjoint(board.pieces(Piece::Queen));
    let force = usize::from(has_queen) + usize::from(pieces + usize::from(spare > 2) > 1);
    let flights = (get_king_moves(board.king(Black)) - theirs - attacked).len() as usize;
    add(ATTACK, 3 * FLIGHTS, force * FLIGHTS + flights.min(FLIGHTS - 1));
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

#[inline(always)]
fn from_edge(square: Square) -> usize {
    (square.file() as usize).min(square.file().flip() as usize)
}
