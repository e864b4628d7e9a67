//! The search for a forced win that is cheap to prove.
//!
//! The tree looks for the turn that wins most surely, and that may leave millions of replies which allow no mate. This
//! search wants one that leaves few replies, each of which loses by a mate or by another such turn. It goes depth first. A
//! few beams rule out nearly every turn, and only one that passes them has all its replies walked through.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::ambition::Ambition;
use super::batch::about_turns;
use super::candidates::SeriesCandidates;
use super::threats::Threats;
use super::tree::Tree;
use crate::board::Move;
use crate::rules::{Position, Rules, Turn, Walk};
use crate::search::{Line, Verdict};

/// The attacker has at least so many turns, and more if they come no later than this series.
const FEWEST_TURNS: u16 = 2;
const LAST_MATE: u16 = 8;
/// The beams that sift a turn: the width of each, the replies that it tests, and the nodes of their hunts.
const SIEVES: [(usize, usize, u64); 3] = [(4, 8, 1500), (24, 40, 5000), (300, 1000, 40_000)];
/// The nodes of a last hunt, before a reply is met with a further turn.
const SECOND_LOOK: u64 = 200_000;
/// The attacker's turns come from a beam of this width. Up to the first of these series a walk adds all others, and up to
/// the second those that check, out of at most so many.
const ATTACK_WIDTH: usize = 400;
const LAST_QUIET_SERIES: u16 = 4;
const LAST_WALKED_SERIES: u16 = 6;
const MOST_WALKED: usize = 2_000_000;
/// What counts against a turn for each factor of e in the number of its replies, beside the logarithm of its odds.
const SIZE_COST: f32 = 1.3;

/// The attacker's turns in one position that have not been ruled out, the most promising last.
pub struct Attack {
    position: Position,
    /// The attacker's turns from here on, the mate included.
    turns_left: u16,
    ambition: Ambition,
    turns: Vec<(Turn, Position)>,
}

