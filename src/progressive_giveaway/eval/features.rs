//! What the networks are told about a position.

use arrayvec::ArrayVec;

use crate::board::{BitBoard, Board, Color, File, MoveList, Piece, Square};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

pub const ROUGH_INPUTS: usize = 100;
pub const FINE_INPUTS: usize = 1112;
/// The moves that may go into finding the mover's best way through its captures.
const CAPTURE_MOVES: u64 = 12;

/// The inputs of a network that are on.
#[derive(Default)]
pub struct CostInputs {
    pub on: ArrayVec<u16, 128>,
    /// The inputs so far, on or off.
    total: u16,
}

impl CostInputs {
    /// Adds an input for each value below `size`. The last stands for all greater ones too.
    #[inline(always)]
    fn count(&mut self, value: u32, size: u16) {
        self.on.push(self.total + value.min(u32::from(size) - 1) as u16);
        self.total += size;
    }

    /// Adds an input for each kind of man on each square.
    #[inline(always)]
    fn men(&mut self, board: &Board, men: BitBoard) {
        for square in men {
            self.on.push(self.total + (board.index_on(square) * Square::NUM) as u16 + square as u16);
        }
        self.total += (Piece::NUM * Square::NUM) as u16;
    }

    #[inline(always)]
    fn sizes(&mut self, movers: u32, waiters: u32, series: u16, free_moves: u16) {
        self.count(series.into(), 16);
        self.count(free_moves.into(), 16);
        for men in [movers, waiters] {
            self.count(men, 17);
            // Whether one series can take them all.
            self.count((men + 6).saturating_sub(series.into()), 16);
        }
    }
}

/// The few numbers that cost nothing to know.
pub fn rough(movers: u32, waiters: u32, series: u16, moves_left: u16) -> CostInputs {
    let mut inputs = CostInputs::default();
    inputs.sizes(movers, waiters, series, moves_left);
    inputs.count(u32::from(moves_left == series), 2);
    debug_assert_eq!(usize::from(inputs.total), ROUGH_INPUTS);
    inputs
}

/// The position as it will be after the captures that the mover must make, and the moves made to see that.
#[inline(always)]
pub fn fine(position: &Position) -> (CostInputs, u64) {
    let ours = Captures::of(position, CAPTURE_MOVES);
    let theirs = Captures::of(&Position::at_series(*ours.end.board(), position.series() + 1, BitBoard::EMPTY, 0), 0);
    let board = ours.end.board().seen_by(position.side());
    let men = Color::ALL.map(|side| board.men(side));
    let attacked = Color::ALL.map(|side| board.attacked_by(side));

    let mut inputs = CostInputs::default();
    inputs.sizes(men[0].len(), men[1].len(), position.series(), ours.free_moves);
    inputs.count(ours.choices, 10);
    inputs.count(ours.end.quiet_series().into(), 11);
    inputs.count(theirs.free_moves.into(), 16);
    inputs.count(theirs.taken.into(), 12);
    inputs.count(theirs.choices, 10);
    inputs.count(theirs.end.board().men(position.side()).len(), 17);
    inputs.count((attacked[0] & attacked[1] & !board.occupied()).len(), 16);
    for side in Color::ALL {
        army(&mut inputs, &board, side, attacked[side as usize]);
    }
    debug_assert_eq!(usize::from(inputs.total), FINE_INPUTS);
    (inputs, ours.moves + theirs.moves)
}

#[inline(always)]
fn army(inputs: &mut CostInputs, board: &Board, side: Color, attacked: BitBoard) {
    let men = board.men(side);
    inputs.men(board, men);
    for piece in Piece::ALL {
        inputs.count((men & board.pieces(piece)).len(), if piece == Piece::Pawn { 9 } else { 4 });
    }
    inputs.count((attacked & !board.occupied()).len() / 2, 19);
    inputs.count(board.pawn_pushes(side).len(), 9);
    inputs.count((attacked & board.men(!side)).len(), 4);
    // Men side by side, which one rook can take in a row.
    inputs.count((men & BitBoard((men & !File::H.bitboard()).0 << 1)).len(), 12);
    let has_bishop_on = |colour| u32::from(!(men & board.pieces(Piece::Bishop)).is_disjoint(colour));
    inputs.count(has_bishop_on(BitBoard::LIGHT_SQUARES) + 2 * has_bishop_on(BitBoard::DARK_SQUARES), 4);
}

/// The way through the compulsory captures that leaves the mover the most free moves, of those tried.
struct Captures {
    end: Position,
    free_moves: u16,
    taken: u16,
    /// One more than the captures passed over on the way.
    choices: u32,
    moves: u64,
}

impl Captures {
    /// After the first way, it tries others until it has made `most_moves` moves.
    fn of(position: &Position, most_moves: u64) -> Captures {
        let mut captures = Captures { end: *position, free_moves: 0, taken: u16::MAX, choices: 1, moves: 0 };
        captures.follow(position, position.side(), 0, most_moves);
        captures
    }

    fn follow(&mut self, position: &Position, mover: Color, taken: u16, most_moves: u64) {
        let mut moves = MoveList::new();
        if position.side() == mover {
            Antichess::add_captures(position, &mut moves);
        }
        if !moves.is_empty() {
            self.choices += moves.len() as u32 - 1;
            for &mv in &moves {
                self.moves += 1;
                self.follow(&RULES.play(position, mv), mover, taken + 1, most_moves);
                if self.moves >= most_moves {
                    break;
                }
            }
        } else if taken < self.taken {
            let free_moves = if position.side() == mover { position.moves_left() } else { 0 };
            (self.end, self.free_moves, self.taken) = (*position, free_moves, taken);
        }
    }
}
