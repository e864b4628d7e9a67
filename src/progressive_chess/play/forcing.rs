//! The search for a forced win that is cheap to prove.
//!
//! The tree looks for the turn that wins most surely, and that may leave millions of replies which allow no mate. This
//! search wants one that leaves few replies, each of which loses by a mate or by another such turn. Below the first turn
//! of each side, which a [`Siege`](super::siege::Siege) keeps, it goes depth first.

use foldhash::HashSet;
use parking_lot::Mutex;

use super::ambition::Ambition;
use super::attack::Thrust;
use super::defence::is_win;
use super::node::SeriesNode;
use super::siege::{SiegePlan, SiegeStep};
use super::tree::Tree;
use crate::rules::{Position, Turn};
use crate::search::Line;

/// The attacker has at least so many turns, and more if they come no later than this series.
const FEWEST_TURNS: u16 = 2;
const LAST_MATE: u16 = 8;
/// A plan may leave so many times the open replies of the best one before it.
const SLACK: usize = 2;
/// The nodes of a last hunt, before a reply is met with a further turn.
const SECOND_LOOK: u64 = 200_000;

/// The attacker's turns from one in this series on, the mate included.
fn turns_from(series: u16) -> u16 {
    FEWEST_TURNS.max(LAST_MATE.saturating_sub(series) / 2 + 1)
}

impl Tree<'_> {
    /// Takes a step towards proving that the side to move wins, or else that it loses. Returns the line once that is done.
    pub(super) fn besiege(&mut self, node: &Mutex<SeriesNode>, wins: bool, step: SiegeStep) -> Option<Line> {
        let position = node.lock().position;
        let (subject, plans, line) = match step {
            SiegeStep::Plan(ambition) if wins && turns_from(position.series()) == FEWEST_TURNS => {
                (position, Vec::new(), self.press(&position, FEWEST_TURNS, ambition))
            }
            SiegeStep::Plan(ambition) => {
                let planned = node.lock().siege(wins).planned();
                (position, self.plan(&position, wins, ambition, &planned), None)
            }
            SiegeStep::Punish(end, ambition) => {
                (end, Vec::new(), self.punish(&end, turns_from(end.series()), ambition))
            }
        };
        let mut state = node.lock();
        let work = state.efforts.total();
        let siege = state.siege(wins);
        siege.end(&subject, self.meter.has_time());
        siege.add(plans);
        match line {
            Some(line) if subject == position => return Some(line),
            Some(line) => siege.settle(&subject, &line),
            None => {}
        }
        log::info!("forcing a win in series {}: {}", position.series(), siege.progress());
        let SiegePlan { turn, defence } = siege.won()?;
        let loss = defence.loss()?;
        self.tables.add_proof(&defence.position, loss.clone(), work);
        Some(turn.iter().cloned().fold(loss, Line::after))
    }

    /// The plans that leave few enough replies, other than those that are `planned`.
    fn plan(
        &mut self,
        position: &Position,
        wins: bool,
        ambition: Ambition,
        planned: &HashSet<Position>,
    ) -> Vec<SiegePlan> {
        let starts = match wins {
            true => self.attack(position, false, ambition).into_iter().map(|it| (Some(it.turn), it.end)).collect(),
            false => vec![(None, *position)],
        };
        let new = starts.into_iter().filter(|(_, end)| !planned.contains(end)).take(ambition.earlier_tried);
        let mut limit = ambition.earlier;
        let plan = |(turn, end)| {
            let defence = self.defence(&end, limit, &mut Vec::new())?;
            limit.most_safe = limit.most_safe.min(SLACK * defence.open.len());
            Some(SiegePlan { turn, defence })
        };
        new.filter_map(plan).collect()
    }

    /// The proven line after a reply that has stood a hunt.
    fn punish(&mut self, end: &Position, turns_left: u16, ambition: Ambition) -> Option<Line> {
        self.prove_by_mate(end, SECOND_LOOK).or_else(|| self.press(end, turns_left, ambition))
    }

    /// Tests turns until one is proven to mate within so many, its own included. A short attack that fails may take one
    /// turn more.
    pub(super) fn press(&mut self, position: &Position, turns_left: u16, ambition: Ambition) -> Option<Line> {
        let before = self.meter.nodes();
        let is_last = turns_left == FEWEST_TURNS;
        let tried = if is_last { usize::MAX } else { ambition.earlier_tried };
        let mut saves = Vec::new();
        for Thrust { turn, end, .. } in self.attack(position, is_last, ambition).into_iter().take(tried) {
            let parts = self.forced.len();
            if let Some(line) = self.refute(&end, turns_left - 1, ambition, &mut saves) {
                let line = line.after(turn);
                self.tables.add_proof(position, line.clone(), self.meter.nodes() - before);
                self.forced.push(*position);
                return Some(line);
            }
            self.forced.truncate(parts);
        }
        let longer = ambition.longer().filter(|_| is_last && self.meter.has_time())?;
        self.press(position, FEWEST_TURNS + 1, longer)
    }

    /// Proves that every turn of a position loses, to an attacker with so many turns left.
    fn refute(
        &mut self,
        position: &Position,
        turns_left: u16,
        ambition: Ambition,
        saves: &mut Vec<Turn>,
    ) -> Option<Line> {
        let before = self.meter.nodes();
        let mut defence =
            self.defence(position, if turns_left == 1 { ambition.last } else { ambition.earlier }, saves)?;
        while let Some(&(_, end)) = defence.open.first() {
            let win = ambition.and_lesser().find_map(|it| self.punish(&end, turns_left, it)).filter(is_win)?;
            defence.close(&end, &win);
        }
        let line = defence.loss()?;
        self.tables.add_proof(position, line.clone(), self.meter.nodes() - before);
        Some(line)
    }
}
