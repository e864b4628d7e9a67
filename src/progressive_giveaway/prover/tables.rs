//! What all threads know.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::goal::{Goal, Length, ProvenTurn};
use super::node::{Branch, ProofNode};
use super::work_log::{REAL_WORK, WorkLog};
use crate::board::Color;
use crate::progressive_giveaway::backlog::Claimed;
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::sampler::Sampler;
use crate::proofs::book::{BYTES_APPROACHED, Book, ProvenClaim, TurnValues, USUAL_MOVES};
use crate::proofs::checker::{Aim, Bounds, Claim, cannot_win};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{ShardedTable, Task, Weight};

/// What all threads know. Losing an entry costs time, never correctness.
pub struct Tables {
    /// The positions that a side wins.
    pub(super) won: ShardedTable<(Color, ProvenTurn)>,
    /// The positions that a side does not lose.
    pub(super) not_lost: ShardedTable<(Color, ProvenTurn)>,
    /// Most searches never prove that a side does not lose, and are spared the lookups.
    pub(super) has_draws: AtomicBool,
    /// Its claims count as proven.
    pub book: Book,
    /// For a search whose work is stored as it goes.
    pub work_log: Option<WorkLog>,
    /// The bytes for the walks of all threads together.
    pub(super) walk_memory: usize,
    pub(super) claimed: Claimed,
    pub(super) open: ShardedTable<Arc<Mutex<ProofNode>>>,
}

impl Tables {
    /// Tables that take so many bytes together with the walks. The last eighth is left for what the allocator wastes.
    pub fn new(memory: usize, book: Book, work_log: Option<WorkLog>) -> Tables {
        let part = memory / 8 * 5 / 12;
        Tables {
            won: ShardedTable::new(4 * part),
            not_lost: ShardedTable::new(part),
            has_draws: AtomicBool::new(false),
            book,
            work_log,
            walk_memory: memory / 8,
            claimed: Claimed::new(memory / 8),
            open: ShardedTable::new(7 * part),
        }
    }

    /// Fits the book to a search. Then takes in what it knows of the game, which is more than the search would find in
    /// it, and any turn to a position that the stores decide.
    pub fn consult_book(&self, task: &Task) {
        let position = task.game.position();
        self.book.fit_to(task);
        self.book.approach(&task.game, BYTES_APPROACHED);
        if self.book.has_claims_in(position.series() + 1) && !self.book.bounds(position).0.has_winner() {
            self.book.turn_values(position, USUAL_MOVES).inspect(|values| self.adopt(position, values));
        }
        for (claim, known) in self.book.claims_in(&task.game) {
            self.store(position, claim, self.with_turn(position, known), REAL_WORK);
        }
    }

    /// [`Tables::proof`] for a game, in which the winning turn of the book may have been begun.
    pub fn result(&self, game: &Game) -> Option<(Color, ProvenTurn)> {
        self.book_win(game).map(|proof| (game.side(), proof)).or_else(|| self.proof(game.position()))
    }

    /// The turn with which the book wins for the side to move. It has the rest of that win too.
    pub fn book_win(&self, game: &Game) -> Option<ProvenTurn> {
        self.book.upholds_in(Claim::wins(game.side()), game).map(|known| self.with_turn(game.position(), known))
    }

    /// What is proven of a position.
    pub fn bounds(&self, position: &Position) -> Bounds {
        let proven = Claim::all().filter(|&claim| self.status(position, claim).is_some_and(Status::is_proven));
        Bounds::of_all(proven, position.side())
    }

    /// The winner of a position and how long it takes, if that is proven or the game is over: `None` for a draw.
    pub fn decided(&self, position: &Position) -> Option<(Option<Color>, Length)> {
        if let Some(outcome) = RULES.outcome(position) {
            return Some((outcome.winner(), Length::default()));
        }
        match self.book.winner(position) {
            Some((winner, known)) => Some((Some(winner), Length { series: known.length, work: 0 })),
            None => self.won.read(position.key(), |(winner, proof)| (Some(*winner), proof.length)),
        }
    }

