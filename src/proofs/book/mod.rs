//! The opening book: a view of checked proofs, and nothing else.

mod builder;
mod compiled;
mod export;
mod finishing;
mod known;
mod lists;
mod lookup;
mod turn_values;
mod view;

#[cfg(test)]
mod tests;

pub use builder::BookBuilder;
pub use finishing::find as finishing_turn;
pub use known::ProvenClaim;
pub use lookup::{BYTES_APPROACHED, Book, use_store};
pub use turn_values::{TurnValues, USUAL_MOVES, ValuedTurn, list_turns};
pub use view::{StoreView, StoreViews};
