//! The fitted estimates of proof cost.

use std::sync::{LazyLock, OnceLock};

use super::features::{self, FINE_INPUTS, ROUGH_INPUTS};
use super::network::{CostRow, HIDDEN, Network, OUTPUTS};
use crate::board::Color;
use crate::files::DataFile;
use crate::proofs::checker::{Aim, Claim};
use crate::rules::{Position, QUIET_SERIES_TO_DRAW};
use crate::vectorised::vectorised;

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    str::from_utf8(DataFile::ProofCostWeights.bytes()).ok().and_then(Weights::read).expect("a test reads the weights")
});

/// What running the fine network costs, in moves.
const NETWORK_NODES: u64 = 6;
/// The fine network gives the mean of a logarithm, but a search pays the mean itself, which grows faster.
const STRETCH: f32 = 1.4;
/// The logarithm that this leaves as it is.
const PIVOT: f32 = 11.1;
/// Above this logarithm, a proof cost grows about twice as fast as the nodes do.
const KNEE: f32 = 16.0;
/// The least proof cost of a draw, and its factor for each man or each series that is left.
const LEAST_DRAW: f32 = 40.0;
const DRAW_GROWTH: f32 = 5.0;
/// A draw is harder by the factor by which the other side's win looks easier than this.
const SAFE_COST: f32 = 1e10;

/// Both networks. Their outputs are the logarithms of the two [`ProofCosts`].
#[derive(Debug, PartialEq)]
pub struct Weights {
    pub rough: Network,
    pub fine: Network,
}

impl Weights {
    pub const HEADER: &str = "slavina weights 3";
    /// Version 2 has only so many of the fine inputs. The later ones then weigh nothing.
    pub const VERSION_2: (&str, usize) = ("slavina weights 2", 1112);

    pub fn read(text: &str) -> Option<Weights> {
        let lines = &mut text.lines();
        let header = lines.next()?;
        let (_, inputs) = [(Weights::HEADER, FINE_INPUTS), Weights::VERSION_2].into_iter().find(|it| it.0 == header)?;
        let rough = Network::read(lines, ROUGH_INPUTS)?;
        let mut fine = Network::read(lines, inputs)?;
        fine.rows.resize(OUTPUTS + FINE_INPUTS, CostRow([0; HIDDEN]));
        Some(Weights { rough, fine })
    }

    pub fn write(&self) -> String {
        format!("{}\n{}{}", Weights::HEADER, self.rough.write(), self.fine.write())
    }
}

/// The proof cost of a win for each side.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProofCosts {
    pub mover: f32,
    pub waiter: f32,
}

impl ProofCosts {
    /// That of one side, in the position that they are of.
    #[inline(always)]
    pub fn of(self, position: &Position, side: Color) -> f32 {
        if position.side() == side { self.mover } else { self.waiter }
    }

    /// The proof cost of a claim. A draw is easy with few men or few series to go, if the other side's win looks hard.
    #[inline(always)]
    pub fn of_claim(self, position: &Position, claim: Claim) -> f32 {
        let win = self.of(position, claim.side);
        if claim.aim == Aim::Win {
            return win;
        }
        let series_left = QUIET_SERIES_TO_DRAW.saturating_sub(position.quiet_series());
        let size = (position.board().occupied().len() - 1).min(series_left.into());
        let danger = 1.0 + SAFE_COST / self.of(position, !claim.side);
        win.min(LEAST_DRAW * DRAW_GROWTH.powi(size as i32) * danger)
    }

    #[inline(always)]
    fn from(logarithms: [f32; OUTPUTS]) -> ProofCosts {
        let [mover, waiter] = logarithms.map(|logarithm| logarithm.clamp(1.0, 40.0).exp());
        ProofCosts { mover, waiter }
    }
}

vectorised! {
    /// The proof costs in a game that is not over. It adds the moves that it makes to `nodes`.
    pub fn proof_costs(position: &Position, nodes: &mut u64) -> ProofCosts {
        let (inputs, moves) = features::fine(position);
        *nodes += moves + NETWORK_NODES;
        ProofCosts::from(WEIGHTS.fine.outputs(&inputs.on).map(|output| PIVOT + (output - PIVOT) * STRETCH))
    }
}

/// The nodes that a proof cost stands for. A great one is raised at each level by the risk that there is no win.
pub fn likely_nodes(proof_cost: f32) -> f32 {
    proof_cost.min(f32::midpoint(proof_cost.ln(), KNEE).exp())
}

/// Whether the men are so few that the estimates say little, and that different lines often meet.
#[inline(always)]
pub fn is_ending(position: &Position) -> bool {
    position.board().occupied().len() <= 6
}

/// The proof costs as far as the numbers of men and of moves tell them. It is one look into a table.
#[inline(always)]
pub fn rough_proof_costs(position: &Position) -> ProofCosts {
    const MOST: usize = 16;
    type ByMen = [[ProofCosts; MOST + 1]; MOST + 1];
    static TABLES: [[OnceLock<Box<ByMen>>; MOST + 1]; MOST + 1] =
        [const { [const { OnceLock::new() }; MOST + 1] }; MOST + 1];

    let series = position.series();
    let left = position.moves_left();
    let table = TABLES[MOST.min(series.into())][MOST.min(left.into())].get_or_init(|| {
        let proof_costs = |movers: usize, waiters: usize| {
            let inputs = features::rough(movers as u32, waiters as u32, series, left);
            ProofCosts::from(WEIGHTS.rough.outputs(&inputs.on))
        };
        Box::new(std::array::from_fn(|movers| std::array::from_fn(|waiters| proof_costs(movers, waiters))))
    });
    table[MOST.min(position.ours().len() as usize)][MOST.min(position.theirs().len() as usize)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_read_back_as_they_are_written() {
        assert_eq!(Weights::read(&WEIGHTS.write()).as_ref(), Some(&*WEIGHTS));
        assert_eq!(Weights::read("slavina weights 3\n5"), None);
    }

    #[test]
    fn weights_of_version_2_are_read_whole() {
        let text = WEIGHTS.write().replace("weights 3", "weights 2");
        let old = Weights::read(&text.lines().take(1217).collect::<Vec<_>>().join("\n")).unwrap();
        let (kept, added) = old.fine.rows.split_at(1114);
        assert_eq!((&old.rough, kept), (&WEIGHTS.rough, &WEIGHTS.fine.rows[..1114]));
        assert_eq!(added, [CostRow([0; HIDDEN]); FINE_INPUTS - 1112]);
    }
}
