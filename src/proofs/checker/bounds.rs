//! What is proven of a position's value.

use std::str::FromStr;

use serde::Serialize;

use super::claim::{Aim, Claim};
use crate::board::Color;

/// The result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GameValue {
    /// The side to move loses.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move wins.
    Win,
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

    /// Of a game with this winner, or with none.
    pub(crate) fn of(winner: Option<Color>, mover: Color) -> GameValue {
        winner.map_or(GameValue::Draw, |winner| if winner == mover { GameValue::Win } else { GameValue::Loss })
    }

    fn for_opponent(self) -> GameValue {
        match self {
            GameValue::Win => GameValue::Loss,
            GameValue::Draw => GameValue::Draw,
            GameValue::Loss => GameValue::Win,
        }
    }
}

impl FromStr for GameValue {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<GameValue, &'static str> {
        let values = [GameValue::Win, GameValue::Draw, GameValue::Loss];
        values.into_iter().find(|value| value.name() == name).ok_or("not win, draw or loss")
    }
}

/// The values between which that of a position is proven to lie, for the side to move. The default proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Bounds {
    /// What the side to move can force.
    pub at_least: GameValue,
    /// What the other side can hold it to.
    pub at_most: GameValue,
}

impl Default for Bounds {
    fn default() -> Bounds {
        Bounds { at_least: GameValue::Loss, at_most: GameValue::Win }
    }
}

impl From<GameValue> for Bounds {
    fn from(value: GameValue) -> Bounds {
        Bounds { at_least: value, at_most: value }
    }
}

impl Bounds {
    /// The value, if the bounds meet.
    pub fn value(self) -> Option<GameValue> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// The name of the value, or `unknown`.
    pub fn result(self) -> &'static str {
        self.value().map_or("unknown", GameValue::name)
    }

    /// What a claim says, if `mover` is to move.
    pub(crate) fn of(claim: Claim, mover: Color) -> Bounds {
        let at_least = if claim.aim == Aim::Win { GameValue::Win } else { GameValue::Draw };
        Bounds { at_least, ..Bounds::default() }.seen_by(mover, claim.side)
    }

    /// What some claims say together.
    pub(crate) fn of_all(claims: impl Iterator<Item = Claim>, mover: Color) -> Bounds {
        claims.map(|claim| Bounds::of(claim, mover)).fold(Bounds::default(), Bounds::and)
    }

    /// For `side`, where they were for `owner`.
    pub(crate) fn seen_by(self, side: Color, owner: Color) -> Bounds {
        let flipped = Bounds { at_least: self.at_most.for_opponent(), at_most: self.at_least.for_opponent() };
        if side == owner { self } else { flipped }
    }

    /// What both say together.
    pub(crate) fn and(self, other: Bounds) -> Bounds {
        Bounds { at_least: self.at_least.max(other.at_least), at_most: self.at_most.min(other.at_most) }
    }

    pub(crate) fn implies(self, other: Bounds) -> bool {
        self.and(other) == self
    }

    /// Whether one side is proven to win.
    pub fn has_winner(self) -> bool {
        self.value().is_some_and(|value| value != GameValue::Draw)
    }

    /// What must be shown, if `mover` is to move. The order is part of the file formats.
    pub(crate) fn claims(self, mover: Color) -> impl Iterator<Item = Claim> {
        [mover, !mover].into_iter().filter_map(move |side| match self.seen_by(side, mover).at_least {
            GameValue::Win => Some(Claim::wins(side)),
            GameValue::Draw => Some(Claim::does_not_lose(side)),
            GameValue::Loss => None,
        })
    }

    /// In words, with the most series that a win takes.
    pub fn describe(self, mover: Color, within: Option<u32>) -> String {
        let length = within.map_or(String::new(), |series| format!(" in {series} series"));
        match (self.at_least, self.at_most) {
            (GameValue::Win, _) => format!("{mover:?} wins{length}"),
            (_, GameValue::Loss) => format!("{mover:?} loses{length}"),
            (GameValue::Draw, GameValue::Draw) => "a draw".into(),
            (GameValue::Draw, _) => format!("at least a draw for {mover:?}"),
            (_, GameValue::Draw) => format!("at most a draw for {mover:?}"),
            _ => "open".into(),
        }
    }
}
