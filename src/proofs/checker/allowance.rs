//! The work and the memory that a check may take, which are in proportion to the size of the proof.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::flaw::{Excess, Flaw};
use crate::files::Fault;

/// What each byte of a proof pays for: the moves that its check makes, and the positions that it holds at once.
const MOVES_A_BYTE: u64 = if cfg!(fuzzing) { 4 } else { 1 << 13 };
const POSITIONS_A_BYTE: usize = 128;
/// A proof may count as so many bytes larger than it is, since that of a drawn ending has few turns or none.
pub const LOAN_BYTES: usize = 16 << 10;
/// What the proofs of one file may borrow together, beyond the size of that file.
const RESERVE_BYTES: usize = 4 * LOAN_BYTES;
/// The moves between two questions whether to go on.
const MOVES_BETWEEN_LOOKS: u64 = 1 << 15;
const WAIT_BETWEEN_LOOKS: Duration = Duration::from_millis(2);

/// Says whether a check may go on.
pub type MayCheck<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one check may take, and what it has taken.
pub struct CheckAllowance<'a> {
    may_go_on: MayCheck<'a>,
    most_moves: u64,
    most_positions: usize,
    moves: u64,
    next_look: u64,
    /// The positions that the check holds outside the series that it is listing.
    pub(super) held: usize,
    most_held: usize,
}

impl<'a> CheckAllowance<'a> {
    /// For a proof of this size.
    pub fn of_bytes(bytes: usize, may_go_on: MayCheck<'a>) -> CheckAllowance<'a> {
        CheckAllowance {
            may_go_on,
            most_moves: MOVES_A_BYTE.saturating_mul(bytes as u64),
            most_positions: POSITIONS_A_BYTE.saturating_mul(bytes),
            moves: 0,
            next_look: MOVES_BETWEEN_LOOKS,
            held: 0,
            most_held: 0,
        }
    }

    pub fn unbounded(may_go_on: MayCheck<'a>) -> CheckAllowance<'a> {
        CheckAllowance::of_bytes(usize::MAX, may_go_on)
    }

    pub fn may_go_on(&self) -> MayCheck<'a> {
        self.may_go_on
    }

    /// Counts moves, and ends the check if they are too many or if it has been stopped.
    #[inline]
    pub(super) fn spend(&mut self, moves: usize) -> Result<(), Flaw> {
        self.moves += moves as u64;
        if self.moves > self.most_moves {
            return Err(Excess::Moves(self.most_moves).into());
        }
        if self.moves >= self.next_look {
            self.next_look = self.moves + MOVES_BETWEEN_LOOKS;
            if !(self.may_go_on)() {
                return Err(Fault::Stopped.into());
            }
        }
        Ok(())
    }

    /// Ends the check if it may not have so many positions beside those that it holds.
    #[inline]
    pub(super) fn make_room(&mut self, positions: usize) -> Result<(), Flaw> {
        self.most_held = self.most_held.max(self.held + positions);
        if self.most_held > self.most_positions { Err(Excess::Positions(self.most_positions).into()) } else { Ok(()) }
    }

    /// The size of a proof that pays for all that this check has taken.
    pub fn bytes_used(&self) -> usize {
        (self.moves.div_ceil(MOVES_A_BYTE) as usize).max(self.most_held.div_ceil(POSITIONS_A_BYTE))
    }
}

/// The bytes that the proofs of one file may yet borrow.
pub struct Reserve(AtomicUsize);

impl Reserve {
    /// For a file of this size.
    pub fn of_file(bytes: usize) -> Reserve {
        Reserve::of_bytes(RESERVE_BYTES + bytes)
    }

    pub fn of_bytes(bytes: usize) -> Reserve {
        Reserve(bytes.into())
    }

    /// The allowance for a proof of this size.
    pub fn lend<'a>(&self, bytes: usize, may_go_on: MayCheck<'a>) -> CheckAllowance<'a> {
        CheckAllowance::of_bytes(bytes + self.0.load(Relaxed).min(LOAN_BYTES), may_go_on)
    }

    /// Takes off what the check of a proof has used beyond its size.
    pub fn charge(&self, bytes: usize, allowance: &CheckAllowance) {
        let borrowed = allowance.bytes_used().saturating_sub(bytes);
        let _ = self.0.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(borrowed)));
    }
}

/// Waits for a lock that another check may hold for long, unless this one is stopped.
pub fn lock_unless_stopped<'a, T>(mutex: &'a Mutex<T>, may_go_on: MayCheck) -> Result<MutexGuard<'a, T>, Fault> {
    loop {
        if let Some(guard) = mutex.try_lock_for(WAIT_BETWEEN_LOOKS) {
            return Ok(guard);
        } else if !may_go_on() {
            return Err(Fault::Stopped);
        }
    }
}
