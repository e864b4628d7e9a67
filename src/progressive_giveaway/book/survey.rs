//! What the book knows of each turn in a position.

use std::ops::ControlFlow;

use super::Book;
use crate::board::Move;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn, Walk, Walker};

/// A tenth of a second or so, since a person waits for it.
const MOST_MOVES: u64 = 500_000;
const WALK_MEMORY: usize = 32 << 20;

/// Every turn of a position, in the order of the turn generator.
#[derive(Default)]
pub struct Survey {
    /// Those that are not known to lose.
    pub open: Vec<Turn>,
    pub lost: Vec<Lost>,
}

pub struct Lost {
    pub turn: Turn,
    /// The winner's reply, unless the turn ends the game.
    pub reply: Option<Turn>,
    /// The most series that the game lasts, that of the turn included.
    pub length: u32,
}

impl Survey {
    /// Whether the book refutes some turn, or all lose at once.
    pub fn is_known(&self) -> bool {
        self.open.is_empty() || self.lost.iter().any(|lost| lost.reply.is_some())
    }
}

impl Book {
    /// Nothing if the turns are too many to list.
    pub fn survey(&self, position: &Position) -> Option<Survey> {
        if RULES.outcome(position).is_some() {
            return None;
        }
        let (mut survey, mut made) = (Survey::default(), 0);
        let may_make = |moves| {
            made += moves;
            made <= MOST_MOVES
        };
        let sort = |moves: &[Move], end: &Position| {
            let turn = Turn::from(moves);
            match (RULES.outcome(end).and_then(|outcome| outcome.winner()), self.win(end)) {
                (Some(winner), _) if winner != position.side() => {
                    survey.lost.push(Lost { turn, reply: None, length: 1 });
                }
                (_, Some(win)) => survey.lost.push(Lost { turn, reply: Some(win.turn), length: win.length + 1 }),
                _ => survey.open.push(turn),
            }
            ControlFlow::<()>::Continue(())
        };
        let walk = Walker::new(WALK_MEMORY).for_each_turn(&RULES, position, may_make, sort);
        (walk == Walk::Complete).then_some(survey)
    }
}
