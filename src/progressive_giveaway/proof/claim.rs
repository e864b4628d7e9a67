//! What a proof says, and of which position.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use crate::board::Color;
use crate::files::Fault;
use crate::files::checksummed::{self, Kind, Opened};
use crate::notation::read_fen;
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, PROGRESSIVE_GIVEAWAY_NAME};

/// The result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameValue {
    /// The side to move wins.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The side to move loses.
    Loss,
}

impl GameValue {
    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        match self {
            GameValue::Win => "win",
            GameValue::Draw => "draw",
            GameValue::Loss => "loss",
        }
    }

    pub(super) fn read(name: &str) -> Result<GameValue, &'static str> {
        let values = [GameValue::Win, GameValue::Draw, GameValue::Loss];
        values.into_iter().find(|value| value.name() == name).ok_or("not win, draw or loss")
    }

    /// Of a game with this winner, or with none.
    pub(crate) fn of(winner: Option<Color>, mover: Color) -> GameValue {
        winner.map_or(GameValue::Draw, |winner| if winner == mover { GameValue::Win } else { GameValue::Loss })
    }

    pub(crate) fn winner(self, mover: Color) -> Option<Color> {
        (self != GameValue::Draw).then_some(if self == GameValue::Win { mover } else { !mover })
    }

    /// What must be shown, if `mover` is to move.
    pub(crate) fn claims(self, mover: Color) -> Vec<Claim> {
        match self {
            GameValue::Win => vec![Claim::wins(mover)],
            GameValue::Draw => vec![Claim::does_not_lose(mover), Claim::does_not_lose(!mover)],
            GameValue::Loss => vec![Claim::wins(!mover)],
        }
    }
}

/// What a side plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    Win,
    /// A draw at least.
    AtLeastDraw,
}

/// That a side can reach its aim, whatever the other does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Claim {
    pub side: Color,
    pub aim: Aim,
}

impl Claim {
    pub fn wins(side: Color) -> Claim {
        Claim { side, aim: Aim::Win }
    }

    pub fn does_not_lose(side: Color) -> Claim {
        Claim { side, aim: Aim::AtLeastDraw }
    }

    /// Whether a game with this winner, or with none, bears it out.
    #[inline(always)]
    pub fn is_met_by(self, winner: Option<Color>) -> bool {
        winner.map_or(self.aim == Aim::AtLeastDraw, |winner| winner == self.side)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.side, if self.aim == Aim::Win { "wins" } else { "does not lose" })
    }
}

/// The fields by which a file names its position.
pub fn write_position(game: &Game) -> [(&'static str, String); 3] {
    [("variant", PROGRESSIVE_GIVEAWAY_NAME.into()), ("fen", game.fen()), ("moves", game.series_moves().to_string())]
}

/// Why the file that begins with `head` is not one of this kind about the position of `game`, if it is not. One that
/// is too damaged to name a position is of no use to anybody.
pub fn is_about(head: &[u8], kind: Kind, game: &Game) -> Result<(), String> {
    checksummed::is_of_kind(head, kind)?;
    match read_position(&mut checksummed::glimpse(head)) {
        Ok(other) if other.position() != game.position() => {
            Err(format!("this {} belongs to another position, {}", kind.name, other.fen_and_moves()))
        }
        _ => Ok(()),
    }
}

pub fn read_position(file: &mut Opened<impl BufRead>) -> Result<Game, Fault> {
    file.field("variant", |name| {
        if name == PROGRESSIVE_GIVEAWAY_NAME { Ok(()) } else { Err(format!("not {PROGRESSIVE_GIVEAWAY_NAME}")) }
    })?;
    let mut game =
        Game::new(PROGRESSIVE_GIVEAWAY_NAME, Arc::new(RULES), file.field("fen", |fen| read_fen(&RULES, fen))?);
    file.field("moves", |moves| game.play(moves))?;
    Ok(game)
}
