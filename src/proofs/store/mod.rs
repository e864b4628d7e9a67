//! A store: files of proofs that never change, and whose proofs may rest on each other.

mod account;
mod folder;
mod handle;
mod pack;
mod removal;
mod verifier;
mod verify;

#[cfg(test)]
mod tests;

pub use account::{Account, Effort};
pub use folder::add_file;
pub use handle::Store;
pub use pack::Packing;
pub use verifier::{CheckHooks, ValidProof, Verifier};
pub use verify::{CheckOptions, OnChecked, StoreFinding, Verification};
