//! What is proven of one position.

use crate::proofs::book::{Book, ProvenClaim, StoreViews, TurnValues, USUAL_MOVES, ValuedTurn};
use crate::proofs::checker::{Bounds, Claim, GameValue, ProofRules};
use crate::proofs::error::ProofError;
use crate::rules::{Game, Turn};
use crate::search::{BookAdvice, EngineError, Options, Pool, new_pool};

/// What the book knows of a position.
///
/// Each turn is in one of the three lists. They are all empty if the book knows nothing of any turn but the one that
/// wins, or if the turns are too many to list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BookPage {
    /// What is proven for the side to move.
    pub bounds: Bounds,
    /// The most series that a win or a loss takes.
    pub within: Option<u32>,
    /// A turn that wins, or else one that is proven not to lose.
    pub best: Option<Turn>,
    /// The turns that are proven to win.
    pub won: Vec<BookTurn>,
    /// The turns that are proven neither to win nor to lose.
    pub open: Vec<BookTurn>,
    /// The turns that are proven to lose.
    pub lost: Vec<BookTurn>,
}

/// What the book knows of a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BookTurn {
    /// The turn, or inside a series the rest of it.
    pub turn: Turn,
    /// What is proven for the side that makes it.
    pub bounds: Bounds,
    /// The most series that a win or a loss takes, that of the turn included.
    pub within: Option<u32>,
    /// The winner's reply to a turn that loses, unless the game is over.
    pub reply: Option<Turn>,
}

impl From<ValuedTurn> for BookTurn {
    fn from(ValuedTurn { turn, bounds, length, reply, .. }: ValuedTurn) -> BookTurn {
        BookTurn { turn, bounds, within: bounds.has_winner().then_some(length), reply }
    }
}

impl From<TurnValues> for BookPage {
    fn from(values: TurnValues) -> BookPage {
        let (bounds, length) = values.bounds();
        let best = values.best().map(|best| best.turn.clone());
        let not_lost = values.open.into_iter().map(BookTurn::from);
        let (won, open) = not_lost.partition(|turn| turn.bounds.has_winner());
        let lost = values.lost.into_iter().map(BookTurn::from).collect();
        BookPage { bounds, within: bounds.has_winner().then_some(length), best, won, open, lost }
    }
}

/// The page for a game that has proofs, in short.
pub fn advise(game: &Game, options: &Options, views: &StoreViews) -> Result<BookAdvice, EngineError> {
    let browser = Browser::with_views(options, views)?;
    let page = browser.pool.install(|| browser.book(ProofRules::of(game)).page(game));
    let open = page.open.into_iter().map(|open| open.turn).collect();
    Ok(match (page.best, page.bounds.value()) {
        (Some(turn), Some(GameValue::Win)) => BookAdvice::Wins(turn, open),
        (Some(turn), _) => BookAdvice::Draws(turn),
        _ if page.within.is_some() => BookAdvice::Loses,
        _ => BookAdvice::Open(open),
    })
}

/// Looks positions up in the opening book. It never searches.
///
/// ```
/// use slavina::proofs::{Browser, GameValue};
/// use slavina::{Options, Variant};
///
/// let start = Variant::named("progressive-giveaway").unwrap().new_game();
/// let page = Browser::new(&Options::default())?.page(&start)?;
/// assert_eq!(page.bounds.value(), Some(GameValue::Win));
/// assert_eq!(page.best.unwrap().to_string(), "a2a3");
/// assert_eq!(page.lost.len(), 19);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Browser {
    /// One for each game.
    books: Vec<Book>,
    /// The threads that check a store's proofs.
    pub(super) pool: Pool,
}

impl Browser {
    /// With the books of these options. If they allow none, it has the built-in one all the same.
    pub fn new(options: &Options) -> Result<Browser, EngineError> {
        Browser::with_views(options, &StoreViews::open(options)?)
    }

    fn with_views(options: &Options, views: &StoreViews) -> Result<Browser, EngineError> {
        let book = |rules| Book::new(rules, options.own_book || options.store.is_none(), views.of(rules));
        Ok(Browser { books: ProofRules::ALL.iter().map(book).collect(), pool: new_pool(options.threads)? })
    }

    pub(super) fn book(&self, rules: &ProofRules) -> &Book {
        self.books.iter().find(|book| book.rules == rules).expect("each game has one")
    }

    /// What is proven where a game stands.
    pub fn page(&self, game: &Game) -> Result<BookPage, ProofError> {
        let book = self.book(ProofError::rules_of(game)?);
        Ok(self.pool.install(|| book.page(game)))
    }
}

impl Book {
    pub(super) fn page(&self, game: &Game) -> BookPage {
        self.approach(game, usize::MAX);
        let claims = self.claims_in(game);
        let claimed = Bounds::of_all(claims.iter().map(|&(claim, _)| claim), game.side());
        let bounds = claimed.and(self.bounds(game.position()).0);
        let strongest = claims.into_iter().next().map(|(_, known)| known);
        let within = strongest.as_ref().map(|known| known.length).filter(|_| bounds.has_winner());
        let best = strongest.and_then(|known| known.turn);
        let Some(mut values) = self.turn_values(game.position(), USUAL_MOVES) else {
            return BookPage { bounds, within, best, ..BookPage::default() };
        };
        let is_won = bounds.at_least == GameValue::Win;
        if is_won {
            self.mark_win(game, &mut values);
        } else {
            self.refute(game, &mut values);
        }
        let is_worth_listing = match bounds.value() {
            Some(GameValue::Win) => values.lost.iter().any(ValuedTurn::is_from_book),
            Some(GameValue::Loss) => values.open.is_empty(),
            _ => values.is_known(),
        };
        if !is_worth_listing {
            return BookPage { bounds, within, best, ..BookPage::default() };
        }
        let page = BookPage::from(values);
        // The turn that the book plays is the one whose proof it has whole.
        let best = if is_won { best } else { page.best.or(best) };
        let within = if is_won { within } else { page.within.into_iter().chain(within).min() };
        BookPage { bounds: bounds.and(page.bounds), within, best, ..page }
    }

    /// Marks the turn that the book wins with. It has no entry for the position after it.
    fn mark_win(&self, game: &Game, values: &mut TurnValues) {
        let Some(ProvenClaim { turn: Some(turn), length }) = self.upholds_in(Claim::wins(game.side()), game) else {
            return;
        };
        let end = game.rules().play_all(game.position(), &turn);
        if let Some(won) = values.open.iter_mut().find(|open| open.end == end) {
            *won = ValuedTurn { turn, bounds: GameValue::Win.into(), length, reply: None, ..*won };
        }
    }

    /// Finds the finishing turns that refute the open turns, up to the first that has none: then the position is lost
    /// in no proof.
    fn refute(&self, game: &Game, values: &mut TurnValues) {
        while let Some(open) = values.open.pop() {
            let Some(ProvenClaim { turn: reply, length }) = self.upholds(Claim::wins(!game.side()), &open.end) else {
                return values.open.push(open);
            };
            values.lost.push(ValuedTurn { bounds: GameValue::Loss.into(), length: length + 1, reply, ..open });
        }
    }
}
