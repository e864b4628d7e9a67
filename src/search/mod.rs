//! Searching: what every search is given and gives back, and the searches themselves.

mod clock;
mod estimate;
mod ideas;
mod limits;
mod meter;
mod options;
mod pool;
mod report;
mod root_moves;
mod table;
mod task;

pub use clock::Clock;
pub use estimate::{GREATEST_ESTIMATE, SCORE_SCALE, expectation};
pub use ideas::{Idea, varied};
pub use limits::{Limits, Stop};
pub use meter::{Budget, Meter};
pub use options::{OptionError, OptionValue, Options, seed_or_random};
pub use pool::{EngineError, Pool, new_pool};
pub use report::{BookAdvice, Line, Report, Verdict, WIN};
pub use root_moves::{line_through, search_root_moves};
pub use table::{KeyHasher, ShardedTable, Weight};
pub use task::{OnProgress, Purpose, Searcher, Task};
