//! How well each move has done elsewhere in the tree.

use crate::board::{Move, Piece, Square};
use crate::rules::Position;

const LIMIT: i32 = 8192;
const ARRIVALS: usize = 2 * Piece::NUM * Square::NUM;

/// A man of one side and kind, and the square that it goes to.
#[derive(Clone, Copy, Default)]
pub struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Arrival {
        let piece = position.board().index_on(mv.from()) as u16;
        Arrival((position.side() as u16 * Piece::NUM as u16 + piece) << 6 | mv.to() as u16)
    }

    /// No white pawn ever arrives on a1, so that stands for a pass.
    pub fn is_pass(self) -> bool {
        self.0 == 0
    }
}

/// The two moves that led to a position. The last comes first.
pub type Context = [Arrival; 2];

/// One thread's record. Area moves are told apart like any others, by their squares.
pub struct History {
    by_squares: Box<[[i16; Square::NUM * Square::NUM]; 2]>,
    /// For each earlier move, the moves that did well after it.
    follow_ups: Box<[[i16; ARRIVALS]]>,
    by_victim: Box<[[i16; Piece::NUM + 1]; ARRIVALS]>,
}

impl Default for History {
    fn default() -> History {
        History {
            by_squares: Box::new([[0; Square::NUM * Square::NUM]; 2]),
            follow_ups: vec![[0; ARRIVALS]; ARRIVALS].into(),
            by_victim: Box::new([[0; Piece::NUM + 1]; ARRIVALS]),
        }
    }
}

impl History {
    /// Within three times [`LIMIT`].
    #[inline(always)]
    pub fn of_quiet(&self, position: &Position, context: Context, mv: Move) -> i32 {
        let arrival = usize::from(Arrival::of(position, mv).0);
        let follow_ups = context.map(|earlier| i32::from(self.follow_ups[usize::from(earlier.0)][arrival]));
        i32::from(self.by_squares[position.side() as usize][squares(mv)]) + follow_ups[0] + follow_ups[1]
    }

    #[inline(always)]
    pub fn of_noisy(&self, position: &Position, mv: Move) -> i32 {
        self.by_victim[usize::from(Arrival::of(position, mv).0)][victim(position, mv)].into()
    }

    pub fn reward_quiet(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        let arrival = usize::from(Arrival::of(position, mv).0);
        nudge(&mut self.by_squares[position.side() as usize][squares(mv)], bonus);
        for earlier in context {
            nudge(&mut self.follow_ups[usize::from(earlier.0)][arrival], bonus);
        }
    }

    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.by_victim[usize::from(Arrival::of(position, mv).0)][victim(position, mv)], bonus);
    }
}

#[inline(always)]
fn squares(mv: Move) -> usize {
    mv.from() as usize * Square::NUM + mv.to() as usize
}

#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.board().index_on(mv.to())
}

/// The nearer a value is to its limit, the less it gains, so old results fade.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}
