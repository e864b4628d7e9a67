//! Mates that refuted other turns. Most turns of a position fall to the same few.

use crate::board::{MoveList, Square};
use crate::progressive_chess::beam::Beam;
use crate::progressive_chess::mate::{Picture, mating_move};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::Meter;

const KEPT: usize = 256;
/// The mates that are replayed in any position, and in one that would otherwise get a long hunt.
const TRIED: usize = 8;
const TRIED_BEFORE_HUNT: usize = 32;
/// The nodes that a beam towards a picture takes, for each unit of its width.
const NODES_A_WIDTH: u64 = 128;

/// The series of a mate, and the square of the king. A killer is tried only where these are the same.
type KillerKey = (u16, Square);

/// In both lists, the latest to succeed come first.
#[derive(Default)]
pub struct MateKillers {
    mates: Vec<(KillerKey, Turn)>,
    pictures: Vec<(KillerKey, Picture)>,
}

impl MateKillers {
    pub fn add(&mut self, rules: ProgressiveChess, position: &Position, mate: Turn) {
        let picture = (killer_key(position), Picture::of(rules, position, &mate));
        self.pictures.retain(|old| *old != picture);
        self.pictures.insert(0, picture);
        self.pictures.truncate(KEPT);
        self.mates.insert(0, (killer_key(position), mate));
        self.mates.truncate(KEPT);
    }

    /// A mate that differs from a recent one in its last move at most.
    pub fn find(&mut self, rules: ProgressiveChess, position: &Position, meter: &mut Meter) -> Option<Turn> {
        self.replay_each(rules, position, TRIED, meter)
    }

    /// The same with more of the mates.
    pub fn find_before_hunt(
        &mut self,
        rules: ProgressiveChess,
        position: &Position,
        meter: &mut Meter,
    ) -> Option<Turn> {
        self.replay_each(rules, position, TRIED_BEFORE_HUNT, meter)
    }

    /// Looks for other ways to the pictures of the mates, for about so many `nodes` and in so much `memory`.
    pub fn find_similar(
        &self,
        rules: ProgressiveChess,
        position: &Position,
        nodes: u64,
        memory: usize,
        meter: &mut Meter,
    ) -> Option<Turn> {
        let key = killer_key(position);
        let fitting = || self.pictures.iter().filter(|(fits, _)| *fits == key).map(|(_, picture)| picture);
        let widths = usize::try_from(nodes / NODES_A_WIDTH).unwrap_or(usize::MAX);
        let count = fitting().count().min(widths.isqrt());
        let width = widths.checked_div(count)?.min(Beam::widest(position, memory));
        fitting().take(count).find_map(|picture| picture.find(rules, position, width, meter))
    }

    fn replay_each(
        &mut self,
        rules: ProgressiveChess,
        position: &Position,
        most: usize,
        meter: &mut Meter,
    ) -> Option<Turn> {
        let key = killer_key(position);
        let mut fitting = self.mates.iter().enumerate().filter(|(_, killer)| killer.0 == key).take(most);
        let (index, mate) =
            fitting.find_map(|(index, (_, mate))| Some((index, replay(rules, position, mate, meter)?)))?;
        self.mates[..=index].rotate_right(1);
        Some(mate)
    }
}

fn killer_key(position: &Position) -> KillerKey {
    (position.series(), position.board().king(!position.side()))
}

fn replay(rules: ProgressiveChess, start: &Position, mate: &Turn, meter: &mut Meter) -> Option<Turn> {
    let (_, approach) = mate.split_last()?;
    let mut position = *start;
    for mv in approach {
        let mut moves = MoveList::new();
        rules.add_moves(&position, &mut moves);
        meter.count(1);
        position = moves.contains(mv).then(|| rules.play(&position, *mv)).filter(|next| next.side() == start.side())?;
    }
    Some(Turn::from(&[approach, &[mating_move(rules, &position)?]].concat()[..]))
}
