//! What both protocols share.

use std::time::Duration;

use super::input::InputLine;
use crate::engine::background::Event;
use crate::rules::Game;
use crate::variant::Variant;

pub const NAME: &str = concat!("Slavina ", env!("CARGO_PKG_VERSION"));
/// The most that `perft` takes beside the search's tables.
pub const PERFT_BYTES: usize = 64 << 20;
/// For so long a `perft` lets nothing interrupt it, since scripts send `quit` right behind one.
pub const PERFT_GRACE: Duration = Duration::from_secs(1);
/// What follows a position that was refused. To answer for the one before it would mislead.
pub const NO_POSITION: &str = "there is no position, since the last one was refused";

/// What the engine is told about the games to come, before a GUI speaks to it.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Preset {
    /// The variant to play until the GUI names another. Without one, that is chess.
    pub variant: Option<&'static Variant>,
    /// A position that a GUI will set up, but cannot describe in full, or hand to the engine without passes.
    pub position: Option<Game>,
}

/// What a protocol waits for. Input and searches share one channel, so that neither has to be polled.
pub enum Message {
    Line(InputLine),
    EndOfInput,
    /// News from the search with this number.
    Search(u64, Event),
}
