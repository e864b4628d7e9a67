//! The moves of a node, likeliest first. Each kind is generated only when it is needed.

use arrayvec::ArrayVec;

use super::exchange;
use super::family::Family;
use super::history::{Context, History};
use crate::board::{Move, MoveList, Piece};
use crate::rules::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Stored,
    ListNoisy,
    Noisy,
    Quiet,
    Losing,
}

pub struct Picker<F: Family> {
    stage: Stage,
    threats: F::Threats,
    /// The best move from the table.
    stored: Option<Move>,
    /// The quiet move that last caused a cut-off at this ply.
    killer: Option<Move>,
    context: Context,
    wants_quiet: bool,
    /// Each move in the low half, under its merit.
    ranked: ArrayVec<i32, 512>,
    /// Captures that lose material. They come last, and only if the quiet moves were wanted at first.
    losing: ArrayVec<Move, 64>,
    wants_losing: bool,
}

/// Whether a move changes the material, and so is not quiet.
#[inline(always)]
pub fn is_noisy<F: Family>(position: &Position, mv: Move) -> bool {
    position.theirs().has(mv.to()) || mv.is_en_passant() || F::IS_ORTHODOX && mv.promotion().is_some()
}

impl<F: Family> Picker<F> {
    /// Picks all moves if `wants_all`, and else the noisy ones that lose nothing.
    #[inline(always)]
    pub fn new(
        threats: F::Threats,
        stored: Option<Move>,
        killer: Option<Move>,
        context: Context,
        wants_all: bool,
    ) -> Picker<F> {
        Picker {
            stage: Stage::Stored,
            threats,
            stored,
            killer,
            context,
            wants_quiet: wants_all,
            ranked: ArrayVec::new(),
            losing: ArrayVec::new(),
            wants_losing: wants_all,
        }
    }

    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next(&mut self, family: &F, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::Stored {
            self.stage = Stage::ListNoisy;
            if self.stored.is_some() {
                return self.stored;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::Noisy;
            self.list_noisy(family, position, history);
        }
        if self.stage == Stage::Noisy {
            while let Some(mv) = self.take_best() {
                let is_sound =
                    || mv.promotion().is_none_or(|piece| piece == Piece::Queen) && exchange::gains(position, mv, 0);
                if !F::IS_ORTHODOX || is_sound() || self.losing.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                self.list_quiet(family, position, history);
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet && !self.ranked.is_empty() {
                return self.take_best();
            }
            self.stage = Stage::Losing;
            self.losing.reverse();
        }
        self.losing.pop().filter(|_| self.wants_losing)
    }

    fn list_noisy(&mut self, family: &F, position: &Position, history: &History) {
        let mut moves = MoveList::new();
        family.add_noisy(position, self.threats, &mut moves);
        let gain = |mv: Move| exchange::value_on(position.board(), mv.to()) + if mv.is_special() { 300 } else { 0 };
        self.rank(&moves, |mv| history.of_noisy(position, mv) / 4 + if F::IS_ORTHODOX { 8 * gain(mv) } else { 0 });
    }

    fn list_quiet(&mut self, family: &F, position: &Position, history: &History) {
        let mut moves = MoveList::new();
        family.add_quiet(position, self.threats, &mut moves);
        let (killer, context) = (self.killer, self.context);
        self.rank(
            &moves,
            |mv| if Some(mv) == killer { i16::MAX.into() } else { history.of_quiet(position, context, mv) },
        );
    }

    #[inline(always)]
    fn rank(&mut self, moves: &[Move], merit: impl Fn(Move) -> i32) {
        for &mv in moves.iter().filter(|&&mv| Some(mv) != self.stored) {
            self.ranked.push(merit(mv) << 16 | i32::from(mv.bits()));
        }
    }

    /// Most nodes need only a few of their moves, so this is quicker than sorting them.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let best = self.ranked.iter().copied().fold(i32::MIN, i32::max);
        let index = self.ranked.iter().position(|&other| other == best)?;
        self.ranked.swap_remove(index);
        Move::from_bits(best as u16)
    }
}
