//! Samples as a network sees them.

use std::ops::Range;

use fastrand::Rng;

use super::sample::Sample;
use crate::progressive_giveaway::eval::features::CostInputs;
use crate::progressive_giveaway::eval::{Forcing, likely_nodes};
use crate::progressive_giveaway::proof::Aim;
use crate::rules::Position;

/// The logarithms that are learned: a win at once counts as the least, and an absent one as the most.
const LEAST_TARGET: f32 = 5.0;
pub const MOST_TARGET: f32 = 27.0;
/// The board is not symmetric where it matters most, near the opening. So only this share is mirrored.
const MIRRORED: f32 = 0.1;

/// A position that the network is asked about.
pub struct Leaf {
    pub inputs: Range<u32>,
    pub output: u8,
}

/// The proof costs of its leaves are to add up to the target.
pub struct CostExample {
    pub leaves: Range<u32>,
    pub target: f32,
}

#[derive(Default)]
pub struct Examples {
    pub inputs: Vec<u16>,
    pub leaves: Vec<Leaf>,
    pub list: Vec<CostExample>,
}

impl Examples {
    /// As in the search, the mover's win is asked of the position, and the waiter's wherever a forced line ends.
    pub fn new<'a>(
        samples: impl Iterator<Item = &'a Sample>,
        inputs_of: impl Fn(&Position) -> CostInputs,
        rng: &mut Rng,
    ) -> Examples {
        let (mut examples, mut forcing) = (Examples::default(), Forcing::default());
        for sample in samples {
            let position = if rng.f32() < MIRRORED { sample.position().mirrored() } else { sample.position() };
            let (attacker, leaves) = match sample.for_mover {
                true => (position.side(), vec![position]),
                false => (!position.side(), forcing.leaves(&position, Aim::Win).unwrap_or_default()),
            };
            let first = examples.leaves.len() as u32;
            for leaf in leaves {
                let start = examples.inputs.len() as u32;
                examples.inputs.extend(inputs_of(&leaf).on);
                let (inputs, output) = (start..examples.inputs.len() as u32, u8::from(leaf.side() != attacker));
                examples.leaves.push(Leaf { inputs, output });
            }
            let leaves = first..examples.leaves.len() as u32;
            if !leaves.is_empty() {
                examples.list.push(CostExample { leaves, target: target(sample) });
            }
        }
        examples
    }
}

fn target(sample: &Sample) -> f32 {
    likely_nodes(sample.nodes.max(1) as f32 + sample.rest).ln().clamp(LEAST_TARGET, MOST_TARGET)
}
