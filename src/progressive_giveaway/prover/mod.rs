//! Best-first proof-number search over whole turns.
//!
//! One side, the attacker, is to be proven the winner, or else not the loser. Each open position has a *proof cost*:
//! the nodes that its proof is thought to need yet. For the attacker to move it is that of the best turn; for the
//! defender, the sum over all turns. Work that brings no proof raises it. Estimates only steer: a proof rests on the
//! rules, and in a draw on the rule of the bishop.

mod attack;
mod defence;
mod encoding;
mod extract;
mod goal;
mod killers;
mod line;
pub mod node;
mod progress;
mod refute;
mod scheduler;
mod shared;
mod shortlist;
mod snapshot;
mod tables;
mod thread;
mod work_log;

pub use extract::record;
pub use goal::{Goal, Length, ProvenTurn};
pub use progress::OpenTurns;
pub use scheduler::{LEAST_CHARGE, ProofJob, Scheduler, Work};
pub use shared::SharedSearch;
pub use tables::Tables;
pub use thread::{Prover, Visit};
pub use work_log::{ProvenPart, REAL_WORK, WorkLog};
