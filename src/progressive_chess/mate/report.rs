//! The answer to a question about mates.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use parking_lot::Mutex;

use super::sweep::Sweep;
use super::{Finding, Hunt, SLICE};
use crate::board::Move;
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::{Budget, Meter, Task};

/// The mates that a search of one series has found.
#[derive(Debug)]
pub struct Mates {
    /// One series for each different final position, in the order of their texts.
    pub turns: Vec<Turn>,
    /// Whether it is proven that there are no others.
    pub is_complete: bool,
    pub nodes: u64,
    pub time: Duration,
}

impl Mates {
    /// Searches on every thread of the current rayon pool, for one mate or for `all`. Nothing unless the game is
    /// progressive chess.
    pub fn find(task: &Task, memory: usize, all: bool) -> Option<Mates> {
        let (rules, start, budget) = (ProgressiveChess::of(task.game.rules())?, task.game.position(), Budget::of(task));
        // Even a list of all begins with the hunt, as the sweep alone may take long to come upon any mate.
        let finding =
            if rules.outcome(start).is_some() { Finding::NoMate } else { find_one(rules, start, &budget, memory) };
        let (turns, is_complete) = match finding {
            Finding::Mate(turn) if all => find_all(rules, start, &turn, &budget, memory),
            Finding::Mate(turn) => (vec![turn], false),
            _ => (Vec::new(), finding == Finding::NoMate),
        };
        Some(Mates { turns, is_complete, nodes: budget.nodes(), time: task.started.elapsed() })
    }

    /// Whether there is a mate, if that is known.
    pub fn exists(&self) -> Option<bool> {
        (self.is_complete || !self.turns.is_empty()).then_some(!self.turns.is_empty())
    }
}

fn find_one(rules: ProgressiveChess, start: &Position, budget: &Budget, memory: usize) -> Finding {
    let hunt = Hunt::new(rules, start, memory, rayon::current_num_threads());
    rayon::broadcast(|_| hunt.work(&mut Meter::new(budget), u64::MAX));
    hunt.finding()
}

/// The list ends early if it would fill its half of the memory.
fn find_all(
    rules: ProgressiveChess,
    start: &Position,
    first: &Turn,
    budget: &Budget,
    memory: usize,
) -> (Vec<Turn>, bool) {
    let (sweep, found) = (Sweep::new(rules, start, memory / 2), Mutex::new(HashMap::<_, Turn>::new()));
    let room = (memory / 2 / (256 + 8 * usize::from(start.moves_left()))).max(1);
    let add = |moves: &[Move]| {
        let mut found = found.lock();
        if found.len() < room {
            let known = found.entry(*rules.play_all(start, moves).board()).or_insert_with(|| moves.into());
            if moves.len() < known.len() {
                *known = moves.into();
            }
        }
        if found.len() < room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let _ = add(first);
    rayon::broadcast(|_| {
        let mut meter = Meter::new(budget);
        while !sweep.is_complete() && found.lock().len() < room && meter.has_time() {
            sweep.run(&mut meter, SLICE, add);
            meter.wait();
        }
    });
    let mut turns: Vec<Turn> = found.into_inner().into_values().collect();
    turns.sort_by_cached_key(Turn::to_string);
    let is_complete = sweep.is_complete() && turns.len() < room;
    (turns, is_complete)
}
