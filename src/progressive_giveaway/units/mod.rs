//! Sharing one proof out among many machines.

pub mod split;
