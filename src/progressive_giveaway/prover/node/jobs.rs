//! What to work on next at an open position.

use super::{Branch, ProofNode, Role};
use crate::progressive_giveaway::backlog::Share;
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::sampler::{Keys, Size};
use crate::rules::Turn;

/// How many times worse an attacker's turn looks for each thread that is below it, and a defender's.
const ATTACK_CROWDING: f64 = 6.0;
const DEFENCE_CROWDING: f64 = 100.0;
/// The same for an attacker's turn below which a further thread would have to wait.
const BUSY_CROWDING: f64 = 3e9;
/// A walk is repeated once the turns that it left off look better than the listed ones by this factor.
const UNLISTED_DOUBT: f64 = 2.4;
/// An attacker spends one node in this many on listing more turns, unless its best turn looks nearly proven: within
/// this many times the nodes of the listing.
const LISTING_PART: f32 = 1.8;
const NEARLY_PROVEN: f32 = 980.0;
/// While all turns look hard, more listing is cheaper than trying any: up to this part of their proof cost, and these
/// nodes.
const EAGER_PART: f32 = 160.0;
const MOST_EAGER: f32 = 70_000.0;
/// The share of a defender's work that goes into its own win, if both wins look as hard, and at most. One win of the
/// defender ends the attack sooner than showing that a thousand turns hold out.
const DISPROOF_SHARE: f32 = 0.06;
const MOST_DISPROOF_SHARE: f32 = 0.49;
/// The power of the ratio of the two proof costs by which that share grows.
const DISPROOF_GROWTH: f32 = 0.26;
/// No disproof is begun for fewer nodes than this.
const LEAST_DISPROOF: f32 = 770.0;

/// What a thread should do at a node.
pub enum Job {
    /// Work below a branch.
    Descend(Branch),
    /// List more turns.
    List(Order),
    /// Refute the turns in a share of the defender's backlog, which has had so many nodes.
    Refute(Share, u64),
    /// Work on the defender's own win, for so many nodes.
    Disprove(u64),
    /// Other threads hold the only turns that are left.
    Wait,
    /// The node needs no more work.
    Leave,
}

/// What a thread needs to know to list more turns.
pub struct Order {
    pub round: u32,
    /// The nodes spent on listing so far.
    pub spent: u64,
    /// What is known of the size of a whole walk; `None` if this thread should only sample.
    pub size: Option<Size>,
    pub known: Keys,
    pub seeds: Vec<Turn>,
}

impl ProofNode {
    /// Picks the next job, and notes that a thread is on it.
    pub fn take_job(&mut self) -> Job {
        let Status::Open(proof_cost) = self.status() else { return Job::Leave };
        if self.should_disprove(proof_cost) {
            return Job::Disprove(self.disproof_work / 4);
        }
        let open = self.started.iter().chain(self.waiting.last()).enumerate();
        let open = open.filter(|(_, branch)| !branch.status.is_closed());
        let best = open.map(|(index, branch)| (index, self.role.rank(branch))).min_by(|a, b| a.1.total_cmp(&b.1));
        if self.should_list(best.map(|(_, rank)| rank)) {
            return Job::List(self.order());
        }
        let is_crowded = |(index, _): (usize, f64)| self.started.get(index).is_some_and(|branch| branch.visitors > 0);
        if best.is_none_or(is_crowded)
            && let Some(share) = self.backlog.take()
        {
            return Job::Refute(share, self.listing_work);
        }
        let Some((index, _)) = best else { return Job::Wait };
        if index == self.started.len() {
            self.started.extend(self.waiting.pop());
            self.waiting_proof_cost -= f64::from(self.started[index].proof_cost());
            if self.waiting.is_empty() {
                self.waiting_proof_cost = 0.0;
            }
        }
        self.started[index].visitors += 1;
        Job::Descend(self.started[index].clone())
    }

    fn should_disprove(&self, proof_cost: f32) -> bool {
        let Status::Open(disproof) = self.disproof else { return false };
        let share = (DISPROOF_SHARE * (proof_cost / disproof).powf(DISPROOF_GROWTH)).min(MOST_DISPROOF_SHARE);
        self.disproof_work as f32 + LEAST_DISPROOF < share * (self.work - self.disproof_work) as f32
    }

    fn should_list(&self, best: Option<f64>) -> bool {
        let can_sample = self.role == Role::Attacker && self.unlisted.is_none() && self.rounds > 0;
        if self.is_all_listed() || !self.backlog.is_empty() || self.walking && !can_sample {
            return false;
        }
        let Some(best) = best else { return true };
        let listing = self.listing_work as f32 * (1.0 + 0.5 * f32::from(self.samplers + u16::from(self.walking)));
        let is_due = listing * LISTING_PART < self.work as f32 && listing * NEARLY_PROVEN < best as f32;
        match (self.role, self.unlisted) {
            (Role::Attacker, Some(Status::Open(unlisted))) => is_due && f64::from(unlisted) * UNLISTED_DOUBT < best,
            (Role::Attacker, None) => is_due || listing < (best as f32 / EAGER_PART).min(MOST_EAGER),
            _ => false,
        }
    }

    fn order(&mut self) -> Order {
        let size = (!self.walking).then_some(self.size);
        self.samplers += u16::from(self.walking);
        self.walking = true;
        Order {
            round: self.rounds,
            spent: self.listing_work,
            size,
            known: self.known_keys(),
            seeds: self.leaders(14).into_iter().map(|branch| branch.turn.clone()).collect(),
        }
    }
}

impl Role {
    /// The branch with the lowest rank is worked on next. Each thread that is below it counts against it, so threads
    /// spread out.
    fn rank(self, branch: &Branch) -> f64 {
        let proof_cost = f64::from(branch.proof_cost());
        let visitors = f64::from(branch.visitors);
        match self {
            Role::Attacker => {
                let crowding = if branch.is_busy { BUSY_CROWDING } else { ATTACK_CROWDING };
                proof_cost * f64::from(branch.doubt) * (1.0 + crowding * visitors)
            }
            Role::Defender => -proof_cost / (1.0 + DEFENCE_CROWDING * visitors),
        }
    }
}
