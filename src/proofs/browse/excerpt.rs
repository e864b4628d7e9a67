//! As much of the proofs below a position as fits into a page that needs no program.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;

use super::page::{BookPage, Browser};
use crate::board::Color;
use crate::notation::write_fen;
use crate::proofs::book::{Book, TurnValues, USUAL_MOVES, list_turns};
use crate::proofs::checker::{Aim, Claim, EndingRule, GameValue};
use crate::proofs::error::ProofError;
use crate::rules::{Game, Position, Turn};

/// About 3 MB, and some seconds of listing the defences.
const MOST_ANSWERS: usize = 120_000;
const MOST_MOVES: u64 = 100_000_000;
/// The positions in which each turn of either side is looked up, and the moves that listing those may take in all.
const MOST_PAGES: usize = 40;
const MOST_PAGE_MOVES: u64 = 20_000_000;
/// In a proof, the winner's other turns are looked up only so many series after the start, and on the main line.
const SERIES_WITH_PAGES: u16 = 1;
/// A series is counted by so many moves, to tell when it is due.
const MOVES_COUNTED: u64 = 20_000;

/// A part of the book, from [`Browser::excerpt`]. Each position is named as by [`Game::fen_and_moves`], and only the
/// first can lie inside a series.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Excerpt {
    /// What is proven. Narrow proofs go to their ends before wide ones go on, but each answer can be followed to the
    /// end of the game by the defences that are given.
    pub answers: Vec<ExcerptAnswer>,
    /// The positions in which the book has a verdict on some of the turns, and the side to move in each.
    pub pages: Vec<(String, Color, BookPage)>,
}

/// That a side wins in a position, or does not lose.
#[derive(Debug)]
#[non_exhaustive]
pub struct ExcerptAnswer {
    /// The position.
    pub fen: String,
    /// The side of which this is proven.
    pub side: Color,
    /// The most series that it takes to win. Nothing if it is only proven not to lose.
    pub within: Option<u32>,
    /// If that side is to move, its proven turn, which is empty in an ending that the other side cannot win. Else the
    /// toughest defence that was met.
    pub turn: Turn,
}

impl Browser {
    /// The turns of the proofs below a game: about 120,000 at most.
    ///
    /// ```
    /// use slavina::proofs::Browser;
    ///
    /// let mut game = slavina::Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("e4")?;
    /// let excerpt = Browser::new(&slavina::Options::default())?.excerpt(&game)?;
    /// assert_eq!(excerpt.answers[0].fen, game.fen());
    /// assert!(excerpt.answers.len() > 10 && excerpt.answers.iter().all(|answer| answer.within.is_some()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn excerpt(&self, game: &Game) -> Result<Excerpt, ProofError> {
        let page = self.page(game)?;
        let main_line = self.main_line(game)?;
        let book = self.book(ProofError::rules_of(game)?);
        Ok(self.pool.install(|| Gathering::new(book, game, main_line).gather(&page)))
    }
}

struct Gathering<'a> {
    book: &'a Book,
    game: &'a Game,
    excerpt: Excerpt,
    moves_made: u64,
    /// The turn of the main line in each of its positions.
    main_line: HashMap<Position, Turn>,
    /// Where each claim that has been met is among the answers, if it needs one.
    met: HashMap<(Claim, Position), Option<usize>>,
    /// The positions where the other side is to move, by the number of lines that are as wide.
    defences: BTreeMap<(u64, usize), (Claim, Position)>,
    /// The positions whose turns are still to be looked up, with their widths.
    unlisted: VecDeque<(Position, u64)>,
}

