//! One thread's way down the shared tree, and back up with what it has learned.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use parking_lot::Mutex;

use super::goal::{Goal, Length, MOST_MEN_IN_A_DRAW};
use super::killers::Killers;
use super::node::{Doubt, Job, ProofNode, Role};
use super::tables::Tables;
use crate::progressive_giveaway::eval::{Forcing, Status, proof_costs};
use crate::progressive_giveaway::sampler::Tools;
use crate::proofs::checker::{Aim, Claim};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::search::Meter;

/// What looking up and updating a node costs, in moves.
pub const VISIT_NODES: u64 = 8;
/// A thread stays below a branch until it has added one part in this many to the work done there.
const STAY: u64 = 8;
/// A win that has had so many nodes at one position may be a draw, so the proof that the defender does not lose gets
/// this share beside it.
const NODES_BEFORE_DRAW: u64 = 8_000_000;
const DRAW_SHARE: f64 = 0.3;

/// What a search knew of a position when it last left it.
pub struct Visit {
    pub position: Position,
    pub claim: Claim,
    /// The proof cost before any search.
    pub guess: f32,
    pub work: u64,
    pub status: Status<Length>,
}

/// One thread of the proof-number search.
pub struct Prover<'a> {
    pub tables: &'a Tables,
    pub meter: Meter<'a>,
    pub tools: Tools,
    pub forcing: Forcing,
    /// The positions that it has worked on, if they are wanted for training.
    pub visits: Option<BTreeMap<u64, Visit>>,
    pub(super) killers: Killers,
    /// Whether this thread is below [`Prover::is_at_least_drawn`]. The disproof of a draw must not seek that draw
    /// again.
    seeks_draw: bool,
    /// The last series that any thread has listed turns for.
    deepest: &'a AtomicU16,
}

