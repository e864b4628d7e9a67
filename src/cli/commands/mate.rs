//! `mate`: is there a mate in this series of progressive chess?

use serde::Serialize;

use crate::cli::flags::Flags;
use crate::cli::output::{BadCall, json_line};
use crate::cli::positions::{self, PositionKeys};
use crate::cli::prose;
use crate::notation::algebraic_turn;
use crate::progressive_chess::mate::{MateFinder, Mates};
use crate::rules::{Game, Turn};
use crate::variant::Variant;

#[derive(clap::Args)]
#[group(skip)]
pub struct MateArgs {
    #[command(flatten)]
    positions: positions::ListArgs,
    /// List the different mates: one series for each final position
    #[arg(long)]
    all: bool,
}

pub fn run(args: &MateArgs, flags: &Flags) -> anyhow::Result<()> {
    let flags = Flags { variant: flags.variant.or(Some(Variant::italian())), ..flags.clone() };
    if flags.variant().new_game().rules().early_check().is_none() {
        let name = flags.variant().name();
        return Err(BadCall(format!(
            "mate is for progressive-italian and progressive-scottish; for {name}, use solve"
        ))
        .into());
    }
    let (all, write) = (args.all, if flags.json { json } else { describe });
    positions::answer_each(&args.positions, &flags, |options| {
        let (finder, limits) = (MateFinder::new(options)?, flags.limits());
        Ok(move |game: &Game, id: Option<&str>, ()| {
            let mates = if all { finder.find_all(game, &limits) } else { finder.find(game, &limits) };
            Ok(write(game, id, &mates.expect("the game is progressive chess"), all).into())
        })
    })
}

#[derive(Serialize)]
struct MateRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    mate: Option<bool>,
    best: Option<String>,
    #[serde(flatten)]
    list: Option<List>,
    nodes: u64,
    ms: u64,
}

#[derive(Serialize)]
struct List {
    mates: Vec<String>,
    complete: bool,
}

fn json(game: &Game, id: Option<&str>, mates: &Mates, all: bool) -> String {
    json_line(&MateRow {
        subject: PositionKeys::new(game, id),
        mate: mates.exists(),
        best: mates.turns.first().map(Turn::to_string),
        list: all
            .then(|| List { mates: mates.turns.iter().map(Turn::to_string).collect(), complete: mates.is_complete }),
        nodes: mates.nodes,
        ms: mates.time.as_millis() as u64,
    })
}

fn describe(game: &Game, id: Option<&str>, mates: &Mates, all: bool) -> String {
    let mut text = prose::heading(game, id) + "\n";
    for turn in &mates.turns {
        text += &format!("Mate    {}  ({turn})\n", algebraic_turn(game.rules(), game.position(), turn));
    }
    let result = match mates.exists() {
        None => "not known: the search reached its limit".into(),
        Some(false) => "no mate in this series".into(),
        Some(true) if !all => format!("{:?} mates in this series", game.side()),
        Some(true) if mates.is_complete => format!("different mates: {}, and there are no others", mates.turns.len()),
        Some(true) => {
            format!("different mates: {} when the search reached its limit or filled --hash", mates.turns.len())
        }
    };
    text + &format!("Result  {result}\nSearch  {} nodes, {:.2} s\n", mates.nodes, mates.time.as_secs_f64())
}
