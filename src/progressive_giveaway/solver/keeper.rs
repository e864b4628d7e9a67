//! Keeping what a search finds in a store: which claims get a proof, and when.

use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::agenda::Target;
use crate::files::Fault;
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::prover::{Length, ProvenPart, REAL_WORK, Tables, WorkLog, record};
use crate::proofs::book::{BYTES_APPROACHED, TurnValues, ValuedTurn};
use crate::proofs::checker::{Bounds, Claim, GIVEAWAY_PROOFS};
use crate::proofs::open_line::{MOST_TURNS_LOOKED_INTO, OpenLine, listed};
use crate::proofs::saver::Saver;
use crate::rules::{Game, Position};
use crate::search::{Budget, Stop};

pub struct Keeper<'a> {
    pub game: &'a Game,
    pub target: Target,
    pub tables: &'a Tables,
    pub work_log: &'a WorkLog,
    pub saver: Saver<'a>,
    /// Ends the making of proofs.
    pub give_up: Stop,
    /// Why a claim about the root that the search has found true has no proof.
    pub fault: Mutex<Option<Fault>>,
}

impl Keeper<'_> {
    /// What the store proves of the root.
    pub fn bounds(&self) -> Bounds {
        self.saver.bounds(self.game.position())
    }

    pub fn is_decided(&self) -> bool {
        self.target.is_decided_by(self.bounds())
    }

    /// The nodes of all runs.
    pub fn all_nodes(&self) -> u64 {
        let (start, _) = self.game.series_so_far();
        Claim::all().map(|claim| self.work_log.nodes(claim, &start)).sum()
    }

    /// Checks what the stores say of the position, of its turns and of the answers to those, and adds that up.
    pub fn begin(&self) -> OpenLine {
        if self.is_decided() {
            return OpenLine(Vec::new());
        }
        let book = &self.tables.book;
        book.approach(self.game, BYTES_APPROACHED);
        let ends = OpenLine::find(book, self.game.position()).open_ends();
        for end in ends.iter().take(MOST_TURNS_LOOKED_INTO).filter(|end| book.has_claims_in(end.series() + 1)) {
            listed(book, end).inspect(|values| self.add_up(end, values));
        }
        self.scan()
    }

    /// Queues what the turns of a position prove of it.
    fn add_up(&self, position: &Position, values: &TurnValues) {
        self.tables.adopt(position, values);
        for claim in values.bounds().0.claims(position.side()) {
            self.work_log.queue(ProvenPart { claim, position: *position, work: 0 });
        }
    }

    /// Finds the open turns, and queues what the search has proven of any, however little work that took.
    pub fn scan(&self) -> OpenLine {
        let line = OpenLine::find(&self.tables.book, self.game.position());
        for (position, values) in line.0.iter().rev() {
            for ValuedTurn { end, bounds, .. } in values.undecided() {
                let is_new = |claim| !bounds.implies(Bounds::of(claim, position.side()));
                let is_true = |claim| self.tables.status(end, claim).is_some_and(Status::is_proven);
                for claim in Claim::all().filter(|&claim| is_new(claim) && is_true(claim)) {
                    self.work_log.queue(ProvenPart { claim, position: *end, work: 0 });
                }
            }
            self.add_up(position, values);
        }
        line
    }

    /// Hears of a job, at the root or after one of its turns.
    pub fn log(&self, claim: Claim, position: &Position, status: Status<Length>, nodes: u64) {
        self.work_log.count(claim, &self.game.series_so_far().0, |had| had + nodes, None);
        self.work_log.conclude(claim, position, status, REAL_WORK);
    }

    /// Makes the proofs that are due. Breaks if no more search is of use.
    pub fn save_parts(&self) -> ControlFlow<()> {
        while self.save_next() {
            if self.is_decided() || self.fault.lock().is_some() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Saves what is left, on the current rayon pool. The root's claims come last, so that they rest on the parts.
    pub fn finish(&self) {
        rayon::broadcast(|_| while self.save_next() {});
        if !self.is_decided() {
            let root = self.game.position();
            self.scan();
            let known = Claim::all().filter_map(|claim| Some((claim, self.tables.status(root, claim)?)));
            known.for_each(|(claim, status)| self.work_log.conclude(claim, root, status, 0));
            rayon::broadcast(|_| while self.save_next() {});
        }
    }

    /// Makes the proof of the next part, and returns false if there is none.
    fn save_next(&self) -> bool {
        let Some(ProvenPart { claim, position, work }) = self.work_log.next_part() else { return false };
        let is_root = position == *self.game.position();
        let game = if is_root { self.game.clone() } else { GIVEAWAY_PROOFS.game_at(position) };
        // The tables may have lost a part, and one that is dear to find again can wait until a proof needs it.
        let most_nodes =
            if is_root { u64::MAX } else { work.max(self.work_log.nodes(claim, &position)) + 16 * REAL_WORK };
        let budget = Budget::new(self.give_up.clone(), None, most_nodes);
        let is_won = self.tables.decided(&position).is_some_and(|(winner, _)| winner == Some(claim.side));
        let claim = if is_won { Claim::wins(claim.side) } else { claim };
        match self.saver.save(&game, claim, |bounds, known| record(self.tables, &game, bounds, known, &budget)) {
            Err(fault) if is_root && !self.give_up.is_requested() => *self.fault.lock() = Some(fault),
            Err(fault) => log::info!("a part is not saved: {fault}"),
            Ok(()) => {}
        }
        true
    }
}
