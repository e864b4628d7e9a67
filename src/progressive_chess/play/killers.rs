//! Mates that refuted other turns. Most turns of a position fall to the same few.

use foldhash::HashMap;

use crate::board::Square;
use crate::progressive_chess::beam::Beam;
use crate::progressive_chess::mate::{Picture, mating_move};
use crate::rules::{Outcome, Position, ProgressiveChess, Rules, Turn};
use crate::search::Meter;

/// The mates that are kept for each key, and the pictures for all together.
const KEPT: usize = 256;
/// The mates that are replayed in any position. Before a hunt it is one for so many of its nodes.
const TRIED: usize = 8;
const HUNTED_A_TRY: u64 = 12;
/// The nodes that a beam towards a picture takes, for each unit of its width.
const NODES_A_WIDTH: u64 = 128;

/// The series of a mate, and the square of the king. A killer is tried only where these are the same.
type KillerKey = (u16, Square);

/// In both lists, the latest to succeed come first.
#[derive(Default)]
pub struct MateKillers {
    mates: HashMap<KillerKey, Vec<Turn>>,
    pictures: Vec<(KillerKey, Picture)>,
}

impl MateKillers {
    pub fn add(&mut self, rules: ProgressiveChess, position: &Position, mate: Turn) {
        let picture = (killer_key(position), Picture::of(rules, position, &mate));
        self.pictures.retain(|old| *old != picture);
        self.pictures.insert(0, picture);
        self.pictures.truncate(KEPT);
        let mates = self.mates.entry(killer_key(position)).or_default();
        mates.insert(0, mate);
        mates.truncate(KEPT);
    }

    /// A mate that differs from a recent one in its last move at most.
    pub fn find(&mut self, rules: ProgressiveChess, position: &Position, meter: &mut Meter) -> Option<Turn> {
        self.replay_each(rules, position, TRIED, meter)
    }

    /// The same with more of the mates, before a hunt of so many `nodes`.
    pub fn find_before_hunt(
        &mut self,
        rules: ProgressiveChess,
        position: &Position,
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<Turn> {
        self.replay_each(rules, position, (nodes / HUNTED_A_TRY) as usize, meter)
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
        let mates = self.mates.get_mut(&killer_key(position))?;
        let mut tried = mates.iter().take(most).enumerate();
        let (index, mate) = tried.find_map(|(index, mate)| Some((index, replay(rules, position, mate, meter)?)))?;
        mates[..=index].rotate_right(1);
        Some(mate)
    }
}

fn killer_key(position: &Position) -> KillerKey {
    (position.series(), position.board().king(!position.side()))
}

fn replay(rules: ProgressiveChess, start: &Position, mate: &Turn, meter: &mut Meter) -> Option<Turn> {
    let (&last, approach) = mate.split_last()?;
    meter.count(1);
    let position = rules.try_all(start, approach).filter(|next| next.side() == start.side())?;
    if rules.has_move(&position, last)
        && rules.outcome(&rules.play(&position, last)) == Some(Outcome::Mate(start.side()))
    {
        return Some(mate.clone());
    }
    Some(Turn::from(&[approach, &[mating_move(rules, &position)?]].concat()[..]))
}
