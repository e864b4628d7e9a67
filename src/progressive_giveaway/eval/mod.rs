//! Estimates for Progressive Giveaway. All are of one thing, *proof cost*: the nodes that it would take to prove a win.

pub mod features;
mod forcing;
pub mod network;
mod proof_cost;
mod raid;
mod status;
mod turn_value;

pub use forcing::Forcing;
pub use proof_cost::{Weights, is_ending, likely_nodes, proof_costs};
pub use raid::Raid;
pub use status::Status;
pub use turn_value::{lead, turn_value};
