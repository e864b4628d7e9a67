//! The line that is expected to follow a turn.

use super::goal::Goal;
use super::shared::SharedSearch;
use super::tables::Tables;
use crate::progressive_giveaway::sampler::Sampler;
use crate::proofs::checker::Claim;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Line, Verdict};

/// The score of a turn value of 1.
const FULL_SCORE: f32 = 1000.0;

impl SharedSearch<'_> {
    /// The line of a turn at the root. Unless it has a verdict, its score comes from its turn `value`.
    pub fn line(&self, turn: Turn, verdict: Verdict, value: f32) -> Line {
        let SharedSearch { tables, horizon, .. } = *self;
        let end = RULES.play_all(self.root, &turn);
        let mut turns = vec![turn];
        let mut position = end;
        while RULES.outcome(&position).is_none() {
            let next = match verdict {
                Verdict::Win(series) | Verdict::Loss(series) => {
                    tables.proof(&position).map(|(_, proof)| proof.turn).or_else(|| {
                        // A last series in which every turn loses is not stored.
                        let losers = matches!(verdict, Verdict::Win(_)) == (position.side() == end.side());
                        (losers && turns.len() + 1 == series as usize).then(|| Sampler::new(0).random_turn(&position))
                    })
                }
                Verdict::Draw | Verdict::Unknown => expected_turn(&position, tables, horizon),
            };
            let Some(turn) = next else { break };
            position = RULES.play_all(&position, &turn);
            turns.push(turn);
        }
        let score = verdict.score().unwrap_or((value * FULL_SCORE) as i32);
        Line::new(turns, verdict, score)
    }
}

/// The turn that has had the most work as an attack or as a defence.
fn expected_turn(position: &Position, tables: &Tables, horizon: u16) -> Option<Turn> {
    let leaders = |side| tables.leaders(position, Goal { claim: Claim::wins(side), horizon }, 1);
    let leaders = [!position.side(), position.side()].into_iter().flat_map(leaders);
    leaders.max_by_key(|branch| branch.work).map(|branch| branch.turn)
}
