//! Estimates for Progressive Giveaway. All are of one thing, *effort*: the nodes that it would take to prove a win.

pub mod features;
mod forcing;
mod proof_cost;
mod turn_value;

pub use forcing::Forcing;
pub use proof_cost::{Efforts, Weights, efforts, hold_effort, is_ending};
pub use turn_value::{lead, outlook};

/// The effort of a win that does not exist.
pub const NEVER: f32 = f32::INFINITY;
