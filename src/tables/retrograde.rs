//! Working out one table, backward from the positions whose value is known.
//!
//! A pawn that leaves its square, or in Guschess its area, never comes back. So a table falls into *stages*, by how far
//! the pawns have come, and the last stage is worked out first. Each move inside a stage can be taken back. Every other
//! is an *exit*, and leads to a value that is known.
//!
//! A stage begins with a look at each position, which values its exits and counts its moves. Then the results spread,
//! one ply of the DTZ at a time. A position is won if a move leads to a loss, and lost when the last of its moves has
//! been counted off as a win for the other side. What is left after a hundred plies is drawn.

use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::error::TableError;
use super::index::{END_RANKS, Indexer, Placement, to_move, with_man};
use super::material::{Man, Material};
use super::value::{TableValue, value_of};
use crate::board::{BitBoard, Layout, Move, MoveList, Piece, Square, attacks};
use crate::rules::{Position, QUIET_PLIES_TO_DRAW, Rules};
use crate::search::Stop;

/// Stands where an index has no position. It is neither a win nor a loss that a table can have.
pub const NO_POSITION: TableValue = TableValue(0x7f00);
/// The indexes of a *row* differ only in the square of the last man.
const ROW: usize = Square::NUM;
const ROWS_A_JOB: usize = 256;

/// Gives a value from the table of another ending.
pub trait OtherTables: Sync {
    fn value(&self, placement: &Placement) -> Result<TableValue, TableError>;
}

pub struct Retrograde<'a, R, T> {
    rules: &'a R,
    layout: &'a Layout,
    colour_flip: u8,
    material: Material,
    indexer: &'a Indexer,
    others: &'a T,
    /// While a position is open, this has only the length of its longest losing move so far.
    values: Box<[AtomicU16]>,
    /// The moves of each position that are not known to lose. It is 0 if no more news can change the value.
    open_moves: Box<[AtomicU8]>,
    /// A bit for each position whose result has yet to spread, for the even and the odd DTZ.
    news: [Box<[AtomicU64]>; 2],
    /// A promotion inside an area is an exit that does not start the count anew. Its value comes in at its own DTZ.
    slow_exits: Mutex<Vec<(usize, TableValue)>>,
}

impl<'a, R: Rules, T: OtherTables> Retrograde<'a, R, T> {
    pub fn new(rules: &'a R, colour_flip: u8, material: Material, indexer: &'a Indexer, others: &'a T) -> Self {
        Retrograde {
            rules,
            layout: rules.areas().unwrap_or(&Layout::EMPTY),
            colour_flip,
            material,
            indexer,
            others,
            values: bytemuck::zeroed_slice_box(indexer.size()),
            open_moves: bytemuck::zeroed_slice_box(indexer.size()),
            news: [(); 2].map(|()| bytemuck::zeroed_slice_box(indexer.size() / ROW)),
            slow_exits: Mutex::default(),
        }
    }

    /// The value at each index, worked out on the current rayon pool.
    pub fn run(self, stop: &Stop) -> Result<Vec<TableValue>, TableError> {
        let rows = 0..self.indexer.size() / ROW;
        let stages: Vec<u8> = rows.into_par_iter().map(|row| self.stage_without_last_man(row)).collect();
        let last_man = self.indexer.men[self.indexer.men.len() - 1];
        let mut last_squares = [BitBoard::EMPTY; 8];
        Square::ALL.into_iter().for_each(|it| last_squares[usize::from(self.progress(last_man, it))] |= it.bitboard());
        for stage in (0..=7 * self.material.pawns() as u8).rev() {
            let squares = |&of_row: &u8| last_squares.get(usize::from(stage.checked_sub(of_row)?)).copied();
            let rows = stages.iter().map(squares).enumerate();
            let rows: Vec<_> = rows.filter_map(|(row, it)| Some((row, it.filter(|it| !it.is_empty())?))).collect();
            rows.par_chunks(ROWS_A_JOB).try_for_each(|job| {
                unless_stopped(stop)?;
                job.iter().try_for_each(|&(row, squares)| self.begin_row(row, squares))
            })?;
            self.spread(&rows, stop)?;
        }
        Ok(self.values.into_iter().map(|value| settled(TableValue(value.into_inner()))).collect())
    }

