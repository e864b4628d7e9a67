//! Lines in, lines out: UCI and XBoard's protocol, from the engine's side.

mod common;
mod input;
mod searches;
mod uci;
pub(crate) mod xboard;

pub use common::Preset;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;

use crate::engine::Engine;
use common::Message;

/// Talks to a GUI or a script until it quits or the input ends. The first line decides which protocol is spoken.
///
/// An engine program passes its standard input and output. Only a failed write, or a lack of threads, is an error.
///
/// ```
/// use slavina::protocol::{self, Preset};
/// use slavina::{Engine, Options, Variant};
///
/// let engine = Engine::new(Variant::named("chess").unwrap(), Options::default())?;
/// let input = "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3\n";
/// let mut output = Vec::new();
/// protocol::serve(engine, Preset::default(), input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"bestmove d8h4\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
