//! The position that is searched: what is known of it, and what to work on next.

use super::candidate::{Candidate, SHORT_TEST};
use crate::progressive_giveaway::eval::{NEVER, is_ending};
use crate::progressive_giveaway::proof::{Bounds, GameValue};
use crate::progressive_giveaway::prover::{BEYOND, Status, Tables, is_draw_near};
use crate::progressive_giveaway::sampler::{Keys, Size};
use crate::rules::{Position, Turn};
use crate::search::{Idea, Purpose, Verdict, varied};

const MOST_CANDIDATES: usize = 192;
/// A job that found nothing to do is charged this much, so that the thread turns to another.
const LEAST_CHARGE: u64 = 500;
/// The hope that a candidate may lack and still be tested next, for each e-fold by which it has had less work.
const CURIOSITY: f32 = 0.11;
/// The nodes that other kinds of work get in play, for each that goes into testing candidates.
const WIN_SHARE: f32 = 1.45;
const LOSS_SHARE: f32 = 0.035;
const PROPOSE_SHARE: f32 = 0.04;
/// A solver's nodes for a win, for each that a loss gets: if both look as hard, by this power of their ratio, at most.
const WIN_BIAS: f32 = 2.4;
const SHARE_POWER: f32 = 0.88;
const MOST_SHARE: f32 = 12.0;
/// With several lines to report, the nodes for proving wins that are no twins, and the hope that a twin lacks.
const NODES_FOR_VARIETY: u64 = 4_000_000;
const TWIN_HANDICAP: f32 = 0.3;

/// What a solver tries to prove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quest {
    /// The value of the position, whatever it is.
    #[default]
    Value,
    /// A win of the side to move. A loss gets no time.
    Win,
    /// Only that the side to move does not lose.
    AtLeastDraw,
}

/// The kinds of work, which get their shares of the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Look for more candidates.
    Propose,
    /// Try to prove that we win.
    Win,
    /// Let the opponent try to prove a win after a candidate.
    Test,
    /// Try to prove that every turn loses.
    Loss,
    /// Try to prove that one more candidate wins, for another line to report.
    Press,
    /// Try to prove that we do not lose.
    OurDraw,
    /// Try to prove that they do not.
    TheirDraw,
}

const WORKS: [Work; 7] =
    [Work::Propose, Work::Win, Work::Test, Work::Loss, Work::Press, Work::OurDraw, Work::TheirDraw];

pub enum RootJob {
    Propose {
        nodes: u64,
        size: Size,
        known: Keys,
        seeds: Vec<Turn>,
    },
    /// Prove a claim: for `Test` and `Press` from the end of a candidate, else from the root.
    Prove {
        work: Work,
        from: Position,
        nodes: u64,
    },
}

pub struct Root {
    position: Position,
    purpose: Purpose,
    quest: Quest,
    lines: usize,
    win: Status,
    loss: Status,
    our_draw: Status,
    their_draw: Status,
    /// Never empty, and best first.
    candidates: Vec<Candidate>,
    /// Those that were still open when every turn was proven to lose.
    unranked: Vec<Candidate>,
    /// The end of the turn that only a proof may displace as the best.
    favourite: Option<Position>,
    refuted: u32,
    /// The nodes spent on each kind of [`Work`].
    spent: [u64; WORKS.len()],
    /// `None` while a thread is proposing.
    size: Option<Size>,
    all_proposed: bool,
    /// The jobs that are under way.
    jobs: u32,
}

impl Root {
    pub fn new(
        position: Position,
        purpose: Purpose,
        lines: usize,
        first: Candidate,
        favourite: Option<Position>,
    ) -> Root {
        let (win, loss) = (Status::Open(1.0), Status::Open(1.0));
        let (candidates, size) = (vec![first], Some(Size::Over(0)));
        Root {
            position,
            purpose,
            quest: Quest::Value,
            lines,
            win,
            loss,
            our_draw: win,
            their_draw: loss,
            candidates,
            unranked: Vec::new(),
            favourite,
            refuted: 0,
            spent: [0; WORKS.len()],
            size,
            all_proposed: false,
            jobs: 0,
        }
    }

