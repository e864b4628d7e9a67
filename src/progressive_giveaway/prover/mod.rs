//! Best-first proof-number search over whole turns.
//!
//! One side, the attacker, is to be proven the winner, or else not the loser. Each open position has a *proof cost*:
//! the nodes that its proof is thought to need yet. For the attacker to move it is that of the best turn; for the
//! defender, the sum over all turns. Work that brings no proof raises it. Estimates only steer: a proof rests on the
//! rules, and in a draw on the rule of the bishop.

mod attack;
mod defence;
mod extract;
mod goal;
mod killers;
mod ledger;
pub mod node;
mod progress;
mod shortlist;
mod snapshot;
mod tables;
mod thread;
mod turn_bits;

pub use extract::record;
pub use goal::{BEYOND, Goal, Length, ProvenTurn, Status, is_draw_near};
pub use ledger::{Ledger, ProvenPart, REAL_WORK};
pub use progress::OpenTurns;
pub use tables::Tables;
pub use thread::{Prover, Visit};
