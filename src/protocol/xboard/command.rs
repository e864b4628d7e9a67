//! Reading one line as a command. Nothing here depends on the game.

use std::str::FromStr;
use std::time::Duration;

use super::plies::PASS;
use super::refusal::Refusal;
use super::timing::Control;
use crate::board::Square;
use crate::notation::looks_like_move;

/// A command, under the protocol's name for it where that is a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum XboardCommand {
    /// Known, and of no use to this engine.
    Ignored,
    /// `accepted highlight`: there is a GUI with a user.
    HasMouse,
    Protover,
    Ping(String),
    Quit,
    New,
    Variant(String),
    /// The FEN, or why the line cannot hold one.
    Setboard(Result<String, &'static str>),
    Usermove(String),
    Undo,
    Remove,
    Force,
    Go,
    Playother,
    MoveNow,
    Result,
    Draw,
    Hint,
    Book,
    Analyze,
    Exit,
    Status,
    Control(Control),
    Time(Duration),
    Depth(u32),
    NodeRate(u64),
    Ponder(bool),
    Post(bool),
    Computer,
    Random,
    Option {
        name: String,
        value: String,
    },
    Lift(Square),
    Put(Square),
    Rules,
    Board,
    Fen,
    Moves,
    Perft(u32),
}

impl XboardCommand {
    /// Whether it asks about the position, or acts on it.
    pub fn needs_position(&self) -> bool {
        use XboardCommand::*;
        matches!(self, Go | Playother | Undo | Remove | Hint | Book | Lift(_) | Board | Fen | Moves | Perft(_))
    }
}

impl FromStr for XboardCommand {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<XboardCommand, Refusal> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        if let Some(command) = without_parameters(word) {
            return if rest.is_empty() { Ok(command) } else { Err(Refusal::command("too many parameters")) };
        }
        let text = || if rest.is_empty() { Err(Refusal::command("too few parameters")) } else { Ok(rest.to_owned()) };
        Ok(match word {
            "accepted" if rest == "highlight" => XboardCommand::HasMouse,
            "accepted" | "rejected" | "name" | "rating" | "ics" | "hover" => XboardCommand::Ignored,
            "protover" => number::<u32>(rest).map(|_| XboardCommand::Protover)?,
            "ping" => XboardCommand::Ping(text()?),
            "variant" => XboardCommand::Variant(text()?),
            "setboard" => XboardCommand::Setboard(Ok(rest.into())),
            "usermove" => XboardCommand::Usermove(text()?),
            "result" => XboardCommand::Result,
            "level" => XboardCommand::Control(level(rest)?),
            "st" => XboardCommand::Control(Control::PerMove(seconds(rest)?)),
            "time" => XboardCommand::Time(centiseconds(rest)?),
            "otim" => centiseconds(rest).map(|_| XboardCommand::Ignored)?,
            "sd" => XboardCommand::Depth(number::<u32>(rest)?.max(1)),
            "nps" => XboardCommand::NodeRate(number(rest)?),
            "cores" => XboardCommand::Option { name: "Threads".into(), value: number::<u128>(rest)?.to_string() },
            "memory" => XboardCommand::Option { name: "Hash".into(), value: number::<u128>(rest)?.to_string() },
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                XboardCommand::Option { name: name.into(), value: value.into() }
            }
            "lift" => XboardCommand::Lift(square(rest)?),
            "put" => XboardCommand::Put(square(rest)?),
            "perft" => XboardCommand::Perft(number(rest)?),
            _ if line == PASS || word.split(',').next().is_some_and(looks_like_move) => {
                XboardCommand::Usermove(line.into())
            }
            _ => return Err(Refusal::command("unknown command")),
        })
    }
}

fn without_parameters(word: &str) -> Option<XboardCommand> {
    Some(match word {
        "xboard" => XboardCommand::Ignored,
        "quit" => XboardCommand::Quit,
        "new" => XboardCommand::New,
        "undo" => XboardCommand::Undo,
        "remove" => XboardCommand::Remove,
        "force" => XboardCommand::Force,
        "go" => XboardCommand::Go,
        "playother" => XboardCommand::Playother,
        "?" => XboardCommand::MoveNow,
        "draw" => XboardCommand::Draw,
        "hint" => XboardCommand::Hint,
        "bk" => XboardCommand::Book,
        "analyze" => XboardCommand::Analyze,
        "exit" => XboardCommand::Exit,
        "." => XboardCommand::Status,
        "hard" | "easy" => XboardCommand::Ponder(word == "hard"),
        "post" | "nopost" => XboardCommand::Post(word == "post"),
        "computer" => XboardCommand::Computer,
        "random" => XboardCommand::Random,
        "rules" => XboardCommand::Rules,
        "board" => XboardCommand::Board,
        "fen" => XboardCommand::Fen,
        "moves" => XboardCommand::Moves,
        _ => return None,
    })
}

fn number<T: FromStr>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|_| Refusal::command("not a whole number in range"))
}

fn square(text: &str) -> Result<Square, Refusal> {
    text.parse().map_err(|_| Refusal::command("not a square"))
}

/// `level MOVES MINUTES[:SECONDS] INCREMENT`.
fn level(text: &str) -> Result<Control, Refusal> {
    let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Refusal::command("expected MOVES MINUTES[:SECONDS] INCREMENT"));
    };
    // The protocol keeps what follows the time, as in `25+5`, for news of later sessions.
    let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next().unwrap_or(base);
    let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
    let base = seconds(minutes)? * 60 + seconds(rest)?;
    Ok(Control::Level { moves: number(moves)?, base, increment: seconds(increment)? })
}

/// A clock may be below zero, when nobody has called the flag.
fn centiseconds(text: &str) -> Result<Duration, Refusal> {
    match text.strip_prefix('-') {
        Some(overdrawn) => seconds(overdrawn).map(|_| Duration::ZERO),
        None => seconds(text).map(|time| time / 100),
    }
}

fn seconds(text: &str) -> Result<Duration, Refusal> {
    /// Far beyond any game, and small enough that no sum of times overflows.
    const MOST: f64 = 1e10;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| Refusal::command("not a number from 0 to 1e10"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_may_have_seconds_and_decimals() {
        for (line, moves, base, increment) in [
            ("level 40 5 0", 40, 300_000, 0),
            ("level 0 0:05 0.25", 0, 5_000, 250),
            ("level 0 1:02.5 2", 0, 62_500, 2_000),
            ("level\t0  0.5 0", 0, 30_000, 0),
            ("level 40 25+5 0", 40, 1_500_000, 0),
            ("level 40 0:30/20 0", 40, 30_000, 0),
        ] {
            let [base, increment] = [base, increment].map(Duration::from_millis);
            assert_eq!(line.parse(), Ok(XboardCommand::Control(Control::Level { moves, base, increment })));
        }
    }

    #[test]
    fn a_clock_below_zero_is_empty() {
        assert_eq!("time -35".parse(), Ok(XboardCommand::Time(Duration::ZERO)));
        assert_eq!("time 35".parse(), Ok(XboardCommand::Time(Duration::from_millis(350))));
    }
}