    /// What is not sought gets no time, as if the depth limit hid it.
    pub fn set_quest(&mut self, quest: Quest) {
        self.quest = quest;
        match quest {
            Quest::Win => self.loss = Status::Open(BEYOND),
            // The search for a draw follows a win wherever that looks easier.
            Quest::AtLeastDraw => self.win = Status::Open(BEYOND),
            Quest::Value => {}
        }
    }

    /// What is proven. A side's draw counts only with the turn that holds it.
    pub fn bounds(&self) -> Bounds {
        let is_held = self.loss == Status::Open(NEVER) && self.candidates[0].prospect.theirs == Status::Open(NEVER);
        let is_capped = self.win == Status::Open(NEVER) || matches!(self.their_draw, Status::Won(_));
        match self.verdict() {
            Verdict::Win(_) => GameValue::Win.into(),
            Verdict::Loss(_) => GameValue::Loss.into(),
            Verdict::Draw => GameValue::Draw.into(),
            Verdict::Unknown if is_held => Bounds { at_least: GameValue::Draw, ..Bounds::default() },
            Verdict::Unknown if is_capped => Bounds { at_most: GameValue::Draw, ..Bounds::default() },
            Verdict::Unknown => Bounds::default(),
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
        if !self.candidates.iter().take(self.lines).all(|candidate| matches!(candidate.prospect.ours, Status::Won(_))) {
            return false;
        }
        let has_twins = || {
            let best = self.best();
            (1..best.len()).any(|at| best[..at].iter().any(|other| other.idea().is_twin_of(&best[at].idea())))
        };
        let spent = self.spent[Work::Press as usize] + self.spent[Work::Propose as usize];
        self.lines == 1 || spent > NODES_FOR_VARIETY || !has_twins()
    }

    /// In a lost position, the turn whose refutation the opponent is likeliest to miss: one that took much work
    /// to find, and then one that is long.
    pub fn trickiest(&self, tables: &Tables) -> Option<Candidate> {
        let with_length = |candidate: &Candidate| {
            let (_, length) = tables.decided(&candidate.end)?;
            let mut candidate = candidate.clone();
            candidate.prospect.theirs = Status::Won(length);
            let work = candidate.prospect.tested.max(length.work) as f32;
            Some((work.ln_1p() + length.series as f32, candidate))
        };
        let rated = self.candidates.iter().chain(&self.unranked).filter_map(with_length);
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
    }

    pub fn verdict(&self) -> Verdict {
        match (self.candidates[0].prospect.verdict(), self.win, self.loss) {
            (win @ Verdict::Win(_), ..) => win,
            (loss @ Verdict::Loss(_), _, Status::Won(_)) => loss,
            (Verdict::Draw, Status::Open(NEVER), _) => Verdict::Draw,
            _ => Verdict::Unknown,
        }
    }

    /// Whether there is nothing left to find out.
    pub fn is_settled(&self) -> bool {
        if self.jobs == 0 && WORKS.iter().all(|&work| self.share(work) == 0.0) {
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
                has_lines && self.win.is_closed() && self.loss.is_closed() && self.spent[Work::Propose as usize] > 0
            }
        }
    }

