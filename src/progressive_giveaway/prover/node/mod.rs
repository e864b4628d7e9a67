//! An open position in a proof: its listed turns, and the proof cost that they add up to.

mod doubt;
mod jobs;
mod shares;

pub use jobs::{Job, Order};

use std::cmp::{Ordering, max_by, min_by};

use serde::{Deserialize, Serialize};

use super::encoding::MOST_PROOF_COST;
use super::goal::{Length, ProvenTurn};
use crate::progressive_giveaway::backlog::Backlog;
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::sampler::{Keys, Size};
use crate::rules::Turn;
use crate::search::Weight;

/// A turn that is not listed yet is taken to need this many times the work spent without meeting it.
const UNLISTED: f32 = 120.0;
/// While sampling finds no better turn, the first guess is taken to be too low: by this factor at once, and by this
/// power of the work, in units of so many nodes.
const UNSAMPLED: f32 = 5.2;
const UNSAMPLED_POWER: f32 = 1.59;
const UNSAMPLED_NODES: f32 = 500.0;
/// An attacker's best turn grows harder likewise, since wins that exist are mostly found early.
const FRUITLESS_POWER: f32 = 0.39;
const FRUITLESS_NODES: f32 = 20_000.0;
/// Any of the defender's open turns may hold, however easy it looks. So their sum is raised by this power of their
/// number.
const CHANCES_POWER: f32 = 1.38;
/// The weight of the first guess in an attacker's proof cost, beside that of its best turn.
const GUESS_WEIGHT: f32 = 0.152;
/// It counts half as much after this many nodes.
const GUESS_LIFE: f32 = 260_000.0;
/// What each node of fruitless work adds to the proof cost of an attacker, and of a defender.
const ATTACK_PENALTY: f32 = 11.0;
const DEFENCE_PENALTY: f32 = 0.26;

/// Who is to move at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// One winning turn proves the node.
    Attacker,
    /// Every turn must lose to prove the node.
    Defender,
}

/// A listed turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Branch {
    #[serde(with = "super::encoding::turn")]
    pub turn: Turn,
    pub key: u64,
    /// Of the claim, after the turn.
    pub status: Status,
    pub work: u64,
    /// The threads that are below it now.
    #[serde(skip)]
    visitors: u16,
    /// For an attacker, the two parts of the [`Doubt`] with which a thread last came back from there. Apart they take
    /// less room.
    #[serde(skip, default = "no_doubt")]
    doubt: f32,
    #[serde(skip)]
    is_busy: bool,
}

impl Branch {
    pub fn new(turn: Turn, key: u64, status: Status) -> Branch {
        Branch { turn, key, status, work: 0, visitors: 0, doubt: no_doubt(), is_busy: false }
    }

    /// What it adds to the proof cost of a defender.
    fn proof_cost(&self) -> f32 {
        self.status.proof_cost().unwrap_or(0.0)
    }
}

fn no_doubt() -> f32 {
    1.0
}

/// What a thread brings back from the defender's position after an attacker's turn.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// How many times worse than its proof cost the turn is taken to be.
    pub factor: f32,
    /// Whether another thread is listing the only defences that are left, so that one more would have to wait.
    pub is_busy: bool,
}

/// What came of an [`Order`].
pub struct Listing {
    pub branches: Vec<Branch>,
    pub size: Option<Size>,
    /// What the turns that are still not listed do for the claim, if that could be told. For an attacker it is the
    /// status after the best, and so disproven if none is left. For a defender it is that after all of them together,
    /// and so proven if none is left.
    pub unlisted: Option<Status>,
    /// The open turns that a defender met, listed or not.
    pub met: u32,
    /// Their [`ProofNode::odds`].
    pub odds: f32,
}

#[derive(Serialize, Deserialize)]
pub struct ProofNode {
    role: Role,
    /// The branches that have been worked on.
    started: Vec<Branch>,
    /// The others, with the next to start last.
    waiting: Vec<Branch>,
    waiting_proof_cost: f64,
    /// The attacker's turns that are known not to win.
    failed: Vec<u64>,
    /// See [`Listing::unlisted`].
    unlisted: Option<Status>,
    /// The open turns that the last round met and did not list.
    left_off: u32,
    /// For a defender, the logarithm of how much likelier its own win looks than the attacker's, over its open turns.
    #[serde(skip)]
    odds: f32,
    /// The turns that this run has refuted by a search.
    #[serde(skip)]
    refuted: u32,
    size: Size,
    rounds: u32,
    #[serde(skip)]
    walking: bool,
    #[serde(skip)]
    samplers: u16,
    /// A checkpoint does not keep it. It then begins anew, and finds in the tables the turns that it has refuted.
    #[serde(skip)]
    backlog: Backlog,
    listing_work: u64,
    pub work: u64,
    /// For a defender, what is known of its own win, and the part of `work` that has gone into it.
    disproof: Status,
    disproof_work: u64,
    /// The proof cost of the position before any search.
    pub guess: f32,
    /// For an attacker, the win. For a defender, the turn that holds out longest of those proven to lose.
    pub proof: Option<ProvenTurn>,
    /// The moves of a whole turn.
    moves: u16,
}

