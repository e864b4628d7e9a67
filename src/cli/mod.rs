//! The command line: one file a subcommand.

mod commands;
mod flags;
mod input;
mod interrupt;
mod launch;
mod list;
mod positions;
mod progress;
mod prose;
mod records;
mod usage;
mod walls;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::engine::Engine;
use crate::files::FileError;
use crate::protocol;
use crate::variant::Variant;
use commands::{
    analyse, annotate, bench, book, diagram, gui, manuals, matches, mate, perft, play, register, replay, solve, train,
    turns, units, verify, winboard,
};
use flags::Flags;
use interrupt::Interrupted;

/// An engine and solver for Progressive Giveaway and Guschess. It also plays progressive chess, chess,
/// antichess and giveaway.
///
/// With no command it is an engine, which speaks XBoard's protocol and UCI on standard input and output.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Play any of the games against the engine in the terminal
    Play(play::Args),
    /// Play any of the games against the engine in XBoard
    Gui(gui::Args),
    /// Find the best turn (in two seconds, unless a limit is given)
    #[command(alias = "analyze")]
    Analyse(positions::Args),
    /// Prove a win, a loss or a draw (for as long as it takes, unless a limit is given)
    Solve(solve::Args),
    /// Find a mate in the current series of progressive chess, or prove that there is none
    Mate(mate::Args),
    /// Check proofs that `solve --proof` has saved
    Verify(verify::Args),
    /// Share a proof out among many machines: split, solve, merge
    #[command(subcommand)]
    Units(units::Step),
    /// Check game records, and write them as PGN
    Replay(replay::Args),
    /// Mark the errors in game records, with the better lines
    Annotate(annotate::Args),
    /// Draw a position as SVG
    Diagram(diagram::Args),
    /// Show what the opening book has proven in a position, and what is open
    Book(book::Args),
    /// List or count the different turns
    Turns(turns::Args),
    /// Count the move sequences over some whole turns
    Perft(perft::Args),
    /// Run a fixed one-thread search, and print its nodes and speed
    Bench,
    /// Play a match between two engines
    Match(Box<matches::Args>),
    /// Make the evaluation's weights from self-play
    #[command(subcommand)]
    Train(train::Step),
    /// Add this program to XBoard's list of engines
    Register(register::Args),
    /// Undo `register`
    Unregister(register::Args),
    /// Write WinBoard's settings for each game, and the board of Guschess; then start `winboard @FOLDER\guschess.ini`
    Winboard { folder: PathBuf },
    /// Print the completions for a shell
    Completions { shell: Shell },
    /// Print the man page, or save it in FOLDER with one for each command
    Man { folder: Option<PathBuf> },
}

/// A fault in how the program was called, as against one in the position that it was given.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadCall(String);

/// Runs the program. The exit status is 0 when done, 1 for a bad position, and 2 for a bad call.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn")).init();
    // A write past the limit on the size of files then fails like one to a full disk, and does not end the program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    match run(&Cli::command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        // What shells report for a program that Ctrl-C has ended.
        Err(error) if error.is::<Interrupted>() => ExitCode::from(130),
        // The reader has all that it wants, as in `slavina turns | head`.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(if error.is::<BadCall>() || error.is::<FileError>() { 2 } else { 1 })
        }
    }
}

fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    let Cli { command, flags } = &Cli::from_arg_matches(matches)?;
    usage::check(matches, flags)?;
    // These keep `--areas` for whenever Guschess is played.
    if !matches!(command, None | Some(Command::Winboard { .. })) {
        flags.check()?;
    }
    match command {
        Some(Command::Gui(args)) => gui::run(args, flags),
        Some(Command::Analyse(args)) => analyse::run(args, flags),
        Some(Command::Solve(args)) => solve::run(args, flags),
        Some(Command::Mate(args)) => mate::run(args, flags),
        Some(Command::Verify(args)) => verify::run(args, flags),
        Some(Command::Units(step)) => units::run(step, flags),
        Some(Command::Play(args)) => play::run(args, flags),
        Some(Command::Replay(args)) => replay::run(args, flags),
        Some(Command::Annotate(args)) => annotate::run(args, flags),
        Some(Command::Diagram(args)) => diagram::run(args, flags),
        Some(Command::Book(args)) => book::run(args, flags),
        Some(Command::Turns(args)) => turns::run(args, flags),
        Some(Command::Perft(args)) => perft::run(args, flags),
        Some(Command::Bench) => bench::run(flags),
        Some(Command::Match(args)) => matches::run(args, flags),
        Some(Command::Train(step)) => train::run(step, flags),
        Some(Command::Register(args)) => register::register(args, flags),
        Some(Command::Unregister(args)) => register::unregister(args, flags),
        Some(Command::Winboard { folder }) => winboard::run(folder, flags),
        Some(Command::Completions { shell }) => manuals::completions(*shell),
        Some(Command::Man { folder }) => manuals::man(folder.as_deref(), flags),
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "Waiting for XBoard or UCI commands. To play here, run `slavina play`.");
            }
            let engine = Engine::new(flags.variant.unwrap_or(Variant::chess()), flags.options(1))?;
            let own = Flags { variant: flags.variant.or(Some(Variant::chess())), moves: None, ..flags.clone() };
            let position = flags.fen.is_some().then(|| own.game()).transpose()?;
            Ok(protocol::serve(
                engine,
                protocol::Preset { variant: flags.variant, position },
                io::stdin(),
                io::stdout(),
            )?)
        }
    }
}

/// One line of JSON, with its newline.
fn json_line(row: &impl serde::Serialize) -> String {
    serde_json::to_string(row).expect("rows hold only text and numbers") + "\n"
}

/// Writes a result to standard output. Unlike `print!`, it does not panic when the pipe is closed.
fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
    written.map_err(|error| io::Error::new(error.kind(), format!("cannot write to standard output: {error}")))
}
