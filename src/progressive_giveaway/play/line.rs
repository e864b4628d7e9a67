//! The line that is expected to follow a turn.

use super::candidate::Candidate;
use crate::progressive_giveaway::proof::Claim;
use crate::progressive_giveaway::prover::{Goal, Tables};
use crate::progressive_giveaway::sampler::Sampler;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Line, Verdict};

/// The score of a turn value of 1.
const FULL_SCORE: f32 = 1000.0;

pub fn line(candidate: &Candidate, tables: &Tables, horizon: u16) -> Line {
    let verdict = candidate.prospect.verdict();
    let mut turns = vec![candidate.turn.clone()];
    let mut position = candidate.end;
    while RULES.outcome(&position).is_none() {
        let next = match verdict {
            Verdict::Win(series) | Verdict::Loss(series) => {
                tables.proof(&position).map(|(_, proof)| proof.turn).or_else(|| {
                    // A last series in which every turn loses is not stored.
                    let losers = matches!(verdict, Verdict::Win(_)) == (position.side() == candidate.end.side());
                    (losers && turns.len() + 1 == series as usize).then(|| Sampler::new(0).random_turn(&position))
                })
            }
            Verdict::Draw | Verdict::Unknown => expected_turn(&position, tables, horizon),
        };
        let Some(turn) = next else { break };
        position = RULES.play_all(&position, &turn);
        turns.push(turn);
    }
    let score = verdict.score().unwrap_or((candidate.prospect.merit() * FULL_SCORE) as i32);
    Line::new(turns, verdict, score)
}

/// The turn that has had the most work as an attack or as a defence.
fn expected_turn(position: &Position, tables: &Tables, horizon: u16) -> Option<Turn> {
    let leaders = |side| tables.leaders(position, Goal { claim: Claim::wins(side), horizon }, 1);
    let leaders = [!position.side(), position.side()].into_iter().flat_map(leaders);
    leaders.max_by_key(|branch| branch.work).map(|branch| branch.turn)
}
