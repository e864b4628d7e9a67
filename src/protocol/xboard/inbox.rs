//! The commands that have been read and not yet obeyed, and which of them cannot wait for the engine's move.

use std::collections::VecDeque;

use super::command::Command;
use super::refusal::Refusal;
use crate::engine::Event;
use crate::protocol::Message;
use crate::protocol::input::Line;

/// A line, and what it asks for.
pub struct Request {
    pub line: String,
    pub command: Result<Command, Refusal>,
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
pub struct Inbox {
    requests: VecDeque<Request>,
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

impl Inbox {
    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Line(line) => self.push(line),
            Message::EndOfInput => self.has_ended = true,
            Message::Search(number, event) => self.news.push_back((number, event)),
        }
    }

    fn push(&mut self, line: Line) {
        let request = match line {
            Err(bad) if bad.text.starts_with("setboard") => {
                Request { command: Ok(Command::Setboard(Err(bad.cause))), line: bad.text }
            }
            Ok(line) => Request { command: line.parse(), line },
            Err(bad) => Request { command: Err(Refusal::command(bad.cause)), line: bad.text },
        };
        self.pushed += 1;
        match request.command {
            Ok(Command::MoveNow) => self.stops.push_back((self.pushed, self.pushed)),
            Ok(Command::Quit) => self.stops.push_back((self.pushed, 0)),
            Ok(Command::Force | Command::New | Command::Result | Command::Analyze) => {
                self.stops.push_back((self.pushed, self.last_to_need_move));
            }
            Ok(Command::Usermove(_) | Command::Go | Command::Playother | Command::Undo | Command::Remove) => {
                self.last_to_need_move = self.pushed;
            }
            _ => {}
        }
        if matches!(request.command, Ok(Command::MoveNow | Command::Quit)) {
            self.last_to_end_count = self.pushed;
        }
        self.requests.push_back(request);
    }

    pub fn pop(&mut self) -> Option<Request> {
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
    pub fn pop_while_thinking(&mut self) -> Option<Request> {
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
fn leaves_the_search_alone(command: &Command) -> bool {
    matches!(command, Command::Ignored | Command::Post(_) | Command::Ponder(_) | Command::Draw | Command::Status)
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
            let mut inbox = Inbox::default();
            lines.split('|').for_each(|line| inbox.push(Ok(line.into())));
            assert_eq!(inbox.interruption(), expected, "{lines}");
        }
    }

    #[test]
    fn what_has_been_obeyed_counts_no_more() {
        let mut inbox = Inbox::default();
        ["?", "go", "force"].into_iter().for_each(|line| inbox.push(Ok(line.into())));
        let after_each = [(); 3].map(|()| inbox.pop().and_then(|_| inbox.interruption()));
        assert_eq!(after_each, [Some(Interruption::MoveNow), Some(Interruption::Abort), None]);
    }
}
