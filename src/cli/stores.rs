//! Reading and checking the proofs that a call names.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::flags::Flags;
use super::input::Input;
use super::output::BadCall;
use super::progress;
use crate::files::{Fault, checksummed};
use crate::progressive_giveaway::proof::Verified;
use crate::progressive_giveaway::store::{CheckHooks, Store, StoredFile, load};

/// The files of these folders, files or `-`, of which there must be some. The sources count from `first`.
pub fn read(paths: &[PathBuf], first: usize) -> anyhow::Result<Vec<StoredFile>> {
    let mut files = Vec::new();
    for (source, path) in (first..).zip(paths) {
        let input = Input(path);
        if path.is_dir() {
            files.extend(load(path, source)?);
        } else {
            let bytes = checksummed::load(input.open()?).map_err(|error| input.unreadable(error))?;
            files.push(StoredFile::new(input.name().into(), source, bytes));
        }
    }
    if files.is_empty() {
        return Err(BadCall(format!("there is no *.proof in {}", paths[0].display())).into());
    }
    Ok(files)
}

/// A bar for the proofs of a store, if it is open yet.
pub fn bar(store: Option<&Store>) -> ProgressBar {
    progress::bar("proofs", || store.map(|store| store.entries.len() as u64))
}

/// Runs `check` on the threads of `--threads`, with a progress bar. `on_valid` hears of each valid proof.
pub fn with_bar<T: Send>(
    flags: &Flags,
    store: Option<&Store>,
    on_valid: impl Fn(Verified) + Sync,
    check: impl FnOnce(CheckHooks) -> T + Send,
) -> anyhow::Result<T> {
    let bar = bar(store);
    let on_checked = |_: &Path, checked: Result<Verified, &Fault>| {
        checked.into_iter().for_each(&on_valid);
        bar.inc(1);
    };
    Ok(flags.pool()?.install(|| check(CheckHooks::heard_by(&on_checked))))
}

/// The error for these files and their faults, if there are any.
pub fn refuse<'a>(faults: impl IntoIterator<Item = (&'a Path, &'a String)>) -> anyhow::Result<()> {
    let mut faults = faults.into_iter();
    let Some((file, fault)) = faults.next() else { return Ok(()) };
    match faults.count() {
        0 => anyhow::bail!("{}: {fault}", file.display()),
        more => anyhow::bail!("{} proofs are not valid. The first is in {}: {fault}", more + 1, file.display()),
    }
}
