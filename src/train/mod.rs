//! Making the evaluations' weights, and the margins of a search, from self-play.

mod adam;
mod nnue;
pub mod proof_cost;
mod quick_games;
mod samples;
mod scored;
mod spsa;
mod terms;
mod trainer;
mod training_log;

pub use samples::Sampling;
pub use spsa::Spsa;
pub use trainer::{FitError, FitProgress, Fitting};
pub use training_log::TrainingLog;

use crate::alphabeta::eval::{AntichessInputs, ChessInputs};
use crate::variant::{Evaluation, Variant};
use nnue::NnueTrainer;
use proof_cost::ProofCostTrainer;
use terms::SeriesTrainer;
use trainer::Trainer;

/// The trainer of the weights that a variant plays with.
pub fn trainer(variant: &Variant) -> &'static dyn Trainer {
    match variant.evaluation() {
        Evaluation::Chess => &NnueTrainer::<ChessInputs>::CHESS,
        Evaluation::Antichess => &NnueTrainer::<AntichessInputs>::ANTICHESS,
        Evaluation::ProgressiveChess => &SeriesTrainer,
        Evaluation::ProgressiveGiveaway => &ProofCostTrainer,
    }
}
