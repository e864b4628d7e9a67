//! The opening book of Progressive Giveaway: a view of checked proofs, and nothing else.

mod builder;
mod compiled;
mod export;
mod finishing;
mod known;
mod lists;
mod lookup;
mod survey;
mod view;

#[cfg(test)]
mod tests;

pub use builder::BookBuilder;
pub use known::ProvenClaim;
pub use lookup::{BYTES_APPROACHED, Book, use_store};
pub use survey::{Survey, SurveyedTurn, USUAL_MOVES, list_turns};
pub use view::StoreView;
