//! The turns of a position, one at a time.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use slavina::{Game, Limits, Options, Stop, TurnList};

use crate::arguments::bad_value;
use crate::moves::Turn;
use crate::worker::{self, Worker};

/// The most turns that are handed over at once. To wake a thread for each would take longer than to find it.
const LARGEST_BATCH: usize = 1024;

/// The turns that `Game.legal_turns` finds.
#[pyclass(module = "slavina._slavina")]
pub struct TurnIterator {
    batch: std::vec::IntoIter<slavina::Turn>,
    /// The library calls a visitor for each turn. This is the thread that it waits on between two batches.
    walk: Option<Worker<Vec<slavina::Turn>>>,
}

impl TurnIterator {
    pub fn new(game: &Game, safe: bool) -> PyResult<TurnIterator> {
        turn_list(game, safe)?;
        if game.moves_left() == 1 && !safe {
            let turns = game.legal_moves().chunks(1).map(slavina::Turn::from).collect::<Vec<_>>();
            return Ok(TurnIterator { batch: turns.into_iter(), walk: None });
        }
        let game = game.clone();
        let (sender, receiver) = mpsc::sync_channel(0);
        let walk = Worker::start(receiver, move |stop| send_turns(&game, safe, stop, &sender))?;
        Ok(TurnIterator { batch: Default::default(), walk: Some(walk) })
    }
}

#[pymethods]
impl TurnIterator {
    fn __iter__(iterator: Py<TurnIterator>) -> Py<TurnIterator> {
        iterator
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Turn>> {
        if let (0, Some(walk)) = (self.batch.len(), &mut self.walk) {
            self.batch = walk.next(py)?.unwrap_or_default().into_iter();
        }
        Ok(self.batch.next().as_ref().map(Turn::from))
    }
}

/// The batches grow, so that who wants only a few turns waits for no more. Each safe turn may take long, and goes alone.
fn send_turns(game: &Game, safe: bool, stop: Stop, sender: &SyncSender<Vec<slavina::Turn>>) {
    let Ok(turns) = turn_list(game, safe) else { return };
    let mut batch = Vec::new();
    let mut size = 1;
    let _ = turns.for_each(&until(stop), |listed| {
        batch.push(listed.turn());
        if batch.len() < size {
            return ControlFlow::Continue(());
        }
        size = if safe { 1 } else { LARGEST_BATCH.min(2 * size) };
        sender.send(std::mem::take(&mut batch)).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    let _ = sender.send(batch);
}

pub fn count(py: Python, game: Game, safe: bool) -> PyResult<u64> {
    worker::run(py, move |stop| {
        turn_list(&game, safe)?.count(&until(stop)).map_err(|limit| PyRuntimeError::new_err(limit.to_string()))
    })
}

fn turn_list(game: &Game, safe: bool) -> PyResult<TurnList<'_>> {
    let options = Options::default();
    let turns = if safe { TurnList::safe(game, &options) } else { Some(TurnList::new(game, &options)) };
    turns.ok_or_else(|| not_progressive_chess("safe", game))
}

pub fn not_progressive_chess(name: &str, game: &Game) -> PyErr {
    bad_value(
        name,
        format!("it is for progressive-italian and progressive-scottish, not for {}", game.variant().name()),
    )
}

fn until(stop: Stop) -> Limits {
    let mut limits = Limits::default();
    limits.stop = stop;
    limits
}
