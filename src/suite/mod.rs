//! Lists of positions, and test suites in EPD.
//!
//! ```
//! use slavina::record::ReadOptions;
//! use slavina::suite::ListEntry;
//! use slavina::{Engine, Limits, Options, Variant};
//!
//! let chess = Variant::named("chess").unwrap();
//! let mut options = ReadOptions::default();
//! options.variant = Some(chess);
//! let mut engine = Engine::new(chess, Options::default())?;
//!
//! let suite = "k7/8/2K5/8/8/8/8/7R w - - bm #2; id \"rook\";";
//! for entry in ListEntry::read(suite.as_bytes(), None) {
//!     let entry = entry?;
//!     let game = entry.game(&options)?;
//!     let expected = entry.expectation(&game)?.unwrap();
//!     let report = expected.search(&game, &Limits::default(), |limits| engine.solve(&game, limits));
//!     assert!(expected.is_met_by(&game, report.best(), report.verdict));
//!     assert_eq!(entry.id(), Some("rook"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod error;
mod expectation;
mod goal;

pub use entry::ListEntry;
#[cfg(feature = "arena")]
pub(crate) use entry::is_comment;
pub use error::EntryError;
pub use expectation::Expectation;
