//! The engine in the real XBoard, on a virtual display, with xdotool for a user.
//!
//! These need `xboard`, `Xvfb` and `xdotool`: run them with `cargo test -- --ignored`.

mod one_move;
mod progressive;
mod progressive_chess;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use slavina::{Color, Game, Variant};
use tempfile::TempDir;

/// Only a guard against hanging.
const PATIENCE: Duration = Duration::from_secs(120);
/// From one square to the next, in pixels.
const SQUARE: u32 = 50;
const PASS: &str = "move @@@@";

/// `slavina gui` in a home and on a display of its own.
struct XBoard {
    gui: Child,
    xvfb: Child,
    display: String,
    home: TempDir,
    /// How much of XBoard's log has been waited for.
    seen: usize,
    /// The bottom edge of the board on the screen.
    bottom: Option<u32>,
}

impl XBoard {
    fn start(args: &[&str], xboard_args: &[&str]) -> XBoard {
        let mut xvfb = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let display = format!(":{}", BufReader::new(xvfb.stdout.take().unwrap()).lines().next().unwrap().unwrap());

        // The odd name is a test of how the engine's path is quoted.
        let home = tempfile::Builder::new().prefix("it's home ").tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let program = home.path().join("slavina");
        fs::hard_link(env!("CARGO_BIN_EXE_slavina"), &program).unwrap();
        let gui = Command::new(program)
            .args(["gui", "--threads", "1", "--hash", "16", "--movetime", "1000"])
            .args(args)
            .args("-- -debug -debugfile log -saveGameFile games.pgn -popupExitMessage false".split(' '))
            .args("-size 49 -overrideLineGap 1 -animateMoving false -autoFlipView false".split(' '))
            .args(["-soundProgram", ""])
            .args(xboard_args)
            .current_dir(&home)
            .envs([("HOME", home.path()), ("TMPDIR", home.path())])
            .envs([("DISPLAY", &*display), ("LC_ALL", "C")])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        XBoard { gui, xvfb, display, home, seen: 0, bottom: None }
    }

    fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.home.path().join(file)).unwrap_or_default()).into()
    }

    /// Waits for the next line to or from an engine that contains `text`, and returns it from there on.
    fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let ended = self.gui.try_wait().unwrap().is_some();
            let log = self.read("log");
            for line in log[self.seen..].split_inclusive('\n').filter(|line| line.ends_with('\n')) {
                self.seen += line.len();
                if let Some(at) = line.find(text).filter(|_| line.starts_with(|c: char| c.is_ascii_digit())) {
                    return line[at..].trim_end().into();
                }
            }
            assert!(!ended && Instant::now() < deadline, "no {text:?} in:\n{log}");
            sleep(Duration::from_millis(20));
        }
    }

    fn xdotool(&self, args: &str) -> String {
        let run = Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(run.expect("xdotool is installed").stdout).unwrap()
    }

    /// Waits for a window, and returns its number and height. With no window manager, it opens at the top left.
    fn window(&self, title: &str) -> (String, u32) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let found = self.xdotool(&format!("search --onlyvisible --name {title} getwindowgeometry --shell"));
            let value = |key| found.lines().find_map(|line| line.strip_prefix(key));
            if let (Some(number), Some(height)) = (value("WINDOW="), value("HEIGHT=")) {
                return (number.into(), height.parse().unwrap());
            }
            assert!(Instant::now() < deadline, "no window {title:?} after:\n{}", self.read("log"));
            sleep(Duration::from_millis(50));
        }
    }

    /// Clicks `inset` pixels into a square. Two clicks on one spot would be a double click.
    fn click(&mut self, square: &str, inset: u32) {
        let bottom = self.bottom.unwrap_or_else(|| self.window("^xboard|Slavina").1);
        self.bottom = Some(bottom);
        let [file, rank] = [square.as_bytes()[0] - b'a', square.as_bytes()[1] - b'1'].map(u32::from);
        self.xdotool(&format!("mousemove {} {} click 1", file * SQUARE + inset, bottom - rank * SQUARE - SQUARE / 2));
    }

    /// Picks up a man, and returns the engine's marks.
    fn lift(&mut self, square: &str) -> String {
        self.click(square, 15);
        self.expect(&format!("lift {square}"));
        self.expect("highlight")
    }

    fn put(&mut self, square: &str) {
        self.click(square, 35);
    }

    fn play(&mut self, mv: &str) {
        self.lift(&mv[..2]);
        self.put(&mv[2..]);
        self.expect(mv);
    }

    /// Waits for the engine's next move, and joins its legs if it has two.
    fn engine_move(&mut self) -> String {
        let mut next_leg = || self.expect(": move ").replace(": move ", "");
        match next_leg() {
            leg if leg.ends_with(',') => format!("{}{}", &leg[..2], &next_leg()[2..]),
            mv => mv,
        }
    }

    fn press(&self, key: &str) {
        self.xdotool(&format!("mousemove 100 200 key {key}"));
    }

    /// The men on XBoard's own board, which it gives to the engine when the position has been edited.
    fn men(&mut self) -> String {
        self.seen = self.read("log").rfind('\n').map_or(0, |at| at + 1);
        self.press("ctrl+shift+e ctrl+e");
        self.expect("setboard").split(' ').nth(1).unwrap().into()
    }

    /// Waits for XBoard to end, and returns the games that it saved.
    fn games(&mut self) -> String {
        let deadline = Instant::now() + PATIENCE;
        while self.gui.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "XBoard is still running after:\n{}", self.read("log"));
            sleep(Duration::from_millis(50));
        }
        assert!(self.gui.wait().unwrap().success());
        // Only the note with the rules begins so.
        let log = self.read("log").replace(r"telluser \\", "");
        for complaint in ["Illegal", "Error (", "telluser"] {
            assert!(!log.contains(complaint), "{complaint} in:\n{log}");
        }
        assert!(!self.home.path().join(".xboardrc").exists(), "the settings were saved");
        self.read("games.pgn")
    }

    fn quit(&mut self) -> String {
        self.press("ctrl+q");
        self.games()
    }
}

