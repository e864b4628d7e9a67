//! The turns that a proof has used lately, which it can use again in little room.

use foldhash::HashMap;

use super::allowance::CheckAllowance;
use super::flaw::Flaw;
use crate::board::Square;
use crate::rules::{Position, Rules, Turn};

const MOST_PLACES: usize = 254;
const MOST_MATES: usize = 1024;

/// How the proofs of a game name a recent turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recall {
    /// By its place among those of its series.
    ByPlace,
    /// Not at all: it is the latest that mates, among those of its series against a king on the same square.
    FirstMate,
}

/// Lists of turns, each from the last used on.
pub struct Recent {
    pub recall: Recall,
    lists: HashMap<(u16, Option<Square>), Vec<Turn>>,
}

impl Recent {
    pub fn new(recall: Recall) -> Recent {
        Recent { recall, lists: HashMap::default() }
    }

    fn key(&self, position: &Position) -> (u16, Option<Square>) {
        (position.series(), (self.recall == Recall::FirstMate).then(|| position.board().king(!position.side())))
    }

    pub fn at(&self, position: &Position) -> &[Turn] {
        self.lists.get(&self.key(position)).map_or(&[], |turns| turns)
    }

    pub fn first_mate(
        &self,
        rules: &dyn Rules,
        position: &Position,
        allowance: &mut CheckAllowance,
    ) -> Result<Option<Turn>, Flaw> {
        for turn in self.at(position) {
            allowance.spend(turn.len())?;
            if rules.try_all(position, turn).and_then(|end| rules.outcome(&end)?.winner()) == Some(position.side()) {
                return Ok(Some(turn.clone()));
            }
        }
        Ok(None)
    }

    pub fn note(&mut self, position: &Position, turn: &Turn) {
        let most = if self.recall == Recall::ByPlace { MOST_PLACES } else { MOST_MATES };
        let turns = self.lists.entry(self.key(position)).or_default();
        let place = turns.iter().position(|known| known == turn).unwrap_or_else(|| {
            turns.truncate(most - 1);
            turns.push(turn.clone());
            turns.len() - 1
        });
        turns[..=place].rotate_right(1);
    }
}
