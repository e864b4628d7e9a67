//! One thread of the search: it takes jobs from the root until the search ends.

use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::candidate::{ByHope, Candidate};
use super::root::{Root, RootJob, Work};
use crate::progressive_giveaway::eval::NEVER;
use crate::progressive_giveaway::proof::Claim;
use crate::progressive_giveaway::prover::{Goal, Prover, Status};
use crate::progressive_giveaway::sampler::{Candidates, Keys, Size, TurnFinder};
use crate::rules::{Position, Turn};

/// The candidates that one round of proposing adds, and that are taken over from each proof at the root.
const PROPOSED: usize = 24;
const ADOPTED: usize = 7;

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
            Some(RootJob::Propose { nodes, size, known, seeds }) => self.propose(nodes, size, known, &seeds),
            Some(RootJob::Prove { work, from, nodes }) => self.prove(work, &from, nodes),
            None => self.prover.meter.wait(),
        }
        ControlFlow::Continue(())
    }

    /// Tells the root what the tables know of it, so that no limit is too short for that.
    pub fn recall(&mut self) {
        let (position, us) = (self.position, self.position.side());
        for (work, winner) in [(Work::Win, us), (Work::Loss, !us)] {
            if self.prover.tables.value(&position, Claim::wins(winner)).is_some() {
                self.root.lock().begin_job();
                self.prove(work, &position, 0);
            }
        }
    }

    fn propose(&mut self, nodes: u64, mut size: Size, known: Keys, seeds: &[Turn]) {
        let Prover { tables, meter, tools, forcing, .. } = &mut self.prover;
        let before = meter.nodes();
        let judge = ByHope::new(&self.position, tables, forcing);
        let mut finder = TurnFinder { start: &self.position, judge, list: Candidates::new(PROPOSED, known), meter };
        size = finder.measure(&mut tools.walker, size, nodes / 8);
        let ControlFlow::Continue(walked) = finder.search(tools, size, seeds, nodes);
        let TurnFinder { mut judge, list, .. } = finder;
        // Turns that are proven to lose cost more than 1.
        let is_all = walked && list.bound() > 1.0;
        let candidates = list.into_picks().into_iter().map(|pick| judge.candidate(pick.turn)).collect();
        self.root.lock().proposed(candidates, size, is_all, meter.nodes() - before);
    }

    fn prove(&mut self, work: Work, from: &Position, nodes: u64) {
        let us = self.position.side();
        let claim = match work {
            Work::Win | Work::Press => Claim::wins(us),
            Work::OurDraw => Claim::does_not_lose(us),
            Work::TheirDraw => Claim::does_not_lose(!us),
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
            Work::OurDraw | Work::TheirDraw => return self.root.lock().proved_draw(work, value, nodes),
            _ => {}
        }
        // The root must hear of a result together with the turn that it rests on. A full table may have lost that.
        let our_draw = (work == Work::Loss).then(|| self.prover.tables.turn(from, Claim::does_not_lose(us))).flatten();
        let (work, value, leaders) = match (self.prover.tables.proof(from), our_draw, value) {
            (Some((winner, proof)), ..) => {
                let leader = (self.candidate(proof.turn), Status::Won(proof.length.before_turn()), 0);
                (if winner == us { Work::Win } else { Work::Loss }, Status::Won(proof.length), vec![leader])
            }
            (None, None, Status::Won(_)) => (work, Status::Open(1.0), Vec::new()),
            (None, Some(turn), _) => (work, Status::Open(NEVER), vec![(self.candidate(turn), Status::Open(NEVER), 0)]),
            (None, None, Status::Open(_)) => {
                let branches = self.prover.tables.leaders(from, goal, ADOPTED).into_iter();
                (
                    work,
                    value,
                    branches
                        .map(|branch| (self.candidate(branch.turn), Status::Open(branch.proof_cost), branch.work))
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