impl Drop for XBoard {
    /// XBoard ends when its display does, and the engines when their input does.
    fn drop(&mut self) {
        // A plain `kill` lets Xvfb remove its socket.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.xvfb.id())]).status();
        let _ = (self.xvfb.wait(), self.gui.kill(), self.gui.wait());
    }
}

/// The moves and passes of a game in PGN, and its result.
fn plies_of(pgn: &str) -> (Vec<&str>, &str) {
    let text = pgn.rsplit_once("\"]").unwrap().1;
    let outside_comments = text.split(['{', '}']).step_by(2);
    let mut words: Vec<&str> =
        outside_comments.flat_map(str::split_whitespace).filter(|word| !word.ends_with('.')).collect();
    let result = words.pop().unwrap();
    (words, result)
}

/// Plays the plies, and checks that XBoard gave every move to the side that made it.
fn replay(mut game: Game, plies: &[&str]) -> Game {
    let mut shown: Color = game.side();
    for ply in plies {
        if *ply != "--" {
            assert_eq!(shown, game.side(), "{ply} in {plies:?}");
            // Two legs, as in `cxb5-b6`, are an en passant capture.
            let mv = ply
                .split_once('-')
                .filter(|_| !ply.starts_with('O'))
                .map_or(ply.to_string(), |(leg, to)| format!("{}x{to}", &leg[..1]));
            game.play(mv.trim_end_matches(['+', '#'])).unwrap();
        }
        shown = !shown;
    }
    game
}

/// Checks that there are so many games, and that each ends on the board as it was claimed to.
fn assert_results(pgn: &str, count: usize, start: &Game) {
    let games: Vec<&str> = pgn.split("[Event ").skip(1).collect();
    assert_eq!(games.len(), count, "{pgn}");
    for game in games {
        let (plies, result) = plies_of(game);
        let outcome = replay(start.clone(), &plies).outcome().expect(game);
        assert_eq!(outcome.score(), result, "{game}");
        // XBoard has its own words for a draw that is claimed with the move.
        assert!(game.contains(&format!("{{{outcome}}}")) || game.contains("{Draw claim: "), "{game}");
    }
}
