//! `completions` and `man`: help for shells and for `man`, made from the definitions of the commands.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::files::{make_folder, save};
use super::{Cli, print};

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    Ok(print(&String::from_utf8(script)?)?)
}

/// Prints the main page, or saves it in a folder with one for each command.
pub fn man(folder: Option<&Path>) -> anyhow::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let Some(folder) = folder else { return Ok(print(&page(&Man::new(command))?)?) };
    make_folder(folder)?;
    let mut commands = vec![command];
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().cloned());
        let man = Man::new(command);
        save(&folder.join(man.get_filename()), page(&man)?.as_bytes())?;
    }
    Ok(print(&format!("The pages are in {}\n", folder.display()))?)
}

fn page(man: &Man) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    man.render(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