impl<'a> Prover<'a> {
    pub fn new(tables: &'a Tables, meter: Meter<'a>, tools: Tools, deepest: &'a AtomicU16) -> Prover<'a> {
        Prover {
            tables,
            meter,
            tools,
            forcing: Forcing::default(),
            visits: None,
            killers: Killers::default(),
            seeks_draw: false,
            deepest,
        }
    }

    /// Works on `goal` from `position` for about `nodes` nodes, and at least one job.
    pub fn work(&mut self, position: &Position, goal: Goal, nodes: u64) -> Status<Length> {
        self.visit(position, goal, nodes, false).0
    }

    /// The same, with the [`ProofNode::doubt`] of an open position if that is wanted.
    fn visit(
        &mut self,
        position: &Position,
        goal: Goal,
        nodes: u64,
        wants_doubt: bool,
    ) -> (Status<Length>, Option<Doubt>) {
        debug_assert!(!wants_doubt || position.side() != goal.attacker(), "only a defender has a doubt");
        if let Some(status) = self.tables.status(position, goal.claim) {
            return (status, None);
        }
        if position.series() >= goal.horizon {
            return (Status::BeyondHorizon, None);
        }
        let key = goal.key(position);
        let node = self.node(position, goal);
        let work = node.lock().work;
        if self.is_at_least_drawn(position, goal, work, nodes) {
            self.tables.open.remove(key);
            return (Status::Disproven, None);
        }
        let before = self.meter.nodes();
        let until = before + nodes;
        while self.do_job(&node, position, goal, nodes) && self.meter.nodes() < until && self.meter.has_time() {}

        let state = node.lock();
        let status = state.status();
        if let (Status::Proven(_), Some(proof)) = (status, &state.proof) {
            if position.side() == goal.attacker() {
                self.killers.note(position, &proof.turn);
            }
            self.tables.store(position, goal.claim, proof.clone(), state.work);
            self.tables.open.remove(key);
        } else {
            self.tables.open.put(key, Arc::clone(&node), state.weight(), |_, _| true);
        }
        if let Some(visits) = &mut self.visits {
            let position = *position;
            let claim = goal.claim;
            visits.insert(key, Visit { position, claim, guess: state.guess, work: state.work, status });
        }
        if let Some(work_log) = &self.tables.work_log {
            work_log.watch(goal.claim, position, &state, self.meter.nodes() - before);
        }
        (status, (wants_doubt && !status.is_closed()).then(|| state.doubt()))
    }

    /// Gives the proof that the defender does not lose its share of the `work` that has gone into a win, and returns
    /// whether it is proven.
    ///
    /// In a drawn position no disproof succeeds, and the attack alone would have to try every turn to the end.
    fn is_at_least_drawn(&mut self, position: &Position, goal: Goal, work: u64, nodes: u64) -> bool {
        let may_be_drawn = work >= NODES_BEFORE_DRAW && position.board().occupied().len() <= MOST_MEN_IN_A_DRAW;
        if !may_be_drawn || goal.claim.aim == Aim::AtLeastDraw || self.seeks_draw {
            return false;
        }
        let draw = Goal { claim: Claim::does_not_lose(!goal.attacker()), ..goal };
        let node = self.tables.open.read(draw.key(position), Arc::clone);
        let spent = node.map_or(0, |node| node.lock().work);
        if spent as f64 >= work as f64 * DRAW_SHARE {
            return false;
        }
        self.seeks_draw = true;
        let status = self.work(position, draw, nodes);
        self.seeks_draw = false;
        status.is_proven()
    }

    fn node(&self, position: &Position, goal: Goal) -> Arc<Mutex<ProofNode>> {
        let key = goal.key(position);
        self.tables.open.read(key, Arc::clone).unwrap_or_else(|| {
            if position.series() > self.deepest.load(Ordering::Relaxed) {
                self.deepest.fetch_max(position.series(), Ordering::Relaxed);
            }
            let proof_costs = proof_costs(position, &mut 0);
            let (role, disproof) = match position.side() == goal.attacker() {
                true => (Role::Attacker, Status::Disproven),
                false => (Role::Defender, Status::Open(proof_costs.mover)),
            };
            let mut node =
                ProofNode::new(role, proof_costs.of_claim(position, goal.claim), disproof, position.moves_left());
            let effort = self.tables.work_log.as_ref().and_then(|it| it.earlier.0.get(&(goal.claim, *position)));
            if let Some(turn) = effort.and_then(|effort| effort.turn.as_ref()) {
                node.begin_with(turn.clone(), RULES.play_all(position, turn).key());
            }
            let weight = node.weight();
            let node = Arc::new(Mutex::new(node));
            self.tables.open.put(key, Arc::clone(&node), weight, |_, _| false);
            node
        })
    }

    /// Returns false if there was nothing to do.
    fn do_job(&mut self, node: &Mutex<ProofNode>, position: &Position, goal: Goal, nodes: u64) -> bool {
        debug_assert!(position.series() < goal.horizon);
        let job = node.lock().take_job();
        let before = self.meter.nodes();
        match job {
            Job::Descend(branch) => {
                self.meter.count(branch.turn.len() as u64 + VISIT_NODES);
                let next = RULES.play_all(position, &branch.turn);
                let is_attack = position.side() == goal.attacker() && next.side() != goal.attacker();
                let (status, doubt) = self.visit(&next, goal, (branch.work / STAY).min(nodes), is_attack);
                node.lock().update(branch.key, status, doubt, self.meter.nodes() - before);
            }
            Job::List(order) => {
                let (listing, proof) = if position.side() == goal.attacker() {
                    self.list_attacks(position, goal.claim, order)
                } else {
                    self.list_defences(position, goal, order)
                };
                let mut node = node.lock();
                node.add(listing, self.meter.nodes() - before);
                proof.into_iter().for_each(|proof| node.note(proof));
                node.begin_backlog_if_due(position, &self.tables.claimed);
            }
            Job::Refute(mut share, spent) => {
                let (open, toughest) = self.refute_share(&mut share, goal, spent);
                let mut node = node.lock();
                node.hand_back(share, open, self.meter.nodes() - before);
                toughest.into_iter().for_each(|proof| node.note(proof));
            }
            Job::Disprove(share) => {
                self.meter.count(VISIT_NODES);
                let status =
                    self.work(position, Goal { claim: Claim::wins(position.side()), ..goal }, share.min(nodes));
                node.lock().update_disproof(status, self.meter.nodes() - before);
            }
            Job::Wait => {
                self.meter.wait();
                return false;
            }
            Job::Leave => return false,
        }
        true
    }
}
