//! A network's weights, and their file.

use std::io::{self, Cursor, Read};

use super::bank::{Bank, rows};
use super::features::Inputs;
use super::policy::MovePolicy;
use super::vector::{BANK_UNITS, Row};
use crate::files::Fault;
use crate::files::checksummed::{self, Kind};

/// A wider network would be slower than any that is known to pay.
pub const MOST_UNITS: usize = 8 * BANK_UNITS;

const KIND: Kind = Kind { name: "network", version: 2 };
/// It has one bank, and neither the rows of the facts nor a policy.
const FIRST_KIND: Kind = Kind { version: 1, ..KIND };

#[derive(Clone, Debug, PartialEq)]
pub struct Nnue {
    pub banks: Vec<Bank>,
    pub policy: Box<MovePolicy>,
}

impl Nnue {
    /// The first field of the file, which has the [`Inputs::NAME`].
    pub const INPUTS_KEY: &str = "inputs";

    pub fn zeroed(banks: usize) -> Nnue {
        Nnue { banks: bytemuck::zeroed_vec(banks), policy: bytemuck::zeroed_box() }
    }

    /// The banks that have so many units, if a network can.
    pub fn banks_for(units: usize) -> Option<usize> {
        ((1..=MOST_UNITS).contains(&units) && units.is_multiple_of(BANK_UNITS)).then_some(units / BANK_UNITS)
    }

    /// The kind that the file with this beginning should be of.
    pub fn kind_of(head: &[u8]) -> Kind {
        if checksummed::is_of_kind(head, FIRST_KIND).is_ok() { FIRST_KIND } else { KIND }
    }

    /// Reads the file of a network with these inputs. The weights that its version lacks are zero.
    pub fn read<I: Inputs>(file: &[u8]) -> Result<Nnue, Fault> {
        let kind = Nnue::kind_of(file);
        let is_first = kind.version == FIRST_KIND.version;
        let missing = if is_first { rows::FACTS.len() } else { 0 };
        let mut file = checksummed::open(Cursor::new(file), kind)?;
        let is_ours = |name: &str| (name == I::NAME).then_some(()).ok_or(format!("it is {name:?}, not {:?}", I::NAME));
        file.field(Nnue::INPUTS_KEY, is_ours)?;
        let mut nnue = Nnue::zeroed(file.field("shape", |shape| {
            let units = shape.strip_prefix(&format!("{}x", rows::COUNT - missing)).and_then(|units| units.parse().ok());
            units.and_then(Nnue::banks_for).ok_or(format!("{shape:?} is not known"))
        })?);
        let mut body = file.body();
        for Bank(bank) in &mut nnue.banks {
            read_rows(&mut body, &mut bank[..rows::HIDDEN_BIAS - missing])?;
            read_rows(&mut body, &mut bank[rows::HIDDEN_BIAS..])?;
        }
        if !is_first {
            read_rows(&mut body, &mut nnue.policy.0)?;
        }
        Ok(nnue)
    }

    pub fn write<I: Inputs>(&self) -> Vec<u8> {
        let rows = self.banks.iter().flat_map(|bank| &bank.0).chain(&self.policy.0);
        let weights: Vec<u8> = rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect();
        let shape = format!("{}x{}", rows::COUNT, BANK_UNITS * self.banks.len());
        checksummed::to_bytes(KIND, &[(Nnue::INPUTS_KEY, I::NAME.into()), ("shape", shape)], &[&weights])
    }
}

fn read_rows(body: &mut impl Read, rows: &mut [Row]) -> io::Result<()> {
    body.read_exact(bytemuck::cast_slice_mut(rows))?;
    rows.iter_mut().for_each(|row| row.0 = row.0.map(i16::from_le));
    Ok(())
}
