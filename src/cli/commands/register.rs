//! `register` and `unregister`: the file by which XBoard finds an installed engine.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

use slavina::Variant;
use slavina::files::{Destination, make_folder};

use crate::cli::flags::Flags;
use crate::cli::launch::own_command;
use crate::cli::output::{BadCall, print};

/// XBoard looks here for engines that no package has brought, and in the same folder under `/usr/share`.
const FOLDER: &str = "/usr/local/share/games/plugins/xboard";
const NAME: &str = "slavina.eng";
const FIRST_LINE: &str = "plugin spec 0.0\n";

#[derive(clap::Args)]
pub struct RegisterArgs {
    /// XBoard's folder of engines
    #[arg(long, default_value = FOLDER)]
    folder: PathBuf,
}

pub fn register(RegisterArgs { folder }: &RegisterArgs, flags: &Flags) -> anyhow::Result<()> {
    let path = folder.join(NAME);
    let text = plugin(&own_command()?);
    let place = make_folder(folder).and_then(|()| Destination::claim(&path, flags.force, is_plugin));
    place.and_then(|place| place.write(text.as_bytes())).map_err(with_hint)?;
    Ok(print(&format!("Wrote {}. XBoard lists Slavina from its next start.\n", path.display()))?)
}

pub fn unregister(RegisterArgs { folder }: &RegisterArgs, flags: &Flags) -> anyhow::Result<()> {
    let path = folder.join(NAME);
    if !path.exists() {
        return Ok(print(&format!("There is no {}\n", path.display()))?);
    }
    Destination::claim(&path, flags.force, is_plugin).map_err(with_hint)?;
    fs::remove_file(&path).map_err(|error| with_hint(format!("cannot remove {}: {error}", path.display())))?;
    Ok(print(&format!("Removed {}\n", path.display()))?)
}

fn is_plugin(head: &[u8]) -> Result<(), String> {
    head.starts_with(FIRST_LINE.as_bytes()).then_some(()).ok_or("it is not a plugin file of XBoard".into())
}

fn with_hint(error: impl Display) -> BadCall {
    BadCall(format!("{error}; a folder of the system needs sudo"))
}

/// The plugin file for a program whose path is in quotes.
fn plugin(quoted: &str) -> String {
    let bare = &quoted[1..quoted.len() - 1];
    // XBoard would pass an empty argument after a closing quote, and lists the line as the engine's name.
    let command = if bare.contains([' ', '"', '\'']) { &format!("{quoted} --threads 1") } else { bare };
    let names = Variant::all().iter().map(|variant| variant.xboard_name().replace("normal", "chess"));
    format!("{FIRST_LINE}{command}\n{}\n", names.collect::<Vec<_>>().join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_that_needs_them_keeps_its_quotes() {
        assert_eq!(plugin("\"/bin/slavina\"").lines().nth(1), Some("/bin/slavina"));
        assert_eq!(plugin("\"/my games/slavina\"").lines().nth(1), Some("\"/my games/slavina\" --threads 1"));
    }
}
