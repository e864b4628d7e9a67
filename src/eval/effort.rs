//! The fitted estimates of effort.

use std::sync::{LazyLock, OnceLock};

use super::features::{self, FINE_INPUTS, ROUGH_INPUTS};
use super::network::Network;
use crate::p;
use crate::rules::Position;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    Weights::read(
        &std::env::var("W").map_or(include_str!("weights.txt").into(), |w| std::fs::read_to_string(w).unwrap()),
    )
    .expect("a test reads the weights")
});

/// Both networks. Their outputs are the logarithms of the two [`Efforts`].
#[derive(Debug, PartialEq)]
pub struct Weights {
    pub rough: Network<ROUGH_INPUTS>,
    pub fine: Network<FINE_INPUTS>,
}

impl Weights {
    const HEADER: &str = "slavina weights 1";

    fn read(text: &str) -> Option<Weights> {
        let lines = &mut text.strip_prefix(Weights::HEADER)?.lines().skip(1);
        Some(Weights { rough: Network::read(lines)?, fine: Network::read(lines)? })
    }

    pub fn write(&self) -> String {
        format!("{}\n{}{}", Weights::HEADER, self.rough.write(), self.fine.write())
    }
}

/// The efforts of proving a win for each side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Efforts {
    pub mover: f32,
    pub waiter: f32,
}

impl Efforts {
    fn from<const INPUTS: usize>(network: &Network<INPUTS>, inputs: &[f32; INPUTS]) -> Efforts {
        let hidden = network.hidden(inputs);
        let effort = |output| { let x = (network.output(&hidden, output) - 7.) * p!("POW", 1.43) + 7.; let k = p!("KNEE", 13.7); (if x > k { k + (x - k) * p!("COMP", 0.549) } else { x }).clamp(1.0, 40.0).exp() };
        Efforts { mover: effort(0), waiter: effort(1) }
    }
}

/// The efforts in a game that is not over. It adds the moves that it makes to `nodes`.
pub fn efforts(position: &Position, nodes: &mut u64) -> Efforts {
    if p!("BOOT", 0.) > 0. {
        let mut e = rough_efforts(position);
        let (f, m) = features::fine(position);
        *nodes += m;
        e.mover *= 1.7f32.powf(f[32] * 4.);
        return e;
    }
    let (inputs, moves) = features::fine(position);
    *nodes += moves + p!("EV", 8.) as u64;
    Efforts::from(&WEIGHTS.fine, &inputs)
}

/// The efforts as far as the numbers of men and of moves tell them. It is one look into a table.
#[inline(always)]
pub fn rough_efforts(position: &Position) -> Efforts {
    const MOST: usize = 16;
    type ByMen = [[Efforts; MOST + 1]; MOST + 1];
    static TABLES: [[OnceLock<Box<ByMen>>; MOST + 1]; MOST + 1] =
        [const { [const { OnceLock::new() }; MOST + 1] }; MOST + 1];

    let (series, left) = (position.series(), position.moves_left());
    let table = TABLES[MOST.min(series.into())][MOST.min(left.into())].get_or_init(|| {
        let efforts = |movers: usize, waiters: usize| {
            if p!("BOOT", 0.) > 0. {
                let g = |a: usize, b: usize| 10. * 3.2f32.powi(a as i32) * 1.3f32.powi(16 - b as i32);
                return Efforts {
                    mover: g(movers, waiters),
                    waiter: g(waiters, movers)
                        * (0..left.min(12)).map(|i| (2. * movers as f32 + i as f32) / (i + 1) as f32).product::<f32>(),
                };
            }
            Efforts::from(&WEIGHTS.rough, &features::rough(movers as u32, waiters as u32, series, left))
        };
        Box::new(std::array::from_fn(|movers| std::array::from_fn(|waiters| efforts(movers, waiters))))
    });
    table[MOST.min(position.ours().len() as usize)][MOST.min(position.theirs().len() as usize)]
}
