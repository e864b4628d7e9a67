//! What an engine searches Progressive Giveaway with: the player and the solver, on the same tables.

use super::book::Book;
use super::play::choose_turn;
use super::prover::Tables;
use super::solver::{Solving, Target};
use crate::search::{OnProgress, Purpose, Report, Searcher, Task};

pub struct TurnSearcher(Tables);

impl TurnSearcher {
    pub fn new(memory: usize, book: Book) -> TurnSearcher {
        TurnSearcher(Tables::new(memory, book, None))
    }
}

impl Searcher for TurnSearcher {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        if let Some(outcome) = task.game.outcome() {
            return Report::game_over(outcome, task.game.side());
        }
        self.0.consult_book(task);
        if task.purpose != Purpose::Solve {
            return choose_turn(task, &self.0, progress);
        }
        let solving = Solving::new(task, &self.0, Target::Value, None);
        solving.run(|| progress(&solving.report()));
        solving.report()
    }
}
