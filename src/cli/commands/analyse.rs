//! `analyse`: finds the best turns of positions.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::Serialize;
use slavina::{Comparison, Engine, Line, Purpose, Report, Turn};

use super::solve::SolveRow;
use crate::cli::flags::{Flags, cores};
use crate::cli::output::{json_line, print};
use crate::cli::positions::{self, BestKeys, ListArgs, Question};
use crate::cli::prose;

const DEFAULT_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[group(skip)]
pub struct AnalyseArgs {
    #[command(flatten)]
    pub positions: ListArgs,
    /// Give the value of this turn and its refutation, and compare it with the best
    #[arg(long, value_name = "TURN", conflicts_with = "file")]
    rate: Option<String>,
}

pub fn run(args: &AnalyseArgs, flags: &Flags) -> anyhow::Result<()> {
    if let Some(turn) = &args.rate {
        return rate(turn, flags);
    }
    let json = |question: &_, report: &_| json_line(&AnalyseRow::new(question, report));
    let write = if flags.json { json } else { prose::describe };
    positions::search_each(&args.positions, flags, Purpose::Analyse, &flags.limits_or(DEFAULT_TIME), write)
}

#[derive(Serialize)]
struct AnalyseRow<'a> {
    #[serde(flatten)]
    solved: SolveRow<'a>,
    #[serde(flatten)]
    safety: Option<SafetyKey>,
    score: i32,
    depth: u32,
    pv: Vec<String>,
    lines: Vec<LineRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<LineRow>,
}

#[derive(Serialize)]
struct LineRow {
    #[serde(flatten)]
    best: BestKeys,
    result: &'static str,
    #[serde(flatten)]
    safety: Option<SafetyKey>,
    score: i32,
    pv: Vec<String>,
}

/// The key that only progressive chess has.
#[derive(Serialize)]
struct SafetyKey {
    safe: Option<bool>,
}

impl SafetyKey {
    fn new(question: &Question, line: Option<&Line>) -> Option<SafetyKey> {
        question.game.is_progressive_chess().then(|| SafetyKey { safe: line.and_then(|line| line.safe) })
    }
}

fn written(turns: &[Turn]) -> Vec<String> {
    turns.iter().map(Turn::to_string).collect()
}

impl LineRow {
    fn new(question: &Question, line: &Line) -> LineRow {
        let best = BestKeys::tested(question, line.turns.first(), line.verdict);
        let safety = SafetyKey::new(question, Some(line));
        LineRow { best, result: line.verdict.name(), safety, score: line.score, pv: written(&line.turns) }
    }
}

impl<'a> AnalyseRow<'a> {
    fn new(question: &'a Question, report: &Report) -> AnalyseRow<'a> {
        AnalyseRow {
            solved: SolveRow::new(question, report),
            safety: SafetyKey::new(question, report.lines.first()),
            score: report.score(),
            depth: report.depth,
            pv: report.lines.first().map(|line| written(&line.turns)).unwrap_or_default(),
            lines: report.lines.iter().map(|line| LineRow::new(question, line)).collect(),
            refutation: Vec::new(),
            versus: None,
        }
    }
}

fn rate(text: &str, flags: &Flags) -> anyhow::Result<()> {
    let question = Question::new(flags.game()?);
    let game = &question.game;
    let moves = flags.read_moves(game, text).context("--rate")?;
    ensure!(!moves.is_empty(), "--rate: there is no move");
    let mut engine = Engine::new(game.variant(), flags.options(cores()))?;
    let comparison = engine.compare(game, &moves[..].into(), &flags.limits_or(DEFAULT_TIME)).context("--rate")?;
    if flags.json {
        let refutation = written(comparison.refutation());
        let versus = Some(LineRow::new(&question, comparison.best()));
        let row = AnalyseRow { refutation, versus, ..AnalyseRow::new(&question, &comparison.report) };
        return Ok(print(&json_line(&row))?);
    }
    Ok(print(&describe(&question, &comparison)?)?)
}

/// A rated turn, for people.
fn describe(question: &Question, comparison: &Comparison) -> anyhow::Result<String> {
    let game = &question.game;
    let rated = comparison.rated();
    let (turn, replies) = rated.turns.split_first().expect("a line is never empty");
    let mut text = prose::heading(question);
    text += &format!("\nTurn    {}  ({turn})\n", game.algebraic(turn)?);
    text += &format!("Result  {}\n", prose::value(game, rated.verdict, rated));
    text += &prose::safety(game, rated);
    if !replies.is_empty() {
        let mut after = game.clone();
        after.play_turn(turn)?;
        let title = if comparison.refutation().is_empty() { "Reply  " } else { "Refuted" };
        text += &format!("{title} {}\n", after.algebraic_line(replies)?);
    }
    text += &match &comparison.rival {
        Some(rival) => {
            prose::titled_line(if comparison.is_clearly_worse() { "Better" } else { "Similar" }, game, rival)
        }
        None => "Best    no better turn was found\n".into(),
    };
    text.extend(comparison.others.iter().map(|line| prose::titled_line("Or", game, line)));
    Ok(text)
}
