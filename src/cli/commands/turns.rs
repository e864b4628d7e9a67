//! `turns`: lists or counts the different ways to play a series.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::json;

use crate::cli::flags::Flags;
use crate::cli::load::LoadArgs;
use crate::cli::output::{json_line, print};
use crate::notation::algebraic_turn;
use crate::rules::{Game, Turn, Walk, Walker};

#[derive(clap::Args)]
pub struct TurnsArgs {
    #[command(flatten)]
    pub load: LoadArgs,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
}

pub fn run(args: &TurnsArgs, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    if args.count { count(&game, flags) } else { list(&game, flags) }
}

fn count(game: &Game, flags: &Flags) -> anyhow::Result<()> {
    let started = Instant::now();
    let turns = flags.count(|may_go_on| game.counting().count_turns(game.position(), flags.memory(), may_go_on))?;
    let ms = started.elapsed().as_secs_f64() * 1000.0;
    Ok(print(&if flags.json { json_line(&json!({ "turns": turns, "ms": ms })) } else { format!("{turns} turns\n") })?)
}

fn list(game: &Game, flags: &Flags) -> anyhow::Result<()> {
    let (rules, start) = (game.rules(), game.position());
    let mut out = BufWriter::new(io::stdout().lock());
    let write = |moves: &[_], _: &_| {
        let (turn, algebraic) = (Turn::from(moves).to_string(), algebraic_turn(rules, start, moves));
        let text = if flags.json {
            json_line(&json!({ "turn": turn, "algebraic": algebraic }))
        } else {
            format!("{turn}  {algebraic}\n")
        };
        out.write_all(text.as_bytes()).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    if rules.goes_on(start) {
        flags.count(|may_go_on| {
            match Walker::new(flags.memory()).for_each_turn(rules, start, may_go_on, write) {
                Walk::Complete => Some(Ok(())),
                Walk::Stopped(error) => Some(Err(error)),
                Walk::Cut => None,
            }
        })??;
    }
    Ok(out.flush()?)
}
