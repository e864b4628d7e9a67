//! Driving an engine over XBoard's protocol.
//!
//! The engine hears the other side's moves in force mode, and gets a `go` for each of its turns. So it never moves
//! before the referee has judged the position.

use std::time::{Duration, Instant};

use super::features::XboardFeatures;
use super::interface::{Conditions, EngineScore, MoveRequest, Player, Reply, first_word, lacks_variant};
use super::limits::TimeCommand;
use crate::arena::clock::EngineLimits;
use crate::arena::ending::{Cause, Ending, Failure, quoted};
use crate::arena::engine_config::{EngineConfig, Turns};
use crate::arena::process::Process;
use crate::board::{Color, Move, Square};
use crate::notation::{algebraic, write_board};
use crate::protocol::xboard::plies::{PASS, Plies};
use crate::rules::Game;

/// Without `ping`, a wait is all there is: a short one in a game, and a longer one for an answer that decides on the
/// match.
const SHORT_PAUSE: Duration = Duration::from_millis(10);
const LONG_PAUSE: Duration = Duration::from_millis(300);

pub struct Xboard {
    process: Process,
    conditions: Conditions,
    config: EngineConfig,
    features: XboardFeatures,
    /// The engine's name for the game.
    variant: String,
    turns: Turns,
    timing: TimeCommand,
    /// The game as far as the engine knows it.
    plies: Plies,
    pings: u64,
}

impl Xboard {
    pub fn greet(mut process: Process, config: &EngineConfig, conditions: &Conditions) -> Result<Xboard, Failure> {
        let features = XboardFeatures::negotiate(&mut process, conditions.timeout)?;
        let turns = match config.turns {
            Some(Turns::Whole) => Turns::Whole,
            None if features.is_extended() => Turns::Whole,
            _ if conditions.variant.is_progressive() => Turns::Passes,
            _ => Turns::Moves,
        };
        let timing = TimeCommand::new(config.allowance, &features, conditions.timeout / 2, turns == Turns::Passes)?;
        let variant = config.variant.clone().map_or_else(|| variant_name(&features, conditions), Ok)?;
        let plies = Plies::new(conditions.variant.new_game(), 1);
        let conditions = conditions.clone();
        let config = config.clone();
        let mut xboard = Xboard { process, conditions, config, features, variant, turns, timing, plies, pings: 0 };
        xboard.set_options()?;
        xboard.try_defaults()?;
        Ok(xboard)
    }

    /// An engine that says nothing of `variants` or `nps` is taken to know them, unless it refuses the command.
    fn try_defaults(&mut self) -> Result<(), Failure> {
        if self.variant != "normal" && self.features.value("variants").is_none() {
            self.process.send("new");
            if self.refuses(format!("variant {}", self.variant))? {
                return Err(lacks_variant(self.conditions.variant.name()));
            }
        }
        if let Some(nodes) = self.config.allowance.nodes.filter(|_| !self.features.is_on("nps")) {
            if self.features.is_off("nps") || self.refuses(format!("nps {nodes}"))? {
                return Err(Failure::dispute("cannot limit its nodes: it lacks the feature nps"));
            }
            let name = self.name().unwrap_or("an engine");
            log::warn!("{name} has not announced the feature nps; if it ignores that, it takes a second a turn");
        }
        Ok(())
    }

    fn refuses(&mut self, command: String) -> Result<bool, Failure> {
        self.settle()?;
        self.process.send(command);
        let is_error = |line: &String| ["error", "illegal move"].iter().any(|it| line.to_lowercase().contains(it));
        match self.settle_within(LONG_PAUSE) {
            // Some engines end at a command that they do not know.
            Err(Failure::Forfeit(Cause::Crash, _)) => Ok(true),
            lines => Ok(lines?.iter().any(is_error)),
        }
    }

