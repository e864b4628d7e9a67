//! Puzzles from self-play: positions in which the side to move has a proven win that a person can find.
//!
//! ```
//! use slavina::Variant;
//! use slavina::puzzles::PuzzleMaker;
//!
//! let variant = Variant::named("progressive-italian").unwrap();
//! let puzzle = PuzzleMaker::new(variant, 1)?.make(1, || {}).remove(0);
//!
//! let mut game = puzzle.game.clone();
//! game.play_turn(&puzzle.line[0])?;
//! assert_eq!(game.outcome().unwrap().winner(), Some(puzzle.game.side()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod finder;
mod maker;
mod puzzle;

pub use maker::{PuzzleError, PuzzleMaker};
pub use puzzle::Puzzle;
