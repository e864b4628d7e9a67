//! The engine, and the one search that it may be running.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::common::Message;
use crate::engine::Engine;
use crate::engine::background::{Event, Running};
use crate::rules::{Game, Position};
use crate::search::{Limits, Options, Purpose, Report};

/// Why the engine searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchJob {
    Move,
    /// Fills the tables on the opponent's time. What it proves serves whichever turn is played.
    Ponder,
    Analyse,
}

/// A search. It is kept when it has ended by itself, so that it is not started again.
pub struct CurrentSearch {
    pub job: SearchJob,
    pub report: Option<Report>,
    pub ended: bool,
    /// Whether it was told to end.
    pub is_hurried: bool,
    position: Position,
    started: Instant,
    running: Running,
}

impl CurrentSearch {
    pub fn is_for(&self, job: SearchJob, game: &Game) -> bool {
        self.job == job && self.position == *game.position()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

pub struct Searches {
    current: Option<CurrentSearch>,
    /// The number of the latest search. The news of earlier ones may still be on its way.
    number: u64,
    engine: Engine,
    news: Sender<Message>,
}

impl Searches {
    pub fn new(engine: Engine, news: Sender<Message>) -> Searches {
        Searches { current: None, number: 0, engine, news }
    }

    pub fn current(&self) -> Option<&CurrentSearch> {
        self.current.as_ref()
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The engine, with no search running.
    pub fn idle_engine(&mut self) -> &mut Engine {
        self.cancel();
        &mut self.engine
    }

    /// Makes the search end soon, with a last report.
    pub fn hurry(&mut self) {
        if let Some(search) = &mut self.current {
            search.is_hurried = true;
            search.running.stop();
        }
    }

    /// Ends the search. Nothing more is heard of it.
    pub fn cancel(&mut self) {
        self.current = None;
    }

    pub fn start(&mut self, job: SearchJob, game: &Game, limits: &Limits) {
        let started = Instant::now();
        self.number += 1;
        let number = self.number;
        let news = self.news.clone();
        let purpose = if job == SearchJob::Move { Purpose::Play } else { Purpose::Analyse };
        let Options { move_overhead, whole_turn, .. } = *self.engine.options();
        let moves = if whole_turn { 1 } else { game.rules().moves_left(game.position()).into() };
        let limits = limits.less_overhead(Duration::from_millis(move_overhead.into()), moves);
        let running = self.idle_engine().go(game, purpose, &limits, move |event| {
            // Nobody listens once the protocol has quit.
            let _ = news.send(Message::Search(number, event));
        });
        self.current = Some(CurrentSearch {
            job,
            report: None,
            ended: false,
            is_hurried: false,
            position: *game.position(),
            started,
            running,
        });
    }

    pub fn is_current(&self, number: u64) -> bool {
        self.current.is_some() && number == self.number
    }

    /// Takes in news, and returns the search if the news is a report of the current one.
    pub fn hear(&mut self, number: u64, event: Event) -> Option<&CurrentSearch> {
        let search = self.current.as_mut().filter(|_| number == self.number)?;
        search.ended = matches!(event, Event::Done(_));
        let (Event::Progress(report) | Event::Done(report)) = event else { return None };
        search.report = Some(report);
        Some(search)
    }
}
