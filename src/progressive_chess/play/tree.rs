//! Alpha-beta over the candidates, with a hunt for mate at every node.

use super::candidates::{SeriesCandidates, estimate};
use super::choice::Choice;
use super::killers::MateKillers;
use super::round::Round;
use super::tables::{Hunted, SeriesTables};
use super::threats::Threats;
use crate::progressive_chess::beam::Beam;
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::{INFINITE, Line, Meter, Report, Verdict};

/// The window in which every rank is exact.
pub const FULL_WINDOW: [i32; 2] = [-INFINITE, INFINITE];
/// The nodes of the first spell of a hunt, and the part of each spell that goes to the pictures of the killers.
const SHORTEST_SPELL: u64 = 8192;
const PICTURES_ONE_IN: u64 = 4;

/// One thread's search.
pub struct Tree<'a> {
    pub rules: ProgressiveChess,
    pub tables: &'a SeriesTables,
    pub meter: Meter<'a>,
    pub killers: MateKillers,
    /// For one beam or one hunt.
    pub memory: usize,
    pub seed: u64,
}

impl Tree<'_> {
    /// The turns that look best, and run into the fewest of the `threats`.
    pub fn candidates(&mut self, position: &Position, width: usize, threats: &Threats) -> Option<SeriesCandidates> {
        let width = width.min(Beam::widest(position, self.memory));
        SeriesCandidates::new(self.rules, position, width, self.seed, threats, &mut self.meter)
    }

    /// The line that begins with the turn from `start` to `end`, and whether that took a search. Its rank is exact only
    /// from `alpha` to `beta`. Nothing if the meter runs out.
    pub fn judge(
        &mut self,
        start: &Position,
        end: &Position,
        turn: Turn,
        round: Round,
        [alpha, beta]: [i32; 2],
    ) -> Option<(Line, bool)> {
        debug_assert!(-INFINITE <= alpha && alpha <= beta && beta <= INFINITE);
        debug_assert!(round.depth() > 0);
        debug_assert_eq!(self.rules.play_all(start, &turn), *end);

        self.meter.count(1);
        self.meter.has_time().then_some(())?;
        if let Some(outcome) = self.rules.outcome(end) {
            let verdict = Report::game_over(outcome, !start.side()).verdict;
            return Some((Line::empty(verdict, 0).after(turn), false));
        }
        if let Some(line) = self.tables.proof(end) {
            return Some((line.after(turn), false));
        }
        if let Some(mate) = self.killers.find(self.rules, end, &mut self.meter) {
            return Some((Line::mating(mate).after(turn), false));
        }
        let before = self.meter.nodes();
        let line = self.search(end, round.for_reply(), [-beta, -alpha])?;
        if line.verdict != Verdict::Unknown {
            self.tables.add_proof(end, line.clone(), self.meter.nodes() - before);
        }
        Some((line.after(turn), true))
    }

    /// The best line of a position, with what is proven of the position as its verdict.
    fn search(&mut self, position: &Position, round: Round, [alpha, beta]: [i32; 2]) -> Option<Line> {
        debug_assert!(alpha <= beta);
        debug_assert_eq!(position.moves_made(), 0);

        // Most turns fall to an easy mate or to a strong reply. Only the others are worth a long hunt.
        let quick_hunt = round.hunt() / 16;
        if round.depth() > 0
            && let Finding::Mate(mate) = self.hunt(position, quick_hunt)
        {
            return Some(Line::mating(mate));
        }
        let line = match round.depth() {
            0 => Line::empty(Verdict::Unknown, estimate(position)),
            _ => self.choose(position, round, [alpha, beta])?,
        };
        if line.verdict == Verdict::Unknown
            && line.rank() <= beta
            && let Finding::Mate(mate) = self.hunt(position, round.hunt())
        {
            return Some(Line::mating(mate));
        }
        self.meter.has_time().then_some(line)
    }

    fn choose(&mut self, position: &Position, round: Round, [alpha, beta]: [i32; 2]) -> Option<Line> {
        let candidates = self.candidates(position, round.width(), &Threats::default())?;
        let mut choice = Choice::new(round, 1, 0);
        let mut ends = candidates.ends.iter();
        while choice.wants_more()
            && choice.alpha() <= beta
            && let Some(end) = ends.next()
        {
            let window = [alpha.max(choice.alpha()), beta];
            let (line, was_searched) = self.judge(position, &end.position, candidates.turn(end), round, window)?;
            choice.add(line, was_searched);
        }
        let turns = candidates.is_complete().then_some(candidates.ends.len());
        choice.conclude(turns, ends.next().map(|end| candidates.turn(end)))
    }

    /// Looks for a mate for so many `nodes`, unless an earlier hunt took about as many.
    pub fn hunt(&mut self, position: &Position, nodes: u64) -> Finding {
        match self.tables.hunted(position) {
            Hunted::ToTheEnd => return Finding::NoMate,
            Hunted::For(earlier) if earlier > nodes / 2 => return Finding::Open,
            Hunted::For(_) => {}
        }
        let before = self.meter.nodes();
        let finding = self.work_on(&Hunt::new(self.rules, position, self.memory, 1), 0, nodes);
        self.remember(position, &finding, self.meter.nodes() - before);
        finding
    }

    /// Gives so many `nodes` to a hunt that has had `earlier` ones. Between its ever longer spells, the pictures of the
    /// killers are tried.
    pub fn work_on(&mut self, hunt: &Hunt, earlier: u64, nodes: u64) -> Finding {
        let first_node = self.meter.nodes();
        loop {
            let spent = self.meter.nodes() - first_node;
            if hunt.finding() != Finding::Open || spent >= nodes || !self.meter.has_time() {
                return hunt.finding();
            }
            let spell = (2 * (earlier + spent)).max(SHORTEST_SPELL).min(nodes - spent);
            let for_pictures = spell / PICTURES_ONE_IN;
            if hunt.work(&mut self.meter, spell - for_pictures) == Finding::Open
                && let Some(mate) =
                    self.killers.find_similar(self.rules, hunt.start(), for_pictures, self.memory / 4, &mut self.meter)
            {
                hunt.end_with(mate);
            }
        }
    }

    /// Keeps what a hunt of so many `nodes` has found.
    pub fn remember(&mut self, position: &Position, finding: &Finding, nodes: u64) {
        match finding {
            Finding::Mate(turn) => {
                self.killers.add(self.rules, position, turn.clone());
                self.tables.add_proof(position, Line::mating(turn.clone()), nodes);
            }
            Finding::NoMate => self.tables.add_hunt(position, Hunted::ToTheEnd, nodes),
            Finding::Open => self.tables.add_hunt(position, Hunted::For(nodes), nodes),
        }
    }
}
