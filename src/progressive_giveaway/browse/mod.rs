//! Going through the proofs as a player does. The last turns that the book leaves out are found again here.

mod excerpt;
mod page;

pub use excerpt::{Excerpt, excerpt};
pub use page::{BookPage, Browser, advise};
