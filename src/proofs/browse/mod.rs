//! Going through the proofs as a player does.

mod excerpt;
mod main_line;
mod page;

pub use excerpt::{Excerpt, ExcerptAnswer};
pub use page::{BookPage, BookTurn, Browser, advise};
