//! Proofs of the progressive games: their files, the checker, stores of them, and their use as an opening book.
//!
//! Every file names its game, and counts for no other. The solvers that make proofs are
//! [`progressive_giveaway::Solver`](crate::progressive_giveaway::Solver) and
//! [`progressive_chess::SeriesSolver`](crate::progressive_chess::SeriesSolver).

pub(crate) mod book;
pub(crate) mod browse;
pub(crate) mod checker;
mod error;
pub(crate) mod few_men;
pub(crate) mod open_line;
mod progress;
pub(crate) mod saver;
pub(crate) mod store;

pub use book::{BookBuilder, use_store};
pub use browse::{BookPage, BookTurn, Browser, Excerpt, ExcerptAnswer};
pub use checker::{Bounds, GameValue, Verified, proof_destination, verify};
pub use error::ProofError;
pub use progress::{StoreProgress, TurnCount};
pub use store::{CheckOptions, OnChecked, Packing, Store, StoreFinding, ValidProof, Verification};
