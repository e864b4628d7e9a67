//! The table of variants. A new game is one row here.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::alphabeta::{AntichessSearcher, ChessSearcher};
use crate::board::Layout;
use crate::notation::{FenError, read_fen};
use crate::progressive_chess::play::SeriesSearcher;
use crate::progressive_giveaway::play::TurnSearcher;
use crate::rules::{Alternating, Antichess, Chess, Game, Giveaway, ITALIAN, PROGRESSIVE_GIVEAWAY, Rules, SCOTTISH};
use crate::search::Searcher;
use crate::train::Trainer;
use crate::train::proof_cost::ProofCostTrainer;
use crate::train::terms::{AntichessTrainer, ChessTrainer, SeriesTrainer};

/// A game that the engine plays.
///
/// ```
/// let variant = slavina::Variant::named("progressive-italian").unwrap();
/// let game = variant.game_from_fen("7k/8/8/8/8/8/8/R6K w 5")?;
/// assert_eq!(game.fen(), "7k/8/8/8/8/8/8/R6K w - - 0 5");
/// assert!(variant.game_from_fen("8/8 w 1").is_err());
/// # Ok::<(), slavina::FenError>(())
/// ```
pub struct Variant {
    name: &'static str,
    /// The game in a line or two, for a player who knows chess.
    summary: &'static str,
    /// XBoard finds its own variant names inside longer ones, so some games need another name there.
    xboard_name: &'static str,
    /// The game of XBoard's own that is most like this one.
    xboard_parent: &'static str,
    start: &'static str,
    rules: fn() -> Arc<dyn Rules>,
    /// Makes a searcher whose tables stay within so many bytes.
    searcher: fn(usize) -> Box<dyn Searcher>,
    trainer: &'static dyn Trainer,
    /// The positions of `bench`, one a line, and the nodes for each.
    bench: (&'static str, u64),
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const START_WITHOUT_CASTLING: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";

static VARIANTS: [Variant; 7] = [
    Variant {
        name: "progressive-giveaway",
        summary: "Progressive Giveaway: White makes one move, Black two, White three, and so on.\n\
                  Capture is compulsory. Who has no man left, or no move, wins.",
        xboard_name: "progressive-anti",
        xboard_parent: "giveaway",
        start: START_WITHOUT_CASTLING,
        rules: || Arc::new(PROGRESSIVE_GIVEAWAY),
        searcher: |memory| Box::new(TurnSearcher::new(memory)),
        trainer: &ProofCostTrainer,
        bench: (include_str!("../data/bench/progressive-giveaway.txt"), 10_000_000),
    },
    Variant {
        name: "guschess",
        summary: "Guschess: chess, but a man may also step to an empty square of its walled area.",
        xboard_name: "guschess",
        xboard_parent: "fairy",
        start: START,
        rules: || Arc::new(Alternating(Chess::with_areas(Layout::default()))),
        searcher: |memory| Box::new(ChessSearcher::new(memory)),
        trainer: &ChessTrainer,
        bench: (include_str!("../data/bench/chess.txt"), 1_000_000),
    },
    Variant {
        name: "chess",
        summary: "Chess.",
        xboard_name: "normal",
        xboard_parent: "normal",
        start: START,
        rules: || Arc::new(Alternating(Chess::ORTHODOX)),
        searcher: |memory| Box::new(ChessSearcher::new(memory)),
        trainer: &ChessTrainer,
        bench: (include_str!("../data/bench/chess.txt"), 1_000_000),
    },
    Variant {
        name: "antichess",
        summary: "Antichess: capture is compulsory. Who has no man left, or no move, wins.",
        xboard_name: "antichess",
        xboard_parent: "giveaway",
        start: START_WITHOUT_CASTLING,
        rules: || Arc::new(Alternating(Antichess)),
        searcher: |memory| Box::new(AntichessSearcher::new(memory)),
        trainer: &AntichessTrainer,
        bench: (include_str!("../data/bench/antichess.txt"), 1_000_000),
    },
    Variant {
        name: "giveaway",
        summary: "Giveaway: capture is compulsory, and castling is allowed. Who has no man left, or no move, wins.",
        xboard_name: "giveaway",
        xboard_parent: "giveaway",
        start: START,
        rules: || Arc::new(Alternating(Giveaway)),
        searcher: |memory| Box::new(AntichessSearcher::new(memory)),
        trainer: &AntichessTrainer,
        bench: (include_str!("../data/bench/antichess.txt"), 1_000_000),
    },
    Variant {
        name: "progressive-italian",
        summary: "Italian progressive chess: series n has n moves, and only the last may give check.",
        xboard_name: "progressive-italian",
        xboard_parent: "fairy",
        start: START,
        rules: || Arc::new(ITALIAN),
        searcher: |memory| Box::new(SeriesSearcher::new(ITALIAN, memory)),
        trainer: &SeriesTrainer,
        bench: (include_str!("../data/bench/progressive-chess.txt"), 1_000_000),
    },
    Variant {
        name: "progressive-scottish",
        summary: "Scottish progressive chess: series n has n moves, but a check ends it.",
        xboard_name: "progressive-scottish",
        xboard_parent: "fairy",
        start: START,
        rules: || Arc::new(SCOTTISH),
        searcher: |memory| Box::new(SeriesSearcher::new(SCOTTISH, memory)),
        trainer: &SeriesTrainer,
        bench: (include_str!("../data/bench/progressive-chess.txt"), 1_000_000),
    },
];

impl Variant {
    /// Every variant.
    pub fn all() -> &'static [Variant] {
        &VARIANTS
    }

    /// The variant with this name, or with this name in XBoard.
    pub fn named(name: &str) -> Option<&'static Variant> {
        VARIANTS.iter().find(|variant| name == variant.name || name == variant.xboard_name)
    }

