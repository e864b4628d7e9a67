//! The defence that holds out longest, and the line that it leads to.

use super::page::Browser;
use crate::proofs::book::Book;
use crate::proofs::checker::Claim;
use crate::proofs::error::ProofError;
use crate::rules::{Game, Turn};

/// The moves that the look for one defence may take: some tenths of a second.
const MOST_MOVES: u64 = 5_000_000;

impl Browser {
    /// The turn that holds out longest against the book, if the side to move is proven to lose.
    ///
    /// In a series with millions of turns, it is the toughest of those that a walk of some tenths of a second meets.
    pub fn toughest(&self, game: &Game) -> Result<Option<Turn>, ProofError> {
        let book = self.book(ProofError::rules_of(game)?);
        Ok(self.pool.install(|| {
            let known = book.upholds_in(Claim::wins(!game.side()), game).map(|known| known.length);
            let listed = || {
                let page = book.page(game);
                page.within.filter(|_| page.best.is_none())
            };
            defence(book, game, known.or_else(listed)?)
        }))
    }

    /// The winner's turns and the toughest defences, to the end of the game. It is empty unless a win is proven.
    ///
    /// ```
    /// use slavina::proofs::Browser;
    ///
    /// let mut game = slavina::Variant::standard().new_game();
    /// game.play("e4")?;
    /// for turn in Browser::new(&slavina::Options::default())?.main_line(&game)? {
    ///     game.play_turn(&turn)?;
    /// }
    /// assert_eq!(game.outcome().unwrap().winner(), Some(slavina::Color::Black));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn main_line(&self, game: &Game) -> Result<Vec<Turn>, ProofError> {
        let book = self.book(ProofError::rules_of(game)?);
        let page = self.page(game)?;
        let Some(mut length) = page.within else { return Ok(Vec::new()) };
        let mut game = game.clone();
        let mut line = Vec::new();
        let winner = if page.best.is_some() { game.side() } else { !game.side() };
        let mut next = page.best;
        self.pool.install(|| {
            while game.outcome().is_none() {
                if game.side() != winner {
                    next = defence(book, &game, length);
                } else if let Some(known) = book.upholds_in(Claim::wins(winner), &game) {
                    length = known.length;
                    next = known.turn;
                }
                let Some(turn) = next.take() else { break };
                game.push_all(&turn);
                line.push(turn);
                length = length.saturating_sub(1);
            }
        });
        Ok(line)
    }
}

/// In a game that is lost within `length` series.
fn defence(book: &Book, game: &Game, length: u32) -> Option<Turn> {
    game.outcome().is_none().then(|| book.toughest_within(game.position(), length, MOST_MOVES))?
}
