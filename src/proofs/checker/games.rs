//! The games that have proofs.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::endings::{BishopEndings, Endings, SmallEndings};
use super::recent::Recall;
use crate::rules::{
    Counting, Game, ITALIAN, ITALIAN_NAME, PROGRESSIVE_GIVEAWAY, PROGRESSIVE_GIVEAWAY_NAME, Position, Rules, SCOTTISH,
    SCOTTISH_NAME,
};

/// All that the checker knows of a game: its rules, and the endings in which a side cannot win.
pub struct ProofRules {
    /// That of the variant, which its files hold.
    pub name: &'static str,
    pub endings: &'static dyn Endings,
    pub(super) recall: Recall,
    rules: &'static dyn Rules,
    for_game: fn() -> Arc<dyn Counting>,
}

pub static GIVEAWAY_PROOFS: &ProofRules = &ProofRules::ALL[0];

impl ProofRules {
    pub const ALL: &[ProofRules] = &[
        ProofRules {
            name: PROGRESSIVE_GIVEAWAY_NAME,
            endings: &BishopEndings,
            recall: Recall::ByPlace,
            rules: &PROGRESSIVE_GIVEAWAY,
            for_game: || Arc::new(PROGRESSIVE_GIVEAWAY),
        },
        ProofRules {
            name: ITALIAN_NAME,
            endings: &SmallEndings(ITALIAN),
            recall: Recall::FirstMate,
            rules: &ITALIAN,
            for_game: || Arc::new(ITALIAN),
        },
        ProofRules {
            name: SCOTTISH_NAME,
            endings: &SmallEndings(SCOTTISH),
            recall: Recall::FirstMate,
            rules: &SCOTTISH,
            for_game: || Arc::new(SCOTTISH),
        },
    ];

    pub fn named(name: &str) -> Option<&'static ProofRules> {
        ProofRules::ALL.iter().find(|rules| rules.name == name)
    }

    /// For a game that is known to have proofs, such as that of a proof.
    pub fn of(game: &Game) -> &'static ProofRules {
        ProofRules::named(game.variant_name()).expect("the game has proofs")
    }

    /// The game that begins at the start of a series.
    pub fn game_at(&self, position: Position) -> Game {
        Game::new(self.name, (self.for_game)(), position)
    }
}

impl Deref for ProofRules {
    type Target = dyn Rules;

    fn deref(&self) -> &Self::Target {
        self.rules
    }
}

impl PartialEq for ProofRules {
    fn eq(&self, other: &ProofRules) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for ProofRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
