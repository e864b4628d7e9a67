//! Driving an engine over UCI.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::interface::{Conditions, EngineScore, MoveRequest, Player, Reply, first_word, lacks_option, lacks_variant};
use crate::arena::ending::Failure;
use crate::arena::engine_config::{EngineConfig, Turns};
use crate::arena::process::Process;
use crate::rules::Game;
use crate::search::{Limits, WIN};

const PASS: &str = "0000";

pub struct Uci {
    process: Process,
    conditions: Conditions,
    name: Option<String>,
    turns: Turns,
}

impl Uci {
    pub fn greet(mut process: Process, config: &EngineConfig, conditions: &Conditions) -> Result<Uci, Failure> {
        process.send("uci");
        let deadline = Instant::now() + conditions.timeout;
        let mut name = None;
        // What follows `type`, by the option's name in lower case.
        let mut offered = HashMap::new();
        loop {
            // UCI allows any white space between words.
            let line = process.read(deadline)?.split_whitespace().collect::<Vec<_>>().join(" ");
            if let Some(text) = line.strip_prefix("id name ") {
                name = Some(text.trim().to_owned());
            } else if let Some((name, kind)) = line.strip_prefix("option name ").and_then(|x| x.split_once(" type ")) {
                offered.insert(name.trim().to_lowercase(), kind.to_owned());
            } else if line == "uciok" {
                break;
            }
        }
        let usual = if offered.contains_key("wholeturn") { Turns::Whole } else { Turns::Moves };
        let turns = if conditions.variant.is_progressive() { config.turns.unwrap_or(usual) } else { Turns::Moves };
        let mut uci = Uci { process, conditions: conditions.clone(), name, turns };
        uci.set_options(config, &offered)?;
        uci.await_ready()?;
        Ok(uci)
    }

    fn set_options(&self, config: &EngineConfig, offered: &HashMap<String, String>) -> Result<(), Failure> {
        let offer = |name: &str, value: &str| {
            let command = offered.get(&name.to_lowercase()).map(|kind| match first_word(kind).0 {
                "button" => format!("setoption name {name}"),
                _ => format!("setoption name {name} value {value}"),
            });
            command.map(|command| self.process.send(command)).is_some()
        };
        let require = |name: &str, value: &str| if offer(name, value) { Ok(()) } else { Err(lacks_option(name)) };
        offer("Threads", &config.threads.to_string());
        offer("Hash", &config.hash.to_string());
        if !self.conditions.books {
            offer("OwnBook", "false");
        }
        // These come before the variant, as one of them may load its definition.
        config.options.iter().try_for_each(|(name, value)| require(name, value))?;

        let variant = config.variant.as_deref().unwrap_or(self.conditions.variant.name());
        let listed = offered
            .get("uci_variant")
            .is_some_and(|kind| !kind.starts_with("combo") || kind.split_whitespace().any(|word| word == variant));
        if !listed && config.variant.is_none() && variant != "chess" {
            return Err(lacks_variant(variant));
        }
        offer("UCI_Variant", variant);
        if let Some(areas) = self.conditions.unusual_areas() {
            require("Areas", areas)?;
        }
        offer("WholeTurn", &(self.turns == Turns::Whole).to_string());
        Ok(())
    }

    fn await_ready(&mut self) -> Result<(), Failure> {
        self.process.send("isready");
        let deadline = Instant::now() + self.conditions.timeout;
        while self.process.read(deadline)? != "readyok" {}
        Ok(())
    }
}

impl Player for Uci {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn plays_whole_turns(&self) -> bool {
        self.turns == Turns::Whole
    }

    fn begin(&mut self, _opening: &Game) -> Result<(), Failure> {
        self.process.send("ucinewgame");
        self.await_ready()
    }

    fn think(&mut self, request: &MoveRequest) -> Result<Reply, Failure> {
        self.process.send(position(request.game, self.turns, &self.conditions.variant.new_game()));
        self.process.send(go(request, self.turns));
        let started = Instant::now();
        let mut evaluation = None;
        loop {
            let line = self.process.read(started + request.wait)?;
            match first_word(&line) {
                ("info", rest) => evaluation = read_info(rest).or(evaluation),
                ("bestmove", rest) => {
                    let time = self.process.last_heard().saturating_duration_since(started);
                    return Ok(Reply { moves: first_word(rest).0.into(), evaluation, time });
                }
                _ => {}
            }
        }
    }
}

fn position(game: &Game, turns: Turns, usual: &Game) -> String {
    let start = game.at_start();
    let mut text = match turns {
        _ if start.fen() == usual.fen() => "position startpos".into(),
        Turns::Passes => format!("position fen {}", fen_in_plies(&start)),
        Turns::Whole | Turns::Moves => format!("position fen {}", start.fen()),
    };
    let mut position = *start.position();
    let mut separator = " moves ";
    for mv in game.moves() {
        text += &format!("{separator}{mv}");
        position = game.rules().play(&position, mv);
        let in_series = position.moves_made() > 0;
        separator = if in_series && turns == Turns::Whole { "," } else { " " };
        if in_series && turns == Turns::Passes {
            text += &format!(" {PASS}");
        }
    }
    text
}

