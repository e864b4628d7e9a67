//! `verify`: checks proofs.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use serde::Serialize;
use serde_json::json;

use crate::cli::flags::Flags;
use crate::cli::output::json_line;
use crate::cli::stores;
use crate::notation::write_fen;
use crate::progressive_giveaway::book::{StoreView, strategy};
use crate::progressive_giveaway::proof::{Bounds, Verified};
use crate::progressive_giveaway::store::{Store, StoreFinding};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Turn};

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Stores, which are folders to search for *.proof, single files, or - for standard input
    #[arg(required = true, value_name = "STORE")]
    proofs: Vec<PathBuf>,
    /// Print each strategy as lines `FEN ; turn`; with --fen or --moves, only the one for that position
    #[arg(long)]
    export: bool,
}

#[derive(Default, Serialize)]
struct VerifyRow {
    file: String,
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
}

pub fn run(args: &VerifyArgs, flags: &Flags) -> anyhow::Result<()> {
    let store = Store::new(stores::read(&args.proofs, 0)?);
    if args.export {
        return export(store, flags);
    }
    let findings = stores::with_bar(flags, Some(&store), drop, |checking| store.findings(0, checking))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for (row, text) in findings.iter().map(describe) {
        out.write_all(if flags.json { json_line(&row) } else { format!("{}: {text}\n", row.file) }.as_bytes())?;
    }
    out.flush()?;
    stores::refuse(findings.iter().filter_map(StoreFinding::fault))
}

/// The row, and the same for people.
fn describe(StoreFinding { path, game, checked, .. }: &StoreFinding) -> (VerifyRow, String) {
    let (fen, moves) =
        (game.map(|game| game.fen()), game.map(|game| game.series_moves().to_string()).unwrap_or_default());
    let row = VerifyRow { file: path.display().to_string(), fen, moves, result: "unknown", ..VerifyRow::default() };
    let (&(bounds, size), game) = match (checked, game) {
        (Ok(valid), Some(game)) => (valid, game),
        (checked, _) => {
            let error = checked.clone().err().unwrap_or_default();
            return (VerifyRow { error: Some(error.clone()), ..row }, format!("not valid: {error}"));
        }
    };
    let within = bounds.has_winner().then_some(size.length);
    let after = if row.moves.is_empty() { String::new() } else { format!(" after {}", row.moves) };
    let claim = bounds.describe(game.side(), within);
    let text = format!("valid: {claim} from {}{after}; positions: {}", game.fen(), size.positions);
    (VerifyRow { result: bounds.result(), bounds, valid: true, within, positions: Some(size.positions), ..row }, text)
}

fn export(store: Store, flags: &Flags) -> anyhow::Result<()> {
    let (pool, view) = (flags.pool()?, Arc::new(StoreView::whole(store)));
    if flags.fen.is_some() || flags.moves.is_some() {
        let game = flags.game()?;
        return print_strategy(pool.install(|| strategy(&view, &game))?, flags);
    }
    for file in &view.store.files {
        file.content.as_ref().map_err(|fault| anyhow::anyhow!("{}: {fault}", file.path.display()))?;
    }
    for entry in &view.store.entries {
        let whole = || match entry.proof.premises.is_empty() {
            true => entry.proof.check_by_itself().map_err(anyhow::Error::from),
            false => {
                view.checking(&|| true, |checking| view.store.check(entry, checking)).map_err(anyhow::Error::msg)?;
                Ok(strategy(&view, &entry.proof.game)?)
            }
        };
        print_strategy(pool.install(whole).with_context(|| view.store.path(entry).display().to_string())?, flags)?;
    }
    Ok(())
}

fn print_strategy(Verified { game, steps, .. }: Verified, flags: &Flags) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for step in steps {
        // A FEN stands for the start of a series, so the moves already made join the turn.
        let (start, made) =
            if step.position.moves_made() > 0 { game.series_so_far() } else { (step.position, Vec::new()) };
        let (fen, turn) = (write_fen(&RULES, &start), Turn::from(&[&made[..], &step.turn].concat()[..]).to_string());
        let line =
            if flags.json { json_line(&json!({ "fen": fen, "turn": turn })) } else { format!("{fen} ; {turn}\n") };
        out.write_all(line.as_bytes())?;
    }
    Ok(out.flush()?)
}
