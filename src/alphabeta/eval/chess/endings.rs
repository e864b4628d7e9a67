//! What is known of the simplest endings of chess and Guschess, where the network has seen too few games to know it.
//!
//! These are estimates like any other, and prove nothing. They say who can give mate at all, and lead the way to it.

use crate::board::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, Board, Color, File, Piece, Rank, Square, distance};

/// Without pawns, a lead of `WINNING_LEAD` nearly always wins, and a smaller one seldom does. So a queen beats two minor
/// pieces, and a rook does not beat one.
const VALUES: [i32; Piece::NUM] = [100, 325, 325, 500, 1060, 0];
const WINNING_LEAD: i32 = 400;
/// With more men than this, an ending without pawns is left to the network.
const MOST_MEN: u32 = 5;
/// More than the network says of any position that is still to be won.
const AGAINST_A_BARE_KING: i32 = 2000;

/// The estimate for `side`, given that of the `network`. On a board that `has_areas`, a bishop can change its colour.
#[inline(always)]
pub fn estimate(board: &Board, side: Color, has_areas: bool, network: i32) -> i32 {
    let pieces = board.occupied() - board.pieces(Pawn) - board.pieces(King);
    let has_few_pieces = |side| (pieces & board.men(side)).len() <= 2;
    if !has_few_pieces(side) && !has_few_pieces(!side) {
        return network;
    }
    let ours = Force { board, side, has_areas };
    let theirs = Force { side: !side, ..ours };
    let by_material = ours.by_material(theirs).or_else(|| theirs.by_material(ours).map(|score| -score));
    by_material.unwrap_or_else(|| network / if network > 0 { ours.doubt(theirs) } else { theirs.doubt(ours) })
}

/// The men of one side.
#[derive(Clone, Copy)]
struct Force<'a> {
    board: &'a Board,
    side: Color,
    has_areas: bool,
}

impl Force<'_> {
    /// The score of an ending in which this side leads, if the material says all but the way to the mate.
    #[inline(always)]
    fn by_material(self, other: Force) -> Option<i32> {
        let is_bare = other.all().len() == 1;
        if !is_bare && (!self.board.pieces(Pawn).is_empty() || self.board.occupied().len() > MOST_MEN) {
            return None;
        }
        let lead = self.value() - other.value();
        let chase = self.chase(other.king());
        match self.can_force_mate() {
            true if is_bare => Some(AGAINST_A_BARE_KING + lead + self.way_to_mate(other.king())),
            true if lead >= WINNING_LEAD => Some(lead + chase),
            true => (lead > 0).then_some((lead + chase) / 8),
            false => (lead >= 0 && self.men(Pawn).is_empty()).then_some(0),
        }
    }

    /// What a score in this side's favour is divided by, since such men seldom or never win.
    #[inline(always)]
    fn doubt(self, other: Force) -> i32 {
        const SELDOM: i32 = 4;
        const NEVER: i32 = 32;
        match self.men(Pawn).is_empty() {
            true if self.value() < value_of(Rook) => NEVER,
            true if !self.can_force_mate() || self.value() - other.value_of_pieces() < WINNING_LEAD => SELDOM,
            false if self.is_held_in_the_corner() => NEVER,
            _ => 1,
        }
    }

    /// Whether it has only a rook's pawns, and bishops that cannot drive the other king from their corner.
    #[inline(always)]
    fn is_held_in_the_corner(self) -> bool {
        let is_held = |file: File| {
            let corner = Square::new(file, Rank::Eighth.relative_to(self.side));
            let idle = self.men(King) | self.men(Pawn) & file.bitboard() | (self.men(Bishop) - colour_of(corner));
            self.all() == idle && distance(self.board.king(!self.side), corner) <= 1
        };
        !self.has_areas && (is_held(File::A) || is_held(File::H))
    }

    /// Whether its pieces alone can mate a bare king that defends itself.
    #[inline(always)]
    fn can_force_mate(self) -> bool {
        let bishops = self.men(Bishop);
        let knights = self.men(Knight).len();
        let has_one_on = |colour| !bishops.is_disjoint(colour);
        let colours = match self.has_areas {
            true => bishops.len(),
            false => u32::from(has_one_on(BitBoard::LIGHT_SQUARES)) + u32::from(has_one_on(BitBoard::DARK_SQUARES)),
        };
        !(self.men(Rook) | self.men(Queen)).is_empty() || knights >= 3 || colours >= 1 && colours + knights >= 2
    }

    /// Grows as the `hunted` king nears a corner, and as the two kings near each other.
    fn chase(self, hunted: Square) -> i32 {
        let from_centre = |line: i32| (2 * line - 7).abs() / 2;
        let outward = from_centre(hunted.file() as i32).pow(2) + from_centre(hunted.rank() as i32).pow(2);
        6 * outward + 16 * (7 - distance(self.king(), hunted) as i32)
    }

    /// The same against a bare king. Bishop and knight mate only in a corner of the bishop's colour.
    fn way_to_mate(self, hunted: Square) -> i32 {
        let advance = |pawn: Square| 30 * pawn.rank().relative_to(self.side) as i32;
        let advances: i32 = self.men(Pawn).into_iter().map(advance).sum();
        match self.men(Bishop).next_square() {
            Some(bishop) if self.all().len() == 3 && self.men(Knight).len() == 1 => {
                // Its distance from the long diagonal that joins the two safe corners.
                let hunted_on_dark = if BitBoard::DARK_SQUARES.has(bishop) { hunted } else { hunted.flip_file() };
                let cornered = (hunted_on_dark.file() as i32 + hunted_on_dark.rank() as i32 - 7).abs();
                220 * (cornered - 7) + 2 * self.chase(hunted)
            }
            _ => 2 * self.chase(hunted) + advances,
        }
    }

    fn value(self) -> i32 {
        self.value_of_pieces() + value_of(Pawn) * self.men(Pawn).len() as i32
    }

    fn value_of_pieces(self) -> i32 {
        [Knight, Bishop, Rook, Queen].map(|piece| value_of(piece) * self.men(piece).len() as i32).iter().sum()
    }

    #[inline(always)]
    fn all(self) -> BitBoard {
        self.board.men(self.side)
    }

    #[inline(always)]
    fn men(self, piece: Piece) -> BitBoard {
        self.all() & self.board.pieces(piece)
    }

    fn king(self) -> Square {
        self.board.king(self.side)
    }
}

