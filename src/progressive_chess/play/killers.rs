//! Mates that refuted other turns. Most turns of a position fall to the same few.

use crate::board::{MoveList, Square};
use crate::progressive_chess::mate::mating_move;
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::Meter;

const KEPT: usize = 256;
const TRIED: usize = 8;

/// The latest to succeed come first, each with its series and the square of the king that it mated.
#[derive(Default)]
pub struct MateKillers(Vec<((u16, Square), Turn)>);

impl MateKillers {
    pub fn add(&mut self, position: &Position, mate: Turn) {
        self.0.insert(0, (setting(position), mate));
        self.0.truncate(KEPT);
    }

    /// A mate that differs from a known one in its last move at most.
    pub fn find(&mut self, rules: ProgressiveChess, position: &Position, meter: &mut Meter) -> Option<Turn> {
        let setting = setting(position);
        let mut fitting = self.0.iter().enumerate().filter(|(_, killer)| killer.0 == setting).take(TRIED);
        let (index, mate) =
            fitting.find_map(|(index, (_, mate))| Some((index, replay(rules, position, mate, meter)?)))?;
        self.0[..=index].rotate_right(1);
        Some(mate)
    }
}

fn setting(position: &Position) -> (u16, Square) {
    (position.series(), position.board().king(!position.side()))
}

fn replay(rules: ProgressiveChess, start: &Position, mate: &Turn, meter: &mut Meter) -> Option<Turn> {
    let (mut position, (_, approach)) = (*start, mate.split_last()?);
    for mv in approach {
        let mut moves = MoveList::new();
        rules.add_moves(&position, &mut moves);
        meter.count(1);
        position = moves.contains(mv).then(|| rules.play(&position, *mv)).filter(|next| next.side() == start.side())?;
    }
    Some(Turn::from(&[approach, &[mating_move(rules, &position)?]].concat()[..]))
}
