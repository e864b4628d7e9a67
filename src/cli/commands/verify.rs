//! `verify`: checks proofs.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::cli::flags::Flags;
use crate::cli::input::Input;
use crate::cli::output::{BadCall, json_line, print};
use crate::cli::progress;
use crate::files::{Fault, checksummed};
use crate::notation::write_fen;
use crate::progressive_giveaway::proof::{self, GameValue, Verified, proofs_in};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Turn};

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Proofs, folders to search for *.proof, or - for standard input
    #[arg(required = true, value_name = "PROOF")]
    proofs: Vec<PathBuf>,
    /// Print a win or a loss as lines `FEN ; turn`, one for each position where the winner moves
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
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<usize>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    trusted: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(args: &VerifyArgs, flags: &Flags) -> anyhow::Result<()> {
    let files = gather(&args.proofs)?;
    if args.export {
        return files.iter().try_for_each(|file| export(file, flags));
    }
    let rows = check_all(&files, flags, |file, checked| Ok::<_, BadCall>(describe(file, checked?)))?;
    let mut refusals = Vec::new();
    for row in rows {
        let (row, text) = row?;
        print(&if flags.json { json_line(&row) } else { format!("{}: {text}\n", row.file) })?;
        refusals.extend(row.error.map(|error| format!("{}: {error}", row.file)));
    }
    if let [only] = &refusals[..] {
        bail!("{only}");
    }
    ensure!(refusals.is_empty(), "{} of {} proofs are not valid", refusals.len(), files.len());
    Ok(())
}

/// A file that could be read, as the checker judged it.
pub(super) type Checked = Result<Result<Verified, Fault>, BadCall>;

pub(super) fn check(file: &Path) -> Checked {
    let input = Input(file);
    Ok(proof::verify(&checksummed::load(input.open()?).map_err(|error| input.unreadable(error))?))
}

/// Checks files side by side, and returns what `keep` makes of each, in their order.
pub(super) fn check_all<T: Send>(
    files: &[PathBuf],
    flags: &Flags,
    keep: impl Fn(&Path, Checked) -> T + Sync,
) -> anyhow::Result<Vec<T>> {
    let pool = flags.pool()?;
    let bar = progress::bar("proofs", || Some(files.len() as u64));
    let kept = files.par_iter().with_max_len(1).map(|file| keep(file, check(file))).inspect(|_| bar.inc(1));
    Ok(pool.install(|| kept.collect()))
}

/// The proofs that a call names, of which there must be some.
pub(super) fn gather(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let files = paths.iter().map(|path| proofs_in(path)).collect::<Result<Vec<_>, _>>()?.concat();
    if files.is_empty() {
        return Err(BadCall(format!("there is no *.proof in {}", paths[0].display())).into());
    }
    Ok(files)
}

/// The row, and the same for people.
fn describe(file: &Path, checked: Result<Verified, Fault>) -> (VerifyRow, String) {
    let file = Input(file).name();
    let Verified { game, value, length, steps, trusted } = match checked {
        Ok(verified) => verified,
        Err(fault) => {
            let text = format!("not valid: {fault}");
            return (
                VerifyRow { file, result: "unknown", error: Some(fault.to_string()), ..VerifyRow::default() },
                text,
            );
        }
    };
    let (fen, moves, side) = (game.fen(), game.series_moves().to_string(), game.side());
    let mut text = match value {
        GameValue::Win => format!("valid: {side:?} wins in {length} series"),
        GameValue::Loss => format!("valid: {side:?} loses in {length} series"),
        GameValue::Draw => "valid: a draw".into(),
    };
    text += &format!(" from {fen}{}{moves}; positions: {}", if moves.is_empty() { "" } else { " after " }, steps.len());
    if !trusted.is_empty() {
        let endings = Vec::from_iter(trusted.iter().cloned()).join(", ");
        text += &format!("; taken on trust: a bishop that cannot be captured keeps its side from winning in {endings}");
    }
    let (within, positions) = ((value != GameValue::Draw).then_some(length), Some(steps.len()));
    (
        VerifyRow {
            file,
            fen: Some(fen),
            moves,
            result: value.name(),
            valid: true,
            within,
            positions,
            trusted,
            error: None,
        },
        text,
    )
}

fn export(file: &Path, flags: &Flags) -> anyhow::Result<()> {
    let name = Input(file).name();
    let Verified { game, value, steps, .. } = check(file)?.context(name.clone())?;
    if value == GameValue::Draw {
        return Err(BadCall(format!("--export: {name} proves a draw, which has no winner")).into());
    }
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
