//! A position with its score and the result of its game: `FEN ; layout ; score ; result`.

use crate::notation::read_fen;
use crate::rules::{Position, Rules};

/// Score and result are for the side to move.
pub struct Scored<'a> {
    pub position: Position,
    pub layout: &'a str,
    pub score: i32,
    /// From 0 to 1.
    pub result: f32,
    /// What follows another `;`, if there is one.
    pub rest: &'a str,
}

impl Scored<'_> {
    pub fn read<'a>(rules: &dyn Rules, line: &'a str) -> Option<Scored<'a>> {
        let mut fields = line.splitn(5, ';').map(str::trim);
        Some(Scored {
            position: read_fen(rules, fields.next()?).ok()?,
            layout: fields.next()?,
            score: fields.next()?.parse().ok()?,
            result: fields.next()?.parse().ok().filter(|result| (0.0..=1.0).contains(result))?,
            rest: fields.next().unwrap_or_default(),
        })
    }
}
