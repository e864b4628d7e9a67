//! An open position: its turns, and the value that they add up to.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::batch::{TurnBatch, WalkCursor};
use super::branch::{Belief, ClosedBranch, MATED, OpenBranch, SeriesProspect};
use super::efforts::Efforts;
use super::hunts::Hunted;
use super::siege::Siege;
use super::threats::Threats;
use crate::progressive_chess::eval::{LONGEST_ODDS, Outlook};
use crate::rules::Position;
use crate::search::{Line, Verdict, Weight};

/// The share of the mates that a hunt misses falls by this power of its nodes, in units of so many.
const MISSED_POWER: f32 = 0.5;
const MISSED_NODES: f32 = 2000.0;
/// The search prefers the turns whose mates the network overlooks, so the odds of a mate count as at least this.
const LEAST_MATE: f32 = -4.0;
/// A turn that waits is held to be worse than it looks by this, beside one that is under test.
const WAITING_DOUBT: f32 = 0.15;
/// A beam is taken to find a turn that is better by this than one that is borrowed from next door.
const BORROWED_GAIN: f32 = 0.1;
/// The network's own estimate weighs as much as a search of so many nodes.
const PRIOR_NODES: f32 = 500.0;
/// What a turn that is proven to lose counts as, when the estimates are held against the tests.
const LOST_VALUE: f32 = -7.0;

pub struct SeriesNode {
    pub position: Position,
    pub prior: Outlook,
    pub hunted: Hunted,
    /// The turns that are under test, the best first.
    pub started: Vec<OpenBranch>,
    /// Those that wait for their test, the most promising last.
    pub waiting: Vec<OpenBranch>,
    /// The best of the turns that are proven, the best first.
    pub closed: Vec<ClosedBranch>,
    /// The number of lines that are wanted of it.
    pub wanted: usize,
    pub is_root: bool,
    /// The keys of the ends of all those, and of the proven ones that have been dropped.
    pub known: HashSet<u64>,
    /// Whether no other turn is left, but for some that lose.
    pub is_all_listed: bool,
    pub cursor: WalkCursor,
    /// The turns that are proven to lose.
    pub refuted: u32,
    /// The mates that they allow.
    pub threats: Threats,
    /// By how much all tested turns have fallen short of their estimates, in all.
    shortfall: f32,
    /// The result, if it is known in another way than by the turns.
    pub proof: Option<Line>,
    pub efforts: Efforts,
    /// For the loss of the side to move and for its win, once either is begun.
    pub sieges: Option<Box<[Siege; 2]>>,
}

impl SeriesNode {
    pub fn new(position: Position, prior: Outlook, efforts: Efforts) -> SeriesNode {
        SeriesNode {
            position,
            prior,
            hunted: Hunted::For(0),
            started: Vec::new(),
            waiting: Vec::new(),
            closed: Vec::new(),
            wanted: 1,
            is_root: false,
            known: HashSet::default(),
            is_all_listed: false,
            cursor: WalkCursor::default(),
            refuted: 0,
            threats: Threats::default(),
            shortfall: 0.0,
            proof: None,
            efforts,
            sieges: None,
        }
    }

    pub fn siege(&mut self, wins: bool) -> &mut Siege {
        &mut self.sieges.get_or_insert_default()[usize::from(wins)]
    }

    pub fn prospect(&self) -> SeriesProspect {
        let belief =
            || Belief { value: self.outlook().value(), is_desperate: self.is_desperate(), is_final: self.is_final() };
        self.proven_line().map_or_else(|| SeriesProspect::Open(belief()), |line| SeriesProspect::Proven(line.clone()))
    }

    /// The line that proves the result of the position.
    pub fn proven_line(&self) -> Option<&Line> {
        let has_no_other = self.is_all_listed && self.started.is_empty() && self.waiting.is_empty();
        let best = self.closed.first().map(|closed| &closed.line);
        let by_turns = best.filter(|line| has_no_other || matches!(line.verdict, Verdict::Win(_)));
        by_turns.into_iter().chain(&self.proof).max_by_key(|line| line.rank())
    }

    pub fn is_desperate(&self) -> bool {
        self.started.is_empty() && self.closed.first().is_some_and(|best| best.line.is_lost())
    }

