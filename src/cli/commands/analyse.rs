//! `analyse`: finds the best turns of positions.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::Serialize;

use super::solve::SolveRow;
use crate::cli::flags::{Flags, cores};
use crate::cli::output::{json_line, print};
use crate::cli::positions::{self, BestKeys, ListArgs, Question};
use crate::cli::prose;
use crate::engine::Engine;
use crate::notation::{algebraic_line, algebraic_turn};
use crate::rules::Turn;
use crate::search::{Line, Purpose, Report, Verdict};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// Two searches of one turn may differ by less than this.
const CLEAR_MARGIN: i32 = 50;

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
    score: i32,
    pv: Vec<String>,
}

fn written(turns: &[Turn]) -> Vec<String> {
    turns.iter().map(Turn::to_string).collect()
}

impl LineRow {
    fn new(question: &Question, line: &Line) -> LineRow {
        let best = BestKeys::tested(question, line.turns.first(), line.verdict);
        LineRow { best, result: line.verdict.name(), score: line.score, pv: written(&line.turns) }
    }
}

impl<'a> AnalyseRow<'a> {
    fn new(question: &'a Question, report: &Report) -> AnalyseRow<'a> {
        AnalyseRow {
            solved: SolveRow::new(question, report),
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
    let (game, limits) = (&question.game, flags.limits_or(DEFAULT_TIME));
    let moves = flags.read_moves(game, text).context("--rate")?;
    ensure!(!moves.is_empty(), "--rate: there is no move");
    let mut engine = Engine::new(game.variant(), flags.options(cores()))?;
    let report = engine.rate(game, &moves[..].into(), &limits).context("--rate")?;
    let (rated, others) = (&report.lines[0], engine.analyse(game, &limits).lines);

    let (rules, position) = (game.rules(), game.position());
    let end = rules.play_all(position, &rated.turns[0]);
    let is_rated = |line: &Line| rules.play_all(position, &line.turns[0]) == end;
    let best = others.first().filter(|best| !is_rated(best) && best.rank() > rated.rank()).unwrap_or(rated);
    let is_worse = best.verdict.name() != rated.verdict.name()
        || rated.verdict == Verdict::Unknown && best.score - rated.score >= CLEAR_MARGIN;
    let is_refuted = match rated.verdict {
        Verdict::Loss(_) => true,
        // Beside a proven win, a turn that is not proven may win too.
        Verdict::Unknown => is_worse && best.verdict == Verdict::Unknown,
        Verdict::Win(_) | Verdict::Draw => is_worse,
    };
    let refutation = if is_refuted { &rated.turns[1..] } else { &[] };
    if flags.json {
        let (refutation, versus) = (written(refutation), Some(LineRow::new(&question, best)));
        return Ok(print(&json_line(&AnalyseRow { refutation, versus, ..AnalyseRow::new(&question, &report) }))?);
    }

    let value = |line: &Line| prose::value(game, line.verdict, line);
    let mut text = prose::heading(&question);
    text += &format!("\nTurn    {}  ({})\n", algebraic_turn(rules, position, &rated.turns[0]), rated.turns[0]);
    text += &format!("Result  {}\n", value(rated));
    if rated.turns.len() > 1 {
        let title = if is_refuted { "Refuted" } else { "Reply  " };
        text += &format!("{title} {}\n", algebraic_line(rules, &end, &rated.turns[1..]));
    }
    let title = if is_worse { "Better " } else { "Similar" };
    text += &match best {
        best if best == rated => "Best    no better turn was found\n".into(),
        best => format!("{title} {}: {}\n", algebraic_line(rules, position, &best.turns), value(best)),
    };
    text.extend(others.iter().skip(1).filter(|line| !is_rated(line)).map(|line| prose::other_line(game, line)));
    Ok(print(&text)?)
}
