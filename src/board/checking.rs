//! Which moves give check.

use cozy_chess::{
    get_between_rays, get_bishop_moves, get_knight_moves, get_line_rays, get_pawn_attacks, get_rook_moves,
};

use super::attacks::{attacks, has_several};
use super::legal::{MoveSink, PROMOTIONS};
use super::men::Board;
use super::movegen::{END_RANKS, pawn_captures, pawn_move, pawn_step, shift};
use super::moves::Move;
use super::{BitBoard, Color, Piece, Rank, Square};

/// The ways in which a side can check a king that is not in check.
#[derive(Clone, Copy, Debug)]
pub struct Checking {
    king: Square,
    /// By [`Board::index_on`]: the squares from which such a man would attack the king.
    squares: [BitBoard; 8],
    /// The side's own men that alone stand between one of its sliders and the king.
    screens: BitBoard,
    side: Color,
}

impl Board {
    /// How `side` can give check.
    #[inline(always)]
    pub fn checking(&self, side: Color) -> Checking {
        let king = self.king(!side);
        let occupied = self.occupied();
        let diagonal = get_bishop_moves(king, occupied);
        let straight = get_rook_moves(king, occupied);
        let pawn = get_pawn_attacks(king, !side);
        let knight = get_knight_moves(king);
        let none = BitBoard::EMPTY;
        let squares = [pawn, knight, diagonal, straight, diagonal | straight, none, none, none];
        Checking { king, squares, screens: self.screens(self.men(side), king) & self.men(side), side }
    }

    /// The men of either side that alone stand between `target` and a slider `among` these men.
    #[inline(always)]
    pub fn screens(&self, among: BitBoard, target: Square) -> BitBoard {
        let mut screens = BitBoard::EMPTY;
        for slider in self.aligned_sliders(target) & among {
            let between = get_between_rays(slider, target) & self.occupied();
            if !has_several(between) {
                screens |= between;
            }
        }
        screens
    }
}

impl Checking {
    /// Whether `mv` gives check on the `board` that this was made from.
    #[inline(always)]
    pub fn is_given_by(&self, board: &Board, mv: Move) -> bool {
        if mv.is_special() {
            return board.after(self.side, mv).is_in_check(!self.side);
        }
        self.squares[board.index_on(mv.from())].has(mv.to())
            || self.screens.has(mv.from()) && !get_line_rays(self.king, mv.from()).has(mv.to())
    }

    /// Visits the checks on the `board` that this was made from, but for castling and en passant. They may leave the
    /// mover's own king in check.
    #[inline(always)]
    pub fn for_each(&self, board: &Board, mut visit: impl FnMut(Move)) {
        let ours = board.men(self.side);
        let occupied = board.occupied();
        let mut visit_pieces = |piece: Piece| {
            for from in ours & board.pieces(piece) {
                let uncovering = if self.screens.has(from) { !get_line_rays(self.king, from) } else { BitBoard::EMPTY };
                let targets = (self.squares[piece as usize] | uncovering) - ours;
                (attacks(piece, self.side, from, occupied) & targets).iter().for_each(|to| visit(Move::new(from, to)));
            }
        };
        visit_pieces(Piece::Queen);
        visit_pieces(Piece::Rook);
        visit_pieces(Piece::Bishop);
        visit_pieces(Piece::Knight);
        visit_pieces(Piece::King);

        let pawns = board.pawns(self.side);
        let step = pawn_step(self.side);
        let once = board.pawn_pushes(self.side);
        let twice = shift(once & Rank::Third.relative_to(self.side).bitboard(), step) - occupied;
        let [west, east] = pawn_captures(pawns, self.side).map(|(to, step)| (to & (occupied - ours), step));
        for (targets, step) in [(once, step), (twice, 2 * step), west, east] {
            let likely = self.squares[Piece::Pawn as usize] | END_RANKS | shift(self.screens & pawns, step);
            for mv in (targets & likely).iter().map(|to| pawn_move(to, step)) {
                if END_RANKS.has(mv.to()) {
                    let promotions = PROMOTIONS.into_iter().map(|piece| mv.promoting_to(piece));
                    promotions.filter(|&mv| self.is_given_by(board, mv)).for_each(&mut visit);
                } else if self.is_given_by(board, mv) {
                    visit(mv);
                }
            }
        }
    }
}

/// Passes on the moves that give no check.
pub struct WithoutChecks<'a, S> {
    board: &'a Board,
    checking: Checking,
    sink: &'a mut S,
}

impl<'a, S> WithoutChecks<'a, S> {
    #[inline(always)]
    pub fn new(board: &'a Board, side: Color, sink: &'a mut S) -> WithoutChecks<'a, S> {
        WithoutChecks { board, checking: board.checking(side), sink }
    }
}

impl<S: MoveSink> MoveSink for WithoutChecks<'_, S> {
    #[inline(always)]
    fn add_targets(&mut self, from: Square, targets: BitBoard) {
        let Checking { king, squares, screens, .. } = &self.checking;
        let covering = if screens.has(from) { get_line_rays(*king, from) } else { BitBoard::FULL };
        self.sink.add_targets(from, (targets & covering) - squares[self.board.index_on(from)]);
    }

    #[inline(always)]
    fn add_steps(&mut self, targets: BitBoard, step: i32) {
        let Checking { king, squares, screens, .. } = &self.checking;
        let mut checks = squares[Piece::Pawn as usize];
        for to in targets & shift(*screens, step) {
            checks |= to.bitboard() - get_line_rays(*king, pawn_move(to, step).from());
        }
        self.sink.add_steps(targets - checks, step);
    }

    #[inline(always)]
    fn add(&mut self, mv: Move) {
        if !self.checking.is_given_by(self.board, mv) {
            self.sink.add(mv);
        }
    }
}
