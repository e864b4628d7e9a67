//! One thread's way down the shared tree, and back up with what it has learned.

use std::sync::Arc;

use parking_lot::Mutex;

use super::batch::nodes_to_walk;
use super::branch::{ClosedBranch, SeriesProspect};
use super::efforts::{Chore, Efforts};
use super::hunts::Hunted;
use super::killers::MateKillers;
use super::node::SeriesNode;
use super::replies::BestReplies;
use super::tables::SeriesTables;
use super::threats::Threats;
use crate::board::mix;
use crate::progressive_chess::mate::Finding;
use crate::proofs::checker::GameValue;
use crate::proofs::few_men::{EndingValue, FewMen, Unsolved};
use crate::rules::{Position, Rules};
use crate::search::{Budget, Line, Meter, Report, Verdict};

/// What looking up and updating a node costs, in moves.
const VISIT_NODES: u64 = 16;
/// A thread stays below a branch until it has added one part in this many to the work done there.
const STAY: u64 = 6;
/// About the nodes that it takes to solve an ending of three men, and one of four.
const NODES_TO_SOLVE: [u64; 2] = [4000, 200_000];
/// The nodes of the hunt that comes first. It finds a mate in the series at hand far sooner.
const HUNT_BEFORE_SOLVING: u64 = 5000;
/// With less memory than this, an ending of four men is solved only when it is on the board.
const MEMORY_FOR_FOUR: usize = 128 << 20;

/// One thread's search.
pub struct Tree<'a> {
    pub tables: &'a SeriesTables,
    pub meter: Meter<'a>,
    /// The first series that is not searched.
    pub horizon: u16,
    /// The last series that it has worked on.
    pub deepest: u16,
    /// The positions whose wins it has forced, each after those that its proof rests on.
    pub forced: Vec<Position>,
    pub(super) killers: MateKillers,
    pub(super) replies: BestReplies,
    /// For one beam, one walk or one short hunt.
    pub(super) memory: usize,
    pub(super) seed: u64,
}