    fn set_options(&mut self) -> Result<(), Failure> {
        if self.features.is_on("memory") {
            self.process.send(format!("memory {}", self.config.hash));
        }
        if self.features.is_on("smp") {
            self.process.send(format!("cores {}", self.config.threads));
        }
        self.offer("WholeTurn", &(self.turns == Turns::Whole).to_string());
        if !self.conditions.books {
            self.offer("OwnBook", "false");
        }
        self.settle()?;
        let areas = self.conditions.unusual_areas().map(|areas| ("Areas".to_owned(), areas.to_owned()));
        for (name, value) in areas.into_iter().chain(self.config.options.clone()) {
            // Engines have options that they do not announce, so it is for them to refuse one.
            let announced = self.offer(&name, &value);
            if !announced {
                self.process.send(if value.is_empty() {
                    format!("option {name}")
                } else {
                    format!("option {name}={value}")
                });
            }
            if let Some(error) = self.settle()?.iter().find(|line| line.starts_with("Error")) {
                return Err(Failure::dispute(format!("refuses the option {name:?}: {}", quoted(error))));
            } else if !announced {
                log::warn!("{} has not announced the option {name:?}", self.name().unwrap_or("an engine"));
            }
        }
        Ok(())
    }

    /// Sets an option if the engine has announced it, and returns whether it has.
    fn offer(&self, name: &str, value: &str) -> bool {
        self.features.option_command(name, value).map(|command| self.process.send(command)).is_some()
    }

    /// Waits until the engine has dealt with all that was sent, and returns what it has said meanwhile.
    fn settle(&mut self) -> Result<Vec<String>, Failure> {
        self.settle_within(SHORT_PAUSE)
    }

    fn settle_within(&mut self, pause: Duration) -> Result<Vec<String>, Failure> {
        const MOST_LINES: usize = 100;
        let pings = self.features.is_on("ping");
        self.pings += 1;
        if pings {
            self.process.send(format!("ping {}", self.pings));
        }
        let deadline = Instant::now() + if pings { self.conditions.timeout } else { pause };
        let mut lines = Vec::new();
        loop {
            match self.process.read(deadline) {
                Ok(line) if first_word(&line) == ("pong", &self.pings.to_string()) => return Ok(lines),
                Ok(line) if lines.len() < MOST_LINES => lines.push(line),
                Ok(_) => {}
                Err(Failure::Silent) if !pings => return Ok(lines),
                Err(failure) => return Err(failure),
            }
        }
    }

    fn send_limits(&self) {
        let EngineLimits { nodes, depth, .. } = self.config.allowance;
        self.process.send(self.timing.command());
        if let Some(nodes) = nodes {
            self.process.send(format!("nps {nodes}"));
        }
        if let Some(depth) = depth {
            self.process.send(format!("sd {depth}"));
        }
    }

    fn set_up(&mut self, start: Game) {
        let fen = start.fen();
        let usual = fen == self.conditions.variant.new_game().fen();
        let series = start.position().series();
        if self.turns == Turns::Passes {
            self.offer("Series", &if usual { 0 } else { series }.to_string());
        }
        match usual {
            true => {}
            false if self.features.is_on("setboard") => self.process.send(format!("setboard {fen}")),
            false => self.edit(&start),
        }
        self.plies = Plies::new(start, series.into());
    }

    /// The old way to set a position. It keeps the side to move, and says nothing of castling or en passant.
    fn edit(&self, start: &Game) {
        if start.side() == Color::Black {
            self.send_move("a2a3");
        }
        self.process.send("edit");
        self.process.send("#");
        let board = start.position().board();
        for (side, then) in [(Color::White, "c"), (Color::Black, ".")] {
            for square in board.men(side) {
                let letter = board.piece_on(square).map_or('?', char::from).to_ascii_uppercase();
                self.process.send(format!("{letter}{square}"));
            }
            self.process.send(then);
        }
    }

    fn send_move(&self, text: &str) {
        self.process.send(if self.features.is_on("usermove") { format!("usermove {text}") } else { text.into() });
    }

    fn written(&self, mv: Move) -> String {
        let game = self.plies.game();
        match self.turns {
            Turns::Passes if self.plies.needs_two_legs(mv) => self.plies.legs(mv).concat(),
            _ if self.features.is_on("san") => algebraic(game.rules(), game.position(), mv),
            _ => mv.to_string(),
        }
    }

    /// Passes as XBoard does: with the same men, the other side to move, and the next ply's number.
    fn pass_if_due(&mut self) {
        if self.turns == Turns::Passes && self.plies.pass_is_due() {
            self.plies.pass();
            let game = self.plies.game();
            let letter = |square: Square| {
                let (side, piece) = game.position().board().man_on(square)?;
                Some(if side == Color::White { char::from(piece).to_ascii_uppercase() } else { piece.into() })
            };
            let number = self.plies.number() / 2 + 1;
            self.process.send(format!("setboard {} {} - - 0 {number}", write_board(letter), game.side()));
        }
    }

