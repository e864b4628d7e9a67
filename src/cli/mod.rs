//! The command line: one file a subcommand.

mod commands;
mod flags;
mod input;
mod interrupt;
mod launch;
mod load;
mod output;
mod positions;
mod progress;
mod prompt;
mod prose;
mod random_start;
mod records;
mod stores;
mod usage;
mod walls;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use slavina::files::FileError;
use slavina::proofs::ProofError;
use slavina::protocol;
use slavina::tables::TableError;
use slavina::{Engine, EngineError, Variant};

use commands::{
    analyse, annotate, bench, book, diagram, gui, manuals, matches, mate, pack, perft, play, prove, puzzles, register,
    replay, solve, tables, train, turns, units, verify, winboard,
};
use flags::Flags;
use interrupt::Interrupted;
use output::BadCall;

/// An engine and solver for Progressive Giveaway and Guschess. It also plays progressive chess, chess,
/// antichess, giveaway and suicide.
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
    Play(play::PlayArgs),
    /// Play any of the games against the engine in XBoard
    Gui(gui::GuiArgs),
    /// Find the best turn (in two seconds, unless a limit is given)
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseArgs),
    /// Prove a win, a loss or a draw (for as long as it takes, unless a limit is given)
    Solve(solve::SolveArgs),
    /// Find a mate in the current series of progressive chess, or prove that there is none
    Mate(mate::MateArgs),
    /// Work on a position with every core, and add what is proven to a store of proofs
    Prove(prove::ProveArgs),
    /// Check stores and files of proofs, and say what they prove of a position
    Verify(verify::VerifyArgs),
    /// Rewrite a store as few files
    Pack(pack::PackArgs),
    /// Check the proofs of others, and add those that are valid to a store
    Join(pack::JoinArgs),
    /// Share a proof out among many machines
    #[command(subcommand)]
    Units(units::UnitsCommand),
    /// Check game records, and write them as PGN
    Replay(replay::ReplayArgs),
    /// Mark the errors in game records, with the better lines
    Annotate(annotate::AnnotateArgs),
    /// Draw a position as SVG
    Diagram(diagram::DiagramArgs),
    /// Show what the opening book has proven in a position, and what is open
    Book(book::BookArgs),
    /// Make proven, graded puzzles for the progressive games from self-play
    Puzzles(puzzles::PuzzlesArgs),
    /// Make and check endgame tables for Guschess, chess and antichess
    #[command(subcommand)]
    Tables(tables::TablesCommand),
    /// List or count the different turns
    Turns(turns::TurnsArgs),
    /// Count the move sequences over some whole turns
    Perft(perft::PerftArgs),
    /// Run a fixed one-thread search, and print its nodes and speed
    Bench,
    /// Play a match or a tournament between engines
    Match(Box<matches::MatchArgs>),
    /// Make the evaluation's weights from self-play
    #[command(subcommand)]
    Train(train::TrainCommand),
    /// Add this program to XBoard's list of engines
    Register(register::RegisterArgs),
    /// Undo `register`
    Unregister(register::RegisterArgs),
    /// Write WinBoard's settings for each game, and the board of Guschess; then start `winboard @FOLDER\guschess.ini`
    Winboard { folder: PathBuf },
    /// Print the completions for a shell
    Completions { shell: Shell },
    /// Print the man page, or save it in FOLDER with one for each command
    Man { folder: Option<PathBuf> },
}

/// Runs the program. The exit status is 0 when done, 1 for a bad position, and 2 for a bad call.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn")).init();
    // A write past the limit on the size of files then fails like one to a full disk, and does not end the program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    match run(&command_line().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        // What shells report for a program that Ctrl-C has ended.
        Err(error) if error.is::<Interrupted>() => ExitCode::from(130),
        // The reader has all that it wants, as in `slavina turns | head`.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            let is_of_table = matches!(error.downcast_ref(), Some(error) if !matches!(error, &TableError::Wrong(..)));
            let is_of_file = is_of_table
                || error.is::<FileError>()
                || matches!(error.downcast_ref(), Some(EngineError::File(_)))
                || matches!(error.downcast_ref(), Some(ProofError::File(_)));
            ExitCode::from(if error.is::<BadCall>() || is_of_file { 2 } else { 1 })
        }
    }
}

