//! The adapter round vampirc-uci's parser, which is given only what it reads rightly.
//!
//! It cuts a list of moves at a promotion to a king, a comma or a pass, and does not know all our FENs. So positions
//! stay text here, for the project's own notation to read.

use vampirc_uci::{UciMessage, parse_one};

use super::go::Go;
use crate::protocol::input::InputLine;

const NAMES: [&str; 12] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
];

#[derive(Debug, PartialEq)]
pub enum UciCommand {
    Uci,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// One that cannot be read is a command all the same, since it ends the old position.
    Position(Result<SetUp, String>),
    Go(Box<Go>),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    /// `d`, as many engines have it.
    Board,
    Ignored,
}

#[derive(Debug, PartialEq)]
pub struct SetUp {
    /// Without a FEN it is the start.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl UciCommand {
    /// The command on a line, or what is wrong with it. As UCI demands, unknown words before a command are skipped.
    pub fn read(line: InputLine) -> Result<UciCommand, String> {
        let line = match line {
            Err(bad) if bad.text.starts_with("position") => return Ok(UciCommand::Position(Err(bad.cause.into()))),
            line => line.map_err(|bad| bad.cause)?,
        };
        let words: Vec<&str> = line.split_whitespace().skip_while(|word| !NAMES.contains(word)).collect();
        let message = match words[..] {
            [] => return Err(format!("unknown command: {line}")),
            ["position", ref rest @ ..] => return Ok(UciCommand::Position(position(rest))),
            ["go", "perft", turns] => {
                return turns.parse().map(UciCommand::Perft).map_err(|_| "perft takes a number".into());
            }
            ["go", ref rest @ ..] => return Go::read(rest).map(Box::new).map(UciCommand::Go),
            ["d", ..] => return Ok(UciCommand::Board),
            ["debug" | "register", ..] => return Ok(UciCommand::Ignored),
            ["setoption", ..] => parse_one(&words.join(" ")),
            [name, ..] => parse_one(name),
        };
        Ok(match message {
            UciMessage::Uci => UciCommand::Uci,
            UciMessage::IsReady => UciCommand::IsReady,
            UciMessage::SetOption { name, value } => {
                UciCommand::SetOption { name, value: value.filter(|value| value != "<empty>").unwrap_or_default() }
            }
            UciMessage::UciNewGame => UciCommand::NewGame,
            UciMessage::Stop => UciCommand::Stop,
            UciMessage::PonderHit => UciCommand::PonderHit,
            UciMessage::Quit => UciCommand::Quit,
            _ => return Err("expected setoption name NAME value VALUE".into()),
        })
    }
}

fn position(words: &[&str]) -> Result<SetUp, String> {
    let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let fen = match start {
        ["startpos"] => None,
        ["fen", fields @ ..] => Some(fields.join(" ")),
        _ => return Err("expected position startpos or position fen FEN, and then perhaps moves".into()),
    };
    Ok(SetUp { fen, moves: moves.iter().skip(1).map(|&word| word.into()).collect() })
}
