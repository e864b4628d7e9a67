//! `register` and `unregister`: the file by which XBoard finds an installed engine.

use std::path::PathBuf;
use std::{fs, io};

use super::files::{make_folder, save};
use super::launch::own_command;
use super::{BadCall, print};
use crate::variant::Variant;

/// XBoard looks here for engines that no package has brought, and in the same folder under `/usr/share`.
const FOLDER: &str = "/usr/local/share/games/plugins/xboard";
const NAME: &str = "slavina.eng";

#[derive(clap::Args)]
pub struct Args {
    /// XBoard's folder of engines
    #[arg(long, default_value = FOLDER)]
    folder: PathBuf,
}

pub fn register(Args { folder }: &Args) -> anyhow::Result<()> {
    let path = folder.join(NAME);
    let text = plugin(&own_command()?);
    make_folder(folder).and_then(|()| save(&path, text.as_bytes())).map_err(with_hint)?;
    Ok(print(&format!("Wrote {}. XBoard lists Slavina from its next start.\n", path.display()))?)
}

pub fn unregister(Args { folder }: &Args) -> anyhow::Result<()> {
    let path = folder.join(NAME);
    Ok(print(&match fs::remove_file(&path) {
        Ok(()) => format!("Removed {}\n", path.display()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => format!("There is no {}\n", path.display()),
        Err(error) => return Err(with_hint(BadCall(format!("cannot remove {}: {error}", path.display()))).into()),
    })?)
}

fn with_hint(BadCall(cause): BadCall) -> BadCall {
    BadCall(format!("{cause}; a folder of the system needs sudo"))
}

/// The plugin file for a program whose path is in quotes.
fn plugin(quoted: &str) -> String {
    let bare = &quoted[1..quoted.len() - 1];
    // XBoard would pass an empty argument after a closing quote, and lists the line as the engine's name.
    let command = if bare.contains([' ', '"', '\'']) { &format!("{quoted} --threads 1") } else { bare };
    let names = Variant::all().iter().map(|variant| variant.xboard_name().replace("normal", "chess"));
    format!("plugin spec 0.0\n{command}\n{}\n", names.collect::<Vec<_>>().join(","))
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
