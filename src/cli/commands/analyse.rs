//! `analyse`: finds the best turns of positions.

use std::time::Duration;

use serde::Serialize;

use super::solve;
use crate::cli::flags::Flags;
use crate::cli::output::json_line;
use crate::cli::positions::{self, ListArgs};
use crate::cli::prose;
use crate::rules::{Game, Turn};
use crate::search::{Line, Purpose, Report};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

pub fn run(args: &ListArgs, flags: &Flags) -> anyhow::Result<()> {
    let limits = flags.limits_or(DEFAULT_TIME);
    let write = if flags.json { json } else { prose::describe };
    positions::search_each(args, flags, Purpose::Analyse, &limits, write)
}

#[derive(Serialize)]
struct AnalyseRow<'a> {
    #[serde(flatten)]
    solved: solve::SolveRow<'a>,
    score: i32,
    depth: u32,
    pv: Vec<String>,
    lines: Vec<LineRow>,
}

#[derive(Serialize)]
struct LineRow {
    result: &'static str,
    score: i32,
    pv: Vec<String>,
}

fn json(game: &Game, id: Option<&str>, report: &Report) -> String {
    let pv = |line: &Line| line.turns.iter().map(Turn::to_string).collect();
    let line_row = |line: &Line| LineRow { result: line.verdict.name(), score: line.score, pv: pv(line) };
    json_line(&AnalyseRow {
        solved: solve::SolveRow::new(game, id, report),
        score: report.score(),
        depth: report.depth,
        pv: report.lines.first().map(pv).unwrap_or_default(),
        lines: report.lines.iter().map(line_row).collect(),
    })
}
