//! The moves of a node, likeliest first. Each kind is generated only when it is needed.

use arrayvec::ArrayVec;

use super::eval::Attacks;
use super::family::Family;
use super::history::{Context, History, Situation};
use super::see;
use crate::board::{BitBoard, Move, MoveList, Piece, attacks};
use crate::rules::Position;
use crate::vectorised::vectorised;

const TAKEN: i32 = i32::MIN;
/// What a safe check, or a flight from a lesser man, adds to a quiet move's merit, and a step into the way of one takes
/// off. In the losing games, the offer of a man counts as a check.
const TACTICAL_BONUS: i32 = 3000;
/// A capture counts as sound if it loses no more than a hundredth of a pawn for so much of its merit.
const MERIT_A_POINT: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct MovePicker<F: Family> {
    stage: Stage,
    threats: F::Threats,
    /// The best move from the table.
    tt_move: Option<Move>,
    /// The quiet move that last caused a cut-off at this ply.
    killer: Option<Move>,
    context: Context,
    /// It is worked out when the first quiet move needs it.
    attacked: Option<BitBoard>,
    wants_quiet: bool,
    /// The moves of this stage, and for each its merit above its index. That of a move that was taken is the least.
    moves: MoveList,
    ranks: ArrayVec<i32, 512>,
    /// Captures that lose material. They come last, and only if the quiet moves were wanted at first.
    bad_noisy: ArrayVec<Move, 64>,
    wants_bad_noisy: bool,
}

/// Whether a move changes the material, and so is not quiet.
#[inline(always)]
pub fn is_noisy<F: Family>(position: &Position, mv: Move) -> bool {
    position.theirs().has(mv.to()) || mv.is_en_passant() || F::IS_ORTHODOX && mv.promotion().is_some()
}

#[inline(always)]
fn noisy_merit<F: Family>(position: &Position, history: &History, mv: Move) -> i32 {
    let gain = see::value_on(position.board(), mv.to()) + if mv.is_special() { 300 } else { 0 };
    history.of_noisy(position, mv) / 4 + if F::IS_ORTHODOX { 8 * gain } else { 0 }
}

vectorised! {
    large fn generate_noisy<F: Family>(picker: &mut MovePicker<F>, family: &F, position: &Position, history: &History) {
        picker.generate_noisy(family, position, history);
    }
}

vectorised! {
    large fn generate_quiet<F: Family>(picker: &mut MovePicker<F>, family: &F, position: &Position, history: &History) {
        picker.generate_quiet(family, position, history);
    }
}

impl<F: Family> MovePicker<F> {
    /// Picks all moves if `wants_all`, and else the noisy ones that lose nothing.
    #[inline(always)]
    pub fn new(
        threats: F::Threats,
        tt_move: Option<Move>,
        killer: Option<Move>,
        context: Context,
        wants_all: bool,
    ) -> MovePicker<F> {
        MovePicker {
            stage: Stage::TtMove,
            threats,
            tt_move,
            killer,
            context,
            attacked: None,
            wants_quiet: wants_all,
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            bad_noisy: ArrayVec::new(),
            wants_bad_noisy: wants_all,
        }
    }

    #[inline(always)]
    pub fn situation(&mut self, position: &Position) -> Situation {
        let attacked = *self.attacked.get_or_insert_with(|| position.board().attacked_by(!position.side()));
        Situation { context: self.context, attacked }
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next(&mut self, family: &F, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            generate_noisy(self, family, position, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best() {
                let is_plain = mv.promotion().is_none_or(|piece| piece == Piece::Queen);
                let leeway =
                    if self.wants_bad_noisy { noisy_merit::<F>(position, history, mv) / MERIT_A_POINT } else { 0 };
                let is_sound = !F::IS_ORTHODOX || is_plain && see::is_at_least(position, mv, -leeway);
                if is_sound || self.bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.stage = Stage::GenerateQuiet;
            let is_wanted = |&mv: &Move| self.wants_quiet && Some(mv) != self.tt_move;
            self.killer = self.killer.filter(|mv| is_wanted(mv) && family.has_quiet(position, self.threats, *mv));
            if self.killer.is_some() {
                return self.killer;
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                generate_quiet(self, family, position, history);
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some(mv) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
            self.bad_noisy.reverse();
        }
        self.bad_noisy.pop().filter(|_| self.wants_bad_noisy)
    }

    #[inline(always)]
    fn generate_noisy(&mut self, family: &F, position: &Position, history: &History) {
        family.add_noisy(position, self.threats, &mut self.moves);
        self.rank(
            None,
            #[inline(always)]
            |mv| noisy_merit::<F>(position, history, mv),
        );
    }

    #[inline(always)]
    fn generate_quiet(&mut self, family: &F, position: &Position, history: &History) {
        self.moves.clear();
        self.ranks.clear();
        family.add_quiet(position, self.threats, &mut self.moves);
        if self.moves.is_empty() {
            return;
        }
        let situation = self.situation(position);
        let board = position.board();
        let enemy = !position.side();
        // By the kind of man.
        let mut checks = [BitBoard::EMPTY; 8];
        let mut dangers = [BitBoard::EMPTY; 8];
        if F::IS_ORTHODOX {
            for piece in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
                checks[piece as usize] =
                    attacks(piece, enemy, board.king(enemy), board.occupied()) - situation.attacked;
            }
            let Attacks { by_pawns, by_minors, by_rooks, .. } = Attacks::of(board, enemy);
            dangers[Piece::Knight as usize..=Piece::Queen as usize].copy_from_slice(&[
                by_pawns,
                by_pawns,
                by_minors,
                by_minors | by_rooks,
            ]);
        } else {
            checks.fill(situation.attacked);
        }
        let history_of = history.of_quiet(position, situation);
        self.rank(
            self.killer,
            #[inline(always)]
            |mv| {
                let man = board.index_on(mv.from());
                let from = mv.from();
                let to = mv.to();
                let tactics = i32::from(checks[man].has(to)) + i32::from(dangers[man].has(from))
                    - i32::from(dangers[man].has(to));
                (history_of(mv) >> 1) + TACTICAL_BONUS * tactics
            },
        );
    }

    #[inline(always)]
    fn rank(&mut self, killer: Option<Move>, merit: impl Fn(Move) -> i32) {
        // No move is zero, and numbers are compared without a jump.
        let tried = [self.tt_move, killer].map(|mv| mv.map_or(0, Move::bits));
        for (index, &mv) in self.moves.iter().enumerate() {
            let rank = merit(mv) << 16 | index as i32;
            self.ranks.push(std::hint::select_unpredictable(tried.contains(&mv.bits()), TAKEN, rank));
        }
    }

    /// Most nodes need only a few of their moves, so this is quicker than sorting them.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let best = Some(self.ranks.iter().copied().fold(TAKEN, i32::max)).filter(|&best| best != TAKEN)?;
        let index = usize::from(best as u16);
        self.ranks[index] = TAKEN;
        Some(self.moves[index])
    }
}
