//! `mate`: is there a mate in this series of progressive chess?

use serde::Serialize;
use slavina::progressive_chess::{Duals, MateFinder, Mates};
use slavina::{Turn, Variant};

use crate::cli::flags::Flags;
use crate::cli::output::{BadCall, json_line};
use crate::cli::positions::{self, BestKeys, PositionKeys, Question, Tests};
use crate::cli::prose;

#[derive(clap::Args)]
#[group(skip)]
pub struct MateArgs {
    #[command(flatten)]
    pub positions: positions::ListArgs,
    /// List the different mates: one series for each final position
    #[arg(long)]
    all: bool,
    /// Tell whether the mate is the only one, or has a dual; another order of its moves is one
    #[arg(long, conflicts_with = "all")]
    duals: bool,
}

pub fn run(args: &MateArgs, flags: &Flags) -> anyhow::Result<()> {
    let flags = Flags { variant: flags.variant.or(Variant::named("progressive-italian")), ..flags.clone() };
    if !flags.variant().new_game().is_progressive_chess() {
        let name = flags.variant().name();
        return Err(BadCall(format!(
            "mate is for progressive-italian and progressive-scottish; for {name}, use solve"
        ))
        .into());
    }
    let asked = Asked { all: args.all, duals: args.duals };
    let write = if flags.json { json } else { describe };
    positions::answer_each(&args.positions, &flags, Tests::Ignored, |options| {
        let finder = MateFinder::new(options)?;
        let limits = flags.limits();
        Ok(move |question: &Question, ()| {
            let find = match asked {
                Asked { all: true, .. } => MateFinder::find_all,
                Asked { duals: true, .. } => MateFinder::find_duals,
                _ => MateFinder::find,
            };
            let mates = find(&finder, &question.game, &limits).expect("the game is progressive chess");
            Ok(write(question, &mates, asked).into())
        })
    })
}

#[derive(Clone, Copy)]
struct Asked {
    all: bool,
    duals: bool,
}

#[derive(Serialize)]
struct MateRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    mate: Option<bool>,
    #[serde(flatten)]
    best: BestKeys,
    #[serde(skip_serializing_if = "Option::is_none")]
    italian_mate: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(flatten)]
    duals: Option<DualKeys>,
    #[serde(flatten)]
    list: Option<List>,
    nodes: u64,
    ms: u64,
}

#[derive(Serialize)]
struct DualKeys {
    unique: Option<bool>,
    dual: Option<String>,
}

#[derive(Serialize)]
struct List {
    mates: Vec<String>,
    complete: bool,
}

fn json(question: &Question, mates: &Mates, Asked { all, duals }: Asked) -> String {
    let best = mates.turns.first();
    let dual_keys = || match &mates.duals {
        Duals::Unique => DualKeys { unique: Some(true), dual: None },
        Duals::Dual(turn) => DualKeys { unique: Some(false), dual: Some(turn.to_string()) },
        Duals::Unknown => DualKeys { unique: None, dual: None },
    };
    json_line(&MateRow {
        subject: question.keys(),
        mate: mates.exists(),
        best: BestKeys::new(question, best),
        italian_mate: best.map(|_| mates.is_italian),
        shortest: best.map(|_| mates.is_shortest),
        duals: (duals && best.is_some()).then(dual_keys),
        list: all
            .then(|| List { mates: mates.turns.iter().map(Turn::to_string).collect(), complete: mates.is_complete }),
        nodes: mates.nodes,
        ms: mates.time.as_millis() as u64,
    })
}

fn describe(question: &Question, mates: &Mates, Asked { all, duals }: Asked) -> String {
    let game = &question.game;
    let mut text = prose::heading(question) + "\n";
    let written = |turn: &Turn| format!("{}  ({turn})", game.algebraic(turn).expect("a mate is legal"));
    text.extend(mates.turns.iter().map(|turn| format!("Mate    {}\n", written(turn))));
    if mates.is_italian {
        let which = if mates.turns.len() > 1 { "the first" } else { "it" };
        text += &format!("Note    {which} is an Italian mate: each way out gives check too early\n");
    }
    if !mates.turns.is_empty() && !mates.is_shortest {
        text += "Note    there may be a shorter one: the search reached its limit\n";
    }
    text += &match &mates.duals {
        _ if !duals || mates.turns.is_empty() => String::new(),
        Duals::Unique => "Duals   none: no other moves, and no other order, mate as quickly\n".into(),
        Duals::Dual(turn) => format!("Dual    {}\n", written(turn)),
        Duals::Unknown => "Duals   not known: the search reached its limit\n".into(),
    };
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
