//! Working on a position for days: the proof-number search with a store as its memory.

mod agenda;
mod estimate;
mod frontier;
mod run;
mod saver;
mod work;

pub use frontier::most_useful;
pub use run::{CampaignStatus, prove};
