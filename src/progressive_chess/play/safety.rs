//! Making sure that the advice allows no mate.
//!
//! Alpha-beta gives each turn only a short hunt, and so it favours the turns whose refutation is hard to find. After each
//! round its favourites get a long hunt. If too few of them are safe, other turns are tried, and the best survivor gets
//! a longer hunt still.

use parking_lot::Mutex;

use super::contenders::{Contender, Contenders};
use super::queue::TurnQueue;
use super::root::SeriesRoot;
use super::round::Round;
use super::score::MATED;
use super::tables::Hunted;
use super::threats::Threats;
use super::tree::{FULL_WINDOW, Tree};
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, Rules};
use crate::search::{Line, Verdict};

/// The unfinished hunts that are kept, to go on with in the next round.
const KEPT_HUNTS: usize = 3;
/// The beam for other turns is one position wider for each so many nodes that their tests may take. It then costs about
/// a third as much as they do.
const NODES_A_WIDTH: u64 = 600;

/// The hunt for a mate after one turn, on every thread.
struct LongHunt {
    position: Position,
    hunt: Hunt,
    nodes: u64,
}

/// What the tests for safety keep from one round to the next.
pub struct SafetySearch {
    threats: Threats,
    /// The longest first.
    unfinished: Vec<LongHunt>,
    /// For one long hunt.
    memory: usize,
}

impl SafetySearch {
    pub fn new(memory: usize) -> SafetySearch {
        SafetySearch { threats: Threats::default(), unfinished: Vec::new(), memory: memory / (KEPT_HUNTS + 1) }
    }

    /// Does the work of one round. When the search `is_late`, a new round could not test what it found, so this goes on
    /// for as long as the advice is in doubt.
    pub fn run(&mut self, root: &mut SeriesRoot, round: Round, is_late: impl Fn(u64) -> bool) {
        self.test_each(root, round, Contenders::favourites, round.favourite_hunt());
        let is_due = |root: &SeriesRoot| root.verdict == Verdict::Unknown && !root.contenders.has_enough_safe();
        let mut has_more_turns = true;
        if is_due(root) && !(is_late(root.nodes()) && root.contenders.is_advice_in_doubt()) {
            has_more_turns = self.try_other_turns(root, round);
        }
        while is_due(root) && root.has_time() {
            self.test_each(root, round, Contenders::advice, round.advice_hunt());
            if !is_late(root.nodes()) {
                break;
            } else if root.contenders.is_advice_in_doubt() {
                root.hunt_own_mate(round.own_hunt());
            } else if has_more_turns && !root.contenders.has_survivor() {
                has_more_turns = self.try_other_turns(root, round);
            } else {
                break;
            }
        }
    }

    /// Hunts for so many `nodes` after each of the `chosen` turns. When one is refuted, a runner-up takes its place.
    fn test_each<'a>(
        &mut self,
        root: &mut SeriesRoot<'a>,
        round: Round,
        chosen: fn(&Contenders<'a>) -> Vec<Contender>,
        nodes: u64,
    ) {
        let mut tested: Vec<Position> = Vec::new();
        let hunts = (1 + root.wanted) * root.trees.len();
        let last_node = root.nodes().saturating_add(nodes.saturating_mul(hunts as u64));
        while root.nodes() < last_node && root.has_time() {
            let is_due = |it: &Contender| it.line.safe.is_none() && !tested.contains(&it.end);
            let Some(contender) = chosen(&root.contenders).into_iter().find(is_due) else { break };
            tested.push(contender.end);
            self.hunt(root, &contender.end, nodes);
            root.contenders.add(contender.clone());
            let turn = contender.line.turns[0].clone();
            if !contender.is_exact
                && let Some((line, _)) =
                    root.trees[0].lock().judge(root.position, &contender.end, turn, round, FULL_WINDOW)
            {
                root.contenders.add(Contender::new(line, contender.end, true));
            }
        }
        root.notice_win();
    }

