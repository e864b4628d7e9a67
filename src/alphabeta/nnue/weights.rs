//! A network's weights, and their file.

use std::io::{Cursor, Read};

use bytemuck::{Pod, Zeroable};

use super::features::Inputs;
use crate::files::Fault;
use crate::files::checksummed::{self, Kind};

/// The units of the hidden layer, for each side.
pub const HIDDEN: usize = 128;

/// A number for each hidden unit. It starts a cache line, so that no vector straddles two.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; HIDDEN]);

/// What each row of a network is for. Those of the inputs come first.
pub mod rows {
    use crate::alphabeta::nnue::features::{BUCKETS, INPUTS};

    pub const HIDDEN_BIAS: usize = INPUTS;
    /// For each bucket, the weights of the mover's units and then those of the waiter's.
    pub const OUTPUTS: usize = HIDDEN_BIAS + 1;
    /// It begins with a number for each bucket.
    pub const OUTPUT_BIAS: usize = OUTPUTS + 2 * BUCKETS;
    pub const COUNT: usize = OUTPUT_BIAS + 1;

    /// The numbers that stand for one in each layer. No weight reaches two.
    pub const HIDDEN_ONE: i16 = 255;
    pub const OUTPUT_ONE: i16 = 64;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nnue {
    pub rows: Box<[Row; rows::COUNT]>,
}

impl Default for Nnue {
    fn default() -> Nnue {
        Nnue { rows: bytemuck::zeroed_slice_box(rows::COUNT).try_into().expect("there are so many") }
    }
}

impl Nnue {
    pub const KIND: Kind = Kind { name: "network", version: 1 };
    /// The first field of the file, which has the [`Inputs::NAME`].
    pub const INPUTS_KEY: &str = "inputs";

    /// Reads the file of a network with these inputs.
    pub fn read<I: Inputs>(file: &[u8]) -> Result<Nnue, Fault> {
        let mut file = checksummed::open(Cursor::new(file), Nnue::KIND)?;
        for (key, ours) in Nnue::fields::<I>() {
            file.field(key, |found| (found == ours).then_some(()).ok_or(format!("it is {found:?}, not {ours:?}")))?;
        }
        let mut nnue = Nnue::default();
        file.body().read_exact(bytemuck::cast_slice_mut(&mut nnue.rows[..]))?;
        nnue.rows.iter_mut().for_each(|row| row.0 = row.0.map(i16::from_le));
        Ok(nnue)
    }

    pub fn write<I: Inputs>(&self) -> Vec<u8> {
        let weights: Vec<u8> = self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect();
        let mut file = Vec::new();
        checksummed::write(&mut file, Nnue::KIND, &Nnue::fields::<I>(), |out| out.write_all(&weights))
            .expect("memory takes any write");
        file
    }

    fn fields<I: Inputs>() -> [(&'static str, String); 2] {
        [(Nnue::INPUTS_KEY, I::NAME.into()), ("shape", format!("{}x{HIDDEN}", rows::COUNT))]
    }
}
