//! As much of the proofs below a position as fits into a page that needs no program.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashSet;

use super::page::{BookPage, Browser};
use crate::board::Color;
use crate::notation::write_fen;
use crate::progressive_giveaway::book::{Book, TurnValues, USUAL_MOVES, list_turns};
use crate::progressive_giveaway::error::ProofError;
use crate::progressive_giveaway::proof::{Aim, BishopRule, Bounds, Claim, drawn_ending};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// About 3 MB, and some seconds of listing the defences.
const MOST_ANSWERS: usize = 120_000;
const MOST_MOVES: u64 = 100_000_000;
const MOST_PAGES: usize = 40;
/// A series is counted by so many moves, to tell when it is due.
const MOVES_COUNTED: u64 = 20_000;

/// A part of the book, from [`Browser::excerpt`]. Each position is named by the FEN at the start of its series.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Excerpt {
    /// What is proven of the position that it begins in.
    pub bounds: Bounds,
    /// The proven turns. Narrow proofs go to their ends before wide ones go on.
    pub answers: Vec<ExcerptAnswer>,
    /// The positions that are open and the side to move in each, if something is known of their turns.
    pub pages: Vec<(String, Color, BookPage)>,
}

/// The proven turn of the side to move.
#[derive(Debug)]
#[non_exhaustive]
pub struct ExcerptAnswer {
    /// The position.
    pub fen: String,
    /// Whether the turn wins. If not, it holds a draw at least.
    pub wins: bool,
    /// It is empty in an ending that the other side cannot win.
    pub turn: Turn,
}

impl Browser {
    /// The turns of the proofs below a game: 120,000 at most.
    ///
    /// ```
    /// use slavina::progressive_giveaway::Browser;
    ///
    /// let mut game = slavina::Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("e4")?;
    /// let excerpt = Browser::new(&slavina::Options::default())?.excerpt(&game)?;
    /// assert_eq!(excerpt.answers[0].fen, game.fen());
    /// assert!(excerpt.answers.len() > 10 && excerpt.answers.iter().all(|answer| answer.wins));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn excerpt(&self, game: &Game) -> Result<Excerpt, ProofError> {
        ProofError::unless_giveaway(game)?;
        Ok(self.pool.install(|| Gathering::new(&self.book, game).gather(&self.look_up(game))))
    }
}

struct Gathering<'a> {
    book: &'a Book,
    game: &'a Game,
    excerpt: Excerpt,
    moves_made: u64,
    met: HashSet<(Claim, Position)>,
    /// The positions where the other side is to move, by the number of lines that are as wide.
    defences: BTreeMap<(u64, usize), (Claim, Position)>,
}

impl<'a> Gathering<'a> {
    fn new(book: &'a Book, game: &'a Game) -> Gathering<'a> {
        let excerpt = Excerpt::default();
        Gathering { book, game, excerpt, moves_made: 0, met: HashSet::default(), defences: BTreeMap::new() }
    }

    fn gather(mut self, page: &BookPage) -> Excerpt {
        let start = self.game.position();
        for claim in page.bounds.claims(start.side()) {
            self.add(claim, start, page.best.clone(), 1);
        }
        if !page.bounds.has_winner() || !page.won.is_empty() {
            self.add_listed(start, page.bounds.has_winner());
        }
        while let Some(((width, _), (claim, position))) = self.defences.pop_first().filter(|_| !self.is_full()) {
            for (_, end) in self.turns(&position, 4 * USUAL_MOVES).0 {
                self.add(claim, &end, None, width);
            }
        }
        Excerpt { bounds: page.bounds, ..self.excerpt }
    }

    fn is_full(&self) -> bool {
        self.excerpt.answers.len() >= MOST_ANSWERS || self.moves_made >= MOST_MOVES
    }

    fn fen(&self, position: &Position) -> String {
        if position == self.game.position() { self.game.fen() } else { write_fen(&RULES, position) }
    }

    fn turns(&mut self, position: &Position, most_moves: u64) -> (Vec<(Turn, Position)>, bool) {
        let before = self.moves_made;
        list_turns(position, |made| {
            self.moves_made = before + made;
            made <= most_moves
        })
    }

    /// Goes down the open lines, and takes in what is proven beside them. A start that `is_won` needs no page.
    fn add_listed(&mut self, start: &Position, is_won: bool) {
        let mut open = VecDeque::from([(*start, 1u64)]);
        for _ in 0..MOST_PAGES {
            let Some((position, width)) = open.pop_front() else { return };
            let Some(values) = self.book.turn_values(&position, USUAL_MOVES).filter(TurnValues::is_known) else {
                continue;
            };
            let wider = width.saturating_mul((values.lost.len() + values.open.len()) as u64);
            for turn in values.lost.iter().chain(&values.open) {
                let claims = turn.bounds.seen_by(turn.end.side(), position.side()).claims(turn.end.side());
                claims.for_each(|claim| self.add(claim, &turn.end, None, wider));
            }
            if is_won {
                return;
            }
            let below = width.saturating_mul(values.open.len() as u64);
            open.extend(values.undecided().map(|turn| (turn.end, below)));
            self.excerpt.pages.push((self.fen(&position), position.side(), values.into()));
        }
    }

    /// Takes in a claim that holds. Its `turn` is looked up if it is needed and not given.
    fn add(&mut self, claim: Claim, position: &Position, turn: Option<Turn>, width: u64) {
        if RULES.outcome(position).is_some() || self.is_full() || !self.met.insert((claim, *position)) {
            return;
        }
        if position.side() != claim.side {
            let (turns, is_all) = self.turns(position, MOVES_COUNTED);
            let count = turns.iter().filter(|(_, end)| RULES.outcome(end).is_none()).count() as u64;
            if count > 0 || !is_all {
                let width = width.saturating_mul(if is_all { count } else { 10 * MOVES_COUNTED });
                self.defences.insert((width, self.met.len()), (claim, *position));
            }
        } else if drawn_ending(claim, position.board(), BishopRule::Wide).is_some() {
            self.add_answer(claim, position, Turn::default());
        } else if let Some(turn) = turn.or_else(|| self.book.upholds(claim, position)?.turn) {
            let end = RULES.play_all(position, &turn);
            self.add_answer(claim, position, turn);
            self.add(claim, &end, None, width);
        }
    }

    fn add_answer(&mut self, claim: Claim, position: &Position, turn: Turn) {
        self.excerpt.answers.push(ExcerptAnswer { fen: self.fen(position), wins: claim.aim == Aim::Win, turn });
    }
}
