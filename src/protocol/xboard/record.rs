//! A game as a file that XBoard can load.

use super::plies::Plies;
use crate::rules::Game;
use crate::variant::Variant;

/// The game in PGN with passes, under the name of the variant's parent.
pub fn record(variant: &Variant, game: &Game) -> String {
    let start = game.at_start();
    let (position, fen) = (start.position(), start.fen());
    let men = fen.split(' ').next().unwrap_or_default();
    let (parent, pawn) = (variant.xboard_parent(), super::features::PAWN);
    let fen = format!("{men} {} - - {} 1", position.side(), position.quiet_series());
    let plies = Plies::new(start, 1).written(game.moves()).join("\n");
    format!("[Variant \"{parent}\"]\n[VariantMen \"P:{pawn}\"]\n[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n{plies}\n*\n")
}