    /// The job of the kind that is furthest behind its share. There is none while other threads hold all that is left.
    pub fn take_job(&mut self) -> Option<RootJob> {
        let lead = |work: Work| self.spent[work as usize] as f32 / self.share(work);
        let work =
            WORKS.into_iter().filter(|&work| self.share(work) > 0.0).min_by(|&a, &b| lead(a).total_cmp(&lead(b)))?;
        let nodes = (self.spent[work as usize] / 16).min(100_000);
        self.jobs += 1;
        Some(match work {
            Work::Propose => RootJob::Propose {
                nodes: self.spent[work as usize].clamp(4096, 2_000_000),
                size: self.size.take()?,
                known: self.candidates.iter().map(|candidate| candidate.end.key()).collect(),
                seeds: self.candidates.iter().take(16).map(|candidate| candidate.turn.clone()).collect(),
            },
            Work::Win | Work::Loss | Work::OurDraw | Work::TheirDraw => {
                RootJob::Prove { work, from: self.position, nodes }
            }
            Work::Test | Work::Press => {
                let index = self.next_candidate(work)?;
                let candidate = &mut self.candidates[index];
                candidate.visitors += 1;
                RootJob::Prove { work, from: candidate.end, nodes: nodes.min(candidate.prospect.tested / 2) }
            }
        })
    }

    /// The nodes that a kind of work should get, beside the others.
    fn share(&self, work: Work) -> f32 {
        let won = matches!(self.verdict(), Verdict::Win(_));
        match (work, self.purpose, self.win, self.loss) {
            // Once the draw is decided, the search for a loss finds that in the tables, with the turn to make.
            (Work::Loss, ..) if self.quest == Quest::AtLeastDraw && !self.our_draw.is_closed() => 0.0,
            (Work::OurDraw, ..) if self.quest == Quest::AtLeastDraw => {
                f32::from(!won && !self.loss.is_closed() && !self.our_draw.is_closed())
            }
            (Work::Win, _, win, loss) if won || win.is_closed() || matches!(loss, Status::Won(_)) => 0.0,
            (Work::Loss, _, _, loss) if won || loss.is_closed() => 0.0,
            (Work::OurDraw, ..) if won || self.our_draw.is_closed() || self.loss.is_closed() => 0.0,
            (Work::TheirDraw, ..) if won || self.their_draw.is_closed() || self.win.is_closed() => 0.0,
            (Work::OurDraw | Work::TheirDraw, ..) => self.share_of_draw(),
            // The result that looks nearer gets most of a solver's time.
            (Work::Win, Purpose::Solve, Status::Open(win), Status::Open(loss)) => {
                let most = if is_ending(&self.position) { 2.0 } else { MOST_SHARE };
                (WIN_BIAS * (loss / win).powf(SHARE_POWER)).clamp(1.0 / most, most)
            }
            (Work::Win | Work::Loss, Purpose::Solve, ..) => 1.0,
            (Work::Propose, Purpose::Solve, ..) => f32::from(
                self.win.is_closed() && self.loss.is_closed() && self.size.is_some() && self.spent[work as usize] == 0,
            ),
            (_, Purpose::Solve, ..) => 0.0,
            (Work::Win, ..) => WIN_SHARE,
            // Each candidate that falls makes it likelier that all will.
            (Work::Loss, ..) => (LOSS_SHARE * (1.0 + self.refuted as f32 / 8.0)).min(2.0),
            (Work::Propose, ..) if self.all_proposed || self.size.is_none() => 0.0,
            (Work::Propose, ..) if self.next_candidate(Work::Test).is_none() => 2.0,
            (Work::Propose, ..) => PROPOSE_SHARE,
            (Work::Press, ..) if !won => 0.0,
            (Work::Test | Work::Press, ..) => f32::from(self.next_candidate(work).is_some()),
        }
    }

