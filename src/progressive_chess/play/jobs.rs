//! What to work on next at an open position.
//!
//! Each kind of work has a share of the nodes, and the kind that would be least ahead of its share after its next job
//! comes next.

use super::branch::{OpenBranch, STAGES};
use super::candidates::SeriesCandidates;
use super::efforts::Chore;
use super::hunting::{LONG_HUNT, next_hunt};
use super::hunts::Hunted;
use super::node::SeriesNode;
use super::root::LINES_A_WANTED;
use super::siege::Siege;
use crate::progressive_chess::eval::probability;
use crate::rules::Position;
use crate::search::{Verdict, varied};

/// The hunt's share is this times the root of what a mate would gain, and at least the next.
const HUNT_SHARE: f32 = 2.0;
const LEAST_HUNT: f32 = 0.2;
/// An opponent leaves just the mates that are hard to see, so the root has more of them than the network expects.
const LEAST_ROOT_HUNT: f32 = 1.2;
/// These are beside a share of 1 for the turns that are under test. The first two grow as those turn out to be bad.
const LIST_SHARE: f32 = 1.5;
const START_SHARE: f32 = 1.0;
const WALK_SHARE: f32 = 1.5;
const ENDING_SHARE: f32 = 1.0;
/// The share of the search for a forced win, about the nodes of its first attempt, and the logarithm of the odds that it needs.
const FORCE_SHARE: f32 = 40.0;
const NODES_TO_FORCE: u64 = 4_000_000;
const LEAST_LEAD: f32 = 1.2;
/// The need for a better turn grows by this power of the odds against the best.
const NEED_GROWTH: f32 = 0.4;
/// About the nodes of a turn's first test, and of a later one.
const NODES_TO_START: u64 = 500;
const NODES_TO_DEEPEN: u64 = 1000;
/// The share of the best turn under test, beside 1 for the best of each stage. That falls by e for so much that it is behind.
const FAVOURITE_SHARE: f32 = 0.8;
const TEMPERATURE: f32 = 0.5;
/// No turn is started while so many are in their first stage, and look no worse than the best.
const MOST_BEGINNERS: usize = 12;
/// The waiting turns among which the next is picked by the latest threats.
const RECONSIDERED: usize = 24;

impl SeriesNode {
    /// Whether no work is left, now or once the other threads are done.
    pub fn is_final(&self) -> bool {
        let has_no_turn_left =
            || self.is_all_listed && self.waiting.is_empty() && self.started.iter().all(|branch| branch.after.is_final);
        self.hunted == Hunted::ToTheEnd && (self.efforts.nodes_to_walk.is_none() || has_no_turn_left())
    }

