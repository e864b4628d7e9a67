//! Showing that a side cannot win an ending, by a fixed point over the boards that can be reached.
//!
//! The side may make any moves, and any number of them. The enemy keeps to one way of playing, and knows only whether
//! a move is the last of its series. If the side has a move on every board that this reaches, then it has one in any
//! series of the real game. So the enemy's way of playing needs no trust: a bad one only makes the check fail.

use std::sync::LazyLock;

use foldhash::HashSet;
use parking_lot::Mutex;

use super::allowance::{CheckAllowance, lock_unless_stopped};
use super::bishop::{blockades, cannot_win_by_counting};
use super::flaw::{Excess, Flaw};
use crate::board::{BitBoard, Board, Color};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// About a gigabyte.
const MOST_STATES: usize = if cfg!(fuzzing) { 1 << 14 } else { 1 << 23 };

/// What a board costs. It is less than the moves made on it, so that the smallest proof can pay for the largest ending.
const MOVES_A_STATE: usize = 8;

/// Many proofs end in the same few endings, which are then worked out once.
static SAFE: LazyLock<Mutex<HashSet<State>>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Side,
    /// The enemy has two moves left, or more.
    Enemy,
    EnemyLast,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    /// The side that is not to win.
    side: Color,
    phase: Phase,
}

/// Shows that `side` cannot win from a position where the enemy has no pawn.
pub fn show_safe(position: &Position, side: Color, allowance: &mut CheckAllowance) -> Result<(), Flaw> {
    let board = *position.board();
    if cannot_win_by_counting(&board, side) {
        return Ok(());
    }
    let phase = match position.moves_left() {
        _ if position.side() == side => Phase::Side,
        1 => Phase::EnemyLast,
        _ => Phase::Enemy,
    };
    let mut safe = lock_unless_stopped(&SAFE, allowance.may_go_on())?;
    let is_settled = |state: &State| cannot_win_by_counting(&state.board, side) || safe.contains(state);
    let reached = close(State { board, side, phase }, is_settled, allowance)?;
    if safe.len() + reached.len() > MOST_STATES {
        safe.clear();
    }
    safe.extend(reached);
    Ok(())
}

/// The states that `start` leads to, short of those that are settled, if the side wins in none.
fn close(
    start: State,
    is_settled: impl Fn(&State) -> bool,
    allowance: &mut CheckAllowance,
) -> Result<HashSet<State>, Flaw> {
    let mut reached = HashSet::default();
    let mut ahead = Vec::new();
    let mut reach = |state, ahead: &mut Vec<State>| {
        if !is_settled(&state) && reached.insert(state) {
            ahead.push(state);
        }
    };
    reach(start, &mut ahead);
    for count in 0.. {
        let Some(state @ State { board, side, phase }) = ahead.pop() else { break };
        allowance.spend(MOVES_A_STATE)?;
        if count >= MOST_STATES {
            return Err(Excess::Ending(MOST_STATES).into());
        }
        match RULES.outcome(&to_move(board, if phase == Phase::Side { side } else { !side })) {
            Some(outcome) if outcome.winner() == Some(side) => return Err(Flaw::EndingEnds(outcome)),
            Some(_) => continue,
            None => {}
        }
        let (boards, phases) = match phase {
            Phase::Side => (after_each_move(board, side).collect(), &[Phase::Side, Phase::Enemy][..]),
            Phase::Enemy => (Vec::from_iter(early_move(board, side)), &[Phase::Enemy, Phase::EnemyLast][..]),
            Phase::EnemyLast => (Vec::from_iter(last_move(board, side)), &[Phase::Side][..]),
        };
        if boards.is_empty() {
            return Err(Flaw::Blockade);
        }
        for board in boards {
            phases.iter().for_each(|&phase| reach(State { board, phase, ..state }, &mut ahead));
        }
    }
    Ok(reached)
}

fn to_move(board: Board, mover: Color) -> Position {
    Position::at_series(board, if mover == Color::White { 1 } else { 2 }, BitBoard::EMPTY, 0)
}

fn after_each_move(board: Board, mover: Color) -> impl Iterator<Item = Board> {
    RULES.legal_moves(&to_move(board, mover)).into_iter().map(move |mv| board.after(mover, mv))
}

/// The enemy ends its series where it blocks no pawn that is next to a corner.
fn last_move(board: Board, side: Color) -> Option<Board> {
    let is_clear = |next: &Board| next.pawns(side).is_empty() || next.men(!side).is_disjoint(blockades(side));
    after_each_move(board, !side).find(is_clear)
}

/// Before that, it keeps such a last move in hand. To have no move is its win.
fn early_move(board: Board, side: Color) -> Option<Board> {
    let is_good = |&next: &Board| last_move(next, side).is_some() || after_each_move(next, !side).next().is_none();
    after_each_move(board, !side).find(is_good)
}

/// The same with no help from counting, and so only for few men.
#[cfg(test)]
pub fn is_safe_without_counting(board: Board, side: Color) -> bool {
    static KNOWN: LazyLock<Mutex<HashSet<State>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock();
    [Phase::Side, Phase::Enemy].into_iter().all(|phase| {
        let allowance = &mut CheckAllowance::unbounded(&|| true);
        let reached = close(State { board, side, phase }, |state| known.contains(state), allowance);
        reached.map(|reached| known.extend(reached)).is_ok()
    })
}
