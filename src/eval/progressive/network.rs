//! A small neural network: one hidden layer, and an output for each side.

pub const HIDDEN: usize = 32;
pub const OUTPUTS: usize = 2;

/// The weights of a network with `INPUTS` inputs, one of which should be a constant.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<const INPUTS: usize> {
    /// One row for each input, then one for each output.
    pub rows: Vec<[f32; HIDDEN]>,
}

impl<const INPUTS: usize> Network<INPUTS> {
    pub const ROWS: usize = INPUTS + OUTPUTS;

    #[inline(always)]
    pub fn hidden(&self, inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
        let mut hidden = [0.0f32; HIDDEN];
        for (input, row) in inputs.iter().zip(&self.rows[..INPUTS]) {
            for (unit, weight) in hidden.iter_mut().zip(row) {
                *unit += input * weight;
            }
        }
        hidden.map(|unit| if unit > 0.0 { unit } else { 0.0 })
    }

    #[inline(always)]
    pub fn output(&self, hidden: &[f32; HIDDEN], output: usize) -> f32 {
        // Four running sums, since the compiler may not reorder one.
        let mut sums = [0.0; 4];
        for (units, weights) in hidden.chunks_exact(4).zip(self.rows[INPUTS + output].chunks_exact(4)) {
            for i in 0..4 {
                sums[i] += units[i] * weights[i];
            }
        }
        sums.iter().sum()
    }

    /// Reads [`Self::ROWS`] lines of numbers.
    pub fn read<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        let row =
            |line: &str| line.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok();
        let rows = lines.take(Self::ROWS).map(row).collect::<Option<Vec<_>>>()?;
        (rows.len() == Self::ROWS).then_some(Network { rows })
    }

    pub fn write(&self) -> String {
        self.rows.iter().map(|row| row.map(|weight| format!("{weight:.4}")).join(" ") + "\n").collect()
    }
}
