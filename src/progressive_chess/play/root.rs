//! The position that is searched: what it starts with, and the lines that are reported of it.

use std::sync::Arc;

use parking_lot::Mutex;

use super::branch::{ClosedBranch, OpenBranch};
use super::hunts::Hunted;
use super::node::SeriesNode;
use super::score::{ALL_TRIED_LOSE, score_of};
use super::threats::Threats;
use super::tree::Tree;
use crate::proofs::book::{BYTES_APPROACHED, USUAL_MOVES};
use crate::proofs::checker::{Aim, Claim};
use crate::rules::{Game, Position, Rules, Turn};
use crate::search::{Idea, Line, Verdict, varied};

/// A byte of these proofs takes about so many times as long to check as one of Progressive Giveaway.
const DENSITY: usize = 8;
/// The best turns among which each line that is wanted is picked, since twins give way.
pub const LINES_A_WANTED: usize = 16;
/// After the first reply, a turn is shown in an expected line only if it has had so many nodes.
const LEAST_EXPECTED: u64 = 20_000;
/// Below these odds a position is as good as lost. There a turn that is proven to allow no mate comes first.
const HOPELESS: f32 = -3.0;
/// Below these it does even if it is proven to lose later, since the others most likely allow a mate.
const LOST: f32 = -5.0;

impl Tree<'_> {
    /// Takes in what the stores know of a game, and any turn to a position that they decide.
    pub fn consult_book(&self, game: &Game) {
        let tables = self.tables;
        let book = &tables.book;
        let position = game.position();
        if !book.has_stores() {
            return;
        }
        book.approach(game, BYTES_APPROACHED / DENSITY);
        let line = match &book.claims_in(game)[..] {
            [(Claim { side, aim: Aim::Win }, known)] if *side == game.side() => {
                known.turn.clone().map(|turn| Line::proven(vec![turn], Verdict::Win(known.length)))
            }
            [(Claim { aim: Aim::Win, .. }, known)] => {
                book.toughest(position).map(|turn| Line::proven(vec![turn], Verdict::Loss(known.length)))
            }
            _ if book.has_claims_in(position.series() + 1) => {
                book.turn_values(position, USUAL_MOVES).and_then(|values| {
                    let best = values.best().filter(|best| best.bounds.has_winner())?;
                    Some(Line::proven(vec![best.turn.clone()], Verdict::Win(best.length)))
                })
            }
            _ => None,
        };
        line.into_iter().for_each(|line| tables.add_proof(position, line, u64::MAX));
    }

    /// The node of the root. It has a turn in hand, so that the search can end at any moment.
    pub(super) fn root(&mut self, position: &Position, wanted: usize) -> Arc<Mutex<SeriesNode>> {
        let node = self.node(position);
        let mut root = node.lock();
        root.wanted = wanted;
        root.is_root = true;
        // Even at the depth limit it needs turns.
        root.efforts.nodes_to_walk = root.efforts.nodes_to_walk.or(Some(u64::MAX / 4));
        let proof =
            self.tables.proof(position).filter(|line| !line.turns.is_empty() && self.is_in_time(position, line));
        root.proof = proof.or(root.proof.take());
        if root.known.is_empty() {
            let greedy = self.list(position, 1, &Threats::default(), &root.known);
            root.add(greedy);
        }
        drop(root);
        node
    }

    /// The lines to report, the best first.
    pub(super) fn lines(&self, node: &Mutex<SeriesNode>) -> Vec<Line> {
        let root = node.lock();
        let position = root.position;
        let rules = self.tables.rules;
        let open = |branch: &OpenBranch, merit: f32| {
            let score = if branch.after.is_desperate { -ALL_TRIED_LOSE } else { score_of(branch.value()) };
            (merit, Line::new(vec![branch.turn.clone()], Verdict::Unknown, score), branch.end)
        };
        let closed = |line: &Line, end| (line.rank() as f32, line.clone(), end);
        let mut all: Vec<_> =
            root.started.iter().take(LINES_A_WANTED * root.wanted).map(|branch| open(branch, branch.merit())).collect();
        if root.favourite().is_some_and(|best| best.value() < HOPELESS)
            && let Some(safe) = root.started.iter().find(|branch| self.tables.hunted(&branch.end) == Hunted::ToTheEnd)
        {
            all.retain(|other| other.2 != safe.end);
            all.insert(0, open(safe, HOPELESS));
        }
        all.extend(root.closed.iter().map(|ClosedBranch { line, end, .. }| closed(line, *end)));
        if all.len() < root.wanted || root.is_desperate() {
            // A turn that has not been tried is better than any that loses.
            let untried = root.waiting.iter().rev().take(root.wanted);
            all.extend(untried.map(|branch| open(branch, -1000.0)));
        }
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let proven = root.proven_line().map(|line| closed(line, rules.play_all(&position, &line.turns[0])));
        if let Some(proven) = proven {
            all.retain(|other| other.2 != proven.2);
            all.insert(0, proven);
        } else if root.is_desperate() {
            // The first line speaks for the position, which is not lost while there are turns that were not tried.
            all[0].1 = Line::new(all[0].1.turns.clone(), Verdict::Unknown, ALL_TRIED_LOSE);
        } else if root.favourite().is_some_and(|best| best.value() < LOST)
            && let Some(index) = all.iter().position(|(.., end)| self.tables.hunted(end) == Hunted::ToTheEnd)
            && all[index].1.is_lost()
        {
            all[..=index].rotate_right(1);
            all[0].1 = Line::new(all[0].1.turns.clone(), Verdict::Unknown, ALL_TRIED_LOSE);
        }
        let wanted = root.wanted;
        drop(root);

        let ideas: Vec<_> =
            all.iter().map(|(_, line, end)| Idea { turn: &line.turns[0], end: *end, verdict: line.verdict }).collect();
        let finish = |index: usize| {
            let (_, mut line, end) = all[index].clone();
            if line.turns.len() == 1 {
                line.turns.extend(self.expected(end));
            }
            if index == 0 && line.score == ALL_TRIED_LOSE {
                line.safe = self.tables.proof(&end).filter(|line| line.verdict == Verdict::Win(1)).map(|_| false);
                line.safe = line.safe.or((self.tables.hunted(&end) == Hunted::ToTheEnd).then_some(true));
            } else {
                line.look_up_safety(&end, self.tables);
            }
            line
        };
        varied(&ideas, wanted).into_iter().map(finish).collect()
    }

    /// The turns that are expected to follow a position.
    fn expected(&self, mut position: Position) -> Vec<Turn> {
        let rules = self.tables.rules;
        let mut turns = Vec::new();
        while rules.outcome(&position).is_none() {
            let by_search = || {
                let node = self.find_node(&position)?;
                let node = node.lock();
                let tested = node
                    .favourite()
                    .filter(|branch| turns.is_empty() || branch.work >= LEAST_EXPECTED)
                    .map(|branch| branch.turn.clone());
                let toughest = || node.is_desperate().then(|| node.closed[0].line.turns.clone());
                tested.map(|turn| vec![turn]).or_else(toughest)
            };
            let more = self.tables.proof(&position).map(|line| line.turns).or_else(by_search).unwrap_or_default();
            if more.is_empty() {
                break;
            }
            position = more.iter().fold(position, |position, turn| rules.play_all(&position, turn));
            turns.extend(more);
        }
        turns
    }
}
