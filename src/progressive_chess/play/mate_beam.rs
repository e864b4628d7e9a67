//! The mates that the network guesses.

use super::guesses::Guesses;
use super::guided_beam::{BeamJudge, GuidedBeam};
use crate::board::{Color, Move};
use crate::progressive_chess::beam::{Beam, Link, Priority};
use crate::progressive_chess::eval::{Intent, SeriesNetwork};
use crate::progressive_chess::mate::mating_move;
use crate::rules::{Position, ProgressiveChess, Turn};
use crate::search::Meter;

/// About the nodes of a beam for each unit of its width.
pub const NODES_A_WIDTH: u64 = 100;
/// The guesses that are tried for each unit of the width: inside the series, and for the move before the mate.
const MATE_TRIED: f32 = 1.5;
const MATE_TRIED_LAST: f32 = 10.0;

/// A mate that a beam finds in about so many `nodes`, and within `memory`. Nothing is proven if it finds none.
pub fn guess_mate(
    rules: ProgressiveChess,
    network: &SeriesNetwork,
    start: &Position,
    nodes: u64,
    memory: usize,
    meter: &mut Meter,
) -> Option<Turn> {
    if let Some(mv) = mating_move(rules, start) {
        return Some([mv][..].into());
    }
    let width = (nodes / NODES_A_WIDTH).clamp(1, Beam::widest(start, memory) as u64);
    let guesses = Guesses::new(rules, network, Intent::Mate, 0.0, 0);
    let mut guided = GuidedBeam::new(Beam::new(rules, start, width as usize, width), guesses);
    let mut judge = MateJudge { rules, side: start.side(), mate: None };
    while guided.advance(&mut judge, meter)? && judge.mate.is_none() {}
    judge.mate.map(|(link, mv)| guided.beam.turn(link, Some(mv)))
}

struct MateJudge {
    rules: ProgressiveChess,
    side: Color,
    /// The way to a position with a mate in one, and that move.
    mate: Option<(Link, Move)>,
}

impl BeamJudge for MateJudge {
    const CROWDING: i32 = 15;

    fn tries(&self, moves_left: u16) -> f32 {
        if moves_left == 2 { MATE_TRIED_LAST } else { MATE_TRIED }
    }

    #[inline(always)]
    fn judge(&mut self, link: Link, position: &Position, _: &mut Meter) -> Option<Priority> {
        if self.mate.is_some() || position.side() != self.side {
            return None;
        }
        self.mate = mating_move(self.rules, position).map(|mv| (link, mv));
        (position.moves_left() > 1).then_some(Priority { cost: 0, class: position.theirs().0 })
    }
}
