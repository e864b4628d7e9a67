//! An open position in a proof: its listed turns, and which of them to work on next.

use crate::eval::NEVER;
use crate::p;
use crate::rules::Turn;
use crate::search::table::Weight;
use crate::search::turn::scout::Size;
use crate::search::turn::shortlist::{Keys, Pick};

use super::{BEYOND, Proof, Value};

/// Who is to move at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One winning turn proves the node.
    Attacker,
    /// Every turn must lose to prove the node.
    Defender,
}

/// A listed turn.
#[derive(Clone, Debug)]
pub struct Branch {
    pub turn: Turn,
    pub key: u64,
    /// The effort that the position after it is thought to need yet.
    pub effort: f32,
    pub work: u64,
    /// The threads that are below it now.
    visitors: u16,
}

/// What a thread should do at a node.
pub enum Job {
    /// Work below a branch.
    Descend(Branch),
    /// List more turns.
    List(Order),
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

/// What came of an [`Order`].
pub struct Listing {
    pub picks: Vec<Pick>,
    pub size: Option<Size>,
    /// The effort of the turns that are still not listed, if it could be told: for an attacker that of the best,
    /// or [`NEVER`]; for a defender their sum, or zero.
    pub unlisted: Option<f32>,
}

pub struct Node {
    role: Role,
    /// The branches that have been worked on.
    started: Vec<Branch>,
    /// The others, with the next to start last.
    waiting: Vec<Branch>,
    waiting_effort: f64,
    /// The attacker's turns that are known not to win.
    failed: Vec<u64>,
    unlisted: Option<f32>,
    size: Size,
    rounds: u32,
    walking: bool,
    samplers: u16,
    listing_work: u64,
    pub work: u64,
    /// The effort of the position before any search.
    guess: f32,
    /// For an attacker, the win. For a defender, the turn that holds out longest of those proven to lose.
    pub proof: Option<Proof>,
    turn_bytes: usize,
}

impl Node {
    pub fn new(role: Role, guess: f32, moves: u16) -> Node {
        Node {
            role,
            started: Vec::new(),
            waiting: Vec::new(),
            waiting_effort: 0.0,
            failed: Vec::new(),
            unlisted: None,
            size: Size::Over(0),
            rounds: 0,
            walking: false,
            samplers: 0,
            listing_work: 0,
            work: 0,
            guess,
            proof: None,
            turn_bytes: 32 + 2 * usize::from(moves),
        }
    }

    pub fn value(&self) -> Value {
        match (self.role, &self.proof) {
            (Role::Attacker, Some(proof)) => Value::Won(proof.length),
            (Role::Attacker, None) => {
                let listed =
                    self.started.iter().chain(self.waiting.last()).map(|branch| branch.effort).fold(NEVER, f32::min);
                let work = self.work as f32;
                let unlisted = self
                    .unlisted
                    .map_or((self.guess + work) * p!("ALT", 148.0), |effort| effort.max(work * p!("ALT2", 128.0)));
                let best = listed.min(unlisted);
                if best >= BEYOND {
                    return Value::Open(best);
                }
                Value::Open(
                    best.powf(1. - p!("MIX", 0.0986)) * self.guess.powf(p!("MIX", 0.0986)) * p!("DEEP", 0.935)
                        + work * p!("WW", 22.2),
                )
            }
            (Role::Defender, Some(proof)) if self.is_all_listed() && self.branches().next().is_none() => {
                Value::Won(proof.length)
            }
            (Role::Defender, _) => {
                let started: f32 = self.started.iter().map(|branch| branch.effort).sum();
                Value::Open(
                    started
                        + (self.waiting_effort as f32).max(0.0)
                        + self.unlisted.unwrap_or(self.guess)
                        + self.work as f32 * p!("WD", 0.905),
                )
            }
        }
    }

    fn is_all_listed(&self) -> bool {
        self.unlisted == Some(if self.role == Role::Attacker { NEVER } else { 0.0 })
    }

    fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.started.iter().chain(&self.waiting)
    }

    /// The `count` branches that are best for the side to move, best first.
    pub fn leaders(&self, count: usize) -> Vec<&Branch> {
        let mut leaders: Vec<&Branch> = self.started.iter().chain(self.waiting.iter().rev().take(count)).collect();
        leaders.sort_by(|a, b| self.role.order(a.effort, b.effort));
        leaders.truncate(count);
        leaders
    }

