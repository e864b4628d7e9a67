//! A search that runs in the background, as a protocol needs it.

use std::sync::{Arc, mpsc};

use super::{Engine, run};
use crate::board::Move;
use crate::rules::Game;
use crate::search::{Limits, Purpose, Report, Stop};

/// News from a search that runs in the background.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The search goes on.
    Progress(Report),
    /// At this depth it turns to this move, which has this place from 1 on.
    RootMove { depth: u32, mv: Move, place: usize },
    /// The search has ended. Every search sends this once, last, with a whole turn unless the game is over.
    Done(Report),
}

/// A search that runs in the background. Dropping it stops the search and waits for its last event.
pub(crate) struct Running {
    stop: Stop,
    ended: mpsc::Receiver<()>,
}

impl Running {
    /// Asks the search to end soon, and returns at once.
    pub(crate) fn stop(&self) {
        self.stop.request();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
        // Nothing is ever sent: the search drops its end of the channel.
        let _ = self.ended.recv();
    }
}

impl Engine {
    /// Starts a search in the background, and its clock now. Drop the previous search first.
    pub(crate) fn go(
        &mut self,
        game: &Game,
        purpose: Purpose,
        limits: &Limits,
        mut on_event: impl FnMut(Event) + Send + 'static,
    ) -> Running {
        let task = self.task(game, purpose, &Limits { stop: Stop::default(), ..limits.clone() });
        let (alive, ended) = mpsc::channel();
        let running = Running { stop: task.limits.stop.clone(), ended };
        let searcher = Arc::clone(&self.searcher);
        let options = self.options.clone();
        self.pool.spawn(move || {
            let report = run(&searcher, &options, &task, &mut |report| {
                on_event(match report.current_move {
                    Some((mv, place)) => Event::RootMove { depth: report.depth, mv, place },
                    None => Event::Progress(report.clone()),
                });
            });
            on_event(Event::Done(report));
            drop((searcher, alive));
        });
        running
    }
}
