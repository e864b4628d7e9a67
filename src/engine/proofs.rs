//! What the engine has proven, as files.

use std::sync::Arc;

use super::Engine;
use crate::files::Fault;
use crate::progressive_giveaway::proof::GameValue;
use crate::progressive_giveaway::prover::{Tables, record};
use crate::rules::Game;
use crate::search::Verdict;

impl Engine {
    /// The tables that hold the proofs, in a variant whose proofs can be saved. It waits for a running search.
    pub(crate) fn proof_tables(&self) -> Option<Arc<Tables>> {
        self.searcher.lock().expect("no search panics").proof_tables()
    }

    /// The proof of a verdict that this engine has just reached, if there is one to save.
    pub(crate) fn proof(&self, game: &Game, verdict: Verdict) -> Option<Result<Vec<u8>, Fault>> {
        let value = match verdict {
            Verdict::Win(_) => GameValue::Win,
            Verdict::Loss(_) => GameValue::Loss,
            Verdict::Draw => GameValue::Draw,
            Verdict::Unknown => return None,
        };
        let (tables, memory) = (self.proof_tables()?, self.options.memory() / 4);
        Some(self.pool.install(|| record(&tables, game, value, memory)))
    }
}
