//! UCI, with the whole-turn extension. `docs/uci.md` is its specification.

mod command;
mod go;
mod inbox;
mod replies;
mod session;
mod strength;
mod wdl;

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use vampirc_uci::UciMessage;

use super::common::{Message, PERFT_GRACE, Preset};
use super::input::InputLine;
use crate::engine::Engine;
use command::UciCommand;
use inbox::UciInbox;
use session::UciSession;

/// Whether a first line shows that the talk is in UCI. People leave out `uci` itself when they type.
pub(super) fn is_opened_by(line: &InputLine) -> bool {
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
    let mut session = UciSession::new(engine, preset, sender);
    let mut inbox = UciInbox::default();
    while let Ok(message) = messages.recv() {
        match message {
            Message::Search(number, event) => session.hear(number, event),
            message => inbox.push(message),
        }
        loop {
            send(out, &session.take_replies())?;
            match inbox.pop(&session) {
                Some(Ok(UciCommand::Quit)) => return Ok(()),
                Some(Ok(UciCommand::Perft(turns))) => {
                    let started = Instant::now();
                    session.perft(turns, &mut |_| started.elapsed() < PERFT_GRACE || attend(&mut inbox, messages, out));
                }
                Some(command) => session.answer(command),
                None => {
                    let is_in_the_way = session.is_endless() && (inbox.has_ended() || !inbox.is_empty());
                    if !(inbox.has_stop() || is_in_the_way) || !session.stop() {
                        break;
                    }
                }
            }
        }
        if inbox.has_ended() && !session.owes_move() {
            break;
        }
    }
    Ok(())
}

/// Listens during a count, and returns whether it may go on.
fn attend(inbox: &mut UciInbox, messages: &Receiver<Message>, out: &mut impl Write) -> bool {
    messages.try_iter().for_each(|message| inbox.push(message));
    while !inbox.has_stop() && inbox.take_is_ready() {
        if send(out, &format!("{}\n", UciMessage::ReadyOk)).is_err() {
            return false;
        }
    }
    !inbox.has_stop()
}

fn send(out: &mut impl Write, replies: &str) -> io::Result<()> {
    out.write_all(replies.as_bytes())?;
    out.flush()
}
