//! The solver: it runs the prover on one position until that is decided.
//!
//! What it proves stays in its tables, which a checkpoint can save, or goes into a store as it is found. A unit is a
//! position in a file, for a solver on another machine.

mod agenda;
mod checkpoint;
mod estimate;
mod keeper;
mod progress;
mod prove;
mod run;
mod solving;
mod split;
mod subject;
mod units;
mod watcher;

pub use agenda::Target;
pub use checkpoint::Checkpoint;
pub use progress::SolverProgress;
pub use run::{Solved, Solver};
pub use solving::Solving;
pub use split::{Damage, Merged, Split};
pub use units::Unit;
