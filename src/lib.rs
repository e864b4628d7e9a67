//! An engine and solver for Progressive Giveaway and Guschess, and for progressive chess, chess, antichess,
//! giveaway and suicide.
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
//!
//! | to | see |
//! | --- | --- |
//! | play moves and turns | [`Game::play`], [`Game::play_move`], [`Game::play_turn`] |
//! | read and write algebraic notation | [`Game::read_turn`], [`Game::algebraic`] |
//! | read and write PGN | [`Record::read`], [`Record::new`], [`Record::pgn`] |
//! | list turns, and run perft | [`Game::for_each_turn`], [`Game::perft`] |
//! | rate one turn | [`Engine::rate`] |
//! | follow a search, and stop it from another thread | [`Engine::search`], [`Stop`] |
//! | find a mate in a series | [`progressive_chess::MateFinder`] |
//! | look a position up in the opening book | [`proofs::Browser`] |
//! | work on a store of proofs | [`progressive_giveaway::Solver::prove`], [`proofs::Store`] |
//! | find the errors in a game | [`record::Review`] |
//! | make and probe endgame tables | [`tables`] |
//! | save and check a proof | [`progressive_giveaway::Solver`], [`progressive_chess::SeriesSolver`], [`proofs::verify`] |
//!
//! The default feature `cli` builds the program. With `default-features = false` no terminal crate is built, and
//! the library also builds for `wasm32-unknown-unknown`, where it searches on the calling thread.

// Each layer uses only those above it.
mod cache;
pub mod files;
mod vectorised;

mod board;

mod rules;

pub mod html;
mod notation;

mod search;

pub mod proofs;
pub mod tables;

mod alphabeta;
pub mod progressive_chess;
pub mod progressive_giveaway;

mod engine;
mod variant;

pub mod puzzles;
pub mod record;
pub mod train;

pub mod protocol;
pub mod suite;

#[cfg(feature = "arena")]
pub mod arena;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use board::{Color, Layout, LayoutError, Move, Piece, Square};
pub use engine::{Comparison, Engine, FairStartError, LimitReached, ListedTurn, TurnList};
pub use files::{DataFile, Destination, Fault, FileError};
pub use notation::pattern::Letters;
pub use notation::{FenError, Illegal, MoveError, looks_like_move, whites_score};
pub use record::{Note, Record, RecordError};
pub use rules::{Game, Outcome, Perft, PerftError, Turn};
pub use search::{Clock, EngineError, Limits, Line, OptionError, Options, Purpose, Report, Stop, Verdict};
pub use variant::{Variant, VariantError};
