//! UCI, with the whole-turn extension. `docs/uci.md` is its specification.

mod command;
mod go;
mod replies;
mod session;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender};

use command::Command;
use session::Session;

use super::input::Line;
use super::{Message, Preset};
use crate::engine::Engine;

/// Whether a first line shows that the talk is in UCI. People leave out `uci` itself when they type.
pub(super) fn is_opened_by(line: &Line) -> bool {
    let first_word = line.as_ref().ok().and_then(|line| line.split_whitespace().next());
    matches!(first_word, Some("uci" | "debug" | "isready" | "ucinewgame" | "setoption" | "position"))
}

/// Obeys commands until `quit`, or until the input has ended and nothing is left to answer.
///
/// They are obeyed in order, so a script may send all of them at once. Those that need the engine wait for its move.
pub(super) fn serve(
    engine: Engine,
    preset: Preset,
    sender: Sender<Message>,
    messages: &Receiver<Message>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut session = Session::new(engine, preset, sender);
    let mut waiting = VecDeque::new();
    let (mut input_ended, mut stops_waiting) = (false, 0);
    while let Ok(message) = messages.recv() {
        match message {
            Message::Line(line) => {
                let command = Command::read(line);
                stops_waiting += usize::from(is_stop(&command));
                waiting.push_back(command);
            }
            Message::EndOfInput => input_ended = true,
            Message::Search(number, event) => session.hear(number, event),
        }
        loop {
            out.write_all(session.take_replies().as_bytes())?;
            out.flush()?;
            let is_due = waiting.front().is_some_and(|command| !session.owes_move() || !must_wait(command));
            if is_due && let Some(command) = waiting.pop_front() {
                stops_waiting -= usize::from(is_stop(&command));
                match command {
                    Ok(Command::Quit) => return Ok(()),
                    command => session.answer(command),
                }
                continue;
            }
            let is_in_the_way = session.is_endless() && (input_ended || !waiting.is_empty());
            if !(stops_waiting > 0 || is_in_the_way) || !session.stop() {
                break;
            }
        }
        if input_ended && !session.owes_move() {
            break;
        }
    }
    Ok(())
}

fn is_stop(command: &Result<Command, String>) -> bool {
    matches!(command, Ok(Command::Stop | Command::Quit))
}

fn must_wait(command: &Result<Command, String>) -> bool {
    !matches!(command, Err(_) | Ok(Command::IsReady | Command::Stop | Command::PonderHit | Command::Ignored))
}
