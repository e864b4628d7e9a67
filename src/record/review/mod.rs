//! Finding the errors in a game, and showing them as text, in PGN and on a page.

mod assessment;
mod game;
mod graph;
mod move_list;
mod notes;
mod page;
mod reviewer;
mod turn;

pub use game::Review;
pub use page::ReviewPage;
pub use turn::{Judgement, Mistake, TurnReview};
