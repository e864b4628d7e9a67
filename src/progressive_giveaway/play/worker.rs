//! One thread of the search: it takes jobs from the root until the search ends.

use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::candidate::{ByHope, Candidate};
use super::root::{Job, Root, Work};
use crate::progressive_giveaway::eval::NEVER;
use crate::progressive_giveaway::proof::Claim;
use crate::progressive_giveaway::prover::{Goal, Prover, Value};
use crate::progressive_giveaway::sampler::{Keys, Scout, Shortlist, Size};
use crate::rules::{Position, Turn};

/// The candidates that one round of proposing adds, and that are taken over from each proof at the root.
const PROPOSED: usize = 9;
const ADOPTED: usize = 2;

pub struct Worker<'a> {
    pub prover: Prover<'a>,
    pub root: &'a Mutex<Root>,
    pub position: Position,
    pub horizon: u16,
}

impl Worker<'_> {
    /// Does one job. Breaks when the search is over.
    pub fn step(&mut self) -> ControlFlow<()> {
        let job = {
            let mut root = self.root.lock();
            if root.is_settled() || !self.prover.meter.has_time() {
                return ControlFlow::Break(());
            }
            root.take_job()
        };
        match job {
            Some(Job::Propose { nodes, size, known, seeds }) => self.propose(nodes, size, known, &seeds),
            Some(Job::Prove { work, from, nodes }) => self.prove(work, &from, nodes),
            None => self.prover.meter.wait(),
        }
        ControlFlow::Continue(())
    }

    fn propose(&mut self, nodes: u64, mut size: Size, known: Keys, seeds: &[Turn]) {
        let Prover { tables, meter, tools, forcing, .. } = &mut self.prover;
        let before = meter.nodes();
        let judge = ByHope::new(&self.position, tables, forcing);
        let mut scout = Scout { start: &self.position, judge, list: Shortlist::new(PROPOSED, known), meter };
        size = scout.measure(&mut tools.walker, size, nodes / 8);
        let ControlFlow::Continue(walked) = scout.search(tools, size, seeds, nodes);
        let Scout { mut judge, list, .. } = scout;
        // Turns that are proven to lose cost more than 1.
        let is_all = walked && list.bound() > 1.0;
        let candidates = list.into_picks().into_iter().map(|pick| judge.candidate(pick.turn)).collect();
        self.root.lock().proposed(candidates, size, is_all, meter.nodes() - before);
    }

    fn prove(&mut self, work: Work, from: &Position, nodes: u64) {
        let us = self.position.side();
        let claim = match work {
            Work::Win | Work::Press => Claim::wins(us),
            Work::Hold => Claim::holds(us),
            Work::Held => Claim::holds(!us),
            _ => Claim::wins(!us),
        };
        let goal = Goal { claim, horizon: self.horizon };
        let before = self.prover.meter.nodes();
        // Even an answer from the tables costs a node, so that a node limit ends every search.
        self.prover.meter.count(1);
        let value = self.prover.work(from, goal, nodes);
        let nodes = self.prover.meter.nodes() - before;
        match work {
            Work::Test | Work::Press => return self.root.lock().proved_after(work, from, value, nodes),
            Work::Hold | Work::Held => return self.root.lock().proved_hold(work, value, nodes),
            _ => {}
        }
        // The root must hear of a result together with the turn that it rests on. A full table may have lost that.
        let hold = (work == Work::Loss).then(|| self.prover.tables.turn(from, Claim::holds(us))).flatten();
        let (work, value, leaders) = match (self.prover.tables.proof(from), hold, value) {
            (Some((winner, proof)), ..) => {
                let leader = (self.candidate(proof.turn), Value::Won(proof.length.before_turn()), 0);
                (if winner == us { Work::Win } else { Work::Loss }, Value::Won(proof.length), vec![leader])
            }
            (None, None, Value::Won(_)) => (work, Value::Open(1.0), Vec::new()),
            (None, Some(turn), _) => (work, Value::Open(NEVER), vec![(self.candidate(turn), Value::Open(NEVER), 0)]),
            (None, None, Value::Open(_)) => {
                let branches = self.prover.tables.leaders(from, goal, ADOPTED).into_iter();
                (
                    work,
                    value,
                    branches
                        .map(|branch| (self.candidate(branch.turn), Value::Open(branch.effort), branch.work))
                        .collect(),
                )
            }
        };
        self.root.lock().proved_at_root(work, value, leaders, nodes);
    }

    fn candidate(&mut self, turn: Turn) -> Candidate {
        let Prover { tables, forcing, .. } = &mut self.prover;
        ByHope::new(&self.position, tables, forcing).candidate(turn)
    }
}
