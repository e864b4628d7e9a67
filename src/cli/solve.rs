//! `solve`: proves the value of positions.

use serde::Serialize;

use super::flags::Flags;
use super::positions::{self, Args, Search, Subject};
use super::{json_line, prose};
use crate::rules::{Game, Turn};
use crate::search::{Purpose, Report, Verdict};

pub fn run(args: &Args, flags: &Flags) -> anyhow::Result<()> {
    let write = if flags.json {
        |game: &_, id: Option<&_>, report: &_| json_line(&Row::new(game, id, report))
    } else {
        prose::describe
    };
    positions::run(args, flags, Search { purpose: Purpose::Solve, limits: flags.limits(), write })
}

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    result: &'static str,
    /// The most series that a proven win or loss takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    best: Option<String>,
    nodes: u64,
    ms: u64,
}

impl<'a> Row<'a> {
    pub fn new(game: &Game, id: Option<&'a str>, report: &Report) -> Row<'a> {
        Row {
            subject: Subject::new(game, id),
            result: report.verdict.name(),
            within: if let Verdict::Win(series) | Verdict::Loss(series) = report.verdict { Some(series) } else { None },
            best: report.best().map(Turn::to_string),
            nodes: report.nodes,
            ms: report.time.as_millis() as u64,
        }
    }
}
