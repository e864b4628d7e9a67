//! Searching: what every search is given and gives back, and the searches themselves.

mod clock;
mod limits;
mod meter;
mod report;
mod root_moves;
mod table;
mod task;

pub use clock::Clock;
pub use limits::{Limits, Stop};
pub use meter::{Budget, Meter};
pub use report::{INFINITE, Line, Report, Verdict};
pub use root_moves::search_root_moves;
pub use table::{KeyHasher, ShardedTable, Weight};
pub use task::{OnProgress, Purpose, Searcher, Task};