fn value_of(piece: Piece) -> i32 {
    VALUES[piece as usize]
}

fn colour_of(square: Square) -> BitBoard {
    if BitBoard::DARK_SQUARES.has(square) { BitBoard::DARK_SQUARES } else { BitBoard::LIGHT_SQUARES }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::read_fen;
    use crate::rules::{Alternating, Chess};

    /// White's estimate where the network says 320. It must be the same for Black with the colours swapped, and on the
    /// other wing.
    fn of(men: &str, has_areas: bool) -> i32 {
        let board = *read_fen(&Alternating(Chess::ORTHODOX), &format!("{men} w - - 0 1")).unwrap().board();
        let score = estimate(&board, Color::White, has_areas, 320);
        assert_eq!(estimate(&board, Color::Black, has_areas, -320), -score, "{men}");
        assert_eq!(estimate(&board.seen_by(Color::Black), Color::Black, has_areas, 320), score, "{men}");
        assert_eq!(estimate(&board.mirrored(), Color::White, has_areas, 320), score, "{men}");
        score
    }

    #[test]
    fn what_cannot_win_is_level() {
        for men in
            ["8/8/8/3k4/8/8/8/N1N3K1", "8/8/8/3k4/8/p7/8/2B3K1", "8/8/8/3k4/8/n7/8/2R3K1", "8/8/8/3k4/8/r7/8/1NR3K1"]
        {
            assert!([false, true].iter().all(|&has_areas| (0..60).contains(&of(men, has_areas))), "{men}");
        }
    }

    #[test]
    fn a_bishop_has_the_wrong_colour_only_without_areas() {
        let rooks_pawns = "1k6/8/8/P7/8/P7/5K2/B7";
        assert_eq!([of(rooks_pawns, false), of(rooks_pawns, true)], [10, 320]);
        assert_eq!([of("1k6/8/8/P7/8/P7/5K2/1B6", false), of("3k4/8/8/P7/8/P7/5K2/B7", false)], [320, 320]);
        let one_colour = "8/8/8/3k4/8/8/8/B1B3K1";
        assert!(of(one_colour, false) == 0 && of(one_colour, true) > AGAINST_A_BARE_KING);
    }

    #[test]
    fn bishop_and_knight_want_the_king_in_the_corner_of_the_bishop() {
        let scores =
            ["k7/8/2K5/8/8/8/8/N1B5", "3k4/8/3K4/8/8/8/8/N1B5", "7k/8/5K2/8/8/8/8/N1B5"].map(|men| of(men, false));
        assert!(scores[0] > 1000 && scores.is_sorted(), "{scores:?}");
    }
}
