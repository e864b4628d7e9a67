//! What to work on next at an open position.

use super::{Branch, ProofNode, Role};
use crate::progressive_giveaway::prover::goal::{BEYOND, Status};
use crate::progressive_giveaway::sampler::{Keys, Size};
use crate::rules::Turn;

/// Proof costs above this say less, so an attacker's turns are ranked by only a power of the excess. Some wins
/// hide behind a turn that looks hard and others need all the work on the favourite, so two powers take turns.
const TRUSTED_PROOF_COST: f32 = 2.1e9;
const MORE_TRUST: f32 = 0.62;
const LESS_TRUST: f32 = 0.35;
/// An attacker's turn looks harder by this power of the work that it has had, in units of so many nodes.
const IMPATIENCE: f32 = 1.78;
const PATIENCE: f32 = 606_000.0;
/// How many times worse a turn looks for each thread that is below it.
const ATTACK_CROWDING: f32 = 2.0;
const DEFENCE_CROWDING: f32 = 10.0;
/// An attacker spends one node in this many on listing more turns.
const LISTING_PART: f32 = 1.8;
/// While all turns look hard, more listing is cheaper than trying any: up to this part of their proof cost, and these
/// nodes.
const EAGER_PART: f32 = 100.0;
const MOST_EAGER: f32 = 140_000.0;
/// The share of a defender's work that goes into its own win, if both wins look as hard, and at most. One win of the
/// defender ends the attack sooner than showing that a thousand turns hold out.
const DISPROOF_SHARE: f32 = 0.13;
const MOST_DISPROOF_SHARE: f32 = 0.43;
/// The power of the ratio of the two proof costs by which that share grows.
const DISPROOF_GROWTH: f32 = 0.23;
/// No disproof is begun for fewer nodes than this.
const LEAST_DISPROOF: f32 = 1000.0;

/// What a thread should do at a node.
pub enum Job {
    /// Work below a branch.
    Descend(Branch),
    /// List more turns.
    List(Order),
    /// Work on the defender's own win, for so many nodes.
    Disprove(u64),
    /// Another thread is listing the only turns that are left.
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
        let Status::Open(proof_cost @ ..BEYOND) = self.value() else { return Job::Leave };
        if self.should_disprove(proof_cost) {
            return Job::Disprove(self.disproof_work / 4);
        }
        let (role, trust) = (self.role, self.trust());
        let open =
            self.started.iter().chain(self.waiting.last()).enumerate().filter(|(_, branch)| branch.proof_cost < BEYOND);
        let best = open.min_by(|a, b| role.order(role.urgency(a.1, trust), role.urgency(b.1, trust)));
        if self.should_list(best.map(|(_, branch)| role.urgency(branch, trust))) {
            return Job::List(self.order());
        }
        let Some((index, _)) = best else { return Job::Wait };
        if index == self.started.len() {
            self.started.extend(self.waiting.pop());
            self.waiting_proof_cost -= f64::from(self.started[index].proof_cost);
            if self.waiting.is_empty() {
                self.waiting_proof_cost = 0.0;
            }
        }
        self.started[index].visitors += 1;
        Job::Descend(self.started[index].clone())
    }

    /// It changes whenever the work has grown by a fifth.
    fn trust(&self) -> f32 {
        [MORE_TRUST, LESS_TRUST][((self.work as f32).log2() * 4.0) as usize % 2]
    }

    fn should_disprove(&self, proof_cost: f32) -> bool {
        let share = || (DISPROOF_SHARE * (proof_cost / self.disproof).powf(DISPROOF_GROWTH)).min(MOST_DISPROOF_SHARE);
        self.disproof < BEYOND
            && self.disproof_work as f32 + LEAST_DISPROOF < share() * (self.work - self.disproof_work) as f32
    }

    fn should_list(&self, best: Option<f32>) -> bool {
        let can_sample = self.role == Role::Attacker && self.unlisted.is_none() && self.rounds > 0;
        if self.is_all_listed() || self.walking && !can_sample {
            return false;
        }
        let Some(best) = best else { return true };
        let listing = self.listing_work as f32 * (1.0 + 0.5 * f32::from(self.samplers + u16::from(self.walking)));
        let work = self.work as f32;
        match (self.role, self.unlisted) {
            (Role::Defender, _) => false,
            (Role::Attacker, Some(unlisted)) => doubted(unlisted, self.trust()) < best && listing * LISTING_PART < work,
            (Role::Attacker, None) => listing * LISTING_PART < work || listing < (best / EAGER_PART).min(MOST_EAGER),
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
            known: self.branches().map(|branch| branch.key).chain(self.failed.iter().copied()).collect(),
            seeds: self.leaders(14).into_iter().map(|branch| branch.turn.clone()).collect(),
        }
    }
}

impl Role {
    /// The proof cost by which a branch is chosen. Each thread that is below it counts against it, so threads spread
    /// out.
    fn urgency(self, branch: &Branch, trust: f32) -> f32 {
        let visitors = f32::from(branch.visitors);
        match self {
            Role::Attacker => {
                let tiredness = (1.0 + branch.work as f32 / PATIENCE).powf(IMPATIENCE);
                doubted(branch.proof_cost, trust) * (1.0 + ATTACK_CROWDING * visitors) * tiredness
            }
            Role::Defender => branch.proof_cost / (1.0 + DEFENCE_CROWDING * visitors),
        }
    }
}

fn doubted(proof_cost: f32, trust: f32) -> f32 {
    if proof_cost > TRUSTED_PROOF_COST {
        TRUSTED_PROOF_COST * (proof_cost / TRUSTED_PROOF_COST).powf(trust)
    } else {
        proof_cost
    }
}
