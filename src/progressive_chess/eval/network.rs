//! The network of progressive chess. The two games share its hidden layers, and each has its own outputs.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use super::features::{INPUTS, LAST_SERIES, SeriesInputs};
use super::move_features::MOVE_INPUTS;
use super::{LONGEST_ODDS, Outlook};
use crate::board::has_several;
use crate::files::checksummed::{self, Kind};
use crate::files::{DataFile, Fault};
use crate::rules::{EarlyCheck, Position, QUIET_SERIES_TO_DRAW};
use crate::vectorised::vectorised;

pub const FILE: Kind = Kind { name: "series-network", version: 1 };

/// The units of the first hidden layer, and of the second.
pub const WIDTH: usize = 128;
pub const SECOND: usize = 16;
/// The hidden units of a policy. It has a row of weights for each input, and then one for the output.
pub const POLICY_WIDTH: usize = 64;
pub const POLICY_ROWS: usize = (MOVE_INPUTS + 1).next_multiple_of(WIDTH / POLICY_WIDTH);
/// The weight that stands for one.
pub const ONE: i16 = 256;
/// There is a row of weights for each input, then one for each unit of the second layer, and then a *head* for each game
/// and series. That has the biases of the second layer, and then the weights and the bias of each output.
pub const FIRST_HEAD: usize = INPUTS + SECOND;
pub const OUTPUTS: [usize; 2] = [SECOND, 2 * SECOND + 1];
/// After those come the shorter rows of the two policies, several in one.
pub const FIRST_POLICY_ROW: usize = FIRST_HEAD + 2 * LAST_SERIES;
pub const ROWS: usize = FIRST_POLICY_ROW + 2 * POLICY_ROWS / (WIDTH / POLICY_WIDTH);

/// What a series is to do. The network has a policy for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    /// Leave the best position, where there is no mate.
    #[default]
    BestTurn,
    Mate,
}

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct SeriesRow(pub [i16; WIDTH]);

#[derive(Debug, PartialEq)]
pub struct SeriesNetwork {
    pub rows: Box<[SeriesRow; ROWS]>,
}

impl SeriesNetwork {
    pub fn built_in() -> Arc<SeriesNetwork> {
        static BUILT_IN: LazyLock<Arc<SeriesNetwork>> =
            LazyLock::new(|| Arc::new(SeriesNetwork::read(DataFile::SeriesNetwork.bytes()).expect("a test reads it")));
        Arc::clone(&BUILT_IN)
    }

    pub fn read(bytes: &[u8]) -> Result<SeriesNetwork, Fault> {
        let body = &bytes[checksummed::open(Cursor::new(bytes), FILE)?.body_range()];
        let mut rows: Box<[SeriesRow; ROWS]> = bytemuck::zeroed_box();
        let weights: &mut [i16] = bytemuck::cast_slice_mut(&mut rows[..]);
        if body.len() != size_of_val(weights) {
            return Err(Fault::at(
                "the weights",
                format!("they have {} bytes, not {}", body.len(), size_of_val(weights)),
            ));
        }
        weights.iter_mut().zip(body.as_chunks().0).for_each(|(weight, &bytes)| *weight = i16::from_le_bytes(bytes));
        Ok(SeriesNetwork { rows })
    }

    pub fn write(&self) -> Vec<u8> {
        let bytes: Vec<u8> = self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect();
        checksummed::to_bytes(FILE, &[], &[&bytes])
    }

    #[inline(always)]
    pub fn policy_rows(&self, intent: Intent) -> &[[i16; POLICY_WIDTH]; POLICY_ROWS] {
        &bytemuck::cast_slice(&self.rows[FIRST_POLICY_ROW..]).as_chunks().0[intent as usize]
    }

    /// For the start of a series.
    #[inline(always)]
    pub fn outlook(&self, position: &Position, early_check: EarlyCheck) -> Outlook {
        let [mate, rest] = outputs(self, position, early_check).map(|odds| odds.clamp(-LONGEST_ODDS, LONGEST_ODDS));
        let is_over = position.quiet_series() >= QUIET_SERIES_TO_DRAW;
        let can_win = has_several(position.ours()) && !is_over;
        let can_lose = has_several(position.theirs()) && !is_over;
        Outlook {
            mate: if can_win { mate } else { -2.0 * LONGEST_ODDS },
            rest: rest.clamp(if can_lose { -LONGEST_ODDS } else { 0.0 }, if can_win { LONGEST_ODDS } else { 0.0 }),
        }
    }
}

/// What the network has worked out for a position. The numbers of the first layer are in units of [`ONE`].
pub struct SeriesLayers {
    pub first: [i16; WIDTH],
    pub second: [f32; SECOND],
    pub outputs: [f32; 2],
}

impl SeriesLayers {
    #[inline(always)]
    pub fn new(network: &SeriesNetwork, inputs: &SeriesInputs) -> SeriesLayers {
        let mut first = [0_i16; WIDTH];
        for &input in &inputs.groups.on {
            let row = &network.rows[usize::from(input)].0;
            for unit in 0..WIDTH {
                first[unit] = first[unit].saturating_add(row[unit]);
            }
        }
        for unit in &mut first {
            *unit = (*unit).clamp(0, ONE);
        }
        let head = &network.rows[FIRST_HEAD + inputs.head].0;
        let one = f32::from(ONE);
        let mut second = [0.0; SECOND];
        for (unit, row) in network.rows[INPUTS..FIRST_HEAD].iter().enumerate() {
            let mut sum = i32::from(head[unit]) * i32::from(ONE);
            for (&weight, &value) in row.0.iter().zip(&first) {
                sum += i32::from(weight) * i32::from(value);
            }
            second[unit] = sum.max(0) as f32 / (one * one);
        }
        let mut outputs = [0.0, inputs.material];
        for (output, start) in outputs.iter_mut().zip(OUTPUTS) {
            let mut sum = f32::from(head[start + SECOND]);
            for unit in 0..SECOND {
                sum += f32::from(head[start + unit]) * second[unit];
            }
            *output += sum / one;
        }
        SeriesLayers { first, second, outputs }
    }
}

vectorised! {
    fn outputs(network: &SeriesNetwork, position: &Position, early_check: EarlyCheck) -> [f32; 2] {
        SeriesLayers::new(network, &SeriesInputs::of(position, early_check)).outputs
    }
}

#[test]
fn the_built_in_network_reads_back_as_it_is_written() {
    assert_eq!(SeriesNetwork::built_in().write(), DataFile::SeriesNetwork.bytes());
    assert!(SeriesNetwork::read(&checksummed::to_bytes(FILE, &[], &[&[0; 6]])).is_err());
}