    /// Half a draw gets time in so far as the whole looks nearer than a win or a loss.
    fn share_of_draw(&self) -> f32 {
        let proof_cost = |value| if let Status::Open(proof_cost) = value { proof_cost } else { 0.0 };
        let half = |our_draw, win| if win == Status::Open(NEVER) { 1.0 } else { proof_cost(our_draw) };
        let draw = half(self.our_draw, self.loss).max(half(self.their_draw, self.win)).max(1.0);
        match proof_cost(self.win).min(proof_cost(self.loss)).min(BEYOND) {
            _ if !is_draw_near(&self.position) => 0.0,
            0.0 => 0.0,
            decision => {
                let least = if is_ending(&self.position) { 0.3 } else { 0.02 };
                (0.2 * decision / draw).clamp(least, if self.purpose == Purpose::Solve { 1.0 } else { 0.5 })
            }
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

    /// Ends a `Win` or `Loss` job. `leaders` are that proof's best turns, with what it knows after each and the work.
    pub fn proved_at_root(&mut self, work: Work, value: Status, leaders: Vec<(Candidate, Status, u64)>, nodes: u64) {
        let known = if work == Work::Win { &mut self.win } else { &mut self.loss };
        *known = known.updated(value);
        for (candidate, value, tested) in leaders {
            let prospect = &mut self.entry(candidate).prospect;
            if work == Work::Win {
                prospect.ours = prospect.ours.updated(value);
            } else if tested > 0 || value.is_closed() {
                prospect.theirs = prospect.theirs.updated(value);
                prospect.tested = prospect.tested.max(tested);
            }
        }
        self.charge(work, nodes);
    }

    /// Ends a `OurDraw` or `TheirDraw` job. What it proves reaches the `Loss` or the `Win` through the tables.
    pub fn proved_draw(&mut self, work: Work, value: Status, nodes: u64) {
        let known = if work == Work::OurDraw { &mut self.our_draw } else { &mut self.their_draw };
        *known = known.updated(value);
        self.charge(work, nodes);
    }

    /// Ends a `Test` or `Press` job.
    pub fn proved_after(&mut self, work: Work, end: &Position, value: Status, nodes: u64) {
        if let Some(Candidate { prospect, visitors, .. }) =
            self.candidates.iter_mut().find(|candidate| candidate.end == *end)
        {
            *visitors = visitors.saturating_sub(1);
            prospect.tested += nodes;
            let known = if work == Work::Test { &mut prospect.theirs } else { &mut prospect.ours };
            *known = known.updated(value);
            self.refuted += u32::from(work == Work::Test && matches!(value, Status::Won(_)));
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
        let wins = self.candidates.partition_point(|candidate| matches!(candidate.prospect.ours, Status::Won(_)));
        let (wins, others) = self.candidates.split_at_mut(wins);
        for other in others.iter_mut().filter(|other| !other.is_twin) {
            other.is_twin = wins.iter().take(self.lines).any(|win| win.idea().is_twin_of(&other.idea()));
        }
    }

    fn charge(&mut self, work: Work, nodes: u64) {
        self.spent[work as usize] += nodes.max(LEAST_CHARGE);
        if self.win == Status::Open(NEVER) {
            self.candidates.iter_mut().for_each(|candidate| candidate.prospect.ours = self.win);
        }
        if matches!(self.loss, Status::Won(_)) {
            // The toughest turn came with the proof. Of the others, only those whose length is known can be ranked.
            let is_unranked = |candidate: &mut Candidate| !matches!(candidate.prospect.theirs, Status::Won(_));
            self.unranked.extend(self.candidates.extract_if(.., is_unranked));
        }
        self.jobs -= 1;
        let class = |Candidate { prospect, end, .. }: &Candidate| match prospect.verdict() {
            Verdict::Win(_) => 0,
            // Where no turn wins, no estimate is better than a proven draw.
            Verdict::Draw if self.win == Status::Open(NEVER) => 1,
            _ if self.purpose == Purpose::Solve && prospect.theirs == Status::Open(NEVER) => 2,
            Verdict::Unknown if self.favourite == Some(*end) => 2,
            _ => 3,
        };
        self.candidates.sort_by_cached_key(|candidate| (class(candidate), (candidate.prospect.merit() * -1e8) as i32));
        if self.lines > 1 {
            self.mark_twins_of_wins();
        }
        if self.candidates.len() > MOST_CANDIDATES {
            self.all_proposed &= matches!(self.candidates[MOST_CANDIDATES].prospect.theirs, Status::Won(_));
            self.candidates.truncate(MOST_CANDIDATES);
        }
    }
}