    /// Picks the next job, and notes that a thread is on it.
    pub fn take_job(&mut self) -> Job {
        if self.value().is_closed() {
            return Job::Leave;
        }
        let role = self.role;
        let urgency = |branch: &Branch| role.with_visitors(branch.effort, branch.visitors) * if role == Role::Attacker { (1. + branch.work as f32 / p!("W1", 20300.0)).powf(p!("WG", 1.)) } else { 1. };
        let open =
            self.started.iter().chain(self.waiting.last()).enumerate().filter(|(_, branch)| branch.effort < BEYOND);
        let best = open.min_by(|a, b| role.order(urgency(a.1), urgency(b.1)));
        if self.should_list(best.map(|(_, branch)| (urgency(branch), branch.visitors))) {
            return Job::List(self.order());
        }
        let Some((index, _)) = best else { return Job::Wait };
        if index == self.started.len() {
            self.started.extend(self.waiting.pop());
            self.waiting_effort -= f64::from(self.started[index].effort);
            if self.waiting.is_empty() {
                self.waiting_effort = 0.0;
            }
        }
        self.started[index].visitors += 1;
        Job::Descend(self.started[index].clone())
    }

    fn should_list(&self, best: Option<(f32, u16)>) -> bool {
        let can_sample = self.role == Role::Attacker && self.unlisted.is_none() && self.rounds > 0;
        if self.is_all_listed() || self.walking && !can_sample {
            return false;
        }
        let Some((best, _)) = best else { return true };
        let listing =
            self.listing_work as f32 * (1.0 + p!("BUSY", 0.5) * f32::from(self.samplers + u16::from(self.walking)));
        let work = self.work as f32;
        match (self.role, self.unlisted) {
            (Role::Defender, _) => false,
            (Role::Attacker, Some(unlisted)) => unlisted < best && listing * p!("RELIST", 4.56) < work,
            (Role::Attacker, None) => {
                listing * p!("SHARE", 4.22) < work
                    || listing * p!("WIDE", 199.0) < best && listing < p!("WIDEMAX", 209000.0)
            }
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
            seeds: self.leaders(p!("NSEED", 14.2) as usize).into_iter().map(|branch| branch.turn.clone()).collect(),
        }
    }

    /// Ends a [`Job::List`] that took `work` nodes.
    pub fn add(&mut self, Listing { picks, size, unlisted }: Listing, work: u64) {
        match size {
            Some(size) => (self.size, self.walking) = (size, false),
            None => self.samplers -= 1,
        }
        self.rounds += 1;
        self.listing_work += work;
        self.work += work;
        self.unlisted = unlisted.or(self.unlisted);
        let known: Keys = self.branches().map(|branch| branch.key).chain(self.failed.iter().copied()).collect();
        for Pick { turn, key, cost } in picks.into_iter().filter(|pick| !known.contains(&pick.key)) {
            let cost = cost * if self.role == Role::Attacker { p!("OPT", 8.16) } else { 1. };
            self.waiting.push(Branch { turn, key, effort: cost.abs(), work: 0, visitors: 0 });
            self.waiting_effort += f64::from(cost.abs());
        }
        self.waiting.sort_by(|a, b| self.role.order(b.effort, a.effort));
    }

    /// Ends a [`Job::Descend`] that took `work` nodes and found `value` after the branch.
    pub fn update(&mut self, key: u64, value: Value, work: u64) {
        self.work += work;
        let Some(index) = self.started.iter().position(|branch| branch.key == key) else { return };
        let branch = &mut self.started[index];
        branch.visitors = branch.visitors.saturating_sub(1);
        branch.work += work;
        match value {
            Value::Won(length) => {
                let branch = self.started.swap_remove(index);
                self.note(Proof { turn: branch.turn, length: length.after_turn(branch.work) });
            }
            Value::Open(NEVER) if self.role == Role::Attacker => self.failed.push(self.started.swap_remove(index).key),
            // A slower thread must not open again what another has closed.
            Value::Open(effort) if branch.effort < BEYOND => branch.effort = effort,
            Value::Open(_) => {}
        }
    }

    /// Notes a turn after which the attacker wins, if the side to move likes it better than the one it has.
    pub fn note(&mut self, proof: Proof) {
        let better = |old: &Proof| (proof.length < old.length) == (self.role == Role::Attacker);
        if self.proof.as_ref().is_none_or(better) {
            self.proof = Some(proof);
        }
    }

    pub fn weight(&self) -> Weight {
        let slots = self.started.capacity() + self.waiting.capacity();
        let turns = self.started.len() + self.waiting.len() + 1;
        let bytes =
            size_of::<Node>() + 96 + slots * size_of::<Branch>() + turns * self.turn_bytes + 8 * self.failed.capacity();
        Weight { bytes, work: self.work }
    }
}

impl Role {
    /// The attacker wants the least effort first. The defender's hardest turn comes first: if any holds, it will.
    fn order(self, a: f32, b: f32) -> std::cmp::Ordering {
        match self {
            Role::Attacker => a.total_cmp(&b),
            Role::Defender => b.total_cmp(&a),
        }
    }

    /// Makes a branch look worse for each thread that is below it, so that threads spread out.
    fn with_visitors(self, effort: f32, visitors: u16) -> f32 {
        match self {
            Role::Attacker => effort * (1.0 + p!("VA", 0.5) * f32::from(visitors)),
            Role::Defender => effort / (1.0 + p!("VD", 1000.) * f32::from(visitors)),
        }
    }
}