    /// The lowest rank that a pawn can get back to.
    fn progress(&self, (side, piece): Man, square: Square) -> u8 {
        let room = self.layout.steps(square) | square.bitboard();
        let ranks = room.iter().filter(|_| piece == Piece::Pawn).map(|it| it.rank().relative_to(side) as u8);
        ranks.min().unwrap_or(0)
    }

    fn stage_without_last_man(&self, row: usize) -> u8 {
        let squares = self.indexer.squares(row * ROW);
        self.indexer.men.iter().zip(&squares[..squares.len() - 1]).map(|(&man, &it)| self.progress(man, it)).sum()
    }

    fn begin_row(&self, row: usize, last_squares: BitBoard) -> Result<(), TableError> {
        let squares = self.indexer.squares(row * ROW);
        let last = squares.len() - 1;
        let others = self.indexer.board(&squares[..last]);
        let side = self.indexer.side(row * ROW);
        let mut news = [0; 2];
        for square in last_squares {
            let index = row * ROW + square as usize;
            let board = others.and_then(|board| with_man(board, self.indexer.men[last], square));
            let position = board.and_then(|board| self.rules.set_up(to_move(board, side)).ok());
            let (value, open_moves) = position.map_or(Ok((NO_POSITION, 0)), |it| self.first_look(index, &it))?;
            self.values[index].store(value.0, Relaxed);
            self.open_moves[index].store(open_moves, Relaxed);
            if value != NO_POSITION && !value.is_draw() {
                news[usize::from(value.dtz())] |= 1 << square as u32;
            }
        }
        self.news.iter().zip(news).for_each(|(all, new)| all[row].store(new, Relaxed));
        Ok(())
    }

    /// What the exits of a position say of its value, and the count of its open moves.
    #[inline(always)]
    fn first_look(&self, index: usize, position: &Position) -> Result<(TableValue, u8), TableError> {
        let mut moves = MoveList::new();
        self.rules.add_moves(position, &mut moves);
        if moves.is_empty() {
            let outcome = self.rules.outcome(position).expect("with no move the game is over");
            return Ok((TableValue::of_outcome(outcome, position), 0));
        }
        let pawns = position.board().pieces(Piece::Pawn);
        let is_exit = |mv: Move| {
            position.theirs().has(mv.to())
                || pawns.has(mv.from()) && !(self.layout.steps(mv.from()) - END_RANKS).has(mv.to())
        };
        let mut open_moves = moves.len() as u8;
        let mut of_exits = TableValue::loss(0, 0);
        for mv in moves.iter().copied().filter(|&mv| is_exit(mv)) {
            let next = self.rules.play(position, mv);
            let value = value_of(self.rules, &next, &|position| self.known_value(position))?;
            if next.quiet_series() == 0 {
                of_exits = of_exits.or(value.of_move(true));
                open_moves -= 1;
            } else if !value.is_draw() {
                self.slow_exits.lock().push((index, value));
            }
        }
        Ok(match open_moves {
            0 => (of_exits, 0),
            // A move inside the stage may win as soon, and with a shorter length.
            _ if of_exits.is_win() => (of_exits, open_moves),
            // One move more is never counted off, so the position is not lost.
            _ if of_exits.is_draw() => (TableValue::DRAW, open_moves + 1),
            _ => (TableValue(of_exits.length().into()), open_moves),
        })
    }

    /// The value of a position of a later stage or of another ending.
    #[inline]
    fn known_value(&self, position: &Position) -> Result<TableValue, TableError> {
        let placement = Placement::of(position, self.colour_flip);
        if placement.material != self.material {
            return self.others.value(&placement);
        }
        Ok(settled(TableValue(self.values[self.indexer.index(placement.side, &placement.squares)].load(Relaxed))))
    }

