//! How wide and how deep each round searches.

use crate::search::Limits;

const ROUNDS_A_DEPTH: u32 = 4;
const FEWEST_ROUNDS: u32 = 4;
/// Far more than any search gets through, unless there is next to nothing to search.
const MOST_ROUNDS: u32 = 100;

/// The limits at one node of the tree. Each round is about twice the work of the one before.
#[derive(Clone, Copy)]
pub struct Round {
    round: u32,
    /// The series from the root to this node.
    ply: u32,
    /// The series from the root to the estimates.
    horizon: u32,
}

impl Round {
    /// The limits at the root in each round. With a limit on the depth, they end soon after it is reached.
    /// In a search for a mate in so many turns they only grow wider from there.
    pub fn rounds(limits: &Limits) -> impl Iterator<Item = Round> + use<> {
        let depth = limits.depth.unwrap_or(u32::MAX).max(1);
        // The mating series itself is left to the hunt at the horizon.
        let before_mate =
            limits.mate.map(|turns| (2 * turns.unsigned_abs()).saturating_sub(if turns > 0 { 2 } else { 1 }));
        let deepest = before_mate.map_or(depth, |series| series.clamp(1, depth));
        let horizon = |round: u32| 1 + round.div_ceil(ROUNDS_A_DEPTH);
        let is_due = move |&round: &u32| round < FEWEST_ROUNDS || horizon(round - 2) < depth;
        (0..MOST_ROUNDS).take_while(is_due).map(move |round| Round {
            round,
            ply: 0,
            horizon: horizon(round).min(deepest),
        })
    }

    pub fn for_reply(self) -> Round {
        Round { ply: self.ply + 1, ..self }
    }

    /// The whole turns left to look ahead.
    pub fn depth(self) -> u32 {
        self.horizon - self.ply
    }

    /// The width of the beam that finds the turns.
    pub fn width(self) -> usize {
        match self.ply {
            0 => self.grown(64, 6),
            1 => self.grown(20, 4),
            _ => self.grown(4, 3),
        }
    }

    /// The unproven turns to search. Just before the estimates, the first is the best.
    pub fn breadth(self) -> usize {
        match self.ply {
            _ if self.ply > 0 && self.depth() == 1 => 1,
            0 => self.grown(4, 4),
            _ => self.grown(2, 2),
        }
    }

    /// The turns to search, with those that turn out to be lost.
    pub fn most_turns(self) -> usize {
        self.breadth() + if self.ply == 0 { self.grown(8, 5) } else { self.grown(2, 4) }
    }

    /// The nodes to spend on looking for a mate.
    pub fn hunt(self) -> u64 {
        let nodes = match self.ply {
            0 => self.grown(16_000, 6),
            1 => self.grown(8000, 6),
            _ => self.grown(2000, 3),
        };
        nodes as u64
    }

    /// The nodes for the mover's own mate at the root, when a turn is to be advised.
    pub fn own_hunt(self) -> u64 {
        self.grown(40_000, 8) as u64
    }

    /// The same when a mate would refute a turn that is being rated.
    pub fn refuting_hunt(self) -> u64 {
        self.grown(240_000, 8) as u64
    }

    /// The nodes for a mate after each of the best turns at the root.
    pub fn favourite_hunt(self) -> u64 {
        self.grown(40_000, 8) as u64
    }

    /// The nodes for a mate after each turn that would be advised, though it is not known to be safe.
    pub fn advice_hunt(self) -> u64 {
        self.grown(160_000, 8) as u64
    }

    /// The nodes for trying other turns at the root, while too few are known to be safe. It is more urgent unless
    /// one `has_survived` its hunt.
    pub fn other_turns(self, has_survived: bool) -> u64 {
        self.grown(if has_survived { 80_000 } else { 300_000 }, 8) as u64
    }

    /// A number that is `first` in round 0, and doubles so many times in eight rounds.
    fn grown(self, first: u64, doublings: u32) -> usize {
        let eighths = (self.round * doublings).min(8 * 32);
        ((first * u64::from(8 + eighths % 8)) << (eighths / 8) >> 3).try_into().unwrap_or(usize::MAX / 2)
    }
}