impl Tree<'_> {
    /// Tries to prove that the side to move wins, or else that it loses. The game must not be over.
    pub(super) fn force(&mut self, position: &Position, wins: bool, ambition: Ambition) -> Option<Line> {
        let first = position.series() + u16::from(!wins);
        let turns_left = FEWEST_TURNS.max(LAST_MATE.saturating_sub(first) / 2 + 1);
        if wins {
            let attack = self.attack(position, turns_left, ambition);
            self.press(attack)
        } else {
            self.looks_lost(position, turns_left, ambition).then(|| self.refute_all(position, turns_left, ambition))?
        }
    }

    pub(super) fn attack(&mut self, position: &Position, turns_left: u16, ambition: Ambition) -> Attack {
        let tables = self.tables;
        let rules = tables.rules;
        let mut turns = Vec::new();
        let mut consider = |turn: &[Move], end: &Position| {
            let replies = about_turns(&rules, end);
            if replies <= ambition.most_replies && rules.outcome(end).is_none() {
                let cost = tables.network.outlook(end, rules.0.0).value() + SIZE_COST * replies.ln();
                turns.push((cost, Turn::from(turn), *end));
            }
        };
        if let Some(list) = self.beam(position, ATTACK_WIDTH) {
            list.ends.iter().for_each(|end| consider(&list.branch(end).turn, &end.position));
        }
        let mut walked = 0;
        self.for_each_turn(position, |_, turn, end| {
            if position.series() <= LAST_QUIET_SERIES || rules.is_check(end) {
                consider(turn, end);
            }
            walked += 1;
            if walked < MOST_WALKED && position.series() <= LAST_WALKED_SERIES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        turns.dedup_by_key(|(.., end)| *end);
        turns.truncate(if turns_left == FEWEST_TURNS { ambition.last_tried } else { ambition.earlier_tried });
        Attack {
            position: *position,
            turns_left,
            ambition,
            turns: turns.into_iter().rev().map(|(_, turn, end)| (turn, end)).collect(),
        }
    }

    fn beam(&mut self, position: &Position, width: usize) -> Option<SeriesCandidates> {
        let threats = Threats::default();
        SeriesCandidates::new(
            &self.tables.appraisal(&threats),
            position,
            width,
            self.memory,
            self.seed,
            &mut self.meter,
        )
    }

    /// Drops turns until the next one passes the sieves. Returns whether there is one.
    fn sift(&mut self, attack: &mut Attack) -> bool {
        while let Some((_, end)) = attack.turns.last().filter(|_| self.meter.has_time()) {
            if self.looks_lost(end, attack.turns_left - 1, attack.ambition) {
                return true;
            }
            attack.turns.pop();
        }
        false
    }

    /// Goes on with an attack until one of its turns is proven to win. A short one that fails may take one turn more.
    pub(super) fn press(&mut self, mut attack: Attack) -> Option<Line> {
        let before = self.meter.nodes();
        while self.sift(&mut attack) {
            let (turn, end) = attack.turns.pop()?;
            if let Some(line) = self.refute_all(&end, attack.turns_left - 1, attack.ambition) {
                let line = line.after(turn);
                self.tables.add_proof(&attack.position, line.clone(), self.meter.nodes() - before);
                self.forced.push(attack.position);
                return Some(line);
            }
        }
        let longer = attack.ambition.longer().filter(|_| attack.turns_left == FEWEST_TURNS && self.meter.has_time())?;
        let attack = self.attack(&attack.position, FEWEST_TURNS + 1, longer);
        self.press(attack)
    }

    /// Whether the best replies that some beams find are all likely to lose, to an attacker with so many turns left.
    fn looks_lost(&mut self, position: &Position, turns_left: u16, ambition: Ambition) -> bool {
        let tables = self.tables;
        let (most_nodes, most_safe) = ambition.against_replies(turns_left);
        SIEVES.into_iter().all(|(width, tested, nodes)| {
            let Some(replies) = self.beam(position, width) else { return false };
            let mut safe = 0;
            let mut ends = replies.ends.iter().take(tested).map(|reply| &reply.position);
            ends.all(|end| match self.prove_by_mate(end, nodes.min(most_nodes)) {
                Some(line) => matches!(line.verdict, Verdict::Win(_)),
                None => {
                    safe += 1;
                    safe <= most_safe && tables.network.outlook(end, tables.rules.0.0).value() >= ambition.least_odds
                }
            })
        })
    }

    /// Proves that every turn of a position loses, and returns the line of the one that holds out longest.
    fn refute_all(&mut self, position: &Position, turns_left: u16, ambition: Ambition) -> Option<Line> {
        let tables = self.tables;
        let before = self.meter.nodes();
        let (nodes, most_safe) = ambition.against_replies(turns_left);
        let mut toughest: Option<(Turn, Line)> = None;
        let mut note = |turn: &[Move], line: Line| {
            if toughest.as_ref().is_none_or(|(_, other)| line.rank() < other.rank()) {
                toughest = Some((turn.into(), line));
            }
        };
        let mut safe = Vec::new();
        let walk = self.for_each_turn(position, |tree, turn, end| {
            match tree.prove_by_mate(end, nodes) {
                Some(line @ Line { verdict: Verdict::Win(_), .. }) => note(turn, line),
                None if safe.len() < most_safe => {
                    safe.push((tables.network.outlook(end, tables.rules.0.0).value(), Turn::from(turn), *end));
                }
                _ => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
        (walk == Walk::Complete).then_some(())?;

        // To fail soon, it sifts for every safe reply before it proves any, and the hardest first.
        safe.sort_by(|a, b| a.0.total_cmp(&b.0));
        safe.dedup_by_key(|(.., end)| *end);
        let mut attacks = VecDeque::new();
        let mut hard = 0;
        for (_, turn, end) in safe {
            if let Some(line) = self.prove_by_mate(&end, SECOND_LOOK) {
                matches!(line.verdict, Verdict::Win(_)).then(|| note(&turn, line))?;
                continue;
            }
            let mut attack = self.attack(&end, turns_left, ambition);
            if self.sift(&mut attack) {
                attacks.push_back((turn, attack));
            } else {
                hard += 1;
                (hard <= ambition.most_hard).then(|| attacks.push_front((turn, attack)))?;
            }
        }
        let parts = self.forced.len();
        for (turn, attack) in attacks {
            let Some(line) = self.press(attack) else {
                self.forced.truncate(parts);
                return None;
            };
            note(&turn, line);
        }
        let line = toughest.map(|(turn, line)| line.after(turn))?;
        tables.add_proof(position, line.clone(), self.meter.nodes() - before);
        Some(line)
    }
}
