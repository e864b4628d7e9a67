//! The table of variants. A new game is one row here.

use std::fmt;
use std::sync::Arc;

use crate::notation::{FenError, read_fen};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY, Position, Rules};
use crate::search::{Searcher, TurnSearcher};

/// A game that the engine plays.
pub struct Variant {
    name: &'static str,
    /// XBoard finds its own variant names inside longer ones, so some games need another name there.
    xboard_name: &'static str,
    /// The game of XBoard's own that is most like this one.
    xboard_parent: &'static str,
    start: &'static str,
    rules: fn() -> Arc<dyn Rules>,
    /// Makes a searcher whose tables stay within so many bytes.
    searcher: fn(usize) -> Box<dyn Searcher>,
    /// The positions of `bench`.
    bench: &'static [&'static str],
}

static VARIANTS: [Variant; 1] = [Variant {
    name: "progressive-giveaway",
    xboard_name: "progressive-anti",
    xboard_parent: "giveaway",
    start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
    rules: || Arc::new(PROGRESSIVE_GIVEAWAY),
    searcher: |memory| Box::new(TurnSearcher::new(memory)),
    bench: &[
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 2",
        "rnb1kbnr/pp1ppppp/2p5/q7/8/P7/1PPPPPPP/RNBQKBNR w - - 0 3",
        "rnb1kbnr/pp1ppppQ/2p5/q7/2P5/P7/1P1PPPPP/RNB1KBNR b - - 0 4",
        "rnb1k1nr/pp1ppp1p/8/8/2P5/8/P1PPPPPq/bN1QKBNR w - - 0 5",
        "rnb1k1nr/pp1R4/8/8/2P5/8/P1PPPPP1/bN1QKBN1 b - - 0 6",
        "2b1kbn1/3pppp1/2p5/8/2P5/8/6r1/RN1QKBN1 w - - 0 7",
        "r3R1n1/p3p3/8/8/8/8/PrPP1Pb1/R7 b - - 0 8",
        "8/5p2/8/6rp/8/1P6/5P1P/8 w - - 0 9",
    ],
}];

impl Variant {
    /// Every variant.
    pub fn all() -> &'static [Variant] {
        &VARIANTS
    }

    /// The variant with this name, or with this name in XBoard.
    pub fn named(name: &str) -> Option<&'static Variant> {
        VARIANTS.iter().find(|variant| name == variant.name || name == variant.xboard_name)
    }

    /// The game that the engine plays unless it is told another.
    pub(crate) fn standard() -> &'static Variant {
        &VARIANTS[0]
    }

    /// The name, as `--variant` takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn xboard_name(&self) -> &'static str {
        self.xboard_name
    }

    pub(crate) fn xboard_parent(&self) -> &'static str {
        self.xboard_parent
    }

    /// A game at its start.
    pub fn new_game(&self) -> Game {
        self.game_from_fen(self.start).expect("a test reads every start in the table")
    }

    /// A game that starts from a FEN.
    pub fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        Ok(self.game_from(read_fen(fen)?))
    }

    pub(crate) fn game_from(&self, start: Position) -> Game {
        Game::new((self.rules)(), start)
    }

    pub(crate) fn bench_positions(&self) -> &'static [&'static str] {
        self.bench
    }

    pub(crate) fn searcher(&self, memory: usize) -> Box<dyn Searcher> {
        (self.searcher)(memory)
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_has_a_start_and_answers_to_its_names() {
        for variant in Variant::all() {
            assert_eq!(variant.new_game().fen(), variant.start);
            assert_eq!(Variant::named(variant.name), Some(variant));
            assert_eq!(Variant::named(variant.xboard_name), Some(variant));
        }
    }
}
