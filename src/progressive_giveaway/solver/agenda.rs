//! The solver's shares of the work: for the claims about the root, and with a store for the open turns.
//!
//! The search of a claim goes where its proof looks cheapest, and against many turns it takes the hardest first. If
//! that one holds, it never comes to the others. A store keeps each turn that is refuted, so there these get a share of
//! their own, the least searched first.

use crate::progressive_giveaway::eval::{Status, is_ending, likely_nodes};
use crate::progressive_giveaway::prover::{LEAST_CHARGE, Length, ProofJob, REAL_WORK, Scheduler, Work, WorkLog};
use crate::proofs::checker::{Bounds, Claim, GameValue};
use crate::proofs::open_line::ONE_IGNORES_ACCOUNT;
use crate::rules::{Position, Turn};
use crate::search::Verdict;

/// The nodes for a win, for each that a loss gets: if both look as hard, by this power of their ratio, and at most.
const WIN_BIAS: f32 = 1.9;
const SHARE_POWER: f32 = 0.88;
const MOST_SHARE: f32 = 16.0;
const MOST_SHARE_IN_AN_ENDING: f32 = 2.0;
/// A store keeps bounds too, so there half a draw gets this share however far it looks.
const LEAST_DRAW_SHARE: f32 = 0.05;
/// The nodes that the claims about the root get, for each that the open turns do.
const CLAIMS_A_TURN: u64 = 2;
/// The work stays with an open turn until its nodes have grown by this factor.
const STAY: f64 = 1.2;

/// What a solver tries to prove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The value of the position, whatever it is.
    #[default]
    Value,
    /// A win of the side to move. A loss gets no time.
    Win,
    /// Only that the side to move does not lose.
    AtLeastDraw,
}

impl Target {
    /// Whether these bounds leave nothing to find out.
    pub(super) fn is_decided_by(self, bounds: Bounds) -> bool {
        bounds.value().is_some()
            || self == Target::AtLeastDraw && bounds.at_least == GameValue::Draw
            || self == Target::Win && bounds.at_most == GameValue::Draw
    }
}

struct OpenTurn {
    end: Position,
    /// The nodes that the account gives it, and those of this run.
    earlier: u64,
    spent: u64,
    is_closed: bool,
    visitors: u32,
}

pub struct Agenda {
    pub scheduler: Scheduler,
    /// The turn that comes with the strongest claim that is proven: the winning one, the one that holds a draw, or in
    /// a loss the toughest.
    best: Option<Turn>,
    target: Target,
    has_store: bool,
    seed: u64,
    turns: Vec<OpenTurn>,
    turns_taken: u64,
}

impl Agenda {
    pub fn new(root: Position, target: Target, has_store: bool, seed: u64) -> Agenda {
        let mut scheduler = Scheduler::new(root);
        // What is not sought gets no time, as if the depth limit hid it.
        match target {
            Target::Win => scheduler.loss = Status::BeyondHorizon,
            // The search for a draw follows a win wherever that looks easier.
            Target::AtLeastDraw => scheduler.win = Status::BeyondHorizon,
            Target::Value => {}
        }
        Agenda { scheduler, best: None, target, has_store, seed, turns: Vec::new(), turns_taken: 0 }
    }

    /// Takes in a verdict on our win or our loss, together with the turn that it rests on.
    pub fn conclude(&mut self, work: Work, status: Status<Length>, turn: Turn) {
        if !self.has_winner() {
            self.scheduler.update(work, status);
            self.best = Some(turn);
        }
    }

    fn has_winner(&self) -> bool {
        self.scheduler.win.is_proven() || self.scheduler.loss.is_proven()
    }

    pub fn best(&self) -> Option<&Turn> {
        self.best.as_ref()
    }

    /// What is proven. Our draw counts only with the turn that holds it.
    pub fn bounds(&self) -> Bounds {
        let Scheduler { win, loss, their_draw, .. } = self.scheduler;
        if self.has_winner() {
            return if win.is_proven() { GameValue::Win } else { GameValue::Loss }.into();
        }
        let is_held = loss == Status::Disproven && self.best.is_some();
        let is_capped = win == Status::Disproven || their_draw.is_proven();
        Bounds {
            at_least: if is_held { GameValue::Draw } else { GameValue::Loss },
            at_most: if is_capped { GameValue::Draw } else { GameValue::Win },
        }
    }

    pub fn verdict(&self) -> Verdict {
        match (self.scheduler.win, self.scheduler.loss) {
            (Status::Proven(length), _) => Verdict::Win(length.series),
            (_, Status::Proven(length)) => Verdict::Loss(length.series),
            _ if self.bounds().value().is_some() => Verdict::Draw,
            _ => Verdict::Unknown,
        }
    }

    /// The nodes that the nearest result is thought to need yet.
    pub fn nodes_left(&self) -> Option<f64> {
        let Scheduler { win, loss, our_draw, .. } = self.scheduler;
        let claims = [(Work::Win, win), (Work::Loss, loss), (Work::OurDraw, our_draw)];
        let is_sought = |work| (work == Work::OurDraw) == (self.target == Target::AtLeastDraw);
        let searched = claims.into_iter().filter(|&(work, _)| is_sought(work) && self.scheduler.spent(work) > 0);
        let least = searched.filter_map(|(_, status)| status.proof_cost()).reduce(f32::min)?;
        Some(likely_nodes(least).into())
    }

