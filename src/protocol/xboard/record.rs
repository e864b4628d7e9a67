//! Games as files that XBoard can load when it starts.
//!
//! At that moment it has not yet heard what the engine's own variants are, so such a file names the parent instead.

use super::features::PAWN;
use super::plies::{Plies, WRITTEN_PASS};
use crate::board::Color;
use crate::rules::Game;
use crate::variant::Variant;

/// The game in PGN with passes. It ends with the side `shown` on move, by a pass if need be.
pub fn record(variant: &Variant, game: &Game, shown: Color) -> String {
    let start = game.at_start();
    let (position, fen) = (start.position(), start.fen());
    let men = fen.split(' ').next().unwrap_or_default();
    let parent = variant.xboard_parent();
    let fen = format!("{men} {} - - {} 1", position.side(), position.quiet_series());
    let mut plies = Plies::new(start, 1);
    let mut written = plies.written(game.moves());
    game.moves().for_each(|mv| plies.push(mv));
    if plies.shown_side() != shown {
        written.push(WRITTEN_PASS.into());
    }
    let plies = written.join("\n");
    format!("[Variant \"{parent}\"]\n[VariantMen \"P:{PAWN}\"]\n[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n{plies}\n*\n")
}

/// Games that XBoard has saved, with the variant's name replaced. They may be in any encoding that extends ASCII.
pub fn renamed(variant: &Variant, saved: &[u8]) -> Vec<u8> {
    let [own, parent] = [variant.xboard_name(), variant.xboard_parent()].map(|name| format!("[Variant \"{name}\"]"));
    let rename = |line: &[u8]| match line.strip_prefix(own.as_bytes()) {
        Some(rest) => [parent.as_bytes(), rest].concat(),
        None => line.to_vec(),
    };
    saved.split_inclusive(|&byte| byte == b'\n').flat_map(rename).collect()
}
