//! `units merge`: what the proofs of the units add up to.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::Serialize;

use super::{PLAN, load, unit_path};
use crate::cli::commands::verify;
use crate::cli::flags::Flags;
use crate::cli::output::{json_line, print};
use crate::cli::positions::PositionKeys;
use crate::files::Destination;
use crate::progressive_giveaway::proof;
use crate::progressive_giveaway::units::split::{Results, Split, read_unit};

#[derive(Serialize)]
struct MergeRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    result: &'static str,
    units: usize,
    #[serde(flatten)]
    faults: Faults,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
}

#[derive(Default, Serialize)]
struct Faults {
    /// The units that have no valid proof.
    missing: Vec<String>,
    /// The proofs of a unit that had one already.
    repeated: Vec<String>,
    damaged: Vec<Damage>,
}

#[derive(Serialize)]
struct Damage {
    file: String,
    error: String,
}

pub fn run(folder: &Path, out: Option<&Path>, flags: &Flags) -> anyhow::Result<()> {
    let plan = folder.join(PLAN);
    let split = Split::from_plan(&load(&plan)?).with_context(|| plan.display().to_string())?;
    let place = out.map(|out| proof::destination(out, &split.game, flags.force)).transpose()?;
    let (results, faults) = gather(folder, &split, flags)?;
    let (value, bytes) = split.merge(&results).unzip();
    let save =
        |(place, bytes): (Destination, Vec<u8>)| place.write(&bytes).map(|()| place.path().display().to_string());
    let saved = place.zip(bytes.transpose()?).map(save).transpose();
    let (result, proof) = (value.map_or("unknown", |value| value.name()), saved.as_ref().ok().cloned().flatten());
    let row =
        MergeRow { subject: PositionKeys::new(&split.game, None), result, units: split.units.len(), faults, proof };
    print(&if flags.json { json_line(&row) } else { describe(&row, &split) })?;
    saved?;
    ensure!(value.is_some(), "the proofs are not enough; units to run again: {}", row.faults.missing.len());
    Ok(())
}

/// Checks every proof in the folder, whatever it is called, and the file of each unit that has none.
fn gather(folder: &Path, split: &Split, flags: &Flags) -> anyhow::Result<(Results, Faults)> {
    let (mut results, mut faults) = (Results::default(), Faults::default());
    let units: HashSet<_> = split.units.iter().map(|unit| unit.position()).collect();
    let files = verify::proofs_in(folder)?;
    let checked = verify::check_all(&files, flags, |_, checked| anyhow::Ok(checked??))?;
    for (file, checked) in files.iter().map(|file| file.display().to_string()).zip(checked) {
        match checked {
            // An earlier merge may have left its proof here.
            Ok(proof) if proof.game.position() == split.game.position() => {}
            Ok(proof) if !units.contains(proof.game.position()) => {
                faults
                    .damaged
                    .push(Damage { file, error: format!("it proves {}, which is no unit", proof.game.fen()) });
            }
            Ok(proof) => faults.repeated.extend((!results.add(proof)).then_some(file)),
            Err(error) => faults.damaged.push(Damage { file, error: error.to_string() }),
        }
    }
    for (index, unit) in split.units.iter().enumerate().filter(|(_, unit)| !results.has(unit)) {
        let path = unit_path(folder, index);
        let check = || {
            ensure!(read_unit(&load(&path)?)?.position() == unit.position(), "it holds another position");
            Ok(())
        };
        let file = path.display().to_string();
        if let Err(error) = check() {
            faults.damaged.push(Damage { file: file.clone(), error: format!("{error}; `units split` restores it") });
        }
        faults.missing.push(file);
    }
    Ok((results, faults))
}

fn describe(MergeRow { result, units, faults, proof, .. }: &MergeRow, split: &Split) -> String {
    let lines = (faults.damaged.iter().map(|Damage { file, error }| format!("Damaged   {file}: {error}")))
        .chain(faults.repeated.iter().map(|file| format!("Repeated  {file}")))
        .chain(faults.missing.iter().map(|file| format!("Missing   {file}")))
        .chain([format!("Units     {} of {units} proven", units - faults.missing.len())])
        .chain([format!("Result    {result} for {:?}", split.game.side())])
        .chain(proof.iter().map(|proof| format!("Proof     {proof}")));
    lines.map(|line| line + "\n").collect()
}
