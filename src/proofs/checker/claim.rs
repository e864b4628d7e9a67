//! What a proof says.

use std::fmt;

use arrayvec::ArrayVec;

use super::flaw::LineFlaw;
use crate::board::Color;
use crate::notation::{read_fen, write_fen};
use crate::rules::{Position, Rules};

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
    pub fn write(self, rules: &dyn Rules, position: &Position) -> String {
        let aim = if self.aim == Aim::Win { "wins" } else { "draws" };
        format!("{} {aim} {}", self.side, write_fen(rules, position))
    }

    pub fn read(rules: &dyn Rules, text: &str) -> Result<(Claim, Position), LineFlaw> {
        let [side, aim, fen] = words(text)?;
        let side = side.parse().map_err(|_| "the side is not w or b")?;
        let claim = match aim {
            "wins" => Claim::wins(side),
            "draws" => Claim::does_not_lose(side),
            _ => return Err("the claim is not `wins` or `draws`".into()),
        };
        Ok((claim, read_fen(rules, fen)?))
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

/// The first words of a line, and the rest of it.
pub fn words<const N: usize>(line: &str) -> Result<[&str; N], &'static str> {
    line.splitn(N, ' ').collect::<ArrayVec<_, N>>().into_inner().map_err(|_| "the line is too short")
}