    /// Gives the hunt in one position so many more `nodes` on each thread, and puts what it finds into the tables.
    fn hunt(&mut self, root: &SeriesRoot, position: &Position, nodes: u64) {
        if root.rules.outcome(position).is_some() {
            return root.tables.add_hunt(position, Hunted::ToTheEnd, 0);
        }
        let mut long = match self.unfinished.iter().position(|long| long.position == *position) {
            Some(index) => self.unfinished.remove(index),
            None if root.trees[0].lock().has_known_mate(position) => return,
            None => {
                let hunt = Hunt::new(root.rules, position, self.memory, root.trees.len());
                LongHunt { position: *position, hunt, nodes: 0 }
            }
        };
        let before = root.nodes();
        rayon::broadcast(|thread| root.trees[thread.index()].lock().work_on(&long.hunt, long.nodes, nodes));
        long.nodes += root.nodes() - before;
        let finding = long.hunt.finding();
        root.trees.iter().for_each(|tree| tree.lock().remember(position, &finding, long.nodes));
        match finding {
            Finding::Mate(mate) => self.threats.add(position, &mate),
            Finding::NoMate => {}
            Finding::Open => {
                self.unfinished.truncate(KEPT_HUNTS - 1);
                self.unfinished.insert(self.unfinished.partition_point(|other| other.nodes > long.nodes), long);
            }
        }
    }

    /// Lists turns that avoid the mates found so far. Each thread tries them until one survives its hunt.
    /// Returns whether any were left untried.
    fn try_other_turns(&mut self, root: &mut SeriesRoot, round: Round) -> bool {
        let nodes = round.other_turns(root.contenders.has_survivor());
        let width = usize::try_from(nodes / NODES_A_WIDTH).unwrap_or(usize::MAX);
        let Some(candidates) = root.trees[0].lock().candidates(root.position, width, &self.threats) else {
            return false;
        };
        let queue = Mutex::new(TurnQueue::new(&candidates.ends, root.position.side(), &mut self.threats));
        let contenders = Mutex::new(&mut root.contenders);
        rayon::broadcast(|thread| {
            let mut tree = root.trees[thread.index()].lock();
            let last_node = tree.meter.nodes() + nodes;
            let mut survivors = 0;
            while survivors < root.wanted && tree.meter.nodes() < last_node && tree.meter.has_time() {
                let Some(end) = queue.lock().pop() else { break };
                if contenders.lock().iter().any(|it| it.end == end.position && it.is_exact) {
                    continue;
                }
                let finding = match tree.rules.outcome(&end.position) {
                    Some(_) => Finding::NoMate,
                    None if tree.has_known_mate(&end.position) => continue,
                    None => tree.hunt(&end.position, round.favourite_hunt()),
                };
                if let Finding::Mate(mate) = finding {
                    queue.lock().add_threat(&end.position, &mate);
                    continue;
                }
                let turn = candidates.turn(end);
                let survivor = match tree.judge(root.position, &end.position, turn.clone(), round, FULL_WINDOW) {
                    Some((line, _)) => Contender::new(line, end.position, true),
                    None => Contender::new(Line::unsearched(turn, end.estimate), end.position, false),
                };
                survivors += usize::from(!survivor.line.is_lost());
                contenders.lock().add(survivor);
            }
        });
        let has_more = queue.into_inner().pop().is_some();
        root.notice_win();
        has_more
    }
}

impl Tree<'_> {
    /// Whether the tables or the killers have a mate for the side to move.
    fn has_known_mate(&mut self, position: &Position) -> bool {
        self.meter.count(1);
        if self.tables.proof(position).is_some_and(|line| line.verdict.of_turn(false) == MATED) {
            return true;
        }
        let before = self.meter.nodes();
        let mate = self.killers.find_before_hunt(self.rules, position, &mut self.meter);
        mate.map(|mate| self.tables.add_proof(position, Line::mating(mate), self.meter.nodes() - before)).is_some()
    }
}
