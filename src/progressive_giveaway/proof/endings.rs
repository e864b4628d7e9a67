//! The ending that no search can finish: a bishop that cannot be taken.

use foldhash::HashSet;

use crate::board::{BitBoard, Board, Color, File, Piece, Rank};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// Whether the enemy can keep `side` from winning, whoever is to move.
///
/// The enemy has only bishops, all on one colour, and `side` has a bishop on the other: so it keeps a man. It remains
/// to show that it keeps a move.
#[inline(always)]
pub fn cannot_win(board: &Board, side: Color) -> bool {
    let (ours, theirs, bishops) = (board.men(side), board.men(!side), board.pieces(Piece::Bishop));
    let is_safe_on = |colour: BitBoard| {
        theirs.is_disjoint(colour) && !(ours & bishops).is_disjoint(colour) && keeps_a_move(board, side, colour)
    };
    theirs.is_subset(bishops) && (is_safe_on(BitBoard::LIGHT_SQUARES) || is_safe_on(BitBoard::DARK_SQUARES))
}

/// For a side whose bishop is safe on `colour`.
fn keeps_a_move(board: &Board, side: Color, colour: BitBoard) -> bool {
    let (pawns, theirs) = (board.pawns(side), board.men(!side));
    match (board.men(side).len(), theirs.len()) {
        // Every piece can step a rank up and a rank down, so men that only block each other must fill all eight ranks.
        (..8, _) if pawns.is_empty() => true,
        // So few men are stuck only if a pawn shuts the bishop into a corner. Against one man it must keep its file.
        (2 | 3, 1) if pawns.is_disjoint(ways_to_a_corner(side, colour)) => true,
        // That pawn is blocked only if the enemy is so kind.
        (2, ..8) => theirs.is_disjoint(blockades(side)),
        // A third man may stand there as bait. With two moves or more, the enemy takes it early or keeps out of reach.
        (3, 1) => board.occupied().is_disjoint(blockades(side) - colour),
        _ => false,
    }
}

/// Where a pawn of `side` is next to a corner of this colour, or can get there without a capture.
fn ways_to_a_corner(side: Color, colour: BitBoard) -> BitBoard {
    let next_to_corner = |number| knight_files() & colour & rank(number, side);
    next_to_corner(Rank::Seventh).iter().fold(next_to_corner(Rank::Second), |ways, far| ways | far.file().bitboard())
}

/// The squares in front of a pawn of `side` that is next to a corner.
pub fn blockades(side: Color) -> BitBoard {
    knight_files() & (rank(Rank::Third, side) | rank(Rank::Eighth, side))
}

fn knight_files() -> BitBoard {
    File::B.bitboard() | File::G.bitboard()
}

fn rank(rank: Rank, side: Color) -> BitBoard {
    rank.relative_to(side).bitboard()
}

/// Shows the same by brute force: `side` has a move on every board that can be reached, even if the sides move in any
/// order. The enemy only keeps off the [`blockades`] while there is a pawn and it has the choice. `safe` holds the
/// boards for which that is known, and gains these.
pub fn always_has_a_move(board: &Board, side: Color, safe: &mut HashSet<Board>) -> bool {
    let mut ahead = Vec::from_iter(safe.insert(*board).then_some(*board));
    while let Some(board) = ahead.pop() {
        for position in [1, 2].map(|series| Position::at_series(board, series, BitBoard::EMPTY, 0)) {
            if RULES.outcome(&position).is_some_and(|outcome| outcome.winner() == Some(side)) {
                safe.clear();
                return false;
            }
            let mut moves = RULES.legal_moves(&position);
            let shunned = if board.pawns(side).is_empty() { BitBoard::EMPTY } else { blockades(side) };
            if position.side() != side && moves.iter().any(|mv| !shunned.has(mv.to())) {
                moves.retain(|mv| !shunned.has(mv.to()));
            }
            let boards = moves.into_iter().map(|mv| *RULES.play(&position, mv).board());
            ahead.extend(boards.filter(|&next| safe.insert(next)));
        }
    }
    true
}

/// The men of both sides, White's first: `BN v B`.
pub fn material(board: &Board) -> String {
    let letters = |side| {
        let pieces = Piece::ALL.into_iter().rev();
        pieces.flat_map(move |piece| (board.pieces(piece) & board.men(side)).iter().map(move |_| char::from(piece)))
    };
    Color::ALL.map(|side| letters(side).collect::<String>().to_uppercase()).join(" v ")
}
