//! Where the games of a match begin.

use std::fmt;
use std::sync::OnceLock;

use super::book::OpeningBook;
use super::error::OpeningError;
use super::halt::Halt;
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{Limits, Options};

/// The search that judges a random opening of a match.
const JUDGE_NODES: u64 = 10_000;
const HASH_MB: u32 = 4;
const MOST_TRIES: u32 = 2000;

/// Random turns to add to each position.
#[derive(Clone, Copy, Debug)]
pub struct RandomTurns {
    /// How many, of both sides together.
    pub turns: u32,
    /// They follow from this, and from the number of the pair of games.
    pub seed: u64,
    /// The greatest score for either side that an opening may have.
    pub balance: Option<u32>,
}

impl RandomTurns {
    /// One game that goes on from `start`. Each try is judged by a search of so many `nodes`.
    pub fn draw(self, start: &Game, nodes: u64) -> Result<Game, OpeningError> {
        self.play(start, 0, nodes, &Halt::default())?.ok_or(OpeningError::NoneFit(MOST_TRIES))
    }

    /// Draw number `draw` of the games that go on from `start`, each judged with so many `nodes`. `None` if it is
    /// stopped first.
    pub(crate) fn play(self, start: &Game, draw: u32, nodes: u64, halt: &Halt) -> Result<Option<Game>, OpeningError> {
        let RandomTurns { turns, seed, balance } = self;
        let mut random = fastrand::Rng::with_seed(fingerprint(FNV_BASIS, &format!("{seed} {draw}")));
        let mut judge = Engine::new(start.variant(), Options { threads: 1, hash: HASH_MB, ..Options::default() })?;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        for _ in 0..MOST_TRIES {
            if halt.is_requested() {
                return Ok(None);
            }
            if let Some(game) = play_at_random(start.clone(), turns, &mut random)
                && balance.is_none_or(|most| judge.analyse(&game, &limits).score().unsigned_abs() <= most)
            {
                return Ok(Some(game));
            }
        }
        Err(OpeningError::NoneFit(MOST_TRIES))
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

/// The game after so many random turns, unless they end it.
fn play_at_random(mut game: Game, turns: u32, random: &mut fastrand::Rng) -> Option<Game> {
    for _ in 0..turns {
        let side = game.side();
        while game.side() == side {
            game.push(random.choice(game.legal_moves())?);
        }
    }
    game.outcome().is_none().then_some(game)
}

const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a. It is stored, so it cannot be the standard library's hash, which may change.
fn fingerprint(so_far: u64, text: &str) -> u64 {
    text.bytes().fold(so_far, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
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
