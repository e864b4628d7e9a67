//! `completions` and `man`: help for shells and for `man`, made from the definitions of the commands.

use std::path::Path;

use clap_complete::Shell;
use clap_mangen::Man;
use slavina::files::{Destination, make_folder};

use crate::cli::flags::Flags;
use crate::cli::output::print;

pub fn completions(shell: Shell, mut command: clap::Command) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    Ok(print(&String::from_utf8(script)?)?)
}

/// Prints the main page, or saves it in a folder with one for each command.
pub fn man(folder: Option<&Path>, command: clap::Command, flags: &Flags) -> anyhow::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let Some(folder) = folder else { return Ok(print(&page(&Man::new(command))?)?) };
    make_folder(folder)?;
    let mut commands = vec![command];
    let mut pages = Vec::new();
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().cloned());
        let man = Man::new(command);
        pages.push((Destination::claim(&folder.join(man.get_filename()), flags.force, is_our_page)?, page(&man)?));
    }
    pages.iter().try_for_each(|(place, page)| place.write(page.as_bytes()))?;
    Ok(print(&format!("The pages are in {}\n", folder.display()))?)
}

fn is_our_page(head: &[u8]) -> Result<(), String> {
    let is_ours = String::from_utf8_lossy(head).lines().take(5).any(|line| line.starts_with(".TH slavina"));
    is_ours.then_some(()).ok_or("it is not a man page of Slavina".into())
}

fn page(man: &Man) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    man.render(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
