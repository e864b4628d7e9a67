//! The candidates of the position that is searched, and the shares of the work that choose among them.

use super::candidate::{Candidate, SHORT_TEST};
use crate::progressive_giveaway::eval::Status;
use crate::progressive_giveaway::prover::{Length, ProofJob, Scheduler, Tables, Work};
use crate::progressive_giveaway::sampler::{Keys, Size};
use crate::rules::{Position, Turn};
use crate::search::{Idea, Verdict, varied};

const MOST_CANDIDATES: usize = 192;
/// The hope that a candidate may lack and still be tested next, for each e-fold by which it has had less work.
const CURIOSITY: f32 = 0.11;
/// The nodes that other kinds of work get, for each that goes into testing candidates.
const WIN_SHARE: f32 = 1.45;
const LOSS_SHARE: f32 = 0.035;
const PROPOSE_SHARE: f32 = 0.04;
const MOST_DRAW_SHARE: f32 = 0.5;
/// With several lines to report, the nodes for proving wins that are no twins, and the hope that a twin lacks.
const NODES_FOR_VARIETY: u64 = 4_000_000;
const TWIN_HANDICAP: f32 = 0.3;

pub enum RootJob {
    Propose { nodes: u64, size: Size, known: Keys, seeds: Vec<Turn> },
    Prove(ProofJob),
}

/// One of the best turns of a proof at the root.
pub struct Leader {
    pub candidate: Candidate,
    /// What that proof knows after the turn, and the nodes that it has spent there.
    pub status: Status<Length>,
    pub tested: u64,
}

pub struct Root {
    scheduler: Scheduler,
    lines: usize,
    /// Never empty, and best first.
    candidates: Vec<Candidate>,
    /// Those that were still open when every turn was proven to lose.
    unranked: Vec<Candidate>,
    /// The end of the turn that only a proof may displace as the best.
    favourite: Option<Position>,
    refuted: u32,
    /// `None` while a thread is proposing.
    size: Option<Size>,
    all_proposed: bool,
    /// The jobs that are under way.
    jobs: u32,
}

impl Root {
    pub fn new(position: Position, lines: usize, first: Candidate, favourite: Option<Position>) -> Root {
        Root {
            scheduler: Scheduler::new(position),
            lines,
            candidates: vec![first],
            unranked: Vec::new(),
            favourite,
            refuted: 0,
            size: Some(Size::Over(0)),
            all_proposed: false,
            jobs: 0,
        }
    }

    /// Begins a job that no thread has taken.
    pub fn begin_job(&mut self) {
        self.jobs += 1;
    }

    /// The candidates to report, best first.
    pub fn best(&self) -> Vec<&Candidate> {
        let ideas: Vec<Idea> = self.candidates.iter().map(Candidate::idea).collect();
        varied(&ideas, self.lines).into_iter().map(|index| &self.candidates[index]).collect()
    }

    /// Whether the wins to report are different ideas, or enough has gone into the search for such.
    fn has_enough_wins(&self) -> bool {
        if !self.candidates.iter().take(self.lines).all(|candidate| candidate.prospect.ours.is_proven()) {
            return false;
        }
        let has_twins = || {
            let best = self.best();
            (1..best.len()).any(|at| best[..at].iter().any(|other| other.idea().is_twin_of(&best[at].idea())))
        };
        let spent = self.scheduler.spent(Work::Press) + self.scheduler.spent(Work::Propose);
        self.lines == 1 || spent > NODES_FOR_VARIETY || !has_twins()
    }

    /// In a lost position, the turn whose refutation the opponent is likeliest to miss: one that took much work
    /// to find, and then one that is long.
    pub fn trickiest(&self, tables: &Tables) -> Option<Candidate> {
        let with_length = |candidate: &Candidate| {
            let (_, length) = tables.decided(&candidate.end)?;
            let mut candidate = candidate.clone();
            candidate.prospect.theirs = Status::Proven(length);
            let work = candidate.prospect.tested.max(length.work) as f32;
            Some((work.ln_1p() + length.series as f32, candidate))
        };
        let rated = self.candidates.iter().chain(&self.unranked).filter_map(with_length);
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
    }