/// The FEN for an engine that finds the series from the ply: with the passes, series n begins at ply (n - 1)².
/// It has room for only one en passant square.
fn fen_in_plies(start: &Game) -> String {
    let fen = start.fen();
    let mut fields: Vec<&str> = fen.split(' ').collect();
    let number = ((u32::from(start.position().series()) - 1).pow(2) / 2 + 1).to_string();
    fields[3] = fields[3].get(..2).unwrap_or("-");
    fields[5] = &number;
    fields.join(" ")
}

fn go(MoveRequest { game, limits, other_clock, .. }: &MoveRequest, turns: Turns) -> String {
    // An engine that is shown passes searches for each move, so each gets a share of what the turn may spend.
    let position = game.position();
    let (moves, moves_left): (u32, u32) =
        if turns == Turns::Passes { (position.series().into(), position.moves_left().into()) } else { (1, 1) };
    // To many engines a time of 0 is no limit.
    let millis = |time: Duration| time.as_millis().max(1);
    let Limits { clock, movetime, nodes, depth, .. } = *limits;
    let mut text = String::from("go");
    if let Some(own) = clock {
        for (side, clock) in [(game.side(), own), (!game.side(), other_clock.unwrap_or(own))] {
            let increment = (clock.increment / moves).as_millis();
            text += &format!(" {side}time {} {side}inc {increment}", millis(clock.remaining));
        }
        if let Some(turns) = own.turns_to_go {
            text += &format!(" movestogo {}", (turns - 1).saturating_mul(moves).saturating_add(moves_left));
        }
    }
    text.extend(movetime.map(|time| format!(" movetime {}", millis(time / moves_left))));
    text.extend(nodes.map(|nodes| format!(" nodes {}", nodes.div_ceil(moves.into()))));
    text.extend(depth.map(|depth| format!(" depth {depth}")));
    text
}

/// The score of the best line, unless it is only a bound.
fn read_info(text: &str) -> Option<EngineScore> {
    let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "string").collect();
    let after = |key: &str| words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i32>().ok();
    let is_bound = words.iter().any(|&word| matches!(word, "lowerbound" | "upperbound"));
    if is_bound || after("multipv").is_some_and(|line| line > 1) {
        return None;
    }
    let mate = after("mate").map(|turns| turns.saturating_add(if turns > 0 { WIN } else { -WIN }));
    Some(EngineScore { score: after("cp").or(mate)?, depth: after("depth").unwrap_or(0).unsigned_abs() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn a_series_is_sent_in_the_form_that_the_engine_takes() {
        let variant = Variant::named("progressive-giveaway").unwrap();
        let usual = variant.new_game();
        let mut game = variant.new_game();
        game.play("a3 c6 Qa5 h3").unwrap();
        for (turns, moves) in [
            (Turns::Whole, "a2a3 c7c6,d8a5 h2h3"),
            (Turns::Moves, "a2a3 c7c6 d8a5 h2h3"),
            (Turns::Passes, "a2a3 c7c6 0000 d8a5 h2h3 0000"),
        ] {
            assert_eq!(position(&game, turns, &usual), format!("position startpos moves {moves}"));
        }
        let game = variant.game_from_fen("7k/8/8/1pPp4/8/8/8/7K w - b6d6 0 5").unwrap();
        assert_eq!(position(&game, Turns::Passes, &usual), "position fen 7k/8/8/1pPp4/8/8/8/7K w - b6 0 9");
    }

    #[test]
    fn an_engine_that_is_shown_passes_gets_a_share_for_each_move() {
        let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
        game.play("a3 c6 Qa5 h3").unwrap();
        let limits = Limits { movetime: Some(Duration::from_millis(100)), nodes: Some(900), ..Limits::default() };
        let request = MoveRequest { game: &game, limits, other_clock: None, wait: Duration::ZERO };
        assert_eq!(go(&request, Turns::Passes), "go movetime 50 nodes 300");
        assert_eq!(go(&request, Turns::Moves), "go movetime 100 nodes 900");
    }

    #[test]
    fn only_an_exact_best_line_gives_the_score() {
        assert_eq!(read_info("depth 7 multipv 1 score cp -31 pv e2e4"), Some(EngineScore { score: -31, depth: 7 }));
        assert_eq!(read_info("depth 9 score mate -2"), Some(EngineScore { score: -WIN - 2, depth: 9 }));
        assert_eq!(read_info("depth 7 multipv 2 score cp 5"), None);
        assert_eq!(["depth 7 score cp 900 lowerbound", "score upperbound mate -3"].map(read_info), [None; 2]);
        assert_eq!(read_info("string score cp 5"), None);
    }
}
