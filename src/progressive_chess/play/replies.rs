//! The turns that were best in neighbouring positions. What punishes one turn mostly punishes many, and to replay it
//! costs far less than a beam.

use super::appraisal::Appraisal;
use super::batch::TurnBatch;
use super::branch::OpenBranch;
use super::candidates::NODES_AN_ESTIMATE;
use crate::board::{Move, MoveList};
use crate::rules::{Position, Rules, Turn};
use crate::search::Meter;

const KEPT_A_SERIES: usize = 8;

/// By series, the latest first.
#[derive(Default)]
pub struct BestReplies(Vec<Vec<Turn>>);

impl BestReplies {
    pub fn note(&mut self, position: &Position, turn: &Turn) {
        let series = usize::from(position.series());
        if self.0.len() <= series {
            self.0.resize(series + 1, Vec::new());
        }
        let turns = &mut self.0[series];
        turns.retain(|old| old != turn);
        turns.insert(0, turn.clone());
        turns.truncate(KEPT_A_SERIES);
    }

    /// The turns of a position that are most like the best replies of its series.
    pub fn borrow(&self, appraisal: &Appraisal, start: &Position, meter: &mut Meter) -> TurnBatch {
        let models = self.0.get(usize::from(start.series())).into_iter().flatten();
        let mut nodes = 0;
        let open = models.filter_map(|model| imitate(appraisal, start, model, &mut nodes)).collect();
        meter.count(nodes);
        TurnBatch { open, ..TurnBatch::default() }
    }
}

/// Plays those moves of a `model` that are legal, each as early as it can. If one is then lacking, it takes the best.
fn imitate(appraisal: &Appraisal, start: &Position, model: &[Move], nodes: &mut u64) -> Option<OpenBranch> {
    let rules = appraisal.rules;
    let mut unplayed = model.to_vec();
    let mut turn = Vec::new();
    let mut position = *start;
    while position.side() == start.side() {
        let mut moves = MoveList::new();
        rules.add_moves(&position, &mut moves);
        *nodes += 1;
        let mv = match unplayed.iter().position(|mv| moves.contains(mv)) {
            Some(index) => unplayed.remove(index),
            None if position.moves_left() == 1 => {
                *nodes += NODES_AN_ESTIMATE * moves.len() as u64;
                let estimates = moves.iter().map(|&mv| (appraisal.estimate(&rules.play(&position, mv)), mv));
                estimates.max_by(|a, b| a.0.total_cmp(&b.0))?.1
            }
            None => return None,
        };
        turn.push(mv);
        position = rules.play(&position, mv);
    }
    *nodes += NODES_AN_ESTIMATE;
    Some(OpenBranch::new(turn[..].into(), position, appraisal.estimate(&position), 0.0))
}
