//! What the threads of a campaign do: search, and make the proofs of the parts that are found.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::ThreadPool;

use super::agenda::Agenda;
use super::frontier::{Frontier, MOST_TURNS_LOOKED_INTO, listed};
use super::saver::Saver;
use crate::files::Fault;
use crate::progressive_giveaway::book::{BYTES_APPROACHED, Survey, SurveyedTurn};
use crate::progressive_giveaway::play::Quest;
use crate::progressive_giveaway::proof::{Bounds, Claim, GameValue, game_at};
use crate::progressive_giveaway::prover::{Goal, Ledger, ProvenPart, Prover, REAL_WORK, Status, Tables};
use crate::progressive_giveaway::sampler::Tools;
use crate::rules::{Game, Position};
use crate::search::{Budget, Meter, Stop};

pub struct Campaign<'a> {
    pub game: &'a Game,
    pub quest: Quest,
    pub tables: &'a Tables,
    pub ledger: &'a Ledger,
    pub saver: Saver<'a>,
    pub agenda: Mutex<Agenda>,
    /// Ends the making of proofs.
    pub give_up: Stop,
    /// Why a claim about the root that the search has found true has no proof.
    pub fault: Mutex<Option<Fault>>,
    pub nodes: AtomicU64,
    /// For the walks of one thread.
    pub walk_memory: usize,
}

pub fn is_decided(quest: Quest, bounds: Bounds) -> bool {
    bounds.value().is_some()
        || quest == Quest::AtLeastDraw && bounds.at_least == GameValue::Draw
        || quest == Quest::Win && bounds.at_most == GameValue::Draw
}

impl Campaign<'_> {
    /// Checks what the stores say of the position, of its turns and of the answers to those, and adds that up.
    pub fn begin(&self) -> Frontier {
        let (book, root) = (&self.tables.book, self.game.position());
        if is_decided(self.quest, self.bounds()) {
            *self.agenda.lock() = Agenda::empty(*root);
            return Frontier(Vec::new());
        }
        book.approach(self.game, BYTES_APPROACHED);
        let ends = Frontier::find(book, root).open_ends();
        for end in ends.iter().take(MOST_TURNS_LOOKED_INTO).filter(|end| book.has_claims_in(end.series() + 1)) {
            listed(book, end).inspect(|survey| self.add_up(end, survey));
        }
        self.scan()
    }

    /// Queues what the turns of a position prove of it.
    fn add_up(&self, position: &Position, survey: &Survey) {
        self.tables.adopt(position, survey);
        for claim in survey.bounds().0.claims(position.side()) {
            self.ledger.queue(ProvenPart { claim, position: *position, work: 0 });
        }
    }

    /// Finds the open turns, and queues what the search has proven of any, however little work that took.
    pub fn scan(&self) -> Frontier {
        let frontier = Frontier::find(&self.tables.book, self.game.position());
        for (position, survey) in frontier.0.iter().rev() {
            for SurveyedTurn { end, bounds, .. } in survey.undecided() {
                let is_new = |claim| !bounds.implies(Bounds::of(claim, position.side()));
                let is_true = |claim| matches!(self.tables.value(end, claim), Some(Status::Won(_)));
                for claim in Claim::all().filter(|&claim| is_new(claim) && is_true(claim)) {
                    self.ledger.queue(ProvenPart { claim, position: *end, work: 0 });
                }
            }
            self.add_up(position, survey);
        }
        self.agenda.lock().set_turns(frontier.open_ends(), self.ledger);
        frontier
    }

    /// One thread's work.
    pub fn search(&self, budget: &Budget, seed: u64) {
        let (deepest, (start, _)) = (AtomicU16::new(0), self.game.series_so_far());
        let mut prover = Prover::new(self.tables, Meter::new(budget), Tools::new(self.walk_memory, seed), &deepest);
        loop {
            while self.save_next() {
                if is_decided(self.quest, self.bounds()) || self.fault.lock().is_some() {
                    return budget.end();
                }
            }
            let Some(stint) = self.agenda.lock().take() else { return };
            let before = prover.meter.nodes();
            prover.meter.count(1);
            let status = prover.work(&stint.position, Goal::unlimited(stint.claim), stint.nodes);
            let nodes = prover.meter.nodes() - before;
            self.agenda.lock().done(stint, status, nodes);
            self.nodes.fetch_add(nodes, Relaxed);
            self.ledger.count(stint.claim, &start, |had| had + nodes, None);
            self.ledger.conclude(stint.claim, &stint.position, status, REAL_WORK);
            prover.meter.hand_in();
            if !prover.meter.has_time() {
                return;
            }
        }
    }

    /// Saves what is left. The root's claims come last, so that they rest on the parts.
    pub fn finish(&self, pool: &ThreadPool) {
        pool.broadcast(|_| while self.save_next() {});
        if !is_decided(self.quest, self.bounds()) {
            let root = self.game.position();
            self.scan();
            let known = Claim::all().filter_map(|claim| Some((claim, self.tables.value(root, claim)?)));
            known.for_each(|(claim, status)| self.ledger.conclude(claim, root, status, 0));
            pool.broadcast(|_| while self.save_next() {});
        }
    }

    /// Makes the proof of the next part, and returns false if there is none.
    fn save_next(&self) -> bool {
        let Some(ProvenPart { claim, position, work }) = self.ledger.next_part() else { return false };
        let is_root = position == *self.game.position();
        let game = if is_root { self.game.clone() } else { game_at(position) };
        // The tables may have lost a part, and one that is dear to find again can wait until a proof needs it.
        let most_nodes =
            if is_root { u64::MAX } else { work.max(self.ledger.nodes(claim, &position)) + 16 * REAL_WORK };
        let budget = Budget::new(self.give_up.clone(), None, most_nodes);
        match self.saver.save(self.tables, &game, claim, &budget, self.walk_memory) {
            Err(fault) if is_root && !self.give_up.is_requested() => *self.fault.lock() = Some(fault),
            Err(fault) => log::info!("a part is not saved: {fault}"),
            Ok(()) => {}
        }
        true
    }

    pub fn bounds(&self) -> Bounds {
        self.saver.bounds(self.game.position(), &Budget::new(self.give_up.clone(), None, u64::MAX))
    }
}
