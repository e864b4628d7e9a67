//! How far the work on a store has come, for those who wait for it.

use std::time::Duration;

use super::book::TurnValues;
use super::checker::Bounds;
use crate::rules::Position;

/// How far the work on a position of a store has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoreProgress {
    /// What the store proves of the position.
    pub bounds: Bounds,
    /// Its turns, unless they are too many to count.
    pub turns: Option<TurnCount>,
    /// If only one of them is undecided, the turns where the line from it first has several.
    pub later_turns: Option<TurnCount>,
    /// The nodes of all runs.
    pub nodes: u64,
    /// The nodes of this run.
    pub new_nodes: u64,
    /// The time of this run.
    pub time: Duration,
    /// The proofs that this run has made.
    pub new_proofs: usize,
    /// A rough guess at the nodes that a result needs yet.
    pub nodes_left: Option<f64>,
    /// Whether that comes from the turns that were refuted. If not, it is usually far too low.
    pub is_from_record: bool,
}

/// The turns of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnCount {
    /// The number of their series.
    pub series: u16,
    /// Those that are not refuted.
    pub open: usize,
    /// All of them.
    pub all: usize,
}

impl TurnCount {
    pub(crate) fn of(position: &Position, values: &TurnValues) -> TurnCount {
        TurnCount { series: position.series(), open: values.open.len(), all: values.open.len() + values.lost.len() }
    }
}
