//! `gui`: starts XBoard with the engine.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use anyhow::{Context, ensure};
use slavina::record::Record;
use slavina::{Color, Game, Layout, Options, Variant};
use tempfile::TempPath;

use crate::cli::flags::{Flags, cores, within};
use crate::cli::launch::{SETTINGS, engine_command, wall_settings};
use crate::cli::random_start::random_start;
use crate::cli::{records, walls};

const HOW_TO_INSTALL: &str = "XBoard is not installed, or not on the PATH. To install it:
  Debian, Ubuntu   sudo apt-get install xboard
  Fedora           sudo dnf install xboard
  macOS            brew install xboard
  Windows          install WinBoard, and see `slavina winboard --help`
  elsewhere        https://www.gnu.org/software/xboard/";

#[derive(clap::Args)]
pub struct GuiArgs {
    /// Play Black [default: White; in a given position, the side to move]
    #[arg(long, group = "mode")]
    black: bool,
    /// Play White
    #[arg(long, group = "mode")]
    white: bool,
    /// Watch the engine play itself
    #[arg(long, group = "mode")]
    watch: bool,
    /// Move for both sides while the engine analyses
    #[arg(long, alias = "analyze", group = "mode")]
    analyse: bool,
    /// Open a game in any form that `replay` reads
    #[arg(long, value_name = "FILE", conflicts_with_all = ["black", "white", "watch", "moves"])]
    load: Option<PathBuf>,
    /// Start from a random position in which no winner is known
    #[arg(long, conflicts_with = "load")]
    random: bool,
    /// The engine's strength, from 0 for a beginner to 20 [default: 20]
    #[arg(long, value_name = "N", value_parser = within(Options::SKILL))]
    skill: Option<u32>,
    /// Each side's time for the game [default: no clocks; the engine takes 3 seconds a turn, or --movetime]
    #[arg(long, value_name = "MIN[:SEC]", value_parser = read_clock)]
    clock: Option<String>,
    /// Seconds added to that clock for every move and pass
    #[arg(long, value_name = "SEC", requires = "clock", value_parser = read_increment)]
    increment: Option<f32>,
    /// More arguments for XBoard
    #[arg(last = true, value_name = "XBOARD ARGS")]
    extra: Vec<OsString>,
}

impl GuiArgs {
    /// The side that the engine plays against the user, if it does.
    fn engine_side(&self, game: &Game) -> Option<Color> {
        match self {
            GuiArgs { white: true, .. } => Some(Color::Black),
            GuiArgs { black: true, .. } => Some(Color::White),
            GuiArgs { watch: false, analyse: false, load: None, .. } => Some(!game.side()),
            _ => None,
        }
    }
}

fn read_clock(text: &str) -> Result<String, &'static str> {
    let (minutes, seconds) = text.split_once(':').unwrap_or((text, "0"));
    match (minutes.parse::<u16>(), seconds.parse::<u8>()) {
        (Ok(0), Ok(0)) => Err("a game needs some time"),
        (Ok(minutes @ ..10_000), Ok(seconds @ ..60)) => Ok(format!("{minutes}:{seconds:02}")),
        _ => Err("expected minutes, or minutes and seconds such as 0:30"),
    }
}

fn read_increment(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds)).ok_or("expected seconds from 0 to 3600")
}

pub fn run(args: &GuiArgs, flags: &Flags) -> anyhow::Result<()> {
    let mut records = match &args.load {
        Some(file) => records::load(file, flags)?,
        None if args.random => vec![Record::new(random_start(&flags.game()?, flags.seed_or_random())?)],
        None => vec![Record::new(flags.game()?)],
    };
    let variant = records[0].game.variant();
    let game = records[0].game.clone();
    // The engine and the walls are those of the first game.
    records.retain(|record| record.game.variant() == variant && record.game.areas() == game.areas());
    let flags = &Flags { variant: Some(variant), ..flags.clone() };
    let engine_side = args.engine_side(&game);
    let is_set_up = args.load.is_some() || args.random || flags.fen.is_some() || flags.moves.is_some();
    // XBoard lets the engine take a side only when that side is on move. If it is not, the engine passes back.
    let pgn = |record: &Record| record.pgn_for_xboard_to_move(engine_side.unwrap_or(record.game.side()));
    let record = is_set_up.then(|| records.iter().map(pgn).collect::<String>());
    let program =
        find_xboard(&env::var_os("PATH").unwrap_or_default(), Path::new("/usr/games")).context(HOW_TO_INSTALL)?;
    let record = record.map(|text| scratch_file(text.as_bytes(), ".pgn")).transpose()?;

    let mut command = Command::new(&program);
    let engine = engine_command(flags, &game, is_set_up)?;
    command.args(["-fcp", &engine, "-scp", &engine]);
    command.args(SETTINGS.as_flattened());
    command.args(resources(flags)).args(time_control(args, flags));
    if let Some(skill) = args.skill {
        command.args(["-firstOptions", &format!("Skill={skill}"), "-secondOptions", &format!("Skill={skill}")]);
    }
    // A note would stay over a match that nobody attends to, and who brings a position knows the game.
    if !args.watch && (args.random || !is_set_up) && variant != Variant::chess() {
        command.args(["-firstInitString", "new\nrandom\nrules\n"]);
    }
    let view = if engine_side == Some(Color::White) { Color::Black } else { Color::White };
    let _walls = game.areas().map(|layout| show_walls(&mut command, layout, view)).transpose()?;
    match &record {
        Some(file) => {
            command.args(["-variant", flags.variant().xboard_parent(), "-autoDisplayTags", "false", "-timeDelay", "0"]);
            command.arg("-lgf").arg(file)
        }
        None => command.args(["-variant", flags.variant().xboard_name()]),
    };
    command.args(mode(args, engine_side, record.is_some())).args(&args.extra);

    log::debug!("{command:?}");
    let status = command.status().with_context(|| format!("cannot start {}", program.display()))?;
    ensure!(status.success(), "{} failed ({status})", program.display());
    Ok(())
}

