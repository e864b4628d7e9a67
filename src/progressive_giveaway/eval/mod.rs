//! Estimates for Progressive Giveaway. All are of one thing, *proof cost*: the nodes that it would take to prove a win.

pub mod features;
mod forcing;
pub mod network;
mod proof_cost;
mod raid;
mod turn_value;

pub use forcing::Forcing;
pub use proof_cost::{Weights, is_ending, likely_nodes, proof_costs};
pub use raid::Raid;
pub use turn_value::{lead, turn_value};

/// The proof cost of a win that does not exist.
pub const NEVER: f32 = f32::INFINITY;