    /// The kind of work that is due, if there is any that this thread can do.
    pub fn next_chore(&self) -> Option<Chore> {
        let outlook = self.outlook();
        let best = self.started.first().map(OpenBranch::value);
        let lead = |chore| {
            let (share, next) = self.share(chore, outlook.mate, outlook.rest, best)?;
            let busy = u64::from(self.efforts.busy[chore as usize]);
            Some(((self.efforts.of(chore) as f32 + (next * (1 + busy)) as f32) / share, chore))
        };
        Chore::ALL.into_iter().filter_map(lead).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, chore)| chore)
    }

    /// The share of a kind of work and about the nodes of its next job, unless there is none to do. `best` is the value of
    /// the best turn that is under test.
    fn share(&self, chore: Chore, mate: f32, rest: f32, best: Option<f32>) -> Option<(f32, u64)> {
        let efforts = &self.efforts;
        let is_free = efforts.busy[chore as usize] == 0;
        let may_list = is_free && !self.is_all_listed && efforts.nodes_to_walk.is_some();
        let lacks_turns = self.started.len() < self.wanted;
        // How badly a better turn is needed.
        let need = best.filter(|_| !lacks_turns).map_or(4.0, |best| (-NEED_GROWTH * best).exp().clamp(1.0, 4.0));
        match chore {
            Chore::Hunt => {
                let Hunted::For(hunted) = self.hunted else { return None };
                self.proven_line().is_none_or(|line| line.verdict != Verdict::Win(1)).then_some(())?;
                let gain = probability(mate) * probability(-rest);
                let share = (HUNT_SHARE * gain.sqrt()).max(if self.is_root { LEAST_ROOT_HUNT } else { LEAST_HUNT });
                let next = next_hunt(hunted);
                (is_free || next >= LONG_HUNT).then_some((share, next))
            }
            Chore::List => {
                let is_urgent = self.waiting.is_empty() && lacks_turns;
                may_list.then_some((
                    LIST_SHARE * if is_urgent { need } else { need.sqrt() },
                    SeriesCandidates::usual_nodes(&self.position, efforts.width()),
                ))
            }
            Chore::Start => {
                let untested = self.best_untested().filter(|_| efforts.has_listed() || self.is_all_listed)?;
                let is_beginner = |branch: &&OpenBranch| {
                    branch.stage() == 0 && !branch.after.is_final && Some(branch.value()) >= best
                };
                self.started.iter().filter(is_beginner).nth(MOST_BEGINNERS).is_none().then_some(())?;
                let promise =
                    best.filter(|_| !lacks_turns).map_or(10.0, |best| (untested - best).exp().clamp(0.3, 3.0));
                Some((START_SHARE * promise * need.sqrt(), NODES_TO_START))
            }
            Chore::Deepen => self.started.iter().any(|branch| !branch.after.is_final).then_some((1.0, NODES_TO_DEEPEN)),
            Chore::Walk => {
                let is_hopeless = self.refuted > 0 && self.started.iter().all(|branch| branch.after.is_final);
                let share = if is_hopeless { WALK_SHARE } else { WALK_SHARE * probability(-rest - 4.0) };
                may_list.then_some((share, efforts.nodes_to_walk?.max(efforts.of(chore))))
            }
            Chore::Solve => is_free.then_some((ENDING_SHARE, efforts.nodes_to_solve?.max(efforts.of(chore)))),
            Chore::Force => {
                let has_step =
                    |sieges: &[Siege; 2]| sieges[usize::from(rest > 0.0)].next_step(&self.position).is_some();
                let is_due = efforts.may_force
                    && efforts.nodes_to_solve.is_none()
                    && rest.abs() >= LEAST_LEAD
                    && self.sieges.as_deref().is_none_or(has_step);
                is_due.then_some((FORCE_SHARE, NODES_TO_FORCE))
            }
        }
    }

    /// Picks the turn for [`Chore::Start`] or [`Chore::Deepen`], and notes that a thread is below it.
    pub fn enter(&mut self, chore: Chore) -> (Position, u64) {
        if chore == Chore::Start {
            self.sort_waiting(self.waiting.len().saturating_sub(RECONSIDERED));
            let branch = OpenBranch { visitors: 1, ..self.waiting.pop().expect("a turn waits") };
            let end = branch.end;
            self.start(branch);
            return (end, 0);
        }
        let index = self.most_behind();
        let branch = &mut self.started[index];
        branch.visitors += 1;
        (branch.end, branch.work)
    }

    /// Notes that a thread is below the turn with this end, and returns false if that is not open.
    pub fn enter_at(&mut self, end: &Position) -> bool {
        if let Some(index) = self.waiting.iter().rposition(|branch| branch.end == *end) {
            let branch = self.waiting.remove(index);
            self.start(branch);
        }
        self.started.iter_mut().find(|branch| branch.end == *end).map(|branch| branch.visitors += 1).is_some()
    }

    /// The place of the turn under test that is furthest behind its share.
    ///
    /// Each line that is wanted has a share of its own. The others compete only with the turns that have had about as much
    /// work, since a longer test mostly lowers a value.
    fn most_behind(&self) -> usize {
        let ideas = || Vec::from_iter(self.started.iter().take(LINES_A_WANTED * self.wanted).map(OpenBranch::idea));
        let shown = (self.wanted > 1).then(|| varied(&ideas(), self.wanted));
        let shown = shown.as_deref().unwrap_or(&[0]);
        let least_shown = shown.last().map_or(0.0, |&last| self.started[last].value());
        let mut is_taken = [false; STAGES];
        let lead = |(index, branch): (usize, &OpenBranch)| {
            let (spent, share) = if shown.contains(&index) {
                (branch.work, FAVOURITE_SHARE)
            } else if is_taken[branch.stage()] {
                return None;
            } else {
                is_taken[branch.stage()] = branch.visitors == 0;
                let behind = (least_shown - branch.value()).clamp(0.0, 8.0);
                (self.efforts.by_stage[branch.stage()] + branch.work / 2, (-behind / TEMPERATURE).exp())
            };
            Some((((spent + NODES_TO_DEEPEN) * (1 + u64::from(branch.visitors))) as f32 / share, index))
        };
        let open = self.started.iter().enumerate().filter(|(_, branch)| !branch.after.is_final);
        open.filter_map(lead).min_by(|a, b| a.0.total_cmp(&b.0)).expect("a turn is open").1
    }
}
