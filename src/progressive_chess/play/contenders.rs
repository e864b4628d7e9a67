//! The turns at the root that have been judged, and which of them to advise.

use super::score::MATED;
use super::tables::{Hunted, SeriesTables};
use crate::rules::Position;
use crate::search::{Idea, Line, Verdict, varied};

/// The runners-up that are kept, in case the better turns are refuted.
const RUNNERS_UP: usize = 64;
/// A turn that is not proven safe is held to be worse by one of these: the first if it has survived a long hunt, and the
/// next for each halving of that. Below the last, each halving adds a little more.
const RISKS: [i32; 6] = [200, 400, 600, 850, 1100, 1200];
const LONG_HUNT: u64 = 1 << 22;
const RISK_A_HALVING: i32 = 20;
/// What a proven loss is held to be worth, if it is slow.
const SLOW_LOSS: i32 = -2000;
/// A score that is only an upper bound is held to be too high by this much.
const BOUND_MARGIN: i32 = 100;

/// A turn at the root.
#[derive(Clone)]
pub struct Contender {
    pub line: Line,
    /// The position after the turn.
    pub end: Position,
    /// Whether the score was searched with the full window. Otherwise it may be too high.
    pub is_exact: bool,
    /// The nodes of the longest hunt that found no mate after it.
    hunted: u64,
}

impl Contender {
    pub fn new(line: Line, end: Position, is_exact: bool) -> Contender {
        Contender { line, end, is_exact, hunted: 0 }
    }

    pub fn idea(&self) -> Idea<'_> {
        Idea { turn: &self.line.turns[0], end: self.end, verdict: self.line.verdict }
    }

    /// What is held against the turn because it may allow a mate.
    fn risk(&self) -> i32 {
        let halvings = LONG_HUNT.ilog2().saturating_sub(self.hunted.max(1).ilog2()) as usize;
        let listed = halvings.min(RISKS.len() - 1);
        if self.line.safe.is_some() { 0 } else { RISKS[listed] + RISK_A_HALVING * (halvings - listed) as i32 }
    }

    /// The rank, less the risk. A slow loss is better than a turn that is all but sure to be mated at once.
    fn merit(&self) -> i32 {
        match self.line.verdict {
            Verdict::Unknown => self.line.score - self.risk() - if self.is_exact { 0 } else { BOUND_MARGIN },
            Verdict::Win(_) | Verdict::Draw | MATED => self.line.rank(),
            Verdict::Loss(series) => SLOW_LOSS - self.risk() + series as i32,
        }
    }

    fn look_up(&mut self, tables: &SeriesTables) {
        if let Some(proof) = tables.proof(&self.end).filter(|_| self.line.verdict != MATED) {
            self.line = Line { safe: self.line.safe, ..proof.after(self.line.turns[0].clone()) };
        }
        if let Hunted::For(nodes) = tables.hunted(&self.end) {
            self.hunted = self.hunted.max(nodes);
        }
        self.is_exact |= self.line.verdict != Verdict::Unknown;
        self.line.look_up_safety(&self.end, tables);
    }
}

pub struct Contenders<'a> {
    tables: &'a SeriesTables,
    /// The number of lines to report.
    wanted: usize,
    /// By rank, the best first.
    all: Vec<Contender>,
}

impl<'a> Contenders<'a> {
    pub fn new(tables: &'a SeriesTables, wanted: usize) -> Contenders<'a> {
        Contenders { tables, wanted, all: Vec::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Contender> {
        self.all.iter()
    }

    /// Adds a turn, with what the tables know of it. It takes the place of one that ends in the same position.
    pub fn add(&mut self, mut new: Contender) {
        if let Some(index) = self.all.iter().position(|old| old.end == new.end) {
            let old = self.all.remove(index);
            new.hunted = new.hunted.max(old.hunted);
            new.line.safe = new.line.safe.or(old.line.safe);
        }
        new.look_up(self.tables);
        self.all.insert(self.all.partition_point(|better| better.line.rank() >= new.line.rank()), new);
        if self.all.len() > 2 * self.wanted + RUNNERS_UP {
            let worst = (0..self.all.len()).rev().min_by_key(|&index| self.all[index].merit());
            self.all.remove(worst.expect("the list is full"));
        }
    }

    /// The turns to report if none of them allowed a mate.
    pub fn favourites(&self) -> Vec<Contender> {
        self.varied(self.all.iter().collect())
    }

    /// The turns to report, when the risk of a mate is counted. A twin gives way only to a turn that is tested as well.
    pub fn advice(&self) -> Vec<Contender> {
        let mut ranked: Vec<&Contender> = self.all.iter().collect();
        ranked.sort_by_key(|contender| -contender.merit());
        let greatest_risk = ranked.iter().take(self.wanted).map(|contender| contender.risk()).max().unwrap_or(0);
        ranked.retain(|contender| contender.risk() <= greatest_risk);
        self.varied(ranked)
    }

    /// Whether the advice could not be any safer.
    pub fn has_enough_safe(&self) -> bool {
        let is_good = |contender: &&Contender| contender.line.safe == Some(true) && !contender.line.is_lost();
        self.advice().iter().filter(is_good).count() >= self.wanted
    }

    /// Whether a turn that would be advised is neither proven safe nor refuted.
    pub fn is_advice_in_doubt(&self) -> bool {
        self.advice().iter().any(|contender| contender.line.safe.is_none())
    }

    /// Whether any turn is not yet known to lose.
    pub fn has_survivor(&self) -> bool {
        self.all.iter().any(|contender| !contender.line.is_lost())
    }

    /// The turns that do not lose, and are no twins of better ones.
    pub fn ideas(&self) -> Vec<&Contender> {
        let mut ideas: Vec<&Contender> = Vec::new();
        for contender in self.all.iter().filter(|contender| !contender.line.is_lost()) {
            if !ideas.iter().any(|better| better.idea().is_twin_of(&contender.idea())) {
                ideas.push(contender);
            }
        }
        ideas
    }

    fn varied(&self, ranked: Vec<&Contender>) -> Vec<Contender> {
        let ideas: Vec<Idea> = ranked.iter().map(|contender| contender.idea()).collect();
        varied(&ideas, self.wanted).into_iter().map(|index| ranked[index].clone()).collect()
    }
}
