//! Which of the shared flags each command uses. One that it does not use is never passed over in silence.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use slavina::Variant;

use super::flags::Flags;
use super::output::BadCall;

const SHARED: &str = "variant fen moves areas threads hash movetime nodes depth multipv seed no-book book tables force encoding letters json";

/// The engine has no name.
const USES: [(&str, &str); 34] = [
    ("", "variant fen areas threads hash multipv seed no-book book tables"),
    (
        "play",
        "variant fen moves areas threads hash movetime nodes depth seed no-book book tables force encoding letters",
    ),
    ("gui", "variant fen moves areas threads hash movetime depth multipv seed no-book book tables encoding letters"),
    (
        "analyse",
        "variant fen moves areas threads hash movetime nodes depth multipv seed no-book book tables encoding json letters",
    ),
    (
        "solve",
        "variant fen moves areas threads hash movetime nodes depth seed no-book book tables force encoding json letters",
    ),
    ("mate", "variant fen moves threads hash movetime nodes encoding json letters"),
    ("prove", "variant fen moves threads hash movetime nodes seed no-book book force json letters"),
    ("verify", "variant fen moves threads json letters"),
    ("pack", "threads json"),
    ("join", "threads json"),
    ("units open", "fen moves threads no-book book json letters"),
    ("units split", "fen moves force json letters"),
    ("units solve", "threads hash movetime nodes depth seed no-book book force json"),
    ("units merge", "threads force json"),
    ("replay", "variant fen areas encoding json letters"),
    ("annotate", "variant fen areas threads hash movetime nodes depth seed no-book book tables encoding json letters"),
    ("diagram", "variant fen moves areas encoding letters"),
    ("book", "variant fen moves threads no-book book json encoding letters"),
    ("book build", "threads force json"),
    ("puzzles", "variant seed json"),
    ("tables build", "variant areas threads force json"),
    ("tables check", "threads json"),
    ("turns", "variant fen moves areas hash movetime nodes json encoding letters"),
    ("perft", "variant fen moves areas hash movetime nodes json letters"),
    ("bench", "variant json"),
    ("match", "variant fen moves areas threads hash movetime nodes depth seed no-book force encoding json letters"),
    ("train sample", "variant fen moves areas threads nodes seed force letters"),
    ("train fit", "variant threads seed force"),
    ("train tune", "variant fen moves areas threads seed force letters"),
    ("register", "force"),
    ("unregister", "force"),
    ("winboard", "variant areas multipv no-book book force"),
    ("completions", ""),
    ("man", "force"),
];

/// Flags that mean nothing without one of some other arguments, or beside one: the commands, the flag, those
/// arguments, and whether one must be there.
const CONDITIONS: [(&str, &str, &str, bool); 9] = [
    ("book", "no-book", "book", true),
    ("play gui diagram book turns", "encoding", "load", true),
    ("gui", "seed", "random", true),
    ("gui", "movetime", "clock", false),
    ("analyse solve mate", "encoding", "file load", true),
    ("analyse solve mate", "jobs", "file", true),
    ("solve", "checkpoint-every", "checkpoint", true),
    ("match", "encoding", "openings", true),
    ("match", "seed", "random-turns shuffle", true),
];

/// The command line with, in each command's help, only the shared flags that it uses. It still accepts them all.
pub fn with_own_help(root: Command) -> Command {
    fn fit(command: Command, name: &str, shared: &[Arg]) -> Command {
        let command = if name.is_empty() { command } else { command.args(shared) };
        let is_unused = |arg: &Arg| arg.is_global_set() && arg.get_long().is_some_and(|flag| !uses(name, flag));
        let command = command.mut_args(|arg| if is_unused(&arg) { arg.hide(true) } else { arg });
        command.mut_subcommands(|below| {
            let name = format!("{name} {}", below.get_name());
            fit(below, name.trim(), shared)
        })
    }
    let shared: Vec<Arg> = root.get_arguments().filter(|arg| arg.is_global_set()).cloned().collect();
    fit(root, "", &shared)
}

/// Warns of each flag that the command will not use. `--multipv` asks for lines that would never come, and is refused.
pub fn check(mut matches: &ArgMatches, flags: &Flags) -> Result<(), BadCall> {
    let mut words = Vec::new();
    while let Some((word, below)) = matches.subcommand() {
        words.push(word);
        matches = below;
    }
    let command = words.join(" ");
    let title = if command.is_empty() { "the engine" } else { &command };
    let is_given = |flag: &str| matches.value_source(&flag.replace('-', "_")) == Some(ValueSource::CommandLine);
    for flag in SHARED.split(' ').filter(|flag| is_given(flag) && !uses(&command, flag)) {
        match flag {
            "multipv" if flags.multipv > 1 => {
                return Err(BadCall(format!("--multipv does not apply to {title}; analyse shows several lines")));
            }
            // These ask for what happens anyway.
            "multipv" | "force" => {}
            "threads" if flags.threads == Some(1) => {}
            "no-book" => {}
            "variant" if flags.variant() == Variant::standard() => {}
            "variant" if words.first() == Some(&"units") || command == "book build" => {
                flags.check_is_giveaway(title)?
            }
            _ => log::warn!("--{flag} does not apply to {title}, and is ignored"),
        }
    }
    let applies = |(names, ..): &(&str, _, _, _)| names.split(' ').any(|name| name == command);
    for (_, flag, others, is_needed) in CONDITIONS.into_iter().filter(applies) {
        if is_given(flag) && others.split(' ').any(is_given) != is_needed {
            let name = |other| if other == "file" { "a FILE".into() } else { format!("--{other}") };
            let other = others.split(' ').map(name).collect::<Vec<String>>().join(" or ");
            log::warn!(
                "--{flag} does not apply {} {other}, and is ignored",
                if is_needed { "without" } else { "with" }
            );
        }
    }
    Ok(())
}

fn uses(command: &str, flag: &str) -> bool {
    USES.iter().any(|&(name, flags)| name == command && flags.split(' ').any(|used| used == flag))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn the_table_has_every_command_and_every_shared_flag() {
        let root = Cli::command();
        let shared: Vec<_> = root.get_arguments().filter_map(|flag| flag.get_long()).collect();
        assert_eq!(shared.join(" "), SHARED);
        let mut commands = vec![(String::new(), &root)];
        while let Some((name, command)) = commands.pop() {
            assert!(command.is_subcommand_required_set() || USES.iter().any(|(known, _)| *known == name), "{name}");
            commands.extend(command.get_subcommands().map(|it| (format!("{name} {it}").trim().into(), it)));
        }
        assert!(USES.iter().flat_map(|(_, flags)| flags.split_whitespace()).all(|flag| shared.contains(&flag)));
    }
}