    /// Notes the engine's own move, and returns it in the form that the referee reads.
    fn accept(&mut self, text: String) -> String {
        let Ok(turn) = self.plies.read(&text) else { return text };
        turn.iter().for_each(|&mv| self.plies.push(mv));
        turn.to_string()
    }
}

impl Player for Xboard {
    fn name(&self) -> Option<&str> {
        self.features.value("myname")
    }

    fn plays_whole_turns(&self) -> bool {
        self.turns == Turns::Whole
    }

    fn is_reusable(&self) -> bool {
        !self.features.is_off("reuse")
    }

    fn begin(&mut self, opening: &Game) -> Result<(), Failure> {
        // What it has said since its last move belongs to the last game.
        self.settle()?;
        self.process.send("new");
        if self.variant != "normal" {
            self.process.send(format!("variant {}", self.variant));
        }
        for command in ["force", "easy", "post", "computer"] {
            self.process.send(command);
        }
        self.send_limits();
        self.set_up(opening.at_start());
        self.settle()?.iter().find_map(|line| refusal(line)).map_or(Ok(()), Err)
    }

    fn catch_up(&mut self, game: &Game) -> Result<(), Failure> {
        self.process.send("force");
        let mut turn = Vec::new();
        for mv in game.moves().skip(self.plies.game().moves().count()) {
            self.pass_if_due();
            turn.push(self.written(mv));
            self.plies.push(mv);
            if self.turns != Turns::Whole || self.plies.game().position().moves_made() == 0 {
                self.send_move(&std::mem::take(&mut turn).join(","));
            }
        }
        // A claim is let pass here, as the engine may yet move when it is told to.
        let objection = |line: &String| refusal(line).or_else(|| resignation(line, game.side()));
        self.settle()?.iter().find_map(objection).map_or(Ok(()), Err)
    }

    fn think(&mut self, MoveRequest { game, limits, other_clock, wait }: &MoveRequest) -> Result<Reply, Failure> {
        if let Some(clock) = limits.clock.filter(|_| !self.features.is_off("time")) {
            self.process.send(format!("time {}", clock.remaining.as_millis() / 10));
            self.process.send(format!("otim {}", other_clock.unwrap_or(clock).remaining.as_millis() / 10));
        }
        if game.position().moves_made() == 0 {
            if !self.features.is_off("colors") {
                self.process.send(if game.side() == Color::White { "white" } else { "black" });
            }
            self.process.send("go");
        }
        self.pass_if_due();
        let started = Instant::now();
        let mut legs = String::new();
        let mut evaluation = None;
        loop {
            let line = self.process.read(started + *wait)?;
            // In Guschess an engine may pass to keep XBoard from seeing a false en passant. It waits for a pass back.
            if read_move(&line) == Some(PASS) && game.areas().is_some() {
                self.send_move(PASS);
            } else if let Some(text) = read_move(&line) {
                let is_first_leg = legs.is_empty() && text.ends_with(',') && self.turns == Turns::Passes;
                legs += text;
                if !is_first_leg {
                    let time = self.process.last_heard().saturating_duration_since(started);
                    return Ok(Reply { moves: self.accept(legs), evaluation, time });
                }
            } else if let Some(failure) = refusal(&line).or_else(|| resignation(&line, game.side())) {
                return Err(failure);
            } else if claim(&line, game.side()).is_some() {
                return Err(Failure::dispute(format!("claims {} in a game that is not over", quoted(&line))));
            }
            evaluation = read_thinking(&line).or(evaluation);
        }
    }

    fn end(&mut self, ending: &Ending) {
        self.process.send(format!("result {} {{{}}}", ending.score(), ending.cause.name()));
        self.process.send("force");
    }
}

fn variant_name(features: &XboardFeatures, conditions: &Conditions) -> Result<String, Failure> {
    let names = [conditions.variant.xboard_name(), conditions.variant.name()];
    let offered = features.value("variants").unwrap_or(names[0]);
    let known = names.into_iter().find(|&name| offered.split(',').any(|other| other.trim() == name));
    known.map(String::from).ok_or_else(|| lacks_variant(conditions.variant.name()))
}

