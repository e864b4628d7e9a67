//! Correction history: by how much searches have differed from the evaluation in positions of the same kind.

use super::history::{Context, apply_bonus};
use super::tuning::Tuning;
use crate::board::{Color, Piece, mix};
use crate::rules::Position;

const LIMIT: i32 = 1024;
const SLOTS: usize = 1 << 14;
/// The pawns, White's pieces, Black's pieces, and the last two moves.
const KINDS: usize = 4;

pub struct Corrections(Box<[[i16; SLOTS]]>);

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(bytemuck::zeroed_slice_box(KINDS))
    }
}

impl Corrections {
    /// What to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, position: &Position, context: Context, tuning: &Tuning) -> i32 {
        let slots = slots(position, context);
        let by = |kind: usize| i32::from(self.0[kind][slots[kind] % SLOTS]);
        (tuning.pawn_correction * by(0) + tuning.piece_correction * (by(1) + by(2)) + tuning.move_correction * by(3))
            / LIMIT
    }

    /// Learns that a search of this depth found so much more than the corrected evaluation.
    pub fn learn(&mut self, position: &Position, context: Context, error: i32, depth: i32) {
        let bonus = (error * depth / 4).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(slots(position, context)) {
            apply_bonus::<LIMIT>(&mut table[slot % SLOTS], bonus);
        }
    }
}

#[inline(always)]
fn slots(position: &Position, context: Context) -> [usize; KINDS] {
    let board = position.board();
    let side = position.side() as u64;
    let pawns = board.pieces(Piece::Pawn);
    let moves = (context[0].index() << 16 | context[1].index()) as u64;
    let key = |men| board.only(men).key(side) as usize;
    let [white, black] = [board.men(Color::White) - pawns, board.men(Color::Black) - pawns];
    [key(pawns), key(white), key(black), mix(moves, 0x9e37_79b9_7f4a_7c15) as usize]
}
