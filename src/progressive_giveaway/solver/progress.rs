//! How far a solver has come, for those who wait for it.

use std::fmt;

use crate::notation::algebraic_turn;
use crate::progressive_giveaway::prover::{Goal, OpenTurns, Tables};
use crate::proofs::checker::{Bounds, Claim, GameValue};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY};
use crate::search::Limits;

/// The turns of a line to show.
const SHOWN: usize = 3;

/// The work so far. It prints as the line that has had the most work for each result that is still possible, with the
/// turns that are open along it.
pub struct SolverProgress {
    /// The moves made, in this run and in those before it.
    pub nodes: u64,
    lines: Vec<(Claim, Vec<OpenTurns>)>,
}

impl SolverProgress {
    pub(super) fn new(nodes: u64, tables: &Tables, game: &Game, limits: &Limits) -> SolverProgress {
        let horizon = limits.horizon(game.position().series());
        let line = |claim| (claim, tables.open_turns(game.position(), Goal { claim, horizon }).take(SHOWN).collect());
        let claims = [GameValue::Win, GameValue::Loss, GameValue::Draw].map(|it| Bounds::from(it).claims(game.side()));
        SolverProgress { nodes, lines: claims.into_iter().flatten().map(line).collect() }
    }
}

impl fmt::Display for SolverProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (claim, line) in self.lines.iter().filter(|(_, line)| !line.is_empty()) {
            writeln!(f, "Open    {claim}?")?;
            for OpenTurns { position, turn, work, open, is_all } in line {
                let side = position.side();
                let turn = algebraic_turn(&PROGRESSIVE_GIVEAWAY, position, turn);
                let task = match (side == claim.side, is_all) {
                    (true, _) => "tries".into(),
                    (false, true) => format!("has turns to refute: {open}, such as"),
                    (false, false) => format!("has turns to refute: {open} or more, such as"),
                };
                writeln!(f, "          {side:?} {task} {turn} ({:.1} million nodes)", *work as f64 / 1e6)?;
            }
        }
        Ok(())
    }
}