/// The move in `move e2e4`, or in the old form `1. ... e2e4`.
fn read_move(line: &str) -> Option<&str> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["move", text, ..] => Some(text),
        [number, "...", text] if number.trim_end_matches('.').parse::<u32>().is_ok() => Some(text),
        _ => None,
    }
}

/// The score in a line of thinking, unless it is only a bound.
fn read_thinking(line: &str) -> Option<EngineScore> {
    let [depth, score, time, nodes, ref moves @ ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    // The protocol ends a line that has failed high or low in `!` or `?`. Older engines have signs of their own.
    if line.ends_with(['!', '?']) || depth.ends_with(['+', '-']) || matches!(moves, ["++" | "--", ..]) {
        return None;
    }
    time.parse::<u64>().and(nodes.parse::<u64>()).ok()?;
    // Some engines put a mark after the depth, and a line of depth 0 is only a remark.
    let depth = depth.trim_end_matches(['.', '&']).parse().ok().filter(|&depth| depth > 0)?;
    Some(EngineScore { score: score.parse().ok()?, depth })
}

/// Whether the line rejects a move or a position. Old engines call any command that they do not know an illegal move.
fn refusal(line: &str) -> Option<Failure> {
    let names_move = || line.rsplit([' ', ':']).next().is_some_and(crate::notation::looks_like_move);
    let illegal_move = (line.starts_with("Illegal move") || line.starts_with("illegal move"))
        && (names_move() || line.contains(',') || !line.contains(':'));
    let refuses = illegal_move || line.starts_with("tellusererror Illegal position");
    refuses.then(|| Failure::dispute(format!("refuses what the rules allow: {}", quoted(line))))
}

fn resignation(line: &str, side: Color) -> Option<Failure> {
    (claim(line, side) == Some(Some(!side))).then(|| Failure::Forfeit(Cause::Resignation, "resigns".into()))
}

/// The winner, or none for a draw, if an engine that is to move as `side` states a result in any form of the protocol.
fn claim(line: &str, side: Color) -> Option<Option<Color>> {
    let white = Some(Color::White);
    let black = Some(Color::Black);
    let forms = [
        ("1-0", white),
        ("0-1", black),
        ("1/2-1/2", None),
        ("resign", Some(!side)),
        ("computer resigns", Some(!side)),
        ("opponent mates", Some(!side)),
        ("checkmate", Some(!side)),
        ("computer mates", Some(side)),
        ("game is a draw", None),
        ("Draw", None),
        ("White resigns", black),
        ("Black resigns", white),
        ("White", white),
        ("Black", black),
    ];
    let (rest, winner) = forms.into_iter().find_map(|(form, winner)| Some((line.strip_prefix(form)?, winner)))?;
    // A prompt, or the line under a board, begins with a colour too.
    let is_chatter = ["(", ":", "to "].iter().any(|start| rest.trim_start().starts_with(start));
    (!is_chatter || !line.starts_with(['W', 'B'])).then_some(winner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_read_as_engines_write_them() {
        assert_eq!(["move  O-O", "12. ... e7e5", "moves 3"].map(read_move), [Some("O-O"), Some("e7e5"), None]);
        assert_eq!(read_thinking("9. -35 120 4000 e4 e5"), Some(EngineScore { score: -35, depth: 9 }));
        assert_eq!(["0 0 0 0 (a remark)", "8 r n b q"].map(read_thinking), [None, None]);
        assert_eq!(
            ["9 900 1 9 e4!", "9 -900 1 9 e4 e5 ?", "9+ 900 1 9 e4", "9 9 1 9 ++ e4"].map(read_thinking),
            [None; 4]
        );
        assert!(refusal("Illegal move (in check): e1g1").is_some());
        assert!(refusal("Illegal move: computer").is_none());
        for line in ["0-1 {White resigns}", "White resigns", "computer resigns", "Black mates", "opponent mates"] {
            assert!(resignation(line, Color::White).is_some(), "{line}");
        }
        for line in ["0-1 {Black mates}", "White resigns", "computer mates", "game is a draw by repetition"] {
            assert!(resignation(line, Color::Black).is_none() && claim(line, Color::Black).is_some(), "{line}");
        }
        assert_eq!(["White(1): ", "White (1) :", "White to move"].map(|line| claim(line, Color::Black)), [None; 3]);
    }
}
