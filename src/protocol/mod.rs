//! Lines in, lines out: the protocols that GUIs and scripts speak.

mod input;
mod searches;
pub mod uci;
pub mod xboard;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::engine::{Engine, Event};
use crate::rules::Game;
use crate::variant::Variant;
use input::Line;

const NAME: &str = concat!("Slavina ", env!("CARGO_PKG_VERSION"));
/// The most that `perft` takes beside the search's tables.
const PERFT_BYTES: usize = 64 << 20;
/// For so long a `perft` lets nothing interrupt it, since scripts send `quit` right behind one.
const PERFT_GRACE: Duration = Duration::from_secs(1);
/// What follows a position that was refused. To answer for the one before it would mislead.
const NO_POSITION: &str = "there is no position, since the last one was refused";

/// What the command line has told the engine about the games to come.
pub struct Preset {
    /// The variant that was asked for by name.
    pub variant: Option<&'static Variant>,
    /// A position that a GUI will set up, but cannot describe in full, or hand to the engine without passes.
    pub position: Option<Game>,
}

/// What a protocol waits for. Input and searches share one channel, so that neither has to be polled.
enum Message {
    Line(Line),
    EndOfInput,
    /// News from the search with this number.
    Search(u64, Event),
}

/// Talks to a GUI or a script until it quits or the input ends.
pub fn serve(engine: Engine, preset: Preset, input: impl Read + Send + 'static, mut out: impl Write) -> io::Result<()> {
    let mut lines = input::lines(BufReader::new(input)).peekable();
    let serve = if lines.peek().is_some_and(uci::is_opened_by) { uci::serve } else { xboard::serve };
    let (sender, messages) = mpsc::channel();
    let to_protocol = sender.clone();
    // Never joined: after `quit` it may still be waiting for input.
    thread::Builder::new().name("input".into()).spawn(move || {
        lines.map(Message::Line).chain([Message::EndOfInput]).try_for_each(|message| to_protocol.send(message).ok())
    })?;
    serve(engine, preset, sender, &messages, &mut out)
}
