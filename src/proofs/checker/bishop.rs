//! The ending of Progressive Giveaway that no search can finish: a bishop that cannot be taken.

use crate::board::{BitBoard, Board, Color, File, Piece, Rank};

/// Where the lines of a proof end, which is part of the file formats. Progressive chess has only the narrow rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EndingRule {
    /// Without the case of a pawn among more than three men.
    Narrow,
    /// Wherever [`cannot_win`] holds.
    Wide,
}

impl EndingRule {
    /// The narrowest rule by which `side` cannot win.
    pub fn needed(board: &Board, side: Color) -> Option<EndingRule> {
        cannot_win(board, side).then(|| {
            let is_wide = board.men(side).len() > 3 && !board.pawns(side).is_empty();
            if is_wide { EndingRule::Wide } else { EndingRule::Narrow }
        })
    }
}

/// Whether the enemy can keep `side` from winning, whoever is to move.
///
/// The enemy has only bishops, all on one colour, and `side` has a bishop on the other: so it keeps a man. It remains
/// to show that it keeps a move. The checker believes only what counting shows.
#[inline(always)]
pub fn cannot_win(board: &Board, side: Color) -> bool {
    has_safe_bishop(board, side, |colour| is_never_stuck(board, side, colour) || is_spared(board, side, colour))
}

/// The cases of [`cannot_win`] that hold whatever is played, and that the manual proves by counting.
pub fn cannot_win_by_counting(board: &Board, side: Color) -> bool {
    has_safe_bishop(board, side, |colour| is_never_stuck(board, side, colour))
}

/// Whether `side` has a bishop that cannot be taken, on a colour on which it `keeps_a_move`.
#[inline(always)]
fn has_safe_bishop(board: &Board, side: Color, keeps_a_move: impl Fn(BitBoard) -> bool) -> bool {
    let ours = board.men(side);
    let theirs = board.men(!side);
    let bishops = board.pieces(Piece::Bishop);
    let is_safe_on =
        |colour: BitBoard| theirs.is_disjoint(colour) && !(ours & bishops).is_disjoint(colour) && keeps_a_move(colour);
    theirs.is_subset(bishops) && (is_safe_on(BitBoard::LIGHT_SQUARES) || is_safe_on(BitBoard::DARK_SQUARES))
}

fn is_never_stuck(board: &Board, side: Color, colour: BitBoard) -> bool {
    let pawns = board.pawns(side);
    match (board.men(side).len(), pawns.len(), board.men(!side).len()) {
        // Every piece can step a rank up and a rank down, so men that only block each other must fill all eight ranks.
        (..8, 0, _) => true,
        // These are stuck only if a pawn shuts the bishop into a corner. Against one man it must keep its file.
        (..8, 1, 1) | (3, 2, 1) => pawns.is_disjoint(ways_to_a_corner(side, colour)),
        _ => false,
    }
}

/// Whether the enemy need never block a pawn that shuts the bishop in.
fn is_spared(board: &Board, side: Color, colour: BitBoard) -> bool {
    let theirs = board.men(!side);
    match (board.men(side).len(), theirs.len()) {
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
