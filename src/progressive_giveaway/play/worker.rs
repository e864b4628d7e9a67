//! The jobs of a thread that chooses a turn.

use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::candidate::ByHope;
use super::root::{Leader, Root, RootJob};
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::prover::{Length, ProofJob, Prover, SharedSearch, Work};
use crate::progressive_giveaway::sampler::{Candidates, Keys, Size, TurnFinder};
use crate::proofs::checker::Claim;
use crate::rules::Turn;

/// The candidates that one round of proposing adds, and that are taken over from each proof at the root.
const PROPOSED: usize = 24;
const ADOPTED: usize = 7;

pub struct Worker<'a> {
    pub search: &'a SharedSearch<'a>,
    pub root: &'a Mutex<Root>,
}

impl Worker<'_> {
    /// Does one job. Breaks when the search is over.
    pub fn step(&self, prover: &mut Prover) -> ControlFlow<()> {
        let job = {
            let mut root = self.root.lock();
            if root.is_settled() || !prover.meter.has_time() {
                return ControlFlow::Break(());
            }
            root.take_job()
        };
        match job {
            Some(RootJob::Propose { nodes, size, known, seeds }) => self.propose(prover, nodes, size, known, &seeds),
            Some(RootJob::Prove(job)) => self.prove(prover, job),
            None => prover.meter.wait(),
        }
        ControlFlow::Continue(())
    }

    /// Tells the root what the tables know of it, so that no limit is too short for that.
    pub fn recall(&self, prover: &mut Prover) {
        let from = *self.search.root;
        for work in [Work::Win, Work::Loss] {
            if prover.tables.status(&from, work.claim(from.side())).is_some() {
                self.root.lock().begin_job();
                self.prove(prover, ProofJob { work, from, nodes: 0 });
            }
        }
    }

    fn propose(&self, prover: &mut Prover, nodes: u64, mut size: Size, known: Keys, seeds: &[Turn]) {
        let Prover { tables, meter, tools, forcing, .. } = prover;
        let start = self.search.root;
        let before = meter.nodes();
        let judge = ByHope::new(start, tables, forcing);
        let mut finder = TurnFinder { start, judge, list: Candidates::new(PROPOSED, known), meter };
        size = finder.measure(&mut tools.walker, size, nodes / 8);
        let ControlFlow::Continue(walked) = finder.search(tools, size, seeds, nodes);
        let TurnFinder { mut judge, list, .. } = finder;
        // Turns that are proven to lose cost more than 1.
        let is_all = walked && list.bound() > 1.0;
        let candidates = list.into_picks().into_iter().map(|pick| judge.candidate(pick.turn)).collect();
        self.root.lock().proposed(candidates, size, is_all, meter.nodes() - before);
    }

    fn prove(&self, prover: &mut Prover, job: ProofJob) {
        let (status, nodes) = self.search.prove(prover, job);
        match job.work {
            Work::Test | Work::Press => self.root.lock().proved_after(job.work, &job.from, status, nodes),
            Work::Win | Work::Loss => {
                let (work, status, leaders) = self.with_turns(prover, job.work, status);
                self.root.lock().proved_at_root(work, status, leaders, nodes);
            }
            _ => self.root.lock().proved_at_root(job.work, status, Vec::new(), nodes),
        }
    }

    /// The root must hear of a result together with the turn that it rests on. A full table may have lost that.
    fn with_turns(
        &self,
        prover: &mut Prover,
        work: Work,
        status: Status<Length>,
    ) -> (Work, Status<Length>, Vec<Leader>) {
        let tables = self.search.tables;
        let root = self.search.root;
        let mut leader = |turn, status, tested| Leader {
            candidate: ByHope::new(root, tables, &mut prover.forcing).candidate(turn),
            status,
            tested,
        };
        let our_draw = (work == Work::Loss).then(|| tables.turn(root, Claim::does_not_lose(root.side()))).flatten();
        match (tables.proof(root), our_draw) {
            (Some((winner, proof)), _) => {
                let work = if winner == root.side() { Work::Win } else { Work::Loss };
                (
                    work,
                    Status::Proven(proof.length),
                    vec![leader(proof.turn, Status::Proven(proof.length.before_turn()), 0)],
                )
            }
            (None, Some(turn)) => (work, Status::Disproven, vec![leader(turn, Status::Disproven, 0)]),
            (None, None) if status.is_proven() => (work, Status::Open(1.0), Vec::new()),
            (None, None) => {
                let branches = tables.leaders(root, self.search.goal(work), ADOPTED).into_iter();
                let leaders = branches.map(|it| leader(it.turn, it.status.with(Length::default()), it.work));
                (work, status, leaders.collect())
            }
        }
    }
}