impl ProofNode {
    pub fn new(role: Role, guess: f32, disproof: Status, moves: u16) -> ProofNode {
        ProofNode {
            role,
            started: Vec::new(),
            waiting: Vec::new(),
            waiting_proof_cost: 0.0,
            failed: Vec::new(),
            unlisted: None,
            left_off: 0,
            odds: 0.0,
            refuted: 0,
            size: Size::Over(0),
            rounds: 0,
            walking: false,
            samplers: 0,
            backlog: Backlog::default(),
            listing_work: 0,
            work: 0,
            disproof,
            disproof_work: 0,
            guess,
            proof: None,
            moves,
        }
    }

    /// Lists the turn that an earlier run has worked on most, since the parts that it has stored lie below that.
    pub fn begin_with(&mut self, turn: Turn, key: u64) {
        self.waiting.push(Branch::new(turn, key, Status::Open(self.guess)));
        self.waiting_proof_cost += f64::from(self.guess);
    }

    pub fn status(&self) -> Status<Length> {
        match (self.role, &self.proof) {
            (Role::Attacker, Some(proof)) => Status::Proven(proof.length),
            (Role::Attacker, None) => self.status_of_attack(),
            (Role::Defender, Some(proof)) if self.is_all_listed() && self.branches().next().is_none() => {
                Status::Proven(proof.length)
            }
            (Role::Defender, _) => self.status_of_defence(),
        }
    }

    /// For an attacker that has no proof.
    fn status_of_attack(&self) -> Status<Length> {
        let work = self.work as f32;
        let unlisted = match self.unlisted {
            None => estimate((self.guess + work) * UNSAMPLED * (1.0 + work / UNSAMPLED_NODES).powf(UNSAMPLED_POWER)),
            Some(Status::Open(proof_cost)) => Status::Open(proof_cost.max(work * UNLISTED)),
            Some(closed) => closed,
        };
        let listed = self.started.iter().chain(self.waiting.last()).map(|branch| branch.status);
        let best = listed.fold(unlisted, |best, status| min_by(best, status, Status::total_cmp));
        let Status::Open(best) = best else { return best.with(Length::default()) };
        let weight = GUESS_WEIGHT / (1.0 + work / GUESS_LIFE);
        let best = best.powf(1.0 - weight) * self.guess.powf(weight);
        let fruitless = (1.0 + work / FRUITLESS_NODES).powf(FRUITLESS_POWER);
        estimate(best * fruitless + work * ATTACK_PENALTY)
    }

    /// For a defender that has turns which are not proven to lose.
    fn status_of_defence(&self) -> Status<Length> {
        let unlisted = self.unlisted.unwrap_or(Status::Open(self.guess));
        let mut hardest = unlisted;
        let mut sum = unlisted.proof_cost().unwrap_or(0.0);
        for branch in &self.started {
            match branch.status {
                Status::Open(proof_cost) => sum += proof_cost,
                closed => hardest = max_by(hardest, closed, Status::total_cmp),
            }
        }
        if let Status::BeyondHorizon | Status::Disproven = hardest {
            return hardest.with(Length::default());
        }
        let chances = (1.0 + self.open_turns().0 as f32).powf(CHANCES_POWER);
        let sum = (sum + (self.waiting_proof_cost as f32).max(0.0)) * chances;
        estimate(sum + self.work as f32 * DEFENCE_PENALTY)
    }

    fn is_all_listed(&self) -> bool {
        self.unlisted == Some(if self.role == Role::Attacker { Status::Disproven } else { Status::Proven(()) })
    }

    /// The keys of the turns that are or were listed.
    fn known_keys(&self) -> Keys {
        self.branches().map(|branch| branch.key).chain(self.failed.iter().copied()).collect()
    }

    fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.started.iter().chain(&self.waiting)
    }

    /// The `count` branches that are best for the side to move, best first.
    pub fn leaders(&self, count: usize) -> Vec<&Branch> {
        let mut leaders: Vec<&Branch> = self.started.iter().chain(self.waiting.iter().rev().take(count)).collect();
        leaders.sort_by(|a, b| self.role.order(a, b));
        leaders.truncate(count);
        leaders
    }

    /// The branch that has had the most work.
    pub fn busiest(&self) -> Option<&Branch> {
        self.started.iter().max_by_key(|branch| branch.work).or(self.waiting.last())
    }

    /// The number of turns that are known to be open, and whether every turn has been met.
    pub fn open_turns(&self) -> (usize, bool) {
        (self.started.len() + self.waiting.len() + self.left_off as usize, matches!(self.size, Size::Walkable))
    }

    /// Ends a [`Job::List`] that took `work` nodes.
    pub fn add(&mut self, Listing { branches, size, unlisted, met, odds }: Listing, work: u64) {
        match size {
            Some(size) => (self.size, self.walking) = (size, false),
            None => self.samplers -= 1,
        }
        self.odds = odds;
        self.rounds += 1;
        self.listing_work += work;
        self.work += work;
        // A slower thread must not open again what a disproof has closed.
        self.unlisted = unlisted.filter(|_| self.unlisted != Some(Status::Disproven)).or(self.unlisted);
        let known = self.known_keys();
        for branch in branches.into_iter().filter(|branch| !known.contains(&branch.key)) {
            self.waiting_proof_cost += f64::from(branch.proof_cost());
            self.waiting.push(branch);
        }
        self.left_off = met.saturating_sub((self.started.len() + self.waiting.len()) as u32);
        self.waiting.sort_by(|a, b| self.role.order(b, a));
    }

    /// Ends a [`Job::Descend`] that took `work` nodes and found `status` and `doubt` after the branch.
    pub fn update(&mut self, key: u64, status: Status<Length>, doubt: Option<Doubt>, work: u64) {
        self.work += work;
        let Some(index) = self.started.iter().position(|branch| branch.key == key) else { return };
        let branch = &mut self.started[index];
        branch.visitors = branch.visitors.saturating_sub(1);
        branch.work += work;
        if let Some(Doubt { factor, is_busy }) = doubt {
            branch.doubt = factor;
            branch.is_busy = is_busy;
        }
        match status {
            Status::Proven(length) => {
                let branch = self.started.swap_remove(index);
                self.refuted += 1;
                self.note(ProvenTurn { turn: branch.turn, length: length.after_turn(branch.work) });
            }
            Status::Disproven if self.role == Role::Attacker => self.failed.push(self.started.swap_remove(index).key),
            _ => branch.status.update(status.with(())),
        }
    }

    /// Ends a [`Job::Disprove`] that took `work` nodes and found `status` for the defender's own win.
    pub fn update_disproof(&mut self, status: Status<Length>, work: u64) {
        self.work += work;
        self.disproof_work += work;
        self.disproof.update(status.with(()));
        if status.is_proven() {
            self.unlisted = Some(Status::Disproven);
        }
    }

    /// Notes a turn after which the attacker wins, if the side to move likes it better than the one it has.
    pub fn note(&mut self, proof: ProvenTurn) {
        let better = |old: &ProvenTurn| (proof.length < old.length) == (self.role == Role::Attacker);
        if self.proof.as_ref().is_none_or(better) {
            self.proof = Some(proof);
        }
    }

    pub fn weight(&self) -> Weight {
        let slots = self.started.capacity() + self.waiting.capacity();
        let turns = self.started.len() + self.waiting.len() + 1;
        let bytes = size_of::<ProofNode>()
            + 96
            + slots * size_of::<Branch>()
            + turns * (32 + 2 * usize::from(self.moves))
            + 8 * self.failed.capacity()
            + self.backlog.bytes();
        Weight { bytes, work: self.work }
    }
}

fn estimate<Proof>(proof_cost: f32) -> Status<Proof> {
    Status::Open(proof_cost.min(MOST_PROOF_COST))
}

impl Role {
    /// The attacker wants the least proof cost first. The defender's hardest turn comes first: if any holds, it will.
    fn order(self, a: &Branch, b: &Branch) -> Ordering {
        match self {
            Role::Attacker => a.status.total_cmp(&b.status),
            Role::Defender => b.status.total_cmp(&a.status),
        }
    }
}
