//! `pack` and `join`: make few files of a store, and add the proofs of others to it.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::cli::flags::Flags;
use crate::cli::output::{json_line, print};
use crate::cli::stores;
use crate::progressive_giveaway::store::{self, Packing};

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The folder to add to
    store: PathBuf,
    /// Other stores, or their files
    #[arg(required = true, value_name = "FROM")]
    others: Vec<PathBuf>,
}

pub fn pack(folder: &Path, flags: &Flags) -> anyhow::Result<()> {
    report(folder, &stores::with_bar(flags, None, drop, |checking| store::pack(folder, checking))??, flags)
}

pub fn join(JoinArgs { store: folder, others }: &JoinArgs, flags: &Flags) -> anyhow::Result<()> {
    let others = stores::read(others, 1)?;
    report(folder, &stores::with_bar(flags, None, drop, |checking| store::join(folder, others, checking))??, flags)
}

fn report(folder: &Path, Packing { refused, written, proofs, removed }: &Packing, flags: &Flags) -> anyhow::Result<()> {
    print(&if flags.json {
        let name = |path: &PathBuf| path.display().to_string();
        let refused: Vec<_> =
            refused.iter().map(|(file, error)| json!({ "file": name(file), "error": error })).collect();
        let written: Vec<_> = written.iter().map(name).collect();
        json_line(&json!({ "proofs": proofs, "written": written, "removed": removed, "refused": refused }))
    } else {
        let refused: String =
            refused.iter().map(|(file, error)| format!("Refused  {}: {error}\n", file.display())).collect();
        let (folder, files) = (folder.display(), written.len());
        format!("{refused}{folder}: proofs written: {proofs}; files written: {files}; files removed: {removed}\n")
    })?;
    stores::refuse(refused.iter().map(|(file, error)| (file.as_path(), error)))
}
