//! Samples as a network sees them.

use std::ops::Range;

use fastrand::Rng;

use super::sample::Sample;
use crate::board::Color;
use crate::progressive_giveaway::eval::{Forcing, features, likely_nodes};
use crate::proofs::checker::Aim;
use crate::rules::Position;

/// The logarithms that are learned: a win at once counts as the least, and an absent one as the most.
const LEAST_TARGET: f32 = 5.0;
pub const MOST_TARGET: f32 = 27.0;
/// The board is not symmetric where it matters most, near the opening. So only this share is mirrored.
const MIRRORED: f32 = 0.1;

/// The indexes of the two networks.
pub const ROUGH: usize = 0;
pub const FINE: usize = 1;

/// A position that the networks are asked about.
pub struct Leaf {
    /// For each network, where its inputs are in [`Leaves::inputs`].
    pub inputs: [Range<u32>; 2],
    pub output: u8,
}

/// The proof costs of its leaves are to add up to the target.
pub struct CostExample {
    /// Where they are in [`Leaves::list`].
    pub leaves: Range<u32>,
    pub target: f32,
}

/// The leaves of all examples. There are millions, so they share two allocations.
#[derive(Default)]
pub struct Leaves {
    pub inputs: Vec<u16>,
    pub list: Vec<Leaf>,
}

impl Leaves {
    /// As in the search, the mover's win is asked of the position, and the waiter's wherever a forced line ends.
    pub fn add_samples(&mut self, samples: &[Sample], rng: &mut Rng) -> Vec<CostExample> {
        let mut examples = Vec::new();
        let mut forcing = Forcing::default();
        for sample in samples {
            let position = if rng.f32() < MIRRORED { sample.position().mirrored() } else { sample.position() };
            let first = self.list.len() as u32;
            if sample.for_mover {
                self.add(&position, position.side());
            } else {
                for leaf in forcing.leaves(&position, Aim::Win).unwrap_or_default() {
                    self.add(leaf, !position.side());
                }
            }
            let leaves = first..self.list.len() as u32;
            if !leaves.is_empty() {
                examples.push(CostExample { leaves, target: target(sample) });
            }
        }
        examples
    }

    fn add(&mut self, leaf: &Position, attacker: Color) {
        let rough = features::rough(leaf.ours().len(), leaf.theirs().len(), leaf.series(), leaf.moves_left());
        let inputs = [rough, features::fine(leaf).0].map(|inputs| {
            let start = self.inputs.len() as u32;
            self.inputs.extend(inputs.on);
            start..self.inputs.len() as u32
        });
        self.list.push(Leaf { inputs, output: u8::from(leaf.side() != attacker) });
    }

    #[inline(always)]
    pub fn of(&self, example: &CostExample) -> &[Leaf] {
        &self.list[example.leaves.start as usize..example.leaves.end as usize]
    }

    /// The inputs that are on for one of the networks.
    #[inline(always)]
    pub fn inputs_of(&self, leaf: &Leaf, network: usize) -> &[u16] {
        &self.inputs[leaf.inputs[network].start as usize..leaf.inputs[network].end as usize]
    }
}

fn target(sample: &Sample) -> f32 {
    likely_nodes(sample.nodes.max(1) as f32 + sample.rest).ln().clamp(LEAST_TARGET, MOST_TARGET)
}
