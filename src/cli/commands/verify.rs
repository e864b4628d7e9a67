//! `verify`: checks proofs, and says what they prove of a position.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use serde::Serialize;
use serde_json::json;
use slavina::files::printable;
use slavina::proofs::{Bounds, GameValue, Store, StoreFinding, Verification, Verified};
use slavina::{Game, Variant};

use crate::cli::flags::Flags;
use crate::cli::output::json_line;
use crate::cli::stores::{self, CheckArgs};

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Stores, which are folders to search for *.proof, single files, or - for standard input
    #[arg(required = true, value_name = "STORE")]
    proofs: Vec<PathBuf>,
    /// Fail unless this is proven for the side to move, at the start or after --fen and --moves: win, loss or draw
    #[arg(long, value_name = "RESULT")]
    expect: Option<GameValue>,
    /// Print each strategy as lines `FEN ; turn`; with --fen or --moves, only the one for that position
    #[arg(long, conflicts_with = "expect")]
    export: bool,
    #[command(flatten)]
    check: CheckArgs,
}

#[derive(Default, Serialize)]
struct VerifyRow {
    file: String,
    variant: Option<&'static str>,
    fen: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    moves: String,
    result: &'static str,
    #[serde(flatten)]
    bounds: Bounds,
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Beside an error: whether the check came to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<bool>,
    /// Marks the last row, which is about the position that was asked for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    summary: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<bool>,
}

impl VerifyRow {
    fn new(file: String, game: Option<&Game>, bounds: Bounds) -> VerifyRow {
        let moves = game.map(|game| game.series_moves().to_string()).unwrap_or_default();
        let variant = game.map(|game| game.variant().name());
        VerifyRow {
            file,
            variant,
            fen: game.map(Game::fen),
            moves,
            result: bounds.result(),
            bounds,
            ..VerifyRow::default()
        }
    }
}

pub fn run(args: &VerifyArgs, flags: &Flags) -> anyhow::Result<()> {
    flags.check_has_proofs("verify")?;
    let has_position = flags.fen.is_some() || flags.moves.is_some();
    // An empty store proves no result, which is an answer to `--expect`.
    let sources = if args.expect.is_some() { stores::open(&args.proofs)? } else { stores::open_some(&args.proofs)? };
    let store = Store::union(&sources);
    let flags = &flags.for_game_of(&store);
    let game = flags.game()?;
    let variants = store.variants();
    let name = game.variant().name();
    let asks_for_game = flags.variant.is_some() || has_position || args.expect.is_some();
    if asks_for_game && !variants.is_empty() && !variants.contains(&name) {
        bail!("the proofs are of {}, not of {name}; --variant names the game", variants.join(" and "));
    }
    if args.export {
        let options = args.check.options(flags);
        return match has_position {
            true => print_strategy(&store.strategy(&game, &options)?, flags),
            false => store.strategies(&options)?.try_for_each(|strategy| print_strategy(&strategy?, flags)),
        };
    }
    let found = args.check.with_bar(flags, store.proof_count(), drop, |options| store.verify(&game, &options))?;
    let place = if has_position { name_of(&game) } else { format!("the start position{}", game_note(&game)) };
    let summary = match found.bounds == Bounds::default() {
        true => format!("nothing is proven of {place}"),
        false => format!("{} from {place}", found.bounds.describe(game.side(), found.within)),
    };
    let verdict = judge(args, &store, &found, &summary);
    let last_line = if !flags.json {
        format!("Result: {summary}\n")
    } else if has_position || args.expect.is_some() {
        json_line(&VerifyRow {
            valid: found.faults().next().is_none(),
            within: found.within,
            summary: true,
            passed: args.expect.map(|_| verdict.is_ok()),
            ..VerifyRow::new(args.proofs[0].display().to_string(), Some(&game), found.bounds)
        })
    } else {
        String::new()
    };
    let line = |finding| if flags.json { json_line(&row(finding)) } else { describe(finding) };
    let printed = print_lines(found.findings.iter().map(line).chain([last_line]));
    // A reader that has gone must not turn a failure into a success.
    verdict.and(printed)
}

/// The error for what is not valid, or not as expected.
fn judge(args: &VerifyArgs, store: &Store, found: &Verification, summary: &str) -> anyhow::Result<()> {
    stores::refuse(found.faults())?;
    let Some(expected) = args.expect else { return Ok(()) };
    ensure!(store.proof_count() > 0, "there is no proof in {}", args.proofs[0].display());
    ensure!(found.bounds.value() == Some(expected), "a {} is expected, but the result is: {summary}", expected.name());
    Ok(())
}

fn row(StoreFinding { path, game, checked, .. }: &StoreFinding) -> VerifyRow {
    let row = |bounds| VerifyRow::new(path.display().to_string(), game.as_ref(), bounds);
    match checked {
        Ok(valid) => VerifyRow {
            valid: true,
            within: valid.bounds.has_winner().then_some(valid.length),
            positions: Some(valid.positions),
            ..row(valid.bounds)
        },
        Err(fault) => {
            VerifyRow { error: Some(fault.to_string()), checked: Some(fault.is_invalid()), ..row(Bounds::default()) }
        }
    }
}

fn describe(StoreFinding { path, game, checked, .. }: &StoreFinding) -> String {
    let text = match (checked, game) {
        (Ok(valid), Some(game)) => {
            let claim = valid.bounds.describe(game.side(), Some(valid.length));
            format!("valid: {claim} from {}; positions: {}", name_of(game), valid.positions)
        }
        (Ok(_), None) => "valid".into(),
        (Err(fault), _) => stores::describe(fault),
    };
    format!("{}: {text}\n", printable(&path.display().to_string()))
}

/// The FEN, and the moves that have been made in its series.
fn name_of(game: &Game) -> String {
    let moves = game.series_moves();
    let moves = if moves.is_empty() { String::new() } else { format!(" after {moves}") };
    format!("{}{moves}{}", game.fen(), game_note(game))
}

/// Names the game, unless it is the one that the commands mean by default.
fn game_note(game: &Game) -> String {
    if game.variant() == Variant::standard() { String::new() } else { format!(" in {}", game.variant().name()) }
}

fn print_strategy(strategy: &Verified, flags: &Flags) -> anyhow::Result<()> {
    print_lines(strategy.turns().map(|(fen, turn)| match flags.json {
        true => json_line(&json!({ "fen": fen, "turn": turn.to_string() })),
        false => format!("{fen} ; {turn}\n"),
    }))
}

fn print_lines(mut lines: impl Iterator<Item = String>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    lines.try_for_each(|line| out.write_all(line.as_bytes()))?;
    Ok(out.flush()?)
}
