//! A store: a folder of proof files that never change, and whose proofs may rest on each other.

mod account;
mod checking;
mod findings;
mod folder;
mod pack;

#[cfg(test)]
mod tests;

pub use account::{Account, Effort};
pub use checking::{CheckHooks, Store};
pub use findings::StoreFinding;
pub use folder::{StoredFile, add_file, load, peek};
pub use pack::{Packing, copy_destination, join, pack, write_as_one};
