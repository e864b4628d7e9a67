//! The moves that leave one's own king out of check, area moves among them.

use cozy_chess::{
    get_between_rays, get_bishop_moves, get_king_moves, get_knight_moves, get_line_rays, get_pawn_attacks,
    get_rook_moves,
};

use super::attacks::{Checks, has_several};
use super::castling::Castling;
use super::layout::Layout;
use super::men::Board;
use super::movegen::{END_RANKS, pawn_captures, pawn_move, pawn_step, shift};
use super::moves::{Move, MoveList};
use super::{BitBoard, Color, Piece, Rank, Square};

pub(super) const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];

/// Takes moves in sets, so that counting them need not look at each.
pub trait MoveSink {
    /// The moves of one man.
    fn add_targets(&mut self, from: Square, targets: BitBoard);

    /// Pawn moves that all go the same `step`.
    fn add_steps(&mut self, targets: BitBoard, step: i32);

    fn add(&mut self, mv: Move);
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn add_targets(&mut self, from: Square, targets: BitBoard) {
        for to in targets {
            self.push(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn add_steps(&mut self, targets: BitBoard, step: i32) {
        for to in targets {
            self.push(pawn_move(to, step));
        }
    }

    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// Counts the moves.
impl MoveSink for u32 {
    #[inline(always)]
    fn add_targets(&mut self, _: Square, targets: BitBoard) {
        *self += targets.len();
    }

    #[inline(always)]
    fn add_steps(&mut self, targets: BitBoard, _: i32) {
        *self += targets.len();
    }

    #[inline(always)]
    fn add(&mut self, _: Move) {
        *self += 1;
    }
}

/// Looks for one move.
struct Finder {
    wanted: Move,
    is_found: bool,
}

impl MoveSink for Finder {
    #[inline(always)]
    fn add_targets(&mut self, from: Square, targets: BitBoard) {
        self.is_found |= targets.has(self.wanted.to()) & (self.wanted == Move::new(from, self.wanted.to()));
    }

    #[inline(always)]
    fn add_steps(&mut self, targets: BitBoard, step: i32) {
        self.is_found |= targets.has(self.wanted.to()) && self.wanted == pawn_move(self.wanted.to(), step);
    }

    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.is_found |= mv == self.wanted;
    }
}

/// The legal moves of one side in a game with check.
pub struct LegalMoves<'a> {
    pub board: &'a Board,
    pub layout: &'a Layout,
    pub side: Color,
    pub checks: Checks,
    pub castling: Castling,
    /// The squares onto which a pawn may capture en passant.
    pub passed: BitBoard,
}

impl LegalMoves<'_> {
    /// Adds the moves that capture or promote if `NOISY`, and the others if `QUIET`.
    #[inline(always)]
    pub fn add<const NOISY: bool, const QUIET: bool>(&self, sink: &mut impl MoveSink) {
        let Checks { king, checkers, .. } = self.checks;
        let wanted = only_if(NOISY, self.board.men(!self.side)) | only_if(QUIET, !self.board.occupied());
        if !has_several(checkers) {
            let answers = checkers.next_square().map_or(BitBoard::FULL, |one| get_between_rays(one, king) | checkers);
            self.add_pawn_moves::<NOISY, QUIET>(answers, sink);
            self.add_piece_moves(wanted & answers, sink);
            if !self.layout.covered().is_empty() {
                self.add_area_moves::<NOISY, QUIET>(answers - self.board.occupied(), sink);
            }
        }
        self.add_king_moves::<QUIET>(get_king_moves(king) & wanted, sink);
    }

    /// Whether a move from any position is legal and quiet in this one. That costs far less than a list.
    #[inline(always)]
    pub fn has_quiet(&self, wanted: Move) -> bool {
        let mut finder = Finder { wanted, is_found: false };
        if self.board.men(self.side).has(wanted.from()) && !self.board.occupied().has(wanted.to()) {
            self.add::<false, true>(&mut finder);
        }
        finder.is_found
    }

    /// The squares that the man on `from` may go to without uncovering its king.
    #[inline(always)]
    fn leash(&self, from: Square) -> BitBoard {
        if self.checks.pinned.has(from) { get_line_rays(self.checks.king, from) } else { BitBoard::FULL }
    }

    #[inline(always)]
    fn add_piece_moves(&self, targets: BitBoard, sink: &mut impl MoveSink) {
        let ours = self.board.men(self.side);
        let occupied = self.board.occupied();
        for from in (ours - self.checks.pinned) & self.board.pieces(Piece::Knight) {
            sink.add_targets(from, get_knight_moves(from) & targets);
        }
        for from in ours & self.board.diagonal_sliders() {
            sink.add_targets(from, get_bishop_moves(from, occupied) & targets & self.leash(from));
        }
        for from in ours & self.board.straight_sliders() {
            sink.add_targets(from, get_rook_moves(from, occupied) & targets & self.leash(from));
        }
    }

    #[inline(always)]
    fn add_pawn_moves<const NOISY: bool, const QUIET: bool>(&self, answers: BitBoard, sink: &mut impl MoveSink) {
        let pawns = self.board.pawns(self.side);
        self.add_moves_of_pawns::<NOISY, QUIET>(pawns - self.checks.pinned, answers, sink);
        for from in pawns & self.checks.pinned {
            self.add_moves_of_pawns::<NOISY, QUIET>(from.bitboard(), answers & self.leash(from), sink);
        }
        for to in only_if(NOISY, self.passed) {
            self.board.legal_en_passant(self.side, to).for_each(|mv| sink.add(mv));
        }
    }

    #[inline(always)]
    fn add_moves_of_pawns<const NOISY: bool, const QUIET: bool>(
        &self,
        pawns: BitBoard,
        targets: BitBoard,
        sink: &mut impl MoveSink,
    ) {
        let step = pawn_step(self.side);
        let empty = !self.board.occupied();
        let once = shift(pawns, step) & empty;
        if QUIET {
            let twice = shift(once & Rank::Third.relative_to(self.side).bitboard(), step) & empty;
            sink.add_steps(twice & targets, 2 * step);
            sink.add_steps((once & targets) - END_RANKS, step);
        }
        if NOISY {
            for to in once & targets & END_RANKS {
                promote(pawn_move(to, step), sink);
            }
            for (attacked, step) in pawn_captures(pawns, self.side) {
                let victims = attacked & targets & self.board.men(!self.side);
                sink.add_steps(victims - END_RANKS, step);
                for to in victims & END_RANKS {
                    promote(pawn_move(to, step), sink);
                }
            }
        }
    }

    /// The steps inside an area that are not chess moves too. A king or a queen has none.
    #[inline(always)]
    fn add_area_moves<const NOISY: bool, const QUIET: bool>(&self, targets: BitBoard, sink: &mut impl MoveSink) {
        let inside = self.board.men(self.side) & self.layout.covered();
        let steps = |from| self.layout.steps(from) & targets & self.leash(from);
        let pawns = inside & self.board.pieces(Piece::Pawn);
        if NOISY && !self.layout.covered().is_disjoint(END_RANKS) {
            for from in pawns & Rank::Seventh.relative_to(self.side).bitboard() {
                for to in steps(from) & get_pawn_attacks(from, self.side) {
                    promote(Move::new(from, to), sink);
                }
            }
        }
        if !QUIET {
            return;
        }
        for from in pawns {
            let forward =
                shift(from.bitboard(), pawn_step(self.side)) | get_pawn_attacks(from, self.side) & self.passed;
            sink.add_targets(from, steps(from) - forward - END_RANKS);
        }
        let straight = |from: Square| from.file().bitboard() | from.rank().bitboard();
        for from in inside & self.board.pieces(Piece::Knight) {
            sink.add_targets(from, steps(from));
        }
        for from in inside & self.board.pieces(Piece::Bishop) {
            sink.add_targets(from, steps(from) & straight(from));
        }
        for from in inside & self.board.pieces(Piece::Rook) {
            sink.add_targets(from, steps(from) - straight(from));
        }
    }

    #[inline(always)]
    fn add_king_moves<const QUIET: bool>(&self, targets: BitBoard, sink: &mut impl MoveSink) {
        if targets.is_empty() {
            return;
        }
        // The king does not shield the squares behind it.
        let attacked = self.board.without(self.checks.king).attacked_by(!self.side);
        sink.add_targets(self.checks.king, targets - attacked);
        if QUIET {
            let open = self.castling.open(self.side, self.board.occupied());
            open.filter(|castle| castle.kings_way().is_disjoint(attacked))
                .for_each(|castle| sink.add(castle.as_move()));
        }
    }
}

impl Board {
    /// The captures en passant onto `to` that leave the king of `side` out of check.
    pub fn legal_en_passant(&self, side: Color, to: Square) -> impl Iterator<Item = Move> {
        let pawns = get_pawn_attacks(to, !side) & self.pawns(side);
        let captures = pawns.iter().map(move |from| Move::new(from, to).en_passant());
        captures.filter(move |&mv| !self.after(side, mv).is_in_check(side))
    }
}

#[inline(always)]
fn only_if(condition: bool, squares: BitBoard) -> BitBoard {
    if condition { squares } else { BitBoard::EMPTY }
}

#[inline(always)]
fn promote(mv: Move, sink: &mut impl MoveSink) {
    PROMOTIONS.into_iter().for_each(|piece| sink.add(mv.promoting_to(piece)));
}