impl<'a> Gathering<'a> {
    fn new(book: &'a Book, game: &'a Game, turns: Vec<Turn>) -> Gathering<'a> {
        let mut main_line = HashMap::default();
        let mut position = *game.position();
        for turn in turns {
            let end = book.rules.play_all(&position, &turn);
            main_line.insert(position, turn);
            position = end;
        }
        Gathering {
            book,
            game,
            excerpt: Excerpt::default(),
            moves_made: 0,
            main_line,
            met: HashMap::default(),
            defences: BTreeMap::new(),
            unlisted: VecDeque::from([(*game.position(), 1)]),
        }
    }

    fn gather(mut self, page: &BookPage) -> Excerpt {
        let start = self.game.position();
        for claim in page.bounds.claims(start.side()) {
            self.add(claim, start, page.best.clone(), page.within.unwrap_or(0), 1);
            self.add_bare(claim, start, page.within.unwrap_or(0));
        }
        let mut page_moves = 0;
        while !self.is_full() {
            let has_room = self.excerpt.pages.len() < MOST_PAGES && page_moves < MOST_PAGE_MOVES;
            if let Some((position, width)) = self.unlisted.pop_front().filter(|_| has_room) {
                page_moves += self.add_page(&position, width, page);
            } else if let Some(((width, _), (claim, position))) = self.defences.pop_first() {
                self.add_defences(claim, &position, width);
            } else {
                break;
            }
        }
        self.excerpt
    }

    fn is_full(&self) -> bool {
        self.excerpt.answers.len() >= MOST_ANSWERS || self.moves_made >= MOST_MOVES
    }

    fn fen(&self, position: &Position) -> String {
        if position == self.game.position() {
            self.game.fen_and_moves()
        } else {
            write_fen(self.game.rules(), position)
        }
    }

    /// The turns that do not end the game, and whether the list is complete.
    fn turns(&mut self, position: &Position, most_moves: u64) -> (Vec<(Turn, Position)>, bool) {
        let before = self.moves_made;
        let (mut turns, is_all) = list_turns(self.game.rules(), position, |made| {
            self.moves_made = before + made;
            made <= most_moves
        });
        turns.retain(|(_, end)| self.book.rules.outcome(end).is_none());
        (turns, is_all)
    }

    /// Takes in what is proven after each turn of a position that is not lost, and if it is not won either, goes on
    /// down its open lines. Returns about how many moves that took.
    fn add_page(&mut self, position: &Position, width: u64, first: &BookPage) -> u64 {
        let mover = position.side();
        if self.met.contains_key(&(Claim::wins(!mover), *position)) {
            return 0;
        }
        let Some(values) = self.book.turn_values(position, USUAL_MOVES) else { return USUAL_MOVES };
        let count = (values.lost.len() + values.open.len()) as u64;
        let won = self.met.get(&(Claim::wins(mover), *position)).copied().flatten();
        let won = won.map(|index| self.book.rules.play_all(position, &self.excerpt.answers[index].turn));
        let says_more = values.lost.iter().chain(&values.open).any(|it| it.is_from_book() && Some(it.end) != won);
        if !says_more {
            return count;
        }
        for turn in values.lost.iter().chain(&values.open) {
            for claim in turn.bounds.seen_by(turn.end.side(), mover).claims(turn.end.side()) {
                self.add(claim, &turn.end, None, turn.length - 1, width.saturating_mul(count));
                self.add_bare(claim, &turn.end, turn.length - 1);
            }
        }
        if won.is_none() {
            let below = width.saturating_mul(values.open.len() as u64);
            self.unlisted.extend(values.undecided().map(|turn| (turn.end, below)));
        }
        let is_first = position == self.game.position() && !first.lost.is_empty();
        let page = if is_first { first.clone() } else { page_with_win(values, won) };
        self.excerpt.pages.push((self.fen(position), mover, page));
        count
    }

    /// Takes in the answer to each defence, as far as there is room.
    fn add_defences(&mut self, claim: Claim, position: &Position, width: u64) {
        let (turns, _) = self.turns(position, 4 * USUAL_MOVES);
        for (_, end) in &turns {
            if self.is_full() {
                return;
            }
            self.add(claim, end, None, 0, width);
        }
        let toughest = self.toughest(position, turns);
        if let Some(((turn, _), index)) = toughest.zip(self.met[&(claim, *position)]) {
            self.excerpt.answers[index].turn = turn;
        }
    }

    /// The defence of the main line, or else the toughest of these.
    fn toughest(&self, position: &Position, turns: Vec<(Turn, Position)>) -> Option<(Turn, Position)> {
        let main = self.main_line.get(position).map(|turn| (turn.clone(), self.book.rules.play_all(position, turn)));
        main.or_else(|| turns.into_iter().max_by_key(|(_, end)| self.book.bounds(end).1))
    }

    /// Takes in a claim that holds, and one line from there to the end of the game. If the claim's side is to move and
    /// no `turn` is given, that and the `length` of a win are looked up.
    fn add(&mut self, claim: Claim, position: &Position, turn: Option<Turn>, length: u32, width: u64) {
        if self.book.rules.outcome(position).is_some() || self.met.contains_key(&(claim, *position)) {
            return;
        }
        self.met.insert((claim, *position), None);
        let is_main = self.main_line.contains_key(position);
        let width = if is_main { 1 } else { width };
        if position.side() != claim.side {
            let (turns, is_all) = self.turns(position, MOVES_COUNTED);
            let width = width.saturating_mul(if is_all { turns.len() as u64 } else { 10 * MOVES_COUNTED });
            if width > 0 {
                self.defences.insert((width, self.met.len()), (claim, *position));
            }
            if let Some((turn, end)) = self.toughest(position, turns) {
                self.add_answer(claim, position, turn, length);
                self.add(claim, &end, None, 0, width);
            }
        } else if self.book.rules.endings.ends_line(claim, position.board(), EndingRule::Wide).is_some() {
            self.add_answer(claim, position, Turn::default(), 0);
        } else {
            let known = || self.book.upholds(claim, position).and_then(|known| Some((known.turn?, known.length)));
            let Some((turn, length)) = turn.map(|turn| (turn, length)).or_else(known) else { return };
            let is_near = position.series() <= self.game.position().series() + SERIES_WITH_PAGES;
            if position != self.game.position() && (is_main || is_near) {
                self.unlisted.push_back((*position, width));
            }
            let end = self.book.rules.play_all(position, &turn);
            self.add_answer(claim, position, turn, length);
            self.add(claim, &end, None, length.saturating_sub(1), width);
        }
    }

    /// Notes a claim that has got no answer, since every defence loses at once, where no earlier one vouches for it.
    fn add_bare(&mut self, claim: Claim, position: &Position, length: u32) {
        if position.side() != claim.side && self.met.get(&(claim, *position)) == Some(&None) {
            self.add_answer(claim, position, Turn::default(), length);
        }
    }

    fn add_answer(&mut self, claim: Claim, position: &Position, turn: Turn, length: u32) {
        self.met.insert((claim, *position), Some(self.excerpt.answers.len()));
        let within = (claim.aim == Aim::Win).then_some(length);
        self.excerpt.answers.push(ExcerptAnswer { fen: self.fen(position), side: claim.side, within, turn });
    }
}

/// The book may have no entry for the position that its own win leads to.
fn page_with_win(mut values: TurnValues, won: Option<Position>) -> BookPage {
    for turn in values.open.iter_mut().filter(|turn| Some(turn.end) == won) {
        turn.bounds = GameValue::Win.into();
    }
    values.into()
}