    /// Whether a side is known not to lose, where no win is proven.
    pub fn does_not_lose(&self, position: &Position, side: Color) -> bool {
        cannot_win(position.board(), !side)
            || self.has_draws.load(Relaxed) && self.not_lost.read(draw_key(position, side), |_| ()).is_some()
            || self.book.probe(Claim::does_not_lose(side), position).is_some()
    }

    /// Whether a claim is true, if that is known.
    pub fn status(&self, position: &Position, claim: Claim) -> Option<Status<Length>> {
        match (self.decided(position), claim.aim) {
            (Some((winner, length)), _) if claim.is_met_by(winner) => Some(Status::Proven(length)),
            (Some(_), _) => Some(Status::Disproven),
            (None, Aim::Win) => self.does_not_lose(position, !claim.side).then_some(Status::Disproven),
            (None, Aim::AtLeastDraw) => {
                self.does_not_lose(position, claim.side).then_some(Status::Proven(Length::default()))
            }
        }
    }

    /// The winner of a position, if that is proven, and the turn to make.
    pub fn proof(&self, position: &Position) -> Option<(Color, ProvenTurn)> {
        let Some((winner, known)) = self.book.winner(position) else {
            return self.won.read(position.key(), Clone::clone);
        };
        Some((winner, self.with_turn(position, known)))
    }

    /// Where the claim is of the waiting side, the turn is the defence that holds out longest.
    fn with_turn(&self, position: &Position, known: ProvenClaim) -> ProvenTurn {
        let turn = known.turn.or_else(|| self.book.toughest(position));
        let turn = turn.unwrap_or_else(|| Sampler::new(0).random_turn(position));
        ProvenTurn { turn, length: Length { series: known.length, work: 0 } }
    }

    /// The turn that upholds a claim of the side to move, if one is proven to.
    pub fn turn(&self, position: &Position, claim: Claim) -> Option<Turn> {
        let turn = |(side, proof): &(Color, ProvenTurn)| (*side == claim.side).then(|| proof.turn.clone());
        let draw =
            || (claim.aim == Aim::AtLeastDraw).then(|| self.not_lost.read(draw_key(position, claim.side), turn))?;
        let found = || self.won.read(position.key(), turn).or_else(draw)?;
        self.book.upholds(claim, position).and_then(|known| known.turn).or_else(found)
    }

    /// Takes in the best of these turns, which the search might never come to list.
    pub fn adopt(&self, position: &Position, values: &TurnValues) {
        let Some(best) = values.best() else { return };
        for claim in best.bounds.claims(position.side()).filter(|claim| claim.side == position.side()) {
            let proof = ProvenTurn { turn: best.turn.clone(), length: Length { series: best.length, work: 0 } };
            self.store(position, claim, proof, REAL_WORK);
        }
    }

    /// The `count` open turns that look best for the side to move, best first.
    pub fn leaders(&self, position: &Position, goal: Goal, count: usize) -> Vec<Branch> {
        let node = self.open.read(goal.key(position), Arc::clone);
        node.map_or(Vec::new(), |node| node.lock().leaders(count).into_iter().cloned().collect())
    }

    /// Remembers a proof that took `work` nodes, unless a shorter one is known.
    pub fn store(&self, position: &Position, Claim { side, aim }: Claim, proof: ProvenTurn, work: u64) {
        let key = if aim == Aim::Win { position.key() } else { draw_key(position, side) };
        self.put(aim, key, (side, proof), work);
    }

    pub(super) fn put(&self, aim: Aim, key: u64, entry: (Color, ProvenTurn), work: u64) {
        if aim == Aim::AtLeastDraw {
            self.has_draws.store(true, Relaxed);
        }
        let weight = Weight { bytes: 32 + 2 * entry.1.turn.len(), work };
        let table = if aim == Aim::Win { &self.won } else { &self.not_lost };
        table.put(key, entry, weight, |new, old| new.1.length.series < old.1.length.series);
    }
}

fn draw_key(position: &Position, side: Color) -> u64 {
    Goal::unlimited(Claim::does_not_lose(side)).key(position)
}