impl<'a> Tree<'a> {
    /// For a thread of the current rayon pool, with no limit on the depth.
    pub fn new(tables: &'a SeriesTables, budget: &'a Budget, seed: u64) -> Tree<'a> {
        Tree {
            tables,
            meter: Meter::new(budget),
            horizon: u16::MAX,
            deepest: 0,
            forced: Vec::new(),
            killers: MateKillers::default(),
            replies: BestReplies::default(),
            memory: tables.memory / 8 / rayon::current_num_threads(),
            seed,
        }
    }

    /// Works on a position for about so many `nodes`, and returns its line if that is proven. If not, it returns the
    /// logarithm of the odds for the side to move. The game must not be over.
    pub fn prove(&mut self, position: &Position, nodes: u64) -> Result<Line, f32> {
        if FewMen::covers(position.board()) && self.known(position, position).is_none() {
            self.solve_first(position);
        }
        if let Some(line) = self.known(position, position) {
            return Ok(line);
        }
        let node = self.node(position);
        node.lock().efforts.may_force = true;
        match self.visit(&node, nodes) {
            SeriesProspect::Proven(line) => Ok(line),
            SeriesProspect::Open(belief) => Err(belief.value),
        }
    }

    /// What the rules, the tables or the killers say of a position that is reached from `start`. If the game has ended
    /// inside the series, the line is for the other side all the same.
    pub(super) fn known(&mut self, start: &Position, position: &Position) -> Option<Line> {
        let rules = self.tables.rules;
        self.meter.count(1);
        if let Some(outcome) = rules.outcome(position) {
            return Some(Line::proven(
                Vec::new(),
                Report::game_over(outcome, if start == position { start.side() } else { !start.side() }).verdict,
            ));
        }
        let proof = self.tables.proof(position).filter(|line| self.is_in_time(position, line));
        proof.or_else(|| self.killers.find(rules, position, &mut self.meter).map(Line::mating))
    }

    /// Whether the depth limit allows for a line.
    pub(super) fn is_in_time(&self, position: &Position, line: &Line) -> bool {
        line.is_within(self.horizon.saturating_sub(position.series()).max(1))
    }

    /// Works on an open position for about so many `nodes`, and on one job at least unless they are none.
    fn visit(&mut self, node: &Arc<Mutex<SeriesNode>>, nodes: u64) -> SeriesProspect {
        let until = self.meter.nodes().saturating_add(nodes);
        // A first visit ends here, unless it has nodes to spare or no turn to borrow.
        let until = if node.lock().efforts.total() == 0 && self.borrow_for(node) {
            until
        } else {
            until.max(self.meter.nodes() + nodes.min(1))
        };
        while self.meter.nodes() < until && node.lock().proven_line().is_none() && self.meter.has_time() {
            if !self.do_job(node, until - self.meter.nodes()) {
                break;
            }
        }
        self.leave(node)
    }

    /// Gives a node the turns that were best next door, and returns whether that has added any.
    fn borrow_for(&mut self, node: &Mutex<SeriesNode>) -> bool {
        let mut state = node.lock();
        if !state.known.is_empty() || state.efforts.nodes_to_walk.is_none() {
            return false;
        }
        let threats = Threats::default();
        let batch = self.replies.borrow(&self.tables.appraisal(&threats), &state.position, &mut self.meter);
        state.add(batch);
        !state.known.is_empty()
    }

    /// A node serves one depth limit only.
    fn key(&self, position: &Position) -> u64 {
        position.key() ^ mix(self.horizon.into(), 0x5be0_cd19_137e_2179)
    }

    pub(super) fn find_node(&self, position: &Position) -> Option<Arc<Mutex<SeriesNode>>> {
        self.tables.open.read(self.key(position), Arc::clone)
    }

    pub(super) fn node(&mut self, position: &Position) -> Arc<Mutex<SeriesNode>> {
        let tables = self.tables;
        self.meter.count(VISIT_NODES);
        self.deepest = self.deepest.max(position.series());
        let node = self.find_node(position).unwrap_or_else(|| {
            let walk = (position.series() + 1 < self.horizon).then(|| nodes_to_walk(&tables.rules, position));
            let is_four = position.board().occupied().len() > 3;
            let may_solve = FewMen::covers(position.board()) && (!is_four || tables.memory >= MEMORY_FOR_FOUR);
            let efforts = Efforts::new(walk, may_solve.then_some(NODES_TO_SOLVE[usize::from(is_four)]));
            let node = SeriesNode::new(*position, tables.network.outlook(position, tables.rules.0.0), efforts);
            let weight = node.weight();
            let node = Arc::new(Mutex::new(node));
            tables.open.put(self.key(position), Arc::clone(&node), weight, |_, _| false);
            node
        });
        node.lock().hunted = tables.hunted(position);
        node
    }

    /// Puts what is known of a node into the tables.
    pub(super) fn leave(&mut self, node: &Arc<Mutex<SeriesNode>>) -> SeriesProspect {
        let state = node.lock();
        let position = &state.position;
        let prospect = state.prospect();
        if let SeriesProspect::Proven(line) = &prospect {
            self.tables.add_proof(position, line.clone(), state.efforts.total());
            self.tables.open.remove(self.key(position));
        } else {
            self.tables.open.put(self.key(position), Arc::clone(node), state.weight(), |_, _| true);
        }
        if let Some(best) = state.favourite().or(state.waiting.last()).filter(|_| state.efforts.has_listed()) {
            self.replies.note(position, &best.turn);
        }
        prospect
    }

    /// Does the job that is due, with at most about so many `nodes` below a turn. Returns false if there was none.
    pub(super) fn do_job(&mut self, node: &Mutex<SeriesNode>, nodes: u64) -> bool {
        let mut state = node.lock();
        let position = state.position;
        let Some(chore) = state.next_chore() else {
            drop(state);
            self.meter.wait();
            return false;
        };
        let before = self.meter.nodes();
        state.efforts.begin(chore);
        match chore {
            Chore::Hunt => {
                drop(state);
                self.hunt_at(node, &position);
            }
            Chore::List => {
                let width = state.efforts.width();
                let threats = state.threats.clone();
                let known = state.known.clone();
                drop(state);
                let batch = self.list(&position, width, &threats, &known);
                let mut state = node.lock();
                state.efforts.widen();
                state.add(batch);
            }
            Chore::Walk => {
                let cursor = state.cursor;
                let known = state.known.clone();
                let nodes = state.efforts.of(chore).max(state.efforts.nodes_to_walk.unwrap_or(0));
                drop(state);
                let batch = self.walk(&position, cursor, &known, nodes);
                node.lock().add(batch);
            }
            Chore::Start | Chore::Deepen => {
                let (end, work) = state.enter(chore);
                drop(state);
                self.test(node, &position, &end, (work / STAY).min(nodes).max(1));
            }
            Chore::Force => {
                let wins = state.outlook().rest > 0.0;
                let step = state.siege(wins).begin(&position);
                drop(state);
                let line = step.and_then(|step| self.besiege(node, wins, step));
                let mut state = node.lock();
                state.proof = state.proof.take().or(line);
            }
            Chore::Solve => {
                let nodes = state.efforts.of(chore).max(4 * state.efforts.nodes_to_solve.unwrap_or(0));
                drop(state);
                let solved = self.solve_ending(&position, nodes);
                let mut state = node.lock();
                if solved != Err(Unsolved::Stopped) {
                    state.efforts.nodes_to_solve = None;
                }
                state.proof = state.proof.take().or(solved.ok().filter(|line| self.is_in_time(&position, line)));
            }
        }
        node.lock().efforts.end(chore, self.meter.nodes() - before);
        true
    }

    /// Goes on with the hunt of a node.
    pub(super) fn hunt_at(&mut self, node: &Mutex<SeriesNode>, position: &Position) {
        let finding = self.hunt(position);
        let mut state = node.lock();
        state.hunted = state.hunted.max(self.tables.hunted(position));
        match finding {
            Finding::Mate(mate) => {
                let end = self.tables.rules.play_all(position, &mate);
                state.close(ClosedBranch { line: Line::mating(mate), end, work: 0 });
            }
            Finding::NoMate => state.hunted = Hunted::ToTheEnd,
            Finding::Open => {}
        }
    }

    /// Gives so many `nodes` to the `end` of a turn that is under test.
    pub(super) fn test(&mut self, node: &Mutex<SeriesNode>, start: &Position, end: &Position, nodes: u64) {
        let before = self.meter.nodes();
        let prospect = match self.known(start, end) {
            Some(line) => SeriesProspect::Proven(line),
            None => {
                let next = self.node(end);
                self.visit(&next, nodes)
            }
        };
        node.lock().update(end, prospect, self.meter.nodes() - before);
    }

    /// Solves an ending that is on the board, with more memory than one inside the tree.
    pub(super) fn solve_first(&mut self, position: &Position) {
        if self.prove_by_mate(position, HUNT_BEFORE_SOLVING).is_none() {
            self.tables.few_men.lock().allow((self.tables.memory / 4 * 3).max(MEMORY_FOR_FOUR));
            let _ = self.solve_ending(position, u64::MAX);
        }
    }

    /// The work is kept even if the `nodes` are too few.
    fn solve_ending(&mut self, position: &Position, nodes: u64) -> Result<Line, Unsolved> {
        let last_node = self.meter.nodes().saturating_add(nodes);
        let meter = &mut self.meter;
        let mut few_men = match nodes {
            u64::MAX => Some(self.tables.few_men.lock()),
            _ => self.tables.few_men.try_lock(),
        };
        meter.count(VISIT_NODES);
        let EndingValue { value, length, turn } =
            few_men.as_mut().ok_or(Unsolved::Stopped)?.solve(position, &mut |moves| {
                meter.count(moves);
                meter.has_time() && meter.nodes() < last_node
            })?;
        let verdict = match value {
            GameValue::Win => Verdict::Win(length),
            GameValue::Draw => Verdict::Draw,
            GameValue::Loss => Verdict::Loss(length),
        };
        let line = Line::proven(vec![turn], verdict);
        self.tables.add_proof(position, line.clone(), NODES_TO_SOLVE[1]);
        Ok(line)
    }
}
