//! The network of progressive chess. The two games share its hidden layers, and each has its own outputs.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use super::features::{INPUTS, SeriesInputs};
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
/// The hidden units of the policy. It has a row of weights for each input, and then one for the output.
pub const POLICY_WIDTH: usize = 32;
pub const POLICY_ROWS: usize = MOVE_INPUTS + 1;
/// The weight that stands for one.
pub const ONE: i16 = 256;
/// There is a row of weights for each input, then one for each unit of the second layer, and then this one. It has the
/// biases of that layer, and then the weights and the bias of each output.
pub const LAST_ROW: usize = INPUTS + SECOND;
/// After that come the shorter rows of the policy, several in one.
pub const ROWS: usize = LAST_ROW + 1 + POLICY_ROWS.div_ceil(WIDTH / POLICY_WIDTH);

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct SeriesRow(pub [i16; WIDTH]);

#[derive(Debug, PartialEq)]
pub struct SeriesNetwork {
    pub rows: Box<[SeriesRow; ROWS]>,
}

/// Where the weights of the two outputs of a game begin in the last row.
pub fn outputs_of(early_check: EarlyCheck) -> [usize; 2] {
    [0, 1].map(|output| SECOND + (2 * early_check as usize + output) * (SECOND + 1))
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
    pub fn policy_rows(&self) -> &[[i16; POLICY_WIDTH]] {
        bytemuck::cast_slice(&self.rows[LAST_ROW + 1..])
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

vectorised! {
    pub fn outputs(network: &SeriesNetwork, position: &Position, early_check: EarlyCheck) -> [f32; 2] {
        let inputs = SeriesInputs::of(position, early_check);
        let mut first = [0_i16; WIDTH];
        for &input in &inputs.on {
            let row = &network.rows[usize::from(input)].0;
            for unit in 0..WIDTH {
                first[unit] = first[unit].saturating_add(row[unit]);
            }
        }
        for unit in &mut first {
            *unit = (*unit).clamp(0, ONE);
        }
        let last = &network.rows[LAST_ROW].0;
        let starts = outputs_of(early_check);
        let mut sums = starts.map(|start| i64::from(last[start + SECOND]) * i64::from(ONE));
        for (unit, row) in network.rows[INPUTS..LAST_ROW].iter().enumerate() {
            let mut sum = i32::from(last[unit]) * i32::from(ONE);
            for (&weight, &value) in row.0.iter().zip(&first) {
                sum += i32::from(weight) * i32::from(value);
            }
            for (output, start) in sums.iter_mut().zip(starts) {
                *output += i64::from(last[start + unit]) * i64::from(sum.max(0) / i32::from(ONE));
            }
        }
        let [mate, rest] = sums.map(|sum| sum as f32 / f32::from(ONE).powi(2));
        [mate, rest + inputs.material]
    }
}

#[test]
fn the_built_in_network_reads_back_as_it_is_written() {
    assert_eq!(SeriesNetwork::built_in().write(), DataFile::SeriesNetwork.bytes());
    assert!(SeriesNetwork::read(&checksummed::to_bytes(FILE, &[], &[&[0; 6]])).is_err());
}
