//! Lines in, lines out: the protocols that GUIs and scripts speak.

mod common;
mod input;
mod searches;
pub mod uci;
pub mod xboard;

pub use common::Preset;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;

use crate::engine::Engine;
use common::Message;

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