    pub fn verdict(&self) -> Verdict {
        match (self.candidates[0].prospect.verdict(), self.scheduler.win, self.scheduler.loss) {
            (win @ Verdict::Win(_), ..) => win,
            // The book may know of a defence that holds out longer than any candidate.
            (Verdict::Loss(series), _, Status::Proven(length)) => Verdict::Loss(series.max(length.series)),
            (Verdict::Draw, Status::Disproven, _) => Verdict::Draw,
            _ => Verdict::Unknown,
        }
    }

    /// Whether there is nothing left to find out.
    pub fn is_settled(&self) -> bool {
        if self.jobs == 0 && self.scheduler.next(|work| self.share(work)).is_none() {
            return true;
        }
        let has_lines = self.candidates.len() >= self.lines || self.all_proposed;
        match self.verdict() {
            Verdict::Win(_) => {
                let is_decided = |candidate: &Candidate| candidate.prospect.ours.is_closed();
                has_lines && (self.has_enough_wins() || self.all_proposed && self.candidates.iter().all(is_decided))
            }
            Verdict::Loss(_) | Verdict::Draw => has_lines,
            Verdict::Unknown => {
                has_lines
                    && self.scheduler.win.is_closed()
                    && self.scheduler.loss.is_closed()
                    && self.scheduler.spent(Work::Propose) > 0
            }
        }
    }

    /// The job of the kind that is furthest behind its share. There is none while other threads hold all that is left.
    pub fn take_job(&mut self) -> Option<RootJob> {
        let job = self.scheduler.next(|work| self.share(work))?;
        self.jobs += 1;
        Some(match job.work {
            Work::Propose => RootJob::Propose {
                nodes: self.scheduler.spent(Work::Propose).clamp(4096, 2_000_000),
                size: self.size.take()?,
                known: self.candidates.iter().map(|candidate| candidate.end.key()).collect(),
                seeds: self.candidates.iter().take(16).map(|candidate| candidate.turn.clone()).collect(),
            },
            Work::Win | Work::Loss | Work::OurDraw | Work::TheirDraw => RootJob::Prove(job),
            Work::Test | Work::Press => {
                let index = self.next_candidate(job.work)?;
                let candidate = &mut self.candidates[index];
                candidate.visitors += 1;
                RootJob::Prove(ProofJob {
                    from: candidate.end,
                    nodes: job.nodes.min(candidate.prospect.tested / 2),
                    ..job
                })
            }
        })
    }

    /// The nodes that a kind of work should get, beside the others.
    fn share(&self, work: Work) -> f32 {
        let won = matches!(self.verdict(), Verdict::Win(_));
        match work {
            Work::Win | Work::Loss | Work::OurDraw | Work::TheirDraw if won => 0.0,
            Work::Win => WIN_SHARE,
            // Each candidate that falls makes it likelier that all will.
            Work::Loss => (LOSS_SHARE * (1.0 + self.refuted as f32 / 8.0)).min(2.0),
            Work::OurDraw | Work::TheirDraw => self.scheduler.share_of_draw(MOST_DRAW_SHARE),
            Work::Propose if self.all_proposed || self.size.is_none() => 0.0,
            Work::Propose if self.next_candidate(Work::Test).is_none() => 2.0,
            Work::Propose => PROPOSE_SHARE,
            Work::Press if !won => 0.0,
            Work::Test | Work::Press => f32::from(self.next_candidate(work).is_some()),
        }
    }

