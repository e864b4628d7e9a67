//! The table of variants. A new game is one row here.

mod files;

use std::fmt;
use std::sync::Arc;

use crate::alphabeta::{AntichessSearcher, ChessSearcher};
use crate::board::Layout;
use crate::files::DataFile;
use crate::notation::{FenError, read_fen};
use crate::progressive_chess::SafetyTest;
use crate::progressive_chess::play::SeriesSearcher;
use crate::progressive_giveaway::searcher::TurnSearcher;
use crate::proofs::book::Book;
use crate::proofs::browse::advise;
use crate::proofs::checker::GIVEAWAY_PROOFS;
use crate::rules::{
    Alternating, Antichess, Chess, Counting, Game, Giveaway, ITALIAN, ITALIAN_NAME, PROGRESSIVE_GIVEAWAY,
    PROGRESSIVE_GIVEAWAY_NAME, Position, ProgressiveChess, SCOTTISH, SCOTTISH_NAME, Suicide,
};
use crate::search::{BookAdvice, Budget, EngineError, Options, Searcher};
pub use files::OpenFiles;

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
    summary: &'static str,
    xboard_name: &'static str,
    xboard_parent: &'static str,
    start: &'static str,
    rules: fn() -> Arc<dyn Counting>,
    searcher: fn(&Options, &OpenFiles) -> Box<dyn Searcher>,
    evaluation: Evaluation,
    book: Option<BookLookup>,
    /// One a line: a FEN, and behind a `;` the moves to it.
    fair_starts: &'static str,
    /// The positions of `bench`, one a line, and the nodes for each.
    bench: (&'static str, u64),
}

