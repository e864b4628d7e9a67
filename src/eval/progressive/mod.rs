//! Estimates for Progressive Giveaway. All are of one thing, *effort*: the nodes that it would take to prove a win.

mod effort;
pub mod features;
mod forcing;
pub mod network;
mod outlook;

pub use effort::{Efforts, Weights, efforts, hold_effort, is_ending};
pub use forcing::Forcing;
pub use outlook::{lead, outlook};

/// The effort of a win that does not exist.
pub const NEVER: f32 = f32::INFINITY;
