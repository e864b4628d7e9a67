//! Where the games of a match begin.

use std::fmt;
use std::sync::OnceLock;

use super::book::OpeningBook;
use super::error::OpeningError;
use super::halt::Halt;
use crate::engine::random_start::{FNV_BASIS, MOST_TRIES, RandomTurns, fingerprint};
use crate::rules::Game;

/// The search that judges a random opening of a match.
const JUDGE_NODES: u64 = 10_000;

impl RandomTurns {
    /// One game that goes on from `start`. Each try is judged by a search of so many `nodes`.
    pub fn draw(self, start: &Game, nodes: u64) -> Result<Game, OpeningError> {
        self.play(start, 0, nodes, &Halt::default())?.ok_or(OpeningError::NoneFit(MOST_TRIES))
    }

    /// Draw number `draw` of the games that go on from `start`, each judged with so many `nodes`. `None` if it is
    /// stopped first.
    pub(crate) fn play(self, start: &Game, draw: u32, nodes: u64, halt: &Halt) -> Result<Option<Game>, OpeningError> {
        match self.find(start, draw, nodes, || halt.is_requested())? {
            None if !halt.is_requested() => Err(OpeningError::NoneFit(MOST_TRIES)),
            found => Ok(found),
        }
    }
}

/// Where the games of a match begin.
pub struct Openings {
    book: OpeningBook,
    random: Option<RandomTurns>,
    /// What recognises a stored match, and the same made from every opening of a long book.
    name: String,
    full_name: OnceLock<Option<String>>,
}

impl Openings {
    /// The openings of a book, each perhaps with random turns added.
    pub fn new(book: OpeningBook, random: Option<RandomTurns>) -> Openings {
        let kind = if book.known_length().is_some() { "list" } else { "beginning" };
        let name = describe(kind, book.first_batch().iter().cloned(), random);
        Openings { book, random, name, full_name: OnceLock::new() }
    }

    /// The first, whose variant and layout all share.
    pub(super) fn first(&self) -> &Game {
        &self.book.first_batch()[0]
    }

    /// The opening of a pair of games, which depends on no other pair. `None` if the match is stopped first.
    pub(super) fn for_pair(&self, pair: u32, halt: &Halt) -> Result<Option<Game>, OpeningError> {
        let start = self.book.get(pair as usize)?;
        self.random.map_or_else(|| Ok(Some(start.clone())), |random| random.play(&start, pair, JUDGE_NODES, halt))
    }

    /// Whether a stored match has these openings. Its file may name a long list by all its lines.
    pub(super) fn is_named(&self, stored: &str) -> bool {
        let is_long_list = self.book.known_length().is_none() && self.book.shuffle.is_none();
        let full_name = || is_long_list.then(|| describe("list", self.book.all().map_while(Result::ok), self.random));
        stored == self.name
            || stored.starts_with("list") && self.full_name.get_or_init(full_name).as_deref() == Some(stored)
    }
}

/// The moves of a game in coordinates.
pub fn written_moves(game: &Game) -> String {
    game.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// A stored match is recognised by this text, so it must never change.
fn describe(kind: &str, games: impl Iterator<Item = Game>, random: Option<RandomTurns>) -> String {
    let line = |game: Game| format!("{} {}\n", game.at_start().fen(), written_moves(&game));
    let (count, hash) = games.fold((0, FNV_BASIS), |(count, hash), game| (count + 1, fingerprint(hash, &line(game))));
    let mut text = format!("{kind} of {count} ({hash:016x})");
    if let Some(RandomTurns { turns, seed, balance }) = random {
        text += &format!(", {turns} random turns, seed {seed}");
        text.extend(balance.map(|score| format!(", balance {score}")));
    }
    text
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn random_openings_follow_from_the_seed_and_the_pair() {
        let variant = Variant::named("progressive-giveaway").unwrap();
        let opening = |start: Game, seed, pair| {
            let random = Some(RandomTurns { turns: 3, seed, balance: None });
            Openings::new(OpeningBook::of(vec![start]).unwrap(), random).for_pair(pair, &Halt::default())
        };
        let fen = |seed, pair| opening(variant.new_game(), seed, pair).unwrap().unwrap().fen();
        assert!(fen(1, 0).ends_with(" 4"));
        assert_eq!(fen(1, 5), fen(1, 5));
        assert_ne!(fen(1, 5), fen(1, 6));
        assert_ne!(fen(1, 5), fen(2, 5));
        let doomed = variant.game_from_fen("8/8/8/8/8/8/p7/R7 w 1").unwrap();
        assert!(matches!(opening(doomed, 1, 0), Err(OpeningError::NoneFit(_))));
    }
}