    /// The network's estimates, as the search has bettered them.
    pub fn outlook(&self) -> Outlook {
        let mate = match self.hunted {
            Hunted::For(nodes) => {
                self.prior.mate.max(LEAST_MATE) - MISSED_POWER * (nodes as f32 / MISSED_NODES).ln_1p()
            }
            Hunted::ToTheEnd => -2.0 * LONGEST_ODDS,
        };
        let tested = self.favourite().map(OpenBranch::value);
        let drawn = self.closed.first().filter(|best| !best.line.is_lost()).map(|_| 0.0);
        let untested = self.best_untested().map(|value| value - if tested.is_some() { WAITING_DOUBT } else { 0.0 });
        let by_turns = [tested, drawn, untested].into_iter().flatten().reduce(f32::max);
        let by_turns = by_turns.or((self.refuted > 0).then_some(LOST_VALUE)).unwrap_or(self.prior.rest);
        if !self.efforts.has_listed() && self.started.is_empty() {
            // A borrowed turn shows only what the position is worth at least.
            return Outlook {
                mate,
                rest: self.prior.rest.max(by_turns + if self.waiting.is_empty() { 0.0 } else { BORROWED_GAIN }),
            };
        }
        let trust = 1.0 / (1.0 + self.efforts.on_turns() as f32 / PRIOR_NODES);
        Outlook { mate, rest: by_turns + (self.prior.rest - by_turns) * trust }
    }

    /// What the next turn to be tested is worth, if it falls short of its estimate as those before it did.
    pub fn best_untested(&self) -> Option<f32> {
        let tests = self.started.len() as f32 + self.refuted as f32;
        Some((self.waiting.last()?.estimate - self.shortfall.max(0.0) / (tests + 1.0)).max(LOST_VALUE))
    }

    /// The turn to believe in, of those that are under test.
    pub fn favourite(&self) -> Option<&OpenBranch> {
        self.started.first()
    }

    /// Takes in what a listing has found.
    pub fn add(&mut self, TurnBatch { open, closed, is_all, cursor }: TurnBatch) {
        self.is_all_listed |= is_all;
        self.cursor = cursor.unwrap_or(self.cursor);
        closed.into_iter().for_each(|branch| self.close(branch));
        self.waiting.extend(open.into_iter().filter(|branch| self.known.insert(branch.end.key())));
        self.sort_waiting(0);
    }

    /// Orders the waiting turns from this place on, by what is now known of the threats.
    pub fn sort_waiting(&mut self, first: usize) {
        let side = self.position.side();
        self.waiting[first..].sort_by_cached_key(|branch| branch.promise(&self.threats, side));
    }

    /// Takes in what `work` nodes have shown of the position after a turn that is under test.
    pub fn update(&mut self, end: &Position, prospect: SeriesProspect, work: u64) {
        let Some(index) = self.started.iter().position(|branch| branch.end == *end) else { return };
        let mut branch = self.started.remove(index);
        branch.visitors = branch.visitors.saturating_sub(1);
        self.efforts.by_stage[branch.stage()] += if index < self.wanted { 0 } else { work };
        branch.work += work;
        match prospect {
            SeriesProspect::Open(belief) => {
                let before = branch.after.value;
                branch.believe(belief, work);
                self.shortfall += branch.after.value - before;
                self.start(branch);
            }
            SeriesProspect::Proven(line) => {
                let value = branch.value();
                let line = line.after(branch.turn);
                if line.is_lost() {
                    self.refuted += 1;
                    self.shortfall += value - LOST_VALUE;
                }
                if let (MATED, [_, mate]) = (line.verdict, &line.turns[..]) {
                    self.threats.add(end, mate);
                }
                self.close(ClosedBranch { line, end: branch.end, work: branch.work });
            }
        }
    }

    /// Puts a turn among those that are under test.
    pub fn start(&mut self, branch: OpenBranch) {
        self.started.insert(self.started.partition_point(|better| better.merit() >= branch.merit()), branch);
    }

    /// Of two losses that are as long, the one that was harder to find is the better.
    pub fn close(&mut self, branch: ClosedBranch) {
        self.closed.retain(|old| old.end != branch.end);
        let order = |closed: &ClosedBranch| Reverse((closed.line.rank(), closed.work));
        self.closed.insert(self.closed.partition_point(|better| order(better) <= order(&branch)), branch);
        self.closed.truncate(self.wanted);
    }

    pub fn weight(&self) -> Weight {
        let branches = self.started.capacity() + self.waiting.capacity() + 4 * self.closed.len();
        let bytes_a_branch = size_of::<OpenBranch>() + 16 + 2 * usize::from(self.position.series());
        let bytes =
            size_of::<SeriesNode>() + branches * bytes_a_branch + 10 * self.known.capacity() + self.threats.bytes();
        let sieges = self.sieges.iter().flat_map(|sieges| &**sieges).map(Siege::bytes);
        Weight { bytes: bytes + sieges.sum::<usize>(), work: self.efforts.total() }
    }
}