fn command_line() -> clap::Command {
    usage::with_own_help(Cli::command())
}

fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    let Cli { command, flags } = Cli::from_arg_matches(matches)?;
    usage::check(matches, &flags)?;
    let command = &command;
    let flags = &flags.with_store()?;
    let flags = &match command {
        Some(Command::Analyse(args)) => args.positions.load.apply(flags, None)?,
        Some(Command::Solve(args)) => args.positions.load.apply(flags, None)?,
        Some(Command::Mate(args)) => args.positions.load.apply(flags, Some(Variant::italian()))?,
        Some(Command::Book(args)) => args.load.apply(flags, None)?,
        Some(Command::Diagram(args)) => args.load.apply(flags, None)?,
        Some(Command::Turns(args)) => args.load.apply(flags, None)?,
        _ => flags.clone(),
    };
    // These keep `--areas` for whenever Guschess is played.
    if !matches!(command, None | Some(Command::Winboard { .. })) {
        flags.check()?;
    }
    // The others learn their game later, from a record or a GUI.
    if matches!(command, Some(Command::Analyse(_) | Command::Solve(_))) || command.is_some() && flags.variant.is_some()
    {
        flags.check_tables()?;
    }
    match command {
        Some(Command::Gui(args)) => gui::run(args, flags),
        Some(Command::Analyse(args)) => analyse::run(args, flags),
        Some(Command::Solve(args)) => solve::run(args, flags),
        Some(Command::Mate(args)) => mate::run(args, flags),
        Some(Command::Verify(args)) => verify::run(args, flags),
        Some(Command::Prove(args)) => prove::run(args, flags),
        Some(Command::Pack(args)) => pack::pack(args, flags),
        Some(Command::Join(args)) => pack::join(args, flags),
        Some(Command::Units(step)) => units::run(step, flags),
        Some(Command::Play(args)) => play::run(args, flags),
        Some(Command::Replay(args)) => replay::run(args, flags),
        Some(Command::Annotate(args)) => annotate::run(args, flags),
        Some(Command::Diagram(args)) => diagram::run(args, flags),
        Some(Command::Book(args)) => book::run(args, flags),
        Some(Command::Puzzles(args)) => puzzles::run(args, flags),
        Some(Command::Tables(step)) => tables::run(step, flags),
        Some(Command::Turns(args)) => turns::run(args, flags),
        Some(Command::Perft(args)) => perft::run(args, flags),
        Some(Command::Bench) => bench::run(flags),
        Some(Command::Match(args)) => matches::run(args, flags),
        Some(Command::Train(step)) => train::run(step, flags),
        Some(Command::Register(args)) => register::register(args, flags),
        Some(Command::Unregister(args)) => register::unregister(args, flags),
        Some(Command::Winboard { folder }) => winboard::run(folder, flags),
        Some(Command::Completions { shell }) => manuals::completions(*shell, command_line()),
        Some(Command::Man { folder }) => manuals::man(folder.as_deref(), command_line(), flags),
        None => {
            if io::stdin().is_terminal() {
                let _ = writeln!(io::stderr(), "Waiting for XBoard or UCI commands. To play here, run `slavina play`.");
            }
            let engine = Engine::new(flags.variant.unwrap_or(Variant::chess()), flags.options(1))?;
            let own = Flags { variant: flags.variant.or(Some(Variant::chess())), moves: None, ..flags.clone() };
            let mut preset = protocol::Preset::default();
            preset.variant = flags.variant;
            preset.position = flags.fen.is_some().then(|| own.game()).transpose()?;
            Ok(protocol::serve(engine, preset, io::stdin(), io::stdout())?)
        }
    }
}
