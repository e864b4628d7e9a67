//! The work that has gone into claims. It steers the search, and nothing is proven by it.

use foldhash::HashMap;

use crate::files::Fault;
use crate::proofs::checker::{Claim, LineFlaw, Packed, ProofRules, end_of, words};
use crate::rules::{Position, Turn};

/// A year of one core on one claim. No figure can be checked, but a greater one is surely invented, and is ignored.
const MOST_NODES: u64 = 1 << 49;
/// What the figure for a claim may grow by in one `join`: most of a day of one core.
const MOST_NODES_JOINED: u64 = 1 << 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effort {
    /// Of all runs so far.
    pub nodes: u64,
    /// Where the claim's side is to move, its turn that has had the most.
    pub turn: Option<Turn>,
}

/// The effort for each claim about the start of a series.
#[derive(Clone, Default)]
pub struct Account(pub HashMap<(Claim, Position), Effort>);

impl Account {
    pub fn nodes(&self, claim: Claim, position: &Position) -> u64 {
        self.0.get(&(claim, *position)).map_or(0, |effort| effort.nodes)
    }

    /// The nodes of all four claims.
    pub fn total(&self, position: &Position) -> u64 {
        Claim::all().map(|claim| self.nodes(claim, position)).sum()
    }

    /// Of two efforts for one claim the greater counts, so a file may be in a store twice.
    pub fn merge(&mut self, other: Account) {
        other.0.into_iter().for_each(|(about, effort)| self.note(about, effort));
    }

    /// The efforts that are greater than those that are `known`.
    pub(super) fn beyond(mut self, known: &Account) -> Account {
        self.0.retain(|(claim, position), effort| effort.nodes > known.nodes(*claim, position));
        self
    }

    /// The same for a stranger's account, which is believed only so far.
    pub(super) fn credible_beyond(mut self, known: &Account) -> Account {
        for ((claim, position), effort) in &mut self.0 {
            effort.nodes = effort.nodes.min(known.nodes(*claim, position) + MOST_NODES_JOINED);
        }
        self.beyond(known)
    }

    fn note(&mut self, about: (Claim, Position), effort: Effort) {
        let known = self.0.entry(about).or_default();
        if effort.nodes > known.nodes {
            *known = effort;
        }
    }

    /// Its lines, in an order that depends on nothing else: `NODES CLAIM;TURN`.
    pub fn lines(&self, rules: &ProofRules) -> Vec<String> {
        let line = |((claim, position), Effort { nodes, turn }): (&(Claim, Position), &Effort)| {
            (claim.write(&**rules, position), MOST_NODES.min(*nodes), turn.clone().unwrap_or_default().to_string())
        };
        let mut lines: Vec<_> = self.0.iter().map(line).collect();
        lines.sort();
        lines.into_iter().map(|(claim, nodes, turn)| format!("{nodes} {claim};{turn}\n")).collect()
    }

    pub fn read(rules: &ProofRules, packed: &Packed) -> Result<Account, Fault> {
        let mut account = Account::default();
        packed.read_lines("account", |line| {
            let [nodes, rest] = words(line)?;
            let nodes: u64 = nodes.parse().map_err(|_| LineFlaw::Form("the nodes are not a number"))?;
            let (claim, turn) = rest.split_once(';').ok_or("the position has no `;`")?;
            let (claim, position) = Claim::read(&**rules, claim)?;
            let turn = (!turn.is_empty()).then(|| rules.game_at(position).read_turn(turn));
            let turn = turn.transpose().map_err(Box::new)?;
            turn.as_ref().map(|turn| end_of(&**rules, &position, turn)).transpose()?;
            if nodes <= MOST_NODES {
                account.note((claim, position), Effort { nodes, turn });
            }
            Ok(())
        })?;
        Ok(account)
    }
}

impl FromIterator<Account> for Account {
    fn from_iter<I: IntoIterator<Item = Account>>(accounts: I) -> Account {
        let mut all = Account::default();
        accounts.into_iter().for_each(|account| all.merge(account));
        all
    }
}
