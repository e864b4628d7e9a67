//! Alpha-beta over the candidates, with a hunt for mate at every node.

use super::candidates::{End, SeriesCandidates, estimate};
use super::choice::Choice;
use super::killers::MateKillers;
use super::round::Round;
use crate::progressive_chess::beam::Beam;
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::{Line, Meter, Report, ShardedTable, Verdict, Weight};

/// What earlier searches have learnt of a position.
#[derive(Clone)]
pub enum NodeKnowledge {
    Proven(Line),
    /// A hunt of so many nodes found no mate.
    Hunted(u64),
}

/// One thread's search.
pub struct Tree<'a> {
    pub rules: ProgressiveChess,
    pub notes: &'a ShardedTable<NodeKnowledge>,
    pub meter: Meter<'a>,
    pub killers: MateKillers,
    /// For one beam or one hunt.
    pub memory: usize,
    pub seed: u64,
}

impl Tree<'_> {
    pub fn candidates(&mut self, position: &Position, width: usize) -> Option<SeriesCandidates> {
        let width = width.min(Beam::widest(position, self.memory));
        SeriesCandidates::new(self.rules, position, width, self.seed, &mut self.meter)
    }

    /// The line that begins with the turn from `start` to `end`, and whether that took a search. Its rank is exact only
    /// from `alpha` to `beta`. Nothing if the meter runs out.
    pub fn judge(
        &mut self,
        start: &Position,
        end: &Position,
        turn: Turn,
        round: Round,
        window: [i32; 2],
    ) -> Option<(Line, bool)> {
        self.meter.count(1);
        self.meter.has_time().then_some(())?;
        if let Some(outcome) = self.rules.outcome(end) {
            let verdict = Report::game_over(outcome, !start.side()).verdict;
            return Some((Line::empty(verdict, 0).after(turn), false));
        }
        let hunted = match self.notes.read(end.key(), NodeKnowledge::clone) {
            Some(NodeKnowledge::Proven(line)) => return Some((line.after(turn), false)),
            Some(NodeKnowledge::Hunted(nodes)) => nodes,
            None => 0,
        };
        if let Some(mate) = self.killers.find(self.rules, end, &mut self.meter) {
            return Some((mating(mate).after(turn), false));
        }
        let before = self.meter.nodes();
        let line = self.search(end, hunted, round.for_reply(), [-window[1], -window[0]])?;
        if line.verdict != Verdict::Unknown {
            self.note(end, NodeKnowledge::Proven(line.clone()), self.meter.nodes() - before);
        }
        Some((line.after(turn), true))
    }

    /// The best line of a position, with what is proven of the position as its verdict.
    fn search(&mut self, position: &Position, hunted: u64, round: Round, window: [i32; 2]) -> Option<Line> {
        // Most turns fall to an easy mate or to a strong reply. Only the others are worth a long hunt.
        let quick_hunt = round.hunt() / 16;
        if round.depth() > 0
            && let Some(mate) = self.hunt(position, hunted, quick_hunt)
        {
            return Some(mating(mate));
        }
        let line = match round.depth() {
            0 => Line::empty(Verdict::Unknown, estimate(position)),
            _ => self.choose(position, round, window)?,
        };
        let is_in_doubt = line.verdict == Verdict::Unknown && line.rank() <= window[1];
        let mate = is_in_doubt.then(|| self.hunt(position, hunted, round.hunt())).flatten();
        mate.map(mating).or(self.meter.has_time().then_some(line))
    }

    fn choose(&mut self, position: &Position, round: Round, [alpha, beta]: [i32; 2]) -> Option<Line> {
        let (candidates, mut choice) = (self.candidates(position, round.width())?, Choice::new(round, 1));
        let mut ends = candidates.ends.iter();
        while choice.wants_more()
            && choice.bar() <= beta
            && let Some(end @ End { position: next, .. }) = ends.next()
        {
            let (line, was_searched) =
                self.judge(position, next, candidates.turn(end), round, [alpha.max(choice.bar()), beta])?;
            choice.add(line, was_searched);
        }
        let turns = candidates.is_complete().then_some(candidates.ends.len());
        let (verdict, lines) = choice.conclude(turns, ends.next().map(|end| candidates.turn(end)));
        lines.into_iter().next().map(|line| Line { verdict, ..line })
    }

    /// Looks for a mate, unless it has been `hunted` for about as many nodes before.
    fn hunt(&mut self, position: &Position, hunted: u64, nodes: u64) -> Option<Turn> {
        if hunted > nodes / 2 {
            return None;
        }
        let (before, hunt) = (self.meter.nodes(), Hunt::new(self.rules, position, self.memory, 1));
        let hunted = match hunt.work(&mut self.meter, nodes) {
            Finding::Mate(turn) => {
                self.killers.add(position, turn.clone());
                return Some(turn);
            }
            Finding::NoMate => u64::MAX,
            Finding::Open => hunted.max(self.meter.nodes() - before),
        };
        self.note(position, NodeKnowledge::Hunted(hunted), self.meter.nodes() - before);
        None
    }

    fn note(&self, position: &Position, note: NodeKnowledge, work: u64) {
        let bytes = match &note {
            NodeKnowledge::Proven(line) => line.turns.iter().map(|turn| 48 + size_of_val(&**turn)).sum(),
            NodeKnowledge::Hunted(_) => 0,
        };
        self.notes.put(position.key(), note, Weight { bytes, work }, |_, old| matches!(old, NodeKnowledge::Hunted(_)));
    }
}

/// The line of a series that mates.
pub fn mating(turn: Turn) -> Line {
    Line::empty(Verdict::Loss(0), 0).after(turn)
}
