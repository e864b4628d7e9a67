//! Making the evaluations' weights, and the margins of a search, from self-play. Start at [`Training`].

mod adam;
mod checkpoint;
mod error;
mod fit;
mod model;
mod nnue;
mod proof_cost;
mod quick_games;
mod rows;
mod samples;
mod scored;
mod series;
mod spsa;
mod text_weights;
mod trainer;
mod training;
mod training_log;

pub use error::TrainError;
pub use fit::{FitProgress, Fitting};
pub use samples::{Samples, Sampling};
pub use training::Training;
