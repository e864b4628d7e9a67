//! Making the evaluation's weights: the search measures its own effort in self-play, and networks are fitted to that.

mod fit;
mod sample;
mod self_play;

pub use fit::fit;
pub use sample::Sample;
pub use self_play::play_game;
