//! A small neural network: inputs that are on or off, one hidden layer, and an output for each side.
//!
//! Its weights are whole numbers, so every processor gets the same sums.

pub const HIDDEN: usize = 64;
pub const OUTPUTS: usize = 2;
/// The weight that stands for one.
pub const ONE: f32 = 512.0;
/// The output where no hidden unit is active.
pub const BIAS: f32 = 16.0;

/// It fills whole cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct CostRow(pub [i16; HIDDEN]);

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// One row for each output, then one for each input.
    pub rows: Vec<CostRow>,
}

impl Network {
    /// The outputs if just these inputs are on.
    #[inline(always)]
    pub fn outputs(&self, inputs: &[u16]) -> [f32; OUTPUTS] {
        let (outputs, rows) = self.rows.split_at(OUTPUTS);
        let mut hidden = [0i16; HIDDEN];
        for &input in inputs {
            for (unit, &weight) in hidden.iter_mut().zip(&rows[usize::from(input)].0) {
                *unit = unit.wrapping_add(weight);
            }
        }
        let mut sums = [0i32; OUTPUTS];
        for (sum, row) in sums.iter_mut().zip(outputs) {
            for (&unit, &weight) in hidden.iter().zip(&row.0) {
                *sum = sum.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
            }
        }
        sums.map(|sum| BIAS + sum as f32 / (ONE * ONE))
    }

    /// Reads the lines of a network with so many inputs.
    pub fn read<'a>(lines: &mut impl Iterator<Item = &'a str>, inputs: usize) -> Option<Network> {
        // Every start of the program waits for this, so it allocates nothing for a line.
        let row = |line: &str| {
            let mut row = [0; HIDDEN];
            let mut words = line.split_ascii_whitespace();
            for weight in &mut row {
                *weight = words.next()?.parse().ok()?;
            }
            words.next().is_none().then_some(CostRow(row))
        };
        let rows = lines.take(OUTPUTS + inputs).map(row).collect::<Option<Vec<_>>>()?;
        (rows.len() == OUTPUTS + inputs).then_some(Network { rows })
    }

    pub fn write(&self) -> String {
        self.rows.iter().map(|row| row.0.map(|weight| weight.to_string()).join(" ") + "\n").collect()
    }
}
