//! What the searches have learnt, for all threads and from one search to the next.

use std::sync::Arc;

use parking_lot::Mutex;

use super::appraisal::Appraisal;
use super::hunts::{Hunted, LongHunts};
use super::node::SeriesNode;
use super::threats::Threats;
use crate::progressive_chess::eval::SeriesNetwork;
use crate::proofs::book::Book;
use crate::proofs::checker::Claim;
use crate::proofs::few_men::FewMen;
use crate::rules::{Position, ProgressiveChess};
use crate::search::{Line, ShardedTable, Verdict, Weight};

/// Losing an entry costs time, never correctness.
pub struct SeriesTables {
    pub rules: ProgressiveChess,
    pub network: Arc<SeriesNetwork>,
    /// Its claims count as proven.
    pub book: Book,
    /// For all of the search. The threads have an eighth of it for their beams and short hunts.
    pub(super) memory: usize,
    proofs: ShardedTable<Line>,
    hunts: ShardedTable<Hunted>,
    pub(super) open: ShardedTable<Arc<Mutex<SeriesNode>>>,
    pub(super) long_hunts: LongHunts,
    pub(super) few_men: Mutex<FewMen>,
}

impl SeriesTables {
    pub fn new(rules: ProgressiveChess, network: Arc<SeriesNetwork>, book: Book, memory: usize) -> SeriesTables {
        SeriesTables {
            rules,
            network,
            book,
            memory,
            proofs: ShardedTable::new(memory / 16),
            hunts: ShardedTable::new(memory / 32),
            open: ShardedTable::wide(memory / 4),
            long_hunts: LongHunts::new(memory / 4),
            few_men: Mutex::new(FewMen::new(rules, memory / 4)),
        }
    }

    pub(super) fn appraisal<'a>(&'a self, threats: &'a Threats) -> Appraisal<'a> {
        Appraisal { rules: self.rules, network: &self.network, threats }
    }

    /// The line that proves the result of a position.
    pub fn proof(&self, position: &Position) -> Option<Line> {
        self.proofs
            .read(position.key(), Line::clone)
            .or_else(|| self.book.has_stores().then(|| self.in_book(position))?)
    }

    /// Where the mover loses, the line has no turn.
    fn in_book(&self, position: &Position) -> Option<Line> {
        let side = position.side();
        let (verdict, known) = match self.book.winner(position) {
            Some((winner, known)) if winner == side => (Verdict::Win(known.length), known),
            Some((_, known)) => (Verdict::Loss(known.length), known),
            None => {
                self.book.probe(Claim::does_not_lose(!side), position)?;
                (Verdict::Draw, self.book.probe(Claim::does_not_lose(side), position)?)
            }
        };
        Some(Line::proven(Vec::from_iter(known.turn), verdict))
    }

    /// Keeps a line that took `work` nodes to prove, unless a better one is known.
    pub fn add_proof(&self, position: &Position, line: Line, work: u64) {
        let bytes = line.turns.iter().map(|turn| 48 + size_of_val(&**turn)).sum();
        self.proofs.put(position.key(), line, Weight { bytes, work }, |new, old| new.rank() > old.rank());
    }

    pub fn hunted(&self, position: &Position) -> Hunted {
        self.hunts.read(position.key(), |&hunted| hunted).unwrap_or(Hunted::For(0))
    }

    /// Notes a hunt that took `work` nodes, unless an earlier one got further.
    pub fn add_hunt(&self, position: &Position, hunted: Hunted, work: u64) {
        self.hunts.put(position.key(), hunted, Weight { bytes: 0, work }, |new, old| new > old);
    }
}