/// Why a name is that of no [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// It is not known.
    #[error("the variants are: {}", VARIANTS.iter().map(Variant::name).collect::<Vec<_>>().join(", "))]
    Unknown,
    /// It could mean either of these.
    #[error("it could be {:?} or {:?}", .0[0], .0[1])]
    Ambiguous([&'static Variant; 2]),
    /// It names Chess960.
    #[error("Slavina does not play Chess960")]
    Chess960,
}

/// The weights that a game is played with. Games that share them share their samples too.
#[derive(Clone, Copy, PartialEq)]
pub enum Evaluation {
    Chess,
    Antichess,
    ProgressiveChess,
    ProgressiveGiveaway,
}

type BookLookup = fn(&Game, &Options, &OpenFiles) -> Result<BookAdvice, EngineError>;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const START_WITHOUT_CASTLING: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";

static VARIANTS: &[Variant] = &[
    Variant {
        name: PROGRESSIVE_GIVEAWAY_NAME,
        summary: "Progressive Giveaway: White makes one move, Black two, White three, and so on.\n\
                  Capture is compulsory. Who has no man left, or no move, wins.",
        xboard_name: "progressive-anti",
        xboard_parent: "giveaway",
        start: START_WITHOUT_CASTLING,
        rules: || Arc::new(PROGRESSIVE_GIVEAWAY),
        searcher: |options, files| {
            Box::new(TurnSearcher::new(options.memory(), Book::of(GIVEAWAY_PROOFS, options, &files.store)))
        },
        evaluation: Evaluation::ProgressiveGiveaway,
        book: Some(|game, options, files| advise(game, options, &files.store)),
        fair_starts: include_str!("../../data/fair-starts.txt"),
        bench: (include_str!("../../data/bench/progressive-giveaway.txt"), 10_000_000),
    },
    Variant {
        name: "guschess",
        summary: "Guschess: chess, but a man may also step to an empty square of its walled area.",
        xboard_name: "guschess",
        xboard_parent: "fairy",
        start: START,
        rules: || Arc::new(Alternating(Chess::with_areas(Layout::default()))),
        searcher: |options, files| {
            Box::new(ChessSearcher::new(options.memory(), options.see_areas).with_files(&files.for_search))
        },
        evaluation: Evaluation::Chess,
        book: None,
        fair_starts: "",
        bench: (include_str!("../../data/bench/chess.txt"), 1_000_000),
    },
    Variant {
        name: "chess",
        summary: "Chess.",
        xboard_name: "normal",
        xboard_parent: "normal",
        start: START,
        rules: || Arc::new(Alternating(Chess::ORTHODOX)),
        searcher: |options, files| {
            Box::new(ChessSearcher::new(options.memory(), options.see_areas).with_files(&files.for_search))
        },
        evaluation: Evaluation::Chess,
        book: None,
        fair_starts: "",
        bench: (include_str!("../../data/bench/chess.txt"), 1_000_000),
    },
    Variant {
        name: "antichess",
        summary: "Antichess: capture is compulsory. Who has no man left, or no move, wins.",
        xboard_name: "antichess",
        xboard_parent: "giveaway",
        start: START_WITHOUT_CASTLING,
        rules: || Arc::new(Alternating(Antichess)),
        searcher: |options, files| {
            Box::new(AntichessSearcher::new(Antichess, options.memory()).with_files(&files.for_search))
        },
        evaluation: Evaluation::Antichess,
        book: None,
        fair_starts: "",
        bench: (include_str!("../../data/bench/antichess.txt"), 1_000_000),
    },
    Variant {
        name: "giveaway",
        summary: "Giveaway: capture is compulsory, and castling is allowed. Who has no man left, or no move, wins.",
        xboard_name: "giveaway",
        xboard_parent: "giveaway",
        start: START,
        rules: || Arc::new(Alternating(Giveaway)),
        searcher: |options, files| {
            Box::new(AntichessSearcher::new(Giveaway, options.memory()).with_files(&files.for_search))
        },
        evaluation: Evaluation::Antichess,
        book: None,
        fair_starts: "",
        bench: (include_str!("../../data/bench/antichess.txt"), 1_000_000),
    },
    Variant {
        name: "suicide",
        summary: "Suicide: capture is compulsory. Who has no man left wins; at a stalemate, who has fewer men.",
        xboard_name: "suicide",
        xboard_parent: "suicide",
        start: START_WITHOUT_CASTLING,
        rules: || Arc::new(Alternating(Suicide)),
        searcher: |options, files| {
            Box::new(AntichessSearcher::new(Suicide, options.memory()).with_files(&files.for_search))
        },
        evaluation: Evaluation::Antichess,
        book: None,
        fair_starts: "",
        bench: (include_str!("../../data/bench/antichess.txt"), 1_000_000),
    },
    Variant {
        name: ITALIAN_NAME,
        summary: "Italian progressive chess: series n has n moves, and only the last may give check.",
        xboard_name: "progressive-italian",
        xboard_parent: "fairy",
        start: START,
        rules: || Arc::new(ITALIAN),
        searcher: |options, files| {
            Box::new(SeriesSearcher::new(ITALIAN, files.series_network(), &files.store, options.memory()))
        },
        evaluation: Evaluation::ProgressiveChess,
        book: Some(|game, options, files| advise(game, options, &files.store)),
        fair_starts: "",
        bench: (include_str!("../../data/bench/progressive-chess.txt"), 1_000_000),
    },
    Variant {
        name: SCOTTISH_NAME,
        summary: "Scottish progressive chess: series n has n moves, but a check ends it.",
        xboard_name: "progressive-scottish",
        xboard_parent: "fairy",
        start: START,
        rules: || Arc::new(SCOTTISH),
        searcher: |options, files| {
            Box::new(SeriesSearcher::new(SCOTTISH, files.series_network(), &files.store, options.memory()))
        },
        evaluation: Evaluation::ProgressiveChess,
        book: Some(|game, options, files| advise(game, options, &files.store)),
        fair_starts: "",
        bench: (include_str!("../../data/bench/progressive-chess.txt"), 1_000_000),
    },
];

impl Variant {
    /// Every variant.
    pub fn all() -> &'static [Variant] {
        VARIANTS
    }

    /// The variant with this name, or with this name in XBoard.
    pub fn named(name: &str) -> Option<&'static Variant> {
        VARIANTS.iter().find(|variant| name == variant.name || name == variant.xboard_name)
    }

    /// The variant that people mean by a name, in any case and with any spaces or dashes.
    ///
    /// ```
    /// use slavina::{Variant, VariantError};
    ///
    /// assert_eq!(Variant::read("Anti-chess")?.name(), "antichess");
    /// assert_eq!(Variant::read("Italian Progressive Chess")?.name(), "progressive-italian");
    /// assert_eq!(Variant::read("Fischer Random"), Err(VariantError::Chess960));
    /// # Ok::<(), VariantError>(())
    /// ```
    pub fn read(name: &str) -> Result<&'static Variant, VariantError> {
        let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let is_progressive = name.contains("progressive");
        let rest = name.replace("progressive", "").replace("chess", "").replace("rules", "");
        Ok(Variant::known(match (&*rest, is_progressive) {
            ("italian", _) => "progressive-italian",
            ("scottish" | "scotch", _) => "progressive-scottish",
            ("giveaway" | "anti" | "losing" | "suicide", true) => PROGRESSIVE_GIVEAWAY_NAME,
            ("", true) => {
                return Err(VariantError::Ambiguous([Variant::italian(), Variant::known("progressive-scottish")]));
            }
            ("", false) if name == "chess" => "chess",
            ("standard" | "normal" | "orthodox" | "classical" | "classic" | "regular" | "fromposition", false) => {
                "chess"
            }
            ("anti" | "losing", false) => "antichess",
            ("giveaway", false) => "giveaway",
            ("suicide", false) => "suicide",
            ("gus", false) => "guschess",
            ("frc" | "dfrc" | "freestyle" | "wildfr", _) => return Err(VariantError::Chess960),
            _ if rest.contains("960") || rest.contains("fischer") => return Err(VariantError::Chess960),
            _ => return Err(VariantError::Unknown),
        }))
    }

    fn known(name: &str) -> &'static Variant {
        Variant::named(name).expect("the table has every name that the program uses")
    }

    /// Chess, which the protocols start with.
    pub fn chess() -> &'static Variant {
        Variant::known("chess")
    }

    /// Progressive Giveaway, which the commands mean unless they are told another game.
    pub fn standard() -> &'static Variant {
        Variant::known(PROGRESSIVE_GIVEAWAY_NAME)
    }

    /// Italian progressive chess, which `mate` means unless it is told another game.
    pub fn italian() -> &'static Variant {
        Variant::known("progressive-italian")
    }

    /// The name, as `--variant` takes it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The game in a line or two, for a player who knows chess.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The name in XBoard, which finds its own variants' names inside longer ones, and so needs another for some.
    pub fn xboard_name(&self) -> &'static str {
        self.xboard_name
    }

    /// The game of XBoard's own that is most like this one.
    pub fn xboard_parent(&self) -> &'static str {
        self.xboard_parent
    }

    /// A game at its start. That of Guschess has the classic layout: see [`Game::restarted_on`].
    pub fn new_game(&self) -> Game {
        self.game_from_fen(self.start).expect("a test reads every start in the table")
    }

    /// A game that starts from a FEN.
    pub fn game_from_fen(&self, fen: &str) -> Result<Game, FenError> {
        let rules = (self.rules)();
        read_fen(&*rules, fen).map(|start| Game::new(self.name, rules, start))
    }

    /// Games of two or four series in which no winner is known.
    ///
    /// Only Progressive Giveaway has any. It needs them, since its usual start is won and so is nearly every random one.
    ///
    /// ```
    /// let starts = slavina::Variant::named("progressive-giveaway").unwrap().fair_starts();
    /// assert!(starts.len() >= 100 && starts.iter().all(|game| game.side() == slavina::Color::White));
    /// ```
    pub fn fair_starts(&self) -> Vec<Game> {
        let play = |moves| {
            let mut game = self.new_game();
            game.play(moves).expect("a test plays every fair start");
            game
        };
        self.fair_starts.lines().filter_map(|line| line.split_once(';')).map(|(_, moves)| play(moves)).collect()
    }

    /// Whether series n has n moves. If not, every turn has one.
    pub fn is_progressive(&self) -> bool {
        (self.rules)().is_progressive()
    }

    /// The large file of weights that its search needs, if there is one.
    pub fn data_file(&self) -> Option<DataFile> {
        match self.evaluation {
            Evaluation::Chess => Some(DataFile::ChessNetwork),
            Evaluation::Antichess => Some(DataFile::AntichessNetwork),
            Evaluation::ProgressiveChess => Some(DataFile::SeriesNetwork),
            Evaluation::ProgressiveGiveaway => Some(DataFile::ProofCostWeights),
        }
    }

    /// The positions of `bench`, and the nodes for each.
    pub(crate) fn bench(&self) -> (impl Iterator<Item = &'static str>, u64) {
        (self.bench.0.lines(), self.bench.1)
    }

    pub(crate) fn evaluation(&self) -> Evaluation {
        self.evaluation
    }

    pub(crate) fn searcher(&self, options: &Options, files: &OpenFiles) -> Box<dyn Searcher> {
        (self.searcher)(options, files)
    }

    /// What the variant's opening book says of a game.
    pub(crate) fn consult_book(
        &self,
        game: &Game,
        options: &Options,
        files: &OpenFiles,
    ) -> Result<BookAdvice, EngineError> {
        self.book.map_or(Ok(BookAdvice::Open(Vec::new())), |book| book(game, options, files))
    }
}

/// Says of the end of a turn whether it allows no mate, or nothing if the budget is used up first.
pub fn safety_test(rules: ProgressiveChess, budget: &Budget, memory: usize) -> impl FnMut(&Position) -> Option<bool> {
    let mut test = SafetyTest::new(rules, budget, memory);
    move |end| test.is_safe(end)
}

impl Game {
    /// The variant that this is a game of.
    pub fn variant(&self) -> &'static Variant {
        Variant::known(self.variant_name())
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
            assert_eq!(variant.new_game().variant(), variant);
            assert_eq!(Variant::named(variant.name), Some(variant));
            assert_eq!(Variant::named(variant.xboard_name), Some(variant));
            assert_eq!([variant.name, variant.xboard_name].map(Variant::read), [Ok(variant); 2]);
        }
    }
}
