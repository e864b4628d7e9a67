//! Sharing one proof out among many machines.

mod folder;
pub mod split;

pub use folder::{Damage, Faults, Unit, UnitFolder, read_unit_file};
