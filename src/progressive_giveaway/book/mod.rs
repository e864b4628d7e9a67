//! The opening book of Progressive Giveaway: a view of checked proofs, and nothing else.

mod compiled;
mod export;
mod known;
mod lookup;
mod survey;
mod view;

pub use compiled::{BookBuilder, LAST_SERIES_WHOLE};
pub use known::ProvenClaim;
pub use lookup::{BYTES_APPROACHED, Book, use_store};
pub use survey::{Survey, SurveyedTurn, USUAL_MOVES, list_turns};
pub use view::StoreView;
