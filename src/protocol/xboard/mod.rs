//! XBoard's protocol, version 2, with the whole-turn extension. `docs/protocol.md` is its specification.

mod book;
mod command;
mod extension;
mod features;
mod inbox;
mod mouse;
mod pgn;
mod play;
pub mod plies;
mod refusal;
mod session;
mod setboard;
mod thinking;
mod timing;

use std::io::{self, Write};
use std::iter;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use super::common::{Message, PERFT_GRACE, Preset};
use crate::engine::Engine;
use command::XboardCommand;
use inbox::{Interruption, XboardInbox, XboardRequest};
use session::XboardSession;

/// Obeys commands until `quit`, or until the input has ended and nothing is left to answer.
pub(super) fn serve(
    engine: Engine,
    preset: Preset,
    sender: Sender<Message>,
    messages: &Receiver<Message>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut session = XboardSession::new(engine, preset, sender);
    let mut inbox = XboardInbox::default();
    while let Ok(first) = messages.recv() {
        // Lines come first: a `force` that arrives together with the end of a search still prevents the move.
        iter::once(first).chain(messages.try_iter()).for_each(|message| inbox.receive(message));
        loop {
            if let Some(request) = next_request(&mut inbox, &mut session) {
                if request.command == Ok(XboardCommand::Quit) {
                    return Ok(());
                }
                let started = Instant::now();
                session.answer(request, &mut |_| {
                    messages.try_iter().for_each(|message| inbox.receive(message));
                    !inbox.ends_count() || started.elapsed() < PERFT_GRACE
                });
            } else if let Some((number, event)) = inbox.news.pop_front() {
                session.hear(number, event);
            } else {
                break;
            }
            carry_on(&mut session, out)?;
        }
        if inbox.has_ended && session.wind_down() {
            break;
        }
    }
    Ok(())
}

fn next_request(inbox: &mut XboardInbox, session: &mut XboardSession) -> Option<XboardRequest> {
    if !session.is_thinking() {
        return inbox.pop();
    }
    inbox.pop_while_thinking().or_else(|| {
        match inbox.interruption()? {
            Interruption::MoveNow => session.searches.hurry(),
            Interruption::Abort => session.pause(),
        }
        if session.is_thinking() { None } else { inbox.pop() }
    })
}

/// Moves go out before the search is changed: stopping one takes a moment, and the clock is running.
fn carry_on(session: &mut XboardSession, out: &mut impl Write) -> io::Result<()> {
    session.make_due_moves();
    session.prompt_user();
    out.write_all(session.take_replies().as_bytes())?;
    out.flush()?;
    session.start_due_search();
    Ok(())
}
