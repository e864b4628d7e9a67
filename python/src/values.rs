//! The library's answers as the dataclasses of `slavina/_values.py`. Each tuple has the fields in their order there.

use std::time::Duration;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use slavina::progressive_chess::{Duals, Mates};
use slavina::proofs::{BookPage, BookTurn};
use slavina::{Line, Outcome, Report, Verdict};

use crate::arguments::side_name;
use crate::moves::Turn;

pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

/// An instance of the class with this name.
pub fn new<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();

    MODULE.get_or_try_init(py, || py.import("slavina._values").map(Bound::unbind))?.bind(py).call_method1(class, fields)
}

pub fn outcome(py: Python, outcome: Outcome) -> Value {
    new(py, "Outcome", (outcome.score(), outcome.winner().map(side_name), outcome.to_string()))
}

pub fn verdict(py: Python, verdict: Verdict) -> Value {
    new(py, "Verdict", (verdict.name(), within(verdict)))
}

pub fn report<'py>(py: Python<'py>, report: &Report) -> Value<'py> {
    let Report { verdict, depth, nodes, time, .. } = *report;
    let lines = report.lines.iter().map(|it| line(py, it)).collect::<PyResult<Vec<_>>>()?;
    new(py, "Report", (verdict.name(), within(verdict), report.score(), lines, depth, nodes, milliseconds(time)))
}

fn line<'py>(py: Python<'py>, line: &Line) -> Value<'py> {
    new(py, "Line", (Turn::list(&line.turns), line.verdict.name(), within(line.verdict), line.score, line.safe))
}

pub fn mates<'py>(py: Python<'py>, mates: &Mates) -> Value<'py> {
    let Mates { is_complete, is_shortest, is_italian, nodes, time, .. } = *mates;
    let (unique, dual) = match &mates.duals {
        Duals::Unique => (Some(true), None),
        Duals::Dual(turn) => (Some(false), Some(Turn::from(turn))),
        Duals::Unknown => (None, None),
    };
    let turns = Turn::list(&mates.turns);
    let ms = milliseconds(time);
    new(py, "Mates", (mates.exists(), turns, is_complete, is_shortest, is_italian, unique, dual, nodes, ms))
}

pub fn book_page<'py>(py: Python<'py>, page: &BookPage) -> Value<'py> {
    let turn = |BookTurn { turn, bounds, within, reply, .. }: &BookTurn| {
        new(py, "BookTurn", (Turn::from(turn), bounds.result(), *within, reply.as_ref().map(Turn::from)))
    };
    let [won, open, lost] =
        [&page.won, &page.open, &page.lost].map(|it| it.iter().map(turn).collect::<PyResult<Vec<_>>>());
    new(py, "BookPage", (page.bounds.result(), page.within, page.best.as_ref().map(Turn::from), won?, open?, lost?))
}

fn within(verdict: Verdict) -> Option<u32> {
    if let Verdict::Win(series) | Verdict::Loss(series) = verdict { Some(series) } else { None }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
