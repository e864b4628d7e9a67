//! Making the evaluations' weights from self-play.

mod adam;
pub mod proof_cost;
mod samples;
pub mod terms;
mod trainer;

pub use samples::{Sampling, fit_file};

use crate::variant::{Evaluation, Variant};
use proof_cost::ProofCostTrainer;
use terms::{AntichessTrainer, ChessTrainer, SeriesTrainer};
use trainer::Trainer;

/// The trainer of the weights that a variant plays with.
pub fn trainer(variant: &Variant) -> &'static dyn Trainer {
    match variant.evaluation() {
        Evaluation::Chess => &ChessTrainer,
        Evaluation::Antichess => &AntichessTrainer,
        Evaluation::ProgressiveChess => &SeriesTrainer,
        Evaluation::ProgressiveGiveaway => &ProofCostTrainer,
    }
}
