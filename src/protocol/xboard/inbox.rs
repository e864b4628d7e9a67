//! The commands that have been read and not yet obeyed, and which of them cannot wait for the engine's move.

use std::collections::VecDeque;

use super::command::XboardCommand;
use super::refusal::Refusal;
use crate::engine::background::Event;
use crate::protocol::common::Message;
use crate::protocol::input::InputLine;

/// A line, and what it asks for.
pub struct XboardRequest {
    pub line: String,
    pub command: Result<XboardCommand, Refusal>,
}

/// How a waiting command ends the search for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// With the best turn so far.
    MoveNow,
    /// Without a move.
    Abort,
}

/// Commands are obeyed strictly in order, so a script may send a whole transcript at once. To stay responsive, the
/// engine looks ahead for those that end its search.
#[derive(Default)]
pub struct XboardInbox {
    requests: VecDeque<XboardRequest>,
    /// The requests so far, which number them from 1.
    pushed: usize,
    last_to_need_move: usize,
    /// For each waiting request that ends a search: its number, and that of the last one up to it that needs the move.
    stops: VecDeque<(usize, usize)>,
    /// The last request that ends a count too.
    last_to_end_count: usize,
    /// News from searches, each with its number.
    pub news: VecDeque<(u64, Event)>,
    /// Whether the input has ended.
    pub has_ended: bool,
}

impl XboardInbox {
    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Line(line) => self.push(line),
            Message::EndOfInput => self.has_ended = true,
            Message::Search(number, event) => self.news.push_back((number, event)),
        }
    }

    fn push(&mut self, line: InputLine) {
        let request = match line {
            Err(bad) if bad.text.starts_with("setboard") => {
                XboardRequest { command: Ok(XboardCommand::Setboard(Err(bad.cause))), line: bad.text }
            }
            Ok(line) => XboardRequest { command: line.parse(), line },
            Err(bad) => XboardRequest { command: Err(Refusal::command(bad.cause)), line: bad.text },
        };
        self.pushed += 1;
        match request.command {
            Ok(XboardCommand::MoveNow) => self.stops.push_back((self.pushed, self.pushed)),
            Ok(XboardCommand::Quit) => self.stops.push_back((self.pushed, 0)),
            Ok(XboardCommand::Force | XboardCommand::New | XboardCommand::Result | XboardCommand::Analyze) => {
                self.stops.push_back((self.pushed, self.last_to_need_move));
            }
            Ok(
                XboardCommand::Usermove(_)
                | XboardCommand::Go
                | XboardCommand::Playother
                | XboardCommand::Undo
                | XboardCommand::Remove,
            ) => {
                self.last_to_need_move = self.pushed;
            }
            _ => {}
        }
        if matches!(request.command, Ok(XboardCommand::MoveNow | XboardCommand::Quit)) {
            self.last_to_end_count = self.pushed;
        }
        self.requests.push_back(request);
    }

    pub fn pop(&mut self) -> Option<XboardRequest> {
        let request = self.requests.pop_front()?;
        if self.stops.front().is_some_and(|&(number, _)| number == self.popped()) {
            self.stops.pop_front();
        }
        Some(request)
    }

    fn popped(&self) -> usize {
        self.pushed - self.requests.len()
    }

    /// The next request, unless it must wait for the engine's move.
    pub fn pop_while_thinking(&mut self) -> Option<XboardRequest> {
        let waits = self.requests.front()?.command.as_ref().is_ok_and(|command| !leaves_the_search_alone(command));
        if waits { None } else { self.pop() }
    }

    /// Whether a `?` or a `quit` waits.
    pub fn ends_count(&self) -> bool {
        self.last_to_end_count > self.popped()
    }

    pub fn interruption(&self) -> Option<Interruption> {
        let &(_, needs_move) = self.stops.front()?;
        Some(if needs_move > self.popped() { Interruption::MoveNow } else { Interruption::Abort })
    }
}

/// `?` is not among these: what follows it, even `force`, is meant for after the move.
fn leaves_the_search_alone(command: &XboardCommand) -> bool {
    matches!(
        command,
        XboardCommand::Ignored
            | XboardCommand::HasMouse
            | XboardCommand::Post(_)
            | XboardCommand::Ponder(_)
            | XboardCommand::Draw
            | XboardCommand::Status
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_is_aborted_only_if_nothing_waits_for_its_move() {
        for (lines, expected) in [
            ("ping 1|usermove e2e4|st 1", None),
            ("ping 1|?|force", Some(Interruption::MoveNow)),
            ("ping 1|st 1|force|?", Some(Interruption::Abort)),
            ("usermove e2e4|new", Some(Interruption::MoveNow)),
            ("usermove e2e4|quit", Some(Interruption::Abort)),
        ] {
            let mut inbox = XboardInbox::default();
            lines.split('|').for_each(|line| inbox.push(Ok(line.into())));
            assert_eq!(inbox.interruption(), expected, "{lines}");
        }
    }

    #[test]
    fn what_has_been_obeyed_counts_no_more() {
        let mut inbox = XboardInbox::default();
        ["?", "go", "force"].into_iter().for_each(|line| inbox.push(Ok(line.into())));
        let after_each = [(); 3].map(|()| inbox.pop().and_then(|_| inbox.interruption()));
        assert_eq!(after_each, [Some(Interruption::MoveNow), Some(Interruption::Abort), None]);
    }
}
