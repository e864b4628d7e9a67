//! Endgame tables for Guschess, chess and antichess: making them, their files, and probing.
//!
//! A table has the exact value of every position with one set of men, under the fifty-move rule.
//!
//! ```
//! use slavina::tables::{BuildOptions, EndgameTables, Material};
//! use slavina::{Variant, Verdict};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let game = Variant::named("guschess").unwrap().game_from_fen("k7/8/1K6/8/8/8/8/7R w - - 0 1")?;
//! let rook: Material = "KRvK".parse()?;
//! EndgameTables::build(folder, &game, &[rook], &BuildOptions::default(), |_| {})?;
//! assert_eq!(EndgameTables::open(folder)?.verdict(&game), Some(Verdict::Win(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod check;
mod error;
mod file;
mod game;
mod index;
mod material;
mod probe;
mod retrograde;
mod value;

#[cfg(test)]
mod tests;

pub use build::{BuildOptions, BuildProgress};
pub use error::TableError;
pub use file::{ResultCounts, TableSummary};
pub use material::{Material, MaterialError};
pub use probe::EndgameTables;