/// Gives XBoard a picture of the walls as the side `view` sees them. XBoard needs the file for as long as it runs.
fn show_walls(command: &mut Command, layout: &Layout, view: Color) -> anyhow::Result<TempPath> {
    // This ending tells XBoard that the picture is of the whole board.
    let picture = scratch_file(&walls::png(layout, view)?, "-8x8.png")?;
    command.arg("-liteBackTextureFile").arg(&picture).arg("-darkBackTextureFile").arg(&picture);
    for (option, value) in wall_settings(layout, view) {
        command.args([option, &value]);
    }
    Ok(picture)
}

/// Debian installs games where the PATH of many shells does not reach.
fn find_xboard(path: &OsStr, games: &Path) -> Option<PathBuf> {
    let name = format!("xboard{}", env::consts::EXE_SUFFIX);
    env::split_paths(path).chain(iter::once(games.into())).map(|folder| folder.join(&name)).find(|file| file.is_file())
}

/// XBoard overrules the engine's own flags with `cores` and `memory`, and counts its tablebase cache into the latter.
fn resources(flags: &Flags) -> Vec<String> {
    let threads = flags.threads.unwrap_or(cores());
    let mut words = format!("-smpCores {threads} -defaultHashSize {} -defaultCacheSizeEGTB 0", flags.hash);
    // Pondering would show users their own best turn, and two engines would take each other's cores.
    words += " -ponderNextMove false -matchPause 10";
    if let Some(depth) = flags.depth {
        words += &format!(" -depth {depth}");
    }
    words.split(' ').map(String::from).collect()
}

fn time_control(args: &GuiArgs, flags: &Flags) -> Vec<String> {
    match &args.clock {
        Some(clock) => vec!["-tc".into(), clock.clone(), "-inc".into(), args.increment.unwrap_or(0.0).to_string()],
        None => {
            // XBoard counts whole seconds.
            let seconds = flags.movetime.map_or(3, |millis| millis.div_ceil(1000).clamp(1, 86_400));
            ["-st", &format!("{}:{:02}", seconds / 60, seconds % 60), "-clockMode", "false"].map(String::from).into()
        }
    }
}

fn mode(args: &GuiArgs, engine_side: Option<Color>, loaded: bool) -> Vec<&'static str> {
    let mode = match engine_side {
        Some(Color::White) => "MachineWhite",
        Some(Color::Black) if loaded => "MachineBlack",
        Some(Color::Black) => return vec![],
        None if args.watch => "TwoMachines",
        None if args.analyse => "Analysis",
        None => "EditGame",
    };
    vec!["-mode", mode]
}

/// A file that is removed when it is dropped.
fn scratch_file(bytes: &[u8], ending: &str) -> anyhow::Result<TempPath> {
    let file = tempfile::Builder::new().prefix("slavina-").suffix(ending).tempfile();
    let file = file.and_then(|mut file| file.write_all(bytes).map(|()| file));
    Ok(file.with_context(|| format!("cannot write in {}", env::temp_dir().display()))?.into_temp_path())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn xboard_is_sought_on_the_path_and_then_among_the_games() {
        let [on_path, games] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let find = || find_xboard(on_path.path().as_os_str(), games.path());
        assert_eq!(find(), None);
        for folder in [&games, &on_path] {
            let program = folder.path().join(format!("xboard{}", env::consts::EXE_SUFFIX));
            fs::write(&program, "").unwrap();
            assert_eq!(find(), Some(program));
        }
    }
}
