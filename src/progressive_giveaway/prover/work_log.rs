//! What a search hands on to later runs: the claims that took real work, and the work that open ones have had.

use std::collections::VecDeque;

use foldhash::HashSet;
use parking_lot::Mutex;

use super::goal::Length;
use super::node::ProofNode;
use crate::notation::MAX_SERIES;
use crate::progressive_giveaway::eval::Status;
use crate::proofs::checker::Claim;
use crate::proofs::store::{Account, Effort};
use crate::rules::{Position, Turn};

/// About a second of one core.
pub const REAL_WORK: u64 = 16_000_000;

/// A claim that the search has found true, and that is not saved yet.
#[derive(Clone, Copy)]
pub struct ProvenPart {
    pub claim: Claim,
    pub position: Position,
    /// The nodes that it took.
    pub work: u64,
}

type ClaimSet = HashSet<(Claim, Position)>;

pub struct WorkLog {
    /// The account of earlier runs.
    pub earlier: Account,
    /// Only later series are watched. The root is its owner's to count.
    root_series: u16,
    /// The efforts that have grown since then, and which of them since they were last taken.
    efforts: Mutex<(Account, ClaimSet)>,
    /// The parts that wait, and all that ever did.
    parts: Mutex<(VecDeque<ProvenPart>, ClaimSet)>,
}

impl WorkLog {
    pub fn new(earlier: Account, root_series: u16) -> WorkLog {
        WorkLog { earlier, root_series, efforts: Mutex::default(), parts: Mutex::default() }
    }

    /// Hears of a visit to a node, which took so many `nodes`.
    pub(super) fn watch(&self, claim: Claim, position: &Position, node: &ProofNode, nodes: u64) {
        if node.work < REAL_WORK || !(self.root_series + 1..=MAX_SERIES).contains(&position.series()) {
            return;
        }
        let turn = node.busiest().filter(|_| position.side() == claim.side).map(|branch| branch.turn.clone());
        self.count(claim, position, |had| (had + nodes).max(node.work), turn);
        self.conclude(claim, position, node.status(), node.work);
    }

    /// Raises the nodes that a claim has had.
    pub fn count(&self, claim: Claim, position: &Position, raise: impl FnOnce(u64) -> u64, turn: Option<Turn>) {
        let about = (claim, *position);
        let (Account(efforts), changed) = &mut *self.efforts.lock();
        let effort = efforts.entry(about).or_insert_with(|| self.earlier.0.get(&about).cloned().unwrap_or_default());
        *effort = Effort { nodes: raise(effort.nodes), turn: turn.or(effort.turn.take()) };
        changed.insert(about);
    }

    /// The nodes of all runs.
    pub fn nodes(&self, claim: Claim, position: &Position) -> u64 {
        self.efforts.lock().0.nodes(claim, position).max(self.earlier.nodes(claim, position))
    }

    /// The efforts that have grown since the last call.
    pub fn take_news(&self) -> Account {
        let (Account(efforts), changed) = &mut *self.efforts.lock();
        Account(changed.drain().map(|about| (about, efforts[&about].clone())).collect())
    }

    /// Queues the claim or its opposite, if `status` says that one is true.
    pub fn conclude(&self, claim: Claim, position: &Position, status: Status<Length>, work: u64) {
        match status {
            Status::Proven(_) => self.queue(ProvenPart { claim, position: *position, work }),
            Status::Disproven => self.queue(ProvenPart { claim: claim.opposite(), position: *position, work }),
            Status::Open(_) | Status::BeyondHorizon => {}
        }
    }

    pub fn queue(&self, part: ProvenPart) {
        let (waiting, queued) = &mut *self.parts.lock();
        // No file can name a later series.
        if part.position.series() <= MAX_SERIES && queued.insert((part.claim, part.position)) {
            waiting.push_back(part);
        }
    }

    /// The part that has waited longest. A part is proven before what rests on it, and so it is saved before that.
    pub fn next_part(&self) -> Option<ProvenPart> {
        self.parts.lock().0.pop_front()
    }
}
