//! What the networks are told about a position.

use arrayvec::ArrayVec;

use super::raid::Raid;
use crate::board::{BitBoard, Board, Color, File, MoveList, Piece, Square};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::vectorised::vectorised;

pub const ROUGH_INPUTS: usize = 100;
pub const FINE_INPUTS: usize = 2446;
/// The moves that may go into finding the mover's best way through its captures.
const CAPTURE_MOVES: u64 = 12;

/// The inputs of a network that are on.
#[derive(Default)]
pub struct CostInputs {
    pub on: ArrayVec<u16, 192>,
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
    let ours = CaptureRun::of(position);
    let board = ours.end.board().seen_by(position.side());
    let series = position.series();
    let raid = Raid::on(board, Color::White, series);
    let men = Color::ALL.map(|side| board.men(side));
    let attacked = [board.attacked_by(Color::White), raid.attacked[0]];

    let mut inputs = CostInputs::default();
    inputs.sizes(men[0].len(), men[1].len(), series, ours.free_moves);
    inputs.count(ours.choices, 10);
    inputs.count(ours.end.quiet_series().into(), 11);
    inputs.count((series + 1 - raid.captures).into(), 16);
    inputs.count(raid.captures.into(), 12);
    inputs.count(raid.choices, 10);
    inputs.count(raid.board.men(Color::White).len(), 17);
    inputs.count((attacked[0] & attacked[1] & !board.occupied()).len(), 16);
    for side in Color::ALL {
        army(&mut inputs, &board, side, attacked[side as usize]);
    }
    spared(&mut inputs, &board, &raid, ours.free_moves.into());
    debug_assert_eq!(usize::from(inputs.total), FINE_INPUTS);
    (inputs, ours.moves + u64::from(raid.captures))
}

/// The mover's men that a raid would spare, and how far they have to go to be taken too. The mover is White.
#[inline(always)]
fn spared(inputs: &mut CostInputs, board: &Board, raid: &Raid, free_moves: u32) {
    let men = raid.board.men(Color::White);
    let marches = raid.marches(board);
    let pieces = men - board.pieces(Piece::Pawn);
    let mut near = marches.near;
    for square in pieces {
        let is_near = !board.quiet_targets(Color::White, square).is_disjoint(raid.deadly());
        near |= BitBoard(u64::from(is_near) << square as u32);
    }
    inputs.men(board, near);
    inputs.men(board, men - near);
    // The enemy's men that have taken, where they end.
    inputs.men(&raid.board, raid.board.men(Color::Black) & board.men(Color::White));
    inputs.count(free_moves.min(9) * 12 + men.len().min(11), 120);
    // The moves that are lacking.
    inputs.count((pieces.len() + (pieces - near).len() + marches.steps + 8).saturating_sub(free_moves), 24);
    inputs.count((men - near).len(), 12);
    inputs.count(marches.stuck.len(), 10);
    inputs.count((raid.deadly() - board.occupied()).len() / 3, 16);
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
struct CaptureRun {
    end: Position,
    free_moves: u16,
    taken: u16,
    /// One more than the captures passed over on the way.
    choices: u32,
    moves: u64,
}

impl CaptureRun {
    #[inline(always)]
    fn of(position: &Position) -> CaptureRun {
        let mut captures = CaptureRun { end: *position, free_moves: 0, taken: u16::MAX, choices: 1, moves: 0 };
        follow(&mut captures, position, position.side(), 0);
        captures
    }
}

vectorised! {
    /// After the first way, it tries others until it has made [`CAPTURE_MOVES`] moves.
    fn follow(captures: &mut CaptureRun, position: &Position, mover: Color, taken: u16) {
        let mut moves = MoveList::new();
        if position.side() == mover {
            Antichess::add_captures(position, &mut moves);
        }
        if moves.is_empty() && taken < captures.taken {
            let free_moves = if position.side() == mover { position.moves_left() } else { 0 };
            captures.end = *position;
            captures.free_moves = free_moves;
            captures.taken = taken;
        }
        captures.choices += moves.len().saturating_sub(1) as u32;
        for &mv in &moves {
            // No longer way can be better.
            if taken + 1 >= captures.taken {
                break;
            }
            captures.moves += 1;
            follow(captures, &RULES.play(position, mv), mover, taken + 1);
            if captures.moves >= CAPTURE_MOVES {
                break;
            }
        }
    }
}