    /// The same, or else the names to choose from.
    pub(crate) fn read(name: &str) -> Result<&'static Variant, String> {
        let names: Vec<&str> = VARIANTS.iter().map(Variant::name).collect();
        Variant::named(name).ok_or_else(|| format!("the variants are: {}", names.join(", ")))
    }

    /// The variant that a game belongs to.
    pub(crate) fn of(game: &Game) -> &'static Variant {
        let kind = |rules: &dyn Rules| ((rules as &dyn Any).type_id(), rules.areas().is_some(), rules.early_check());
        let variant = VARIANTS.iter().find(|variant| kind(&*(variant.rules)()) == kind(game.rules()));
        variant.expect("every game comes from the table")
    }

    /// The game that the protocols start with.
    pub(crate) fn chess() -> &'static Variant {
        &VARIANTS[2]
    }

    /// The game that the commands mean unless they are told another.
    pub(crate) fn standard() -> &'static Variant {
        &VARIANTS[0]
    }

    /// The game that `mate` means unless it is told another.
    pub(crate) fn italian() -> &'static Variant {
        &VARIANTS[5]
    }

    /// The name, as `--variant` takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn summary(&self) -> &'static str {
        self.summary
    }

    pub(crate) fn xboard_name(&self) -> &'static str {
        self.xboard_name
    }

    pub(crate) fn xboard_parent(&self) -> &'static str {
        self.xboard_parent
    }

    /// A game at its start. That of Guschess has the classic layout: see [`Game::restarted_on`].
    pub fn new_game(&self) -> Game {
        self.game_from_fen(self.start).expect("a test reads every start in the table")
    }

    /// A game that starts from a FEN.
    pub fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        let rules = (self.rules)();
        read_fen(&*rules, fen).map(|start| Game::new(rules, start))
    }

    /// Whether series n has n moves. If not, every turn has one.
    pub fn is_progressive(&self) -> bool {
        (self.rules)().is_progressive()
    }

    /// The positions of `bench`, and the nodes for each.
    pub(crate) fn bench(&self) -> (impl Iterator<Item = &'static str>, u64) {
        (self.bench.0.lines(), self.bench.1)
    }

    pub(crate) fn trainer(&self) -> &'static dyn Trainer {
        self.trainer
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
            assert!(variant.bench().0.all(|fen| variant.game_from_fen(fen).unwrap().outcome().is_none()));
            assert_eq!(Variant::of(&variant.new_game()), variant);
            assert_eq!(Variant::named(variant.name), Some(variant));
            assert_eq!(Variant::named(variant.xboard_name), Some(variant));
        }
    }
}
