//! What a proof says, and of which position.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::flaw::LineFlaw;
use crate::board::Color;
use crate::files::Fault;
use crate::files::checksummed::{self, Kind, Opened};
use crate::notation::{read_fen, write_fen};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, PROGRESSIVE_GIVEAWAY_NAME, Position};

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

    /// All four, the wins first.
    pub fn all() -> impl Iterator<Item = Claim> {
        [Aim::Win, Aim::AtLeastDraw].into_iter().flat_map(|aim| Color::ALL.map(|side| Claim { side, aim }))
    }

    /// The claim that is true just if this one is false.
    pub fn opposite(self) -> Claim {
        if self.aim == Aim::Win { Claim::does_not_lose(!self.side) } else { Claim::wins(!self.side) }
    }

    /// This claim about the start of a series, as a file has it: `w wins FEN` or `b draws FEN`.
    pub fn write(self, position: &Position) -> String {
        let aim = if self.aim == Aim::Win { "wins" } else { "draws" };
        format!("{} {aim} {}", self.side, write_fen(&RULES, position))
    }

    pub fn read(text: &str) -> Result<(Claim, Position), LineFlaw> {
        let [side, aim, fen] = words(text)?;
        let side = side.parse().map_err(|_| "the side is not w or b")?;
        let claim = match aim {
            "wins" => Claim::wins(side),
            "draws" => Claim::does_not_lose(side),
            _ => return Err("the claim is not `wins` or `draws`".into()),
        };
        Ok((claim, read_fen(&RULES, fen)?))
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

pub fn read_variant(file: &mut Opened<impl BufRead>) -> Result<(), Fault> {
    file.field("variant", |name| {
        if name == PROGRESSIVE_GIVEAWAY_NAME { Ok(()) } else { Err(format!("not {PROGRESSIVE_GIVEAWAY_NAME}")) }
    })
}

pub fn read_position(file: &mut Opened<impl BufRead>) -> Result<Game, Fault> {
    read_variant(file)?;
    let mut game = game_at(file.field("fen", |fen| read_fen(&RULES, fen))?);
    file.field("moves", |moves| play_on(&mut game, moves))?;
    Ok(game)
}

/// Plays the moves that a file gives after its FEN. They must leave a position that a file can name again.
pub fn play_on(game: &mut Game, moves: &str) -> Result<(), LineFlaw> {
    let series = game.position().series();
    game.play(moves).map_err(Box::new)?;
    (game.position().series() == series).then_some(()).ok_or(LineFlaw::BeyondSeries(series))
}

/// The game that begins at the start of a series.
pub fn game_at(position: Position) -> Game {
    Game::new(PROGRESSIVE_GIVEAWAY_NAME, Arc::new(RULES), position)
}

/// The first words of a line, and the rest of it.
pub fn words<const N: usize>(line: &str) -> Result<[&str; N], &'static str> {
    line.splitn(N, ' ').collect::<ArrayVec<_, N>>().into_inner().map_err(|_| "the line is too short")
}
