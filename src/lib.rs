//! An engine and solver for Progressive Giveaway and Guschess, and for progressive chess, chess, antichess and
//! giveaway.
//!
//! Pick a [`Variant`], get a [`Game`] from it, and give that to an [`Engine`]:
//!
//! ```
//! use slavina::{Engine, Limits, Options, Variant, Verdict};
//!
//! let variant = Variant::named("progressive-giveaway").unwrap();
//! let mut game = variant.new_game();
//! game.play("e2e4")?;
//!
//! let mut engine = Engine::new(variant, Options::default())?;
//! let report = engine.solve(&game, &Limits::default());
//! assert!(matches!(report.verdict, Verdict::Win(_)));
//! println!("Black wins with {}", report.best().unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each layer uses only those above it.
mod cache;
mod files;

mod board;

mod rules;

mod notation;

mod network;
mod search;

mod alphabeta;
mod progressive_chess;
mod progressive_giveaway;

mod engine;
mod variant;

mod record;
mod train;

mod protocol;

mod arena;

#[doc(hidden)]
pub mod cli;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use board::{Color, Layout, LayoutError, Move};
pub use engine::{Engine, EngineError, OptionError, Options};
pub use notation::{FenError, Illegal, MoveError};
pub use rules::{Game, Outcome, Turn};
pub use search::{Clock, Limits, Line, Report, Verdict};
pub use variant::Variant;