    /// The open candidate with the most hope, less something for the work that it has had.
    fn next_candidate(&self, work: Work) -> Option<usize> {
        let urgency = |Candidate { prospect, visitors, is_twin, .. }: &Candidate| {
            let handicap = if *is_twin && work == Work::Press { TWIN_HANDICAP } else { 0.0 };
            let work_had = (prospect.tested as f32 / SHORT_TEST).ln_1p() + f32::from(*visitors);
            prospect.hope() - CURIOSITY * work_had - handicap
        };
        let is_open = |Candidate { prospect, .. }: &Candidate| {
            prospect.verdict() == Verdict::Unknown
                && !if work == Work::Test { prospect.theirs } else { prospect.ours }.is_closed()
        };
        let open = self.candidates.iter().enumerate().filter(|(_, candidate)| is_open(candidate));
        open.map(|(index, candidate)| (index, urgency(candidate)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }

    /// Ends a [`RootJob::Propose`]. `is_all` says that no turn is missing that is not proven to lose.
    pub fn proposed(&mut self, candidates: Vec<Candidate>, size: Size, is_all: bool, nodes: u64) {
        self.size = Some(size);
        self.all_proposed = is_all;
        for candidate in candidates {
            self.entry(candidate);
        }
        self.charge(Work::Propose, nodes);
    }

    /// Ends a job on a claim about the root.
    pub fn proved_at_root(&mut self, work: Work, status: Status<Length>, leaders: Vec<Leader>, nodes: u64) {
        self.scheduler.update(work, status);
        for Leader { candidate, status, tested } in leaders {
            let prospect = &mut self.entry(candidate).prospect;
            if work == Work::Win {
                prospect.ours.update(status);
            } else if tested > 0 || status.is_closed() {
                prospect.theirs.update(status);
                prospect.tested = prospect.tested.max(tested);
            }
        }
        self.charge(work, nodes);
    }

    /// Ends a `Test` or `Press` job.
    pub fn proved_after(&mut self, work: Work, end: &Position, status: Status<Length>, nodes: u64) {
        if let Some(Candidate { prospect, visitors, .. }) =
            self.candidates.iter_mut().find(|candidate| candidate.end == *end)
        {
            *visitors = visitors.saturating_sub(1);
            prospect.tested += nodes;
            let known = if work == Work::Test { &mut prospect.theirs } else { &mut prospect.ours };
            known.update(status);
            self.refuted += u32::from(work == Work::Test && status.is_proven());
        }
        self.charge(work, nodes);
    }

    fn entry(&mut self, new: Candidate) -> &mut Candidate {
        let index = self.candidates.iter().position(|candidate| candidate.end == new.end);
        let index = index.unwrap_or(self.candidates.len());
        match self.candidates.get_mut(index) {
            None => self.candidates.push(new),
            Some(old) if new.prospect.verdict() != Verdict::Unknown => old.prospect = new.prospect,
            Some(_) => {}
        }
        &mut self.candidates[index]
    }

    fn mark_twins_of_wins(&mut self) {
        let wins = self.candidates.partition_point(|candidate| candidate.prospect.ours.is_proven());
        let (wins, others) = self.candidates.split_at_mut(wins);
        for other in others.iter_mut().filter(|other| !other.is_twin) {
            other.is_twin = wins.iter().take(self.lines).any(|win| win.idea().is_twin_of(&other.idea()));
        }
    }

    fn charge(&mut self, work: Work, nodes: u64) {
        self.scheduler.charge(work, nodes);
        if self.scheduler.win == Status::Disproven {
            self.candidates.iter_mut().for_each(|candidate| candidate.prospect.ours = self.scheduler.win);
        }
        if self.scheduler.loss.is_proven() {
            // The toughest turn came with the proof. Of the others, only those whose length is known can be ranked.
            let is_unranked = |candidate: &mut Candidate| !candidate.prospect.theirs.is_proven();
            self.unranked.extend(self.candidates.extract_if(.., is_unranked));
        }
        self.jobs -= 1;
        let class = |Candidate { prospect, end, .. }: &Candidate| match prospect.verdict() {
            Verdict::Win(_) => 0,
            // Where no turn wins, no estimate is better than a proven draw.
            Verdict::Draw if self.scheduler.win == Status::Disproven => 1,
            Verdict::Unknown if self.favourite == Some(*end) => 2,
            _ => 3,
        };
        self.candidates.sort_by_cached_key(|candidate| (class(candidate), (candidate.prospect.merit() * -1e8) as i32));
        if self.lines > 1 {
            self.mark_twins_of_wins();
        }
        if self.candidates.len() > MOST_CANDIDATES {
            self.all_proposed &= self.candidates[MOST_CANDIDATES].prospect.theirs.is_proven();
            self.candidates.truncate(MOST_CANDIDATES);
        }
    }
}
