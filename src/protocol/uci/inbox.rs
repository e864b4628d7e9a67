//! The commands that have been read and not yet obeyed, and which of them cannot wait for the engine's move.

use std::collections::VecDeque;

use super::command::UciCommand;
use super::session::UciSession;
use crate::protocol::common::Message;

type UciRequest = Result<UciCommand, String>;

#[derive(Default)]
pub struct UciInbox {
    requests: VecDeque<UciRequest>,
    /// How many of them are `stop` or `quit`, and how many `isready`.
    stops: usize,
    pings: usize,
    has_ended: bool,
}

impl UciInbox {
    /// The news of a search is dropped.
    pub fn push(&mut self, message: Message) {
        match message {
            Message::Line(line) => {
                let request = UciCommand::read(line);
                self.stops += usize::from(is_stop(&request));
                self.pings += usize::from(request == Ok(UciCommand::IsReady));
                self.requests.push_back(request);
            }
            Message::EndOfInput => self.has_ended = true,
            Message::Search(..) => {}
        }
    }

    /// The next request that is due. During a search `isready` overtakes those that wait, unless they are about to be
    /// obeyed.
    pub fn pop(&mut self, session: &UciSession) -> Option<UciRequest> {
        if session.owes_move() && must_wait(self.requests.front()?) {
            let goes_on = !self.has_stop() && !session.is_stopping() && !session.is_endless();
            return (goes_on && self.take_is_ready()).then_some(Ok(UciCommand::IsReady));
        }
        let request = self.requests.pop_front()?;
        self.stops -= usize::from(is_stop(&request));
        self.pings -= usize::from(request == Ok(UciCommand::IsReady));
        Some(request)
    }

    /// Takes out an `isready`, wherever it waits. Returns whether there was one.
    pub fn take_is_ready(&mut self) -> bool {
        let place =
            (self.pings > 0).then(|| self.requests.iter().position(|it| *it == Ok(UciCommand::IsReady))).flatten();
        self.pings -= usize::from(place.is_some());
        place.and_then(|place| self.requests.remove(place)).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn has_stop(&self) -> bool {
        self.stops > 0
    }

    /// Whether the input has ended.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}

fn is_stop(request: &UciRequest) -> bool {
    matches!(request, Ok(UciCommand::Stop | UciCommand::Quit))
}

fn must_wait(request: &UciRequest) -> bool {
    !matches!(
        request,
        Err(_) | Ok(UciCommand::IsReady | UciCommand::Stop | UciCommand::PonderHit | UciCommand::Ignored)
    )
}
