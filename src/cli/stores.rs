//! Reading and checking the proofs that a call names.

use std::path::{Path, PathBuf};

use slavina::files::{Fault, printable};
use slavina::proofs::{CheckOptions, Store, Verified};

use super::flags::{Flags, cores};
use super::input::Input;
use super::output::BadCall;
use super::progress;

/// The flag of the commands that check proofs.
#[derive(clap::Args, Default)]
pub struct CheckArgs {
    /// Let a check take any time and memory, whatever the size of its proof; only for files that you trust
    #[arg(long)]
    pub unbounded: bool,
}

/// A store for each of these folders, files or `-`.
pub fn open(paths: &[PathBuf]) -> anyhow::Result<Vec<Store>> {
    let open = |path: &PathBuf| {
        let input = Input(path);
        Ok(if path.is_dir() { Store::open(path)? } else { Store::read(input.name(), input.open()?)? })
    };
    paths.iter().map(open).collect()
}

/// The same where there must be some file.
pub fn open_some(paths: &[PathBuf]) -> anyhow::Result<Vec<Store>> {
    let stores = open(paths)?;
    if stores.iter().all(|store| store.file_count() == 0) {
        return Err(BadCall(format!("there is no *.proof in {}", paths[0].display())).into());
    }
    Ok(stores)
}

impl CheckArgs {
    /// Runs `check` with the threads of `--threads`, and with a progress bar for so many proofs. `on_valid` hears of
    /// each valid one.
    pub fn with_bar<T>(
        &self,
        flags: &Flags,
        proofs: usize,
        on_valid: impl Fn(Verified) + Sync,
        check: impl FnOnce(CheckOptions) -> T,
    ) -> T {
        let bar = progress::bar("proofs", || Some(proofs as u64));
        let on_checked = |checked: Result<Verified, &Fault>| {
            checked.into_iter().for_each(&on_valid);
            bar.inc(1);
        };
        let mut options = self.options(flags);
        options.on_checked = Some(&on_checked);
        check(options)
    }

    pub fn options(&self, flags: &Flags) -> CheckOptions<'static> {
        let mut options = CheckOptions::on_threads(flags.threads.unwrap_or_else(cores));
        options.unbounded = self.unbounded;
        options
    }
}

/// A fault for people: whether the proof is false or only unchecked, and why.
pub fn describe(fault: &Fault) -> String {
    printable(&format!("{}: {fault}", if fault.is_invalid() { "not valid" } else { "not checked" }))
}

/// The error for these files and their faults, if there are any.
pub fn refuse<'a>(faults: impl IntoIterator<Item = (&'a Path, &'a Fault)>) -> anyhow::Result<()> {
    let faults = Vec::from_iter(faults);
    let Some((file, fault)) = faults.first() else { return Ok(()) };
    let first = format!("{}: {}", printable(&file.display().to_string()), describe(fault));
    let invalid = faults.iter().filter(|(_, fault)| fault.is_invalid()).count();
    match (invalid, faults.len() - invalid) {
        _ if faults.len() == 1 => anyhow::bail!("{first}"),
        (_, 0) => anyhow::bail!("{invalid} proofs are not valid. The first is in {first}"),
        (0, unchecked) => anyhow::bail!("{unchecked} proofs could not be checked. The first is in {first}"),
        (_, unchecked) => {
            anyhow::bail!("proofs not valid: {invalid}; not checked: {unchecked}. The first is in {first}")
        }
    }
}