    /// Makes these the ends of the open turns.
    pub fn set_turns(&mut self, ends: Vec<Position>, work_log: &WorkLog) {
        let mut old: foldhash::HashMap<_, _> = self.turns.drain(..).map(|turn| (turn.end, turn)).collect();
        let new = |end: Position| {
            let earlier = work_log.nodes(Claim::wins(end.side()), &end);
            OpenTurn { end, earlier, spent: 0, is_closed: false, visitors: 0 }
        };
        self.turns = ends.into_iter().map(|end| old.remove(&end).unwrap_or_else(|| new(end))).collect();
    }

    /// Nothing if all that is sought is decided.
    pub fn take(&mut self) -> Option<ProofJob> {
        let job = self.scheduler.next(|work| self.share(work)).filter(|_| !self.has_winner())?;
        let on_turns = self.scheduler.spent(Work::Test);
        let are_turns_due = (on_turns + REAL_WORK) * CLAIMS_A_TURN <= self.scheduler.total() - on_turns;
        let turn = are_turns_due.then(|| self.take_turn()).flatten();
        Some(turn.map_or(job, |(work, from)| ProofJob { work, from, ..job }))
    }

    /// The nodes that a claim about the root should get, beside the others.
    fn share(&self, work: Work) -> f32 {
        let Scheduler { root, win, loss, our_draw, .. } = &self.scheduler;
        match (work, self.target) {
            // Once the draw is decided, the search for a loss finds that in the tables, with the turn to make.
            (Work::Loss, Target::AtLeastDraw) => f32::from(our_draw.is_closed()),
            (Work::Loss, _) | (Work::OurDraw, Target::AtLeastDraw) => 1.0,
            (Work::OurDraw | Work::TheirDraw, _) => {
                self.scheduler.share_of_draw(1.0).max(if self.has_store { LEAST_DRAW_SHARE } else { 0.0 })
            }
            // The result that looks nearer gets most of the time.
            (Work::Win, _) => {
                let most = if is_ending(root) { MOST_SHARE_IN_AN_ENDING } else { MOST_SHARE };
                let share = |(win, loss): (f32, f32)| WIN_BIAS * (loss / win).powf(SHARE_POWER);
                win.proof_cost().zip(loss.proof_cost()).map_or(most, share).clamp(1.0 / most, most)
            }
            (Work::Propose | Work::Test | Work::Press, _) => 0.0,
        }
    }

    /// The work that refutes the least searched of the open turns, and its end.
    fn take_turn(&mut self) -> Option<(Work, Position)> {
        let Scheduler { root, win, loss, .. } = self.scheduler;
        // After an even number of turns it is our own win that refutes one.
        let (work, status) =
            if self.turns.first()?.end.side() == root.side() { (Work::Press, win) } else { (Work::Test, loss) };
        if status.is_closed() || self.target == Target::AtLeastDraw {
            return None;
        }
        self.turns_taken += 1;
        let ignores_account = self.turns_taken.is_multiple_of(ONE_IGNORES_ACCOUNT);
        let level = |nodes: u64| (1.0 + nodes as f64 / REAL_WORK as f64).log(STAY) as u32;
        // Neighbours in the list often fall to the same reply, so only the choice that ignores the account draws lots.
        let rank = |turn: &&mut OpenTurn| match ignores_account {
            true => (turn.visitors, level(turn.spent), turn.end.key() ^ self.seed),
            false => (turn.visitors, level(turn.earlier.saturating_add(turn.spent)), 0),
        };
        let turn = self.turns.iter_mut().filter(|turn| !turn.is_closed).min_by_key(rank)?;
        turn.visitors += 1;
        Some((work, turn.end))
    }

    /// Ends a job that took so many nodes.
    pub fn done(&mut self, job: ProofJob, status: Status<Length>, nodes: u64) {
        if job.from == self.scheduler.root {
            self.scheduler.update(job.work, status);
            return self.scheduler.charge(job.work, nodes);
        }
        self.scheduler.charge(Work::Test, nodes);
        if let Some(turn) = self.turns.iter_mut().find(|turn| turn.end == job.from) {
            turn.spent += nodes.max(LEAST_CHARGE);
            turn.visitors = turn.visitors.saturating_sub(1);
            turn.is_closed |= status.is_closed();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::proofs::store::Account;
    use crate::rules::testing::{plain_turns, position};

    #[test]
    fn a_turn_with_an_invented_account_still_gets_work() {
        let root = position("7k/8/8/8/8/8/8/K7 w 1");
        let ends: Vec<Position> = plain_turns(&root).into_iter().map(|(_, end)| end).collect();
        for invented in [1 << 34, 1 << 40, u64::MAX] {
            let work_log = WorkLog::new(Account::default(), 1);
            work_log.count(Claim::wins(ends[1].side()), &ends[1], |_| invented, None);
            let mut agenda = Agenda::new(root, Target::Value, true, 1);
            agenda.set_turns(ends.clone(), &work_log);
            while agenda.scheduler.total() < 20 * REAL_WORK {
                let job = agenda.take().unwrap();
                agenda.done(job, Status::Open(1e9), job.nodes);
            }
            let [first, second, third] = [0, 1, 2].map(|turn| agenda.turns[turn].spent);
            assert!(second > first / 4 && second < first.min(third), "{first} {second} {third}");
            assert_eq!((3.0 * (first + second + third) as f64 / REAL_WORK as f64).round(), 18.0);
        }
    }
}
