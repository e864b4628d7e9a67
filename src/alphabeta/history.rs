//! How well each move has done elsewhere in the tree.

use crate::board::{BitBoard, Move, Piece, Square};
use crate::rules::Position;

const LIMIT: i32 = 8192;
const PIECE_TO_COUNT: usize = 2 * Piece::NUM * Square::NUM;

/// A man of one side and kind, and the square that it goes to.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> PieceTo {
        let piece = position.board().index_on(mv.from()) as u16;
        PieceTo((position.side() as u16 * Piece::NUM as u16 + piece) << 6 | mv.to() as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// No white pawn ever arrives on a1, so that stands for a null move.
    pub fn is_null(self) -> bool {
        self.0 == 0
    }
}

/// The moves that led to a position. The last comes first.
pub type Context = [PieceTo; 4];

/// What the history of a quiet move goes by, besides the move.
#[derive(Clone, Copy)]
pub struct Situation {
    pub context: Context,
    /// The squares that the waiting side attacks. To flee from one is another matter than to leave a safe one.
    pub attacked: BitBoard,
}

/// One thread's record. Area moves are told apart like any others, by their squares.
pub struct History {
    /// By the side, and by which of the two squares are attacked.
    butterfly: Box<[[i16; Square::NUM * Square::NUM]]>,
    /// Continuation history: for each earlier move, the moves that did well one, two or four plies after it.
    continuation: Box<[[i16; PIECE_TO_COUNT]]>,
    /// Capture history.
    capture: Box<[[i16; Piece::NUM + 1]]>,
}

impl Default for History {
    fn default() -> History {
        History {
            butterfly: bytemuck::zeroed_slice_box(2 * 4),
            continuation: bytemuck::zeroed_slice_box(PIECE_TO_COUNT),
            capture: bytemuck::zeroed_slice_box(PIECE_TO_COUNT),
        }
    }
}

impl History {
    /// What gives the history of each quiet move of a position, within 16 bits.
    #[inline(always)]
    pub fn of_quiet(&self, position: &Position, Situation { context, attacked }: Situation) -> impl Fn(Move) -> i32 {
        let after = |back: usize| &self.continuation[context[back - 1].index()];
        let last = after(1);
        let second = after(2);
        let fourth = after(4);
        let butterfly = &*self.butterfly;
        #[inline(always)]
        move |mv| {
            let piece_to = PieceTo::of(position, mv).index();
            let own = i32::from(butterfly[danger(position, attacked, mv)][squares(mv)]);
            own + i32::from(last[piece_to]) + i32::from(second[piece_to]) + i32::from(fourth[piece_to]) / 2
        }
    }

    #[inline(always)]
    pub fn of_noisy(&self, position: &Position, mv: Move) -> i32 {
        self.capture[PieceTo::of(position, mv).index()][victim(position, mv)].into()
    }

    pub fn update_quiet(
        &mut self,
        position: &Position,
        Situation { context, attacked }: Situation,
        mv: Move,
        bonus: i32,
    ) {
        apply_bonus::<LIMIT>(&mut self.butterfly[danger(position, attacked, mv)][squares(mv)], bonus);
        self.update_continuation(PieceTo::of(position, mv), &context, bonus);
    }

    /// Rewards a quiet move as an answer to those before it.
    pub fn update_continuation(&mut self, piece_to: PieceTo, context: &[PieceTo], bonus: i32) {
        for earlier in [1, 2, 4].into_iter().filter_map(|back| context.get(back - 1)) {
            apply_bonus::<LIMIT>(&mut self.continuation[earlier.index()][piece_to.index()], bonus);
        }
    }

    pub fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        apply_bonus::<LIMIT>(&mut self.capture[PieceTo::of(position, mv).index()][victim(position, mv)], bonus);
    }
}

#[inline(always)]
fn danger(position: &Position, attacked: BitBoard, mv: Move) -> usize {
    4 * position.side() as usize + 2 * usize::from(attacked.has(mv.from())) + usize::from(attacked.has(mv.to()))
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
pub fn apply_bonus<const LIMIT: i32>(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}
