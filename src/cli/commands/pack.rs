//! `pack` and `join`: make few files of a store, and add the proofs of others to it.

use std::path::{Path, PathBuf};

use serde_json::json;
use slavina::files::printable;
use slavina::proofs::{CheckOptions, Packing, ProofError, Store};

use crate::cli::flags::Flags;
use crate::cli::interrupt::{Interrupt, Interrupted};
use crate::cli::output::{BadCall, json_line, print};
use crate::cli::stores::{self, CheckArgs};

#[derive(clap::Args)]
pub struct PackArgs {
    /// The folder of proofs
    store: PathBuf,
    #[command(flatten)]
    check: CheckArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The folder to add to
    store: PathBuf,
    /// Other stores, or their files
    #[arg(required = true, value_name = "FROM")]
    others: Vec<PathBuf>,
    #[command(flatten)]
    check: CheckArgs,
}

pub fn pack(PackArgs { store: folder, check }: &PackArgs, flags: &Flags) -> anyhow::Result<()> {
    if !folder.is_dir() {
        return Err(BadCall(format!("cannot pack {}: it is not a folder", folder.display())).into());
    }
    let store = Store::open_lazily(folder)?;
    change(folder, store.proof_count(), check, flags, |options| store.pack(options))
}

pub fn join(JoinArgs { store: folder, others, check }: &JoinArgs, flags: &Flags) -> anyhow::Result<()> {
    let others = stores::open_some(others)?;
    let store = Store::create(folder)?;
    change(folder, others.iter().map(Store::proof_count).sum(), check, flags, |options| store.join(&others, options))
}

/// Changes a store after checking so many proofs. Ctrl-C ends the checks at once, but lets the writing finish.
fn change(
    folder: &Path,
    proofs: usize,
    check: &CheckArgs,
    flags: &Flags,
    change: impl FnOnce(&CheckOptions) -> Result<Packing, ProofError>,
) -> anyhow::Result<()> {
    let interrupt = Interrupt::catch()?;
    let changed = check.with_bar(flags, proofs, drop, |mut options| {
        options.stop = interrupt.stop();
        change(&options)
    });
    let packing = match changed {
        Err(ProofError::Stopped) => return Err(Interrupted.into()),
        changed => changed?,
    };
    let printed = print(&if flags.json { row(&packing) } else { describe(folder, &packing) });
    stores::refuse(packing.refused.iter().map(|(file, fault)| (file.as_path(), fault)))?;
    Ok(printed?)
}

fn row(Packing { refused, written, proofs, removed, .. }: &Packing) -> String {
    let name = |path: &PathBuf| path.display().to_string();
    let refused: Vec<_> = (refused.iter())
        .map(|(file, fault)| json!({ "file": name(file), "error": fault.to_string(), "checked": fault.is_invalid() }))
        .collect();
    let written: Vec<_> = written.iter().map(name).collect();
    json_line(&json!({ "proofs": proofs, "written": written, "removed": removed, "refused": refused }))
}

fn describe(folder: &Path, Packing { refused, written, proofs, removed, .. }: &Packing) -> String {
    let mut text = String::new();
    for (file, fault) in refused {
        text += &format!("Refused  {}: {}\n", printable(&file.display().to_string()), stores::describe(fault));
    }
    let files = written.len();
    text + &format!(
        "{}: proofs written: {proofs}; files written: {files}; files removed: {removed}\n",
        folder.display()
    )
}