    /// Spreads the results through the stage that lies in these rows.
    fn spread(&self, rows: &[(usize, BitBoard)], stop: &Stop) -> Result<(), TableError> {
        let mut slow_exits = std::mem::take(&mut *self.slow_exits.lock());
        slow_exits.sort_unstable_by_key(|(_, value)| std::cmp::Reverse(value.dtz()));
        for dtz in 0..QUIET_PLIES_TO_DRAW {
            unless_stopped(stop)?;
            while let Some((index, value)) = slow_exits.pop_if(|(_, value)| value.dtz() == dtz) {
                self.learn(index, value.of_move(false));
            }
            let news = &self.news[usize::from(dtz % 2)];
            let spread_row = |&(row, _): &(usize, _)| {
                let squares = BitBoard(news[row].load(Relaxed));
                if !squares.is_empty() {
                    news[row].store(0, Relaxed);
                    squares.iter().for_each(|square| self.tell_parents(row * ROW + square as usize));
                }
                usize::from(!squares.is_empty())
            };
            let rows_with_news: usize = rows.par_iter().with_min_len(ROWS_A_JOB).map(spread_row).sum();
            let is_over = || rows.iter().all(|&(row, _)| self.news[usize::from(!dtz % 2)][row].load(Relaxed) == 0);
            if rows_with_news == 0 && slow_exits.is_empty() && is_over() {
                return Ok(());
            }
        }
        // The results at the hundredth ply come too late for any position before them.
        rows.iter().for_each(|&(row, _)| self.news[0][row].store(0, Relaxed));
        Ok(())
    }

    /// Takes back each move of the stage that can have led to a position.
    #[inline(always)]
    fn tell_parents(&self, index: usize) {
        let of_move = TableValue(self.values[index].load(Relaxed)).of_move(false);
        let squares = self.indexer.squares(index);
        let occupied: BitBoard = squares.iter().copied().collect();
        let mover = !self.indexer.side(index);
        for (man, (&(side, piece), &square)) in self.indexer.men.iter().zip(&squares).enumerate() {
            let origins = match piece {
                _ if side != mover => continue,
                Piece::Pawn => self.layout.steps(square) - END_RANKS,
                _ => self.layout.steps(square) | attacks(piece, side, square, occupied),
            };
            for origin in origins - occupied {
                self.learn(self.indexer.after_step(index, man, square, origin), of_move);
            }
        }
    }

    /// Takes in the value of one open move of a position. Where capture is compulsory the move may not be legal, but
    /// then the position has no open move.
    #[inline(always)]
    fn learn(&self, index: usize, of_move: TableValue) {
        let value = &self.values[index];
        let old = TableValue(value.load(Relaxed));
        if old.is_win() && old.0 >= of_move.0 || self.open_moves[index].load(Relaxed) == 0 {
            return;
        }
        let is_news = if of_move.is_win() {
            !TableValue(value.fetch_max(of_move.0, Relaxed)).is_win()
        } else {
            if old.length() < of_move.length() {
                value.fetch_max(of_move.length().into(), Relaxed);
            }
            let is_lost = self.open_moves[index].fetch_sub(1, AcqRel) == 1;
            if is_lost {
                value.fetch_or(TableValue::loss(of_move.dtz(), 0).0, Relaxed);
            }
            is_lost
        };
        if is_news {
            self.news[usize::from(of_move.dtz() % 2)][index / ROW].fetch_or(1 << (index % ROW), Relaxed);
        }
    }
}

/// A position that has stayed open is drawn.
#[inline(always)]
fn settled(value: TableValue) -> TableValue {
    if value.is_draw() { TableValue::DRAW } else { value }
}

fn unless_stopped(stop: &Stop) -> Result<(), TableError> {
    if stop.is_requested() { Err(TableError::Stopped) } else { Ok(()) }
}
