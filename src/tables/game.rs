//! The games that have tables.

use std::fmt;
use std::str::FromStr;

use super::error::TableError;
use super::material::Material;
use super::value::TableValue;
use crate::board::{Color, Layout, Piece, Square};
use crate::rules::{Alternating, Antichess, Chess, Game, Rules};
use crate::search::Verdict;

/// The rules that a table holds under. No table has a castling right, so giveaway is antichess here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableGame {
    /// Guschess, or on the empty layout chess.
    Chess(Box<Layout>),
    Antichess,
}

/// Ways to turn the board over, each as the bits that it flips in the number of a square.
pub const SWAP_FILES: u8 = 0o07;
pub const SWAP_RANKS: u8 = 0o70;
pub const HALF_CIRCLE: u8 = 0o77;

impl TableGame {
    pub fn of(game: &Game) -> Result<TableGame, TableError> {
        match game.variant_name() {
            "chess" | "guschess" => Ok(TableGame::Chess(game.areas().unwrap_or(&Layout::EMPTY).clone().into())),
            "antichess" | "giveaway" => Ok(TableGame::Antichess),
            other => Err(TableError::Variant(other)),
        }
    }

    pub fn rules(&self) -> Box<dyn Rules> {
        match self {
            TableGame::Chess(layout) => Box::new(Alternating(Chess::with_areas(Layout::clone(layout)))),
            TableGame::Antichess => Box::new(Alternating(Antichess)),
        }
    }

    pub fn layout(&self) -> &Layout {
        match self {
            TableGame::Chess(layout) => layout,
            TableGame::Antichess => &Layout::EMPTY,
        }
    }

    pub fn has_ending(&self, material: Material) -> bool {
        *self == TableGame::Antichess || Color::ALL.into_iter().all(|side| material.count((side, Piece::King)) == 1)
    }

    /// Whether the areas lie the same after the board is turned over in this way.
    pub fn is_symmetric(&self, flip: u8) -> bool {
        let flipped = |square: Square| Square::index(square as usize ^ usize::from(flip));
        let layout = self.layout();
        let keeps = |square| layout.steps(flipped(square)) == layout.steps(square).iter().map(flipped).collect();
        Square::ALL.into_iter().all(keeps)
    }

    /// The way to turn the board over when the sides swap colours. Every layout allows one of the two.
    pub fn colour_flip(&self) -> u8 {
        if self.is_symmetric(SWAP_RANKS) { SWAP_RANKS } else { HALF_CIRCLE }
    }

    /// A value as a search reports it. In chess the winner makes the last move, and in antichess the loser.
    pub fn verdict(&self, value: TableValue) -> Verdict {
        let plies = 2 * u32::from(value.length());
        let is_chess = *self != TableGame::Antichess;
        match value {
            _ if value.is_draw() => Verdict::Draw,
            _ if value.is_win() => Verdict::Win(plies + u32::from(is_chess)),
            _ => Verdict::Loss(plies.saturating_sub(u32::from(!is_chess))),
        }
    }
}

impl fmt::Display for TableGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TableGame::Chess(layout) if layout.covered().is_empty() => f.write_str("chess"),
            TableGame::Chess(layout) => write!(f, "guschess on {layout}"),
            TableGame::Antichess => f.write_str("antichess"),
        }
    }
}

impl FromStr for TableGame {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TableGame, &'static str> {
        let layout = match text {
            "antichess" => return Ok(TableGame::Antichess),
            "chess" => Some(Layout::EMPTY),
            _ => text.strip_prefix("guschess on ").and_then(|layout| layout.parse().ok()),
        };
        layout.map(|layout| TableGame::Chess(layout.into())).ok_or("this game is not known")
    }
}
