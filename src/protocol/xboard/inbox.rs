//! The commands that have been read and not yet obeyed, and which of them cannot wait for the engine's move.

use std::collections::VecDeque;

use super::command::Command;
use super::refusal::Refusal;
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
pub struct Inbox(VecDeque<Request>);

impl Inbox {
    pub fn push(&mut self, line: Line) {
        self.0.push_back(match line {
            Ok(line) => Request { command: line.parse(), line },
            Err(bad) => Request { command: Err(Refusal::command(bad.cause)), line: bad.text },
        });
    }

    pub fn pop(&mut self) -> Option<Request> {
        self.0.pop_front()
    }

    /// The next request, unless it must wait for the engine's move.
    pub fn pop_while_thinking(&mut self) -> Option<Request> {
        let waits = self.0.front()?.command.as_ref().is_ok_and(|command| !leaves_the_search_alone(command));
        if waits { None } else { self.pop() }
    }

    pub fn interruption(&self) -> Option<Interruption> {
        let mut move_is_needed = false;
        for command in self.0.iter().flat_map(|request| &request.command) {
            match command {
                Command::MoveNow => return Some(Interruption::MoveNow),
                Command::Quit => return Some(Interruption::Abort),
                Command::Force | Command::New | Command::Result | Command::Analyze => {
                    return Some(if move_is_needed { Interruption::MoveNow } else { Interruption::Abort });
                }
                Command::Usermove(_) | Command::Go | Command::Playother | Command::Undo | Command::Remove => {
                    move_is_needed = true;
                }
                _ => {}
            }
        }
        None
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
}
