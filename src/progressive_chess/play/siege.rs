//! The search for a forced win in the position that is asked about, cut into steps that any thread may take.
//!
//! A plan is a turn of the attacker, with the replies that are still open. Each step goes to the plan that looks
//! cheapest, and there to the strongest of those replies, so that a bad plan soon looks dear.

use foldhash::{HashMap, HashSet};

use super::ambition::{ATTEMPTS, Ambition};
use super::defence::{Defence, is_win};
use crate::rules::{Position, Turn};
use crate::search::Line;

/// Each attempt that fails makes a reply look so many times as dear.
const GROWTH: f32 = 4.0;

pub struct SiegePlan {
    /// Nothing if the defender is to move.
    pub turn: Option<Turn>,
    pub defence: Defence,
}

#[derive(Clone, Copy)]
pub enum SiegeStep {
    /// Look for more plans.
    Plan(Ambition),
    /// Look for a win at the end of an open reply.
    Punish(Position, Ambition),
}

#[derive(Default)]
pub struct Siege {
    plans: Vec<SiegePlan>,
    /// The attempts that have failed, and the positions that a thread is at. The besieged position stands for planning.
    failed: HashMap<Position, u8>,
    in_hand: HashSet<Position>,
}

impl Siege {
    fn failures(&self, position: &Position) -> u8 {
        self.failed.get(position).copied().unwrap_or(0)
    }

    /// In first attempts on a reply. Nothing if every attempt on one has failed.
    fn cost(&self, plan: &SiegePlan) -> Option<f32> {
        let failures = plan.defence.open.iter().map(|(_, end)| self.failures(end));
        failures.map(|failures| (failures < ATTEMPTS).then(|| GROWTH.powi(failures.into()))).sum()
    }

    fn cheapest(&self) -> Option<(f32, &SiegePlan)> {
        let costs = self.plans.iter().filter_map(|plan| Some((self.cost(plan)?, plan)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// How far the cheapest plan has got.
    pub fn progress(&self) -> String {
        let Some((_, SiegePlan { turn, defence })) = self.cheapest() else { return "no plan".into() };
        let failures: u32 = defence.open.iter().map(|(_, end)| u32::from(self.failures(end))).sum();
        let after = turn.as_ref().map_or(String::new(), |turn| format!(" after {turn}"));
        format!("open turns{after}: {}; failed attempts on them: {failures}", defence.open.len())
    }

    /// What is to be done next in the siege of a position, unless other threads are at it or nothing is left to try.
    pub fn next_step(&self, position: &Position) -> Option<SiegeStep> {
        let cheapest = self.cheapest();
        let attempt = self.failures(position);
        // A cheaper plan is not likely while this one is within what the last attempt allowed for.
        let allowed = Ambition::of_attempt(attempt.saturating_sub(1)).earlier.most_safe as f32;
        if attempt < ATTEMPTS && !self.in_hand.contains(position) && cheapest.is_none_or(|(cost, _)| cost > allowed) {
            return Some(SiegeStep::Plan(Ambition::of_attempt(attempt)));
        }
        let (_, end) = cheapest?.1.defence.open.iter().find(|(_, end)| !self.in_hand.contains(end))?;
        Some(SiegeStep::Punish(*end, Ambition::of_attempt(self.failures(end))))
    }

    /// The same, and notes that a thread is at it.
    pub fn begin(&mut self, position: &Position) -> Option<SiegeStep> {
        let step = self.next_step(position)?;
        self.in_hand.insert(if let SiegeStep::Punish(end, _) = step { end } else { *position });
        Some(step)
    }

    /// Notes that the thread is done with a position. A step that a limit has cut short is no attempt.
    pub fn end(&mut self, position: &Position, was_attempt: bool) {
        self.in_hand.remove(position);
        let failures = self.failed.entry(*position).or_default();
        *failures = failures.saturating_add(was_attempt.into());
    }

    /// The ends of the attacker's turns that are plans already.
    pub fn planned(&self) -> HashSet<Position> {
        self.plans.iter().map(|plan| plan.defence.position).collect()
    }

    pub fn add(&mut self, plans: Vec<SiegePlan>) {
        self.plans.extend(plans);
    }

    /// Takes in the proven line at the end of a reply.
    pub fn settle(&mut self, end: &Position, line: &Line) {
        if is_win(line) {
            self.plans.iter_mut().for_each(|plan| plan.defence.close(end, line));
        } else {
            self.failed.insert(*end, ATTEMPTS);
        }
    }

    /// A plan with no open reply.
    pub fn won(&self) -> Option<&SiegePlan> {
        self.plans.iter().find(|plan| plan.defence.open.is_empty())
    }

    pub fn bytes(&self) -> usize {
        let open: usize = self.plans.iter().map(|plan| plan.defence.open.capacity()).sum();
        (open + self.failed.capacity()) * 2 * size_of::<Position>()
    }
}

#[test]
fn each_step_goes_to_a_free_reply_of_the_cheapest_plan() {
    use crate::rules::ITALIAN;
    use crate::rules::testing::plain_turns_under;
    use crate::search::Verdict;

    let start = crate::notation::read_fen(&ITALIAN, "7k/8/8/8/8/8/8/KR6 w - - 0 1").unwrap();
    let turns = plain_turns_under(&ITALIAN, &start).into_iter().map(|(turn, end)| (Turn::from(&turn[..]), end));
    let turns: Vec<_> = turns.collect();
    let ends: Vec<_> = turns.iter().map(|(_, end)| *end).collect();
    let plan = |open: &[(Turn, Position)]| SiegePlan { turn: None, defence: Defence::new(start, open.to_vec()) };
    let punished = |siege: &mut Siege| match siege.begin(&start)? {
        SiegeStep::Punish(end, _) => ends.iter().position(|other| *other == end),
        SiegeStep::Plan(_) => panic!("a plan is within the first attempt's limit"),
    };
    let mut siege = Siege::default();
    assert!(matches!(siege.begin(&start), Some(SiegeStep::Plan(_))) && siege.next_step(&start).is_none());
    siege.end(&start, true);
    siege.add(vec![plan(&turns[..2]), plan(&turns[1..5])]);
    assert_eq!([(); 3].map(|()| punished(&mut siege)), [Some(0), Some(1), None]);

    siege.end(&ends[0], true);
    siege.end(&ends[1], true);
    siege.settle(&ends[1], &Line::mating(turns[1].0.clone()));
    assert_eq!(punished(&mut siege), Some(2));
    siege.settle(&ends[2], &Line::proven(Vec::new(), Verdict::Draw));
    assert_eq!(punished(&mut siege), Some(0));
    assert!(siege.won().is_none());
    assert_eq!(siege.progress(), "open turns: 1; failed attempts on them: 1");
    siege.settle(&ends[0], &Line::mating(turns[0].0.clone()));
    assert_eq!(siege.won().unwrap().defence.loss().unwrap().verdict, Verdict::Loss(2));
}
