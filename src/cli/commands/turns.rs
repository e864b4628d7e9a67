//! `turns`: lists or counts the different ways to play a series.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;
use slavina::{LimitReached, ListedTurn, TurnList};

use crate::cli::flags::Flags;
use crate::cli::load::LoadArgs;
use crate::cli::output::{BadCall, json_line, print};

#[derive(clap::Args)]
pub struct TurnsArgs {
    #[command(flatten)]
    pub load: LoadArgs,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// In progressive chess, only the turns that are proven to allow no mate in the next series
    #[arg(long)]
    safe: bool,
}

#[derive(Serialize)]
struct ListedRow {
    turn: String,
    algebraic: String,
    fen: String,
}

pub fn run(args: &TurnsArgs, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    let options = flags.options(1);
    let turns = if args.safe { TurnList::safe(&game, &options) } else { Some(TurnList::new(&game, &options)) };
    let turns = turns.ok_or_else(|| {
        let name = game.variant().name();
        BadCall(format!("--safe is for progressive-italian and progressive-scottish, not for {name}"))
    })?;
    if args.count { count(&turns, flags) } else { list(&turns, flags) }
}

fn count(turns: &TurnList, flags: &Flags) -> anyhow::Result<()> {
    let started = Instant::now();
    let turns = turns.count(&flags.limits()).map_err(cut_short)?;
    let ms = started.elapsed().as_secs_f64() * 1000.0;
    Ok(print(&if flags.json { json_line(&json!({ "turns": turns, "ms": ms })) } else { format!("{turns} turns\n") })?)
}

fn list(turns: &TurnList, flags: &Flags) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let write = |listed: ListedTurn| {
        let turn = listed.turn().to_string();
        let algebraic = listed.algebraic();
        let text = if flags.json {
            json_line(&ListedRow { turn, algebraic, fen: listed.fen() })
        } else {
            format!("{turn}  {algebraic}\n")
        };
        out.write_all(text.as_bytes()).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    match turns.for_each(&flags.limits(), write).map_err(cut_short)? {
        ControlFlow::Break(error) => Err(error.into()),
        ControlFlow::Continue(()) => Ok(out.flush()?),
    }
}

fn cut_short(limit: LimitReached) -> BadCall {
    BadCall::cut_short(limit == LimitReached::Nodes)
}
