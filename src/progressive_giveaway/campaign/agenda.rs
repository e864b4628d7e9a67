//! What to work on next: a claim about the root, or the refutation of one of the open turns.
//!
//! The search of a claim goes where its proof looks cheapest, and against many turns it takes the hardest first. If
//! that one holds, it would never come to the others. So these get a share of their own, the least searched first.

use crate::progressive_giveaway::eval::{NEVER, likely_nodes};
use crate::progressive_giveaway::play::Quest;
use crate::progressive_giveaway::proof::{Aim, Claim};
use crate::progressive_giveaway::prover::{BEYOND, Ledger, REAL_WORK, Status, is_draw_near};
use crate::rules::Position;

const LONGEST_STINT: u64 = 100_000;
/// A stint that found nothing to do is charged this much, so that the thread turns to another.
const LEAST_CHARGE: u64 = 500;
/// The nodes for the open turns, for each that the claims about the root get.
const TURNS_SHARE: f64 = 0.5;
/// A draw's share beside that of a win, with few men and with many.
const DRAW_SHARES: [f64; 2] = [0.4, 0.05];
/// The thread stays with an open turn until its nodes have grown by this factor.
const STAY: f64 = 1.2;

#[derive(Clone, Copy)]
pub struct Stint {
    pub claim: Claim,
    pub position: Position,
    pub nodes: u64,
}

struct Item {
    claim: Claim,
    position: Position,
    /// For a claim about the root, in this run. For a turn, in all.
    spent: u64,
    status: Status,
    visitors: u32,
}

impl Item {
    fn new(claim: Claim, position: Position, spent: u64) -> Item {
        Item { claim, position, spent, status: Status::Open(1.0), visitors: 0 }
    }

    fn proof_cost(&self) -> Option<f64> {
        if let Status::Open(cost @ ..BEYOND) = self.status { Some(cost.into()) } else { None }
    }
}

pub struct Agenda {
    root: Position,
    claims: Vec<Item>,
    turns: Vec<Item>,
    spent_on_turns: u64,
}

impl Agenda {
    pub fn new(root: Position, quest: Quest) -> Agenda {
        let is_sought = |claim: &Claim| match quest {
            Quest::Value => true,
            Quest::Win => *claim == Claim::wins(root.side()),
            Quest::AtLeastDraw => *claim == Claim::does_not_lose(root.side()),
        };
        let claims = Claim::all().filter(is_sought).map(|claim| Item::new(claim, root, 0)).collect();
        Agenda { claims, ..Agenda::empty(root) }
    }

    pub fn empty(root: Position) -> Agenda {
        Agenda { root, claims: Vec::new(), turns: Vec::new(), spent_on_turns: 0 }
    }

    /// Makes these the ends of the open turns.
    pub fn set_turns(&mut self, ends: Vec<Position>, ledger: &Ledger) {
        let mut old: foldhash::HashMap<_, _> = self.turns.drain(..).map(|item| (item.position, item)).collect();
        let new = |end: Position| Item::new(Claim::wins(end.side()), end, ledger.nodes(Claim::wins(end.side()), &end));
        self.turns = ends.into_iter().map(|end| old.remove(&end).unwrap_or_else(|| new(end))).collect();
    }

    /// The proof cost of a claim about the root, while it is sought and open.
    fn proof_cost(&self, claim: Claim) -> Option<f64> {
        self.claims.iter().find(|item| item.claim == claim)?.proof_cost()
    }

    /// The nodes that the nearest result is thought to need yet.
    pub fn nodes_left(&self) -> Option<f64> {
        let wins = self.claims.iter().filter(|item| item.claim.aim == Aim::Win).filter_map(Item::proof_cost);
        let least = wins.reduce(f64::min).or_else(|| self.claims.iter().find_map(Item::proof_cost))?;
        Some(likely_nodes(least as f32).into())
    }

    /// The win that looks nearer gets most of the time. A draw gets a full share once it is all that its side can have.
    fn share(&self, item: &Item) -> f64 {
        let (Claim { side, aim }, Some(own)) = (item.claim, item.proof_cost()) else { return 0.0 };
        match (aim, self.proof_cost(Claim::wins(if aim == Aim::Win { !side } else { side }))) {
            (_, None) => 1.0,
            (Aim::Win, Some(other)) => (other / own).powf(0.45).clamp(0.4, 2.5),
            (Aim::AtLeastDraw, _) => DRAW_SHARES[usize::from(!is_draw_near(&self.root))],
        }
    }

    /// Nothing if every claim that is sought is decided.
    pub fn take(&mut self) -> Option<Stint> {
        let lead = |item: &Item| item.spent as f64 / self.share(item);
        let open = (0..self.claims.len()).filter(|&index| self.share(&self.claims[index]) > 0.0);
        let claim = open.min_by(|&a, &b| lead(&self.claims[a]).total_cmp(&lead(&self.claims[b])))?;
        let spent: u64 = self.claims.iter().map(|item| item.spent).sum();
        let are_turns_due = (self.spent_on_turns + REAL_WORK) as f64 <= spent as f64 * TURNS_SHARE;
        let rank = |item: &Item| (item.visitors, (1.0 + item.spent as f64 / REAL_WORK as f64).log(STAY) as u32);
        let is_worth_it = |item: &Item| !item.status.is_closed() && self.proof_cost(item.claim).is_some();
        let turns = (0..if are_turns_due { self.turns.len() } else { 0 }).filter(|&at| is_worth_it(&self.turns[at]));
        let (item, nodes) = match turns.min_by_key(|&index| rank(&self.turns[index])) {
            Some(turn) => (&mut self.turns[turn], LONGEST_STINT),
            None => (&mut self.claims[claim], (spent / 64).min(LONGEST_STINT)),
        };
        item.visitors += 1;
        Some(Stint { claim: item.claim, position: item.position, nodes })
    }

    /// Ends a stint that took so many nodes.
    pub fn done(&mut self, Stint { claim, position, .. }: Stint, status: Status, nodes: u64) {
        let (nodes, is_root) = (nodes.max(LEAST_CHARGE), position == self.root);
        self.spent_on_turns += if is_root { 0 } else { nodes };
        for item in if is_root { &mut self.claims } else { &mut self.turns } {
            if (item.claim, item.position) == (claim, position) {
                (item.spent, item.visitors) = (item.spent + nodes, item.visitors.saturating_sub(1));
                item.status = item.status.updated(status);
            } else if is_root && item.claim == claim.opposite() && status.is_closed() {
                item.status = Status::Open(NEVER);
            }
        }
    }
}
