//! `replay`: checks game records, and writes them again.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use slavina::{Outcome, Record, Turn};

use crate::cli::flags::Flags;
use crate::cli::output::json_line;
use crate::cli::records::{self, GameKeys, Source};

#[derive(clap::Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    source: Source,
    /// Write the games as PGN
    #[arg(long, conflicts_with_all = ["json", "xboard"])]
    pgn: bool,
    /// Write the games as PGN that XBoard loads, with passes
    #[arg(long, conflicts_with = "json")]
    xboard: bool,
}

#[derive(Serialize)]
struct ReplayRow<'a> {
    #[serde(flatten)]
    subject: GameKeys,
    variant: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    areas: Option<String>,
    start: String,
    turns: Vec<Text<Turn>>,
    fen: String,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
}

/// Goes into JSON as it prints, with no string between.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub fn run(args: &ReplayArgs, flags: &Flags) -> anyhow::Result<()> {
    records::for_each(&args.source, flags, |number, record, out| {
        let text = match args {
            ReplayArgs { pgn: true, .. } => record.pgn(),
            ReplayArgs { xboard: true, .. } => record.pgn_for_xboard(),
            _ if flags.json => json(number, &record),
            _ => prose(number, &record)?,
        };
        Ok(out.write_all(text.as_bytes())?)
    })
}

fn json(number: u64, record: &Record) -> String {
    let game = &record.game;
    json_line(&ReplayRow {
        subject: GameKeys::new(number, record),
        variant: record.game.variant().name(),
        areas: game.areas().map(ToString::to_string),
        start: game.at_start().fen(),
        turns: game.turns().into_iter().map(Text).collect(),
        fen: game.fen(),
        outcome: game.outcome().map_or("*", Outcome::score),
        result: record.result,
        warnings: &record.warnings,
    })
}

fn prose(number: u64, record: &Record) -> anyhow::Result<String> {
    let moves = record.game.at_start().algebraic_line(&record.game.turns())?;
    let heading = GameKeys::new(number, record).heading();
    Ok(format!("{}{heading}\n{moves}\n\n{}\n", if number > 1 { "\n" } else { "" }, record.diagram()))
}
