//! Lines in, lines out: the protocols that GUIs and scripts speak.

mod input;
pub mod xboard;

use std::io::{self, BufReader};
use std::sync::mpsc;
use std::thread;

use input::Line;

use crate::engine::{Engine, Event};
use crate::rules::Game;
use crate::variant::Variant;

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

/// Talks to a GUI or a script on standard input and output, until it quits or the input ends.
pub fn serve(engine: Engine, preset: Preset) -> io::Result<()> {
    let mut lines = input::lines(BufReader::new(io::stdin())).peekable();
    if matches!(lines.peek(), Some(Ok(first)) if first == "uci") {
        return Err(io::Error::new(io::ErrorKind::Unsupported, "this engine speaks XBoard's protocol, not UCI"));
    }
    let (sender, messages) = mpsc::channel();
    let to_protocol = sender.clone();
    // Never joined: after `quit` it may still be waiting for input.
    thread::Builder::new().name("input".into()).spawn(move || {
        lines.map(Message::Line).chain([Message::EndOfInput]).try_for_each(|message| to_protocol.send(message).ok())
    })?;
    xboard::serve(engine, preset, sender, &messages, &mut io::stdout())
}
