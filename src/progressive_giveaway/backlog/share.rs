//! Some of the turns of a series, as a walk that can stop, go on, and be split.

use super::claimed::ClaimedPart;
use super::classes::{Classes, Sifted};
use crate::board::{Move, MoveList};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::search::Meter;
use crate::vectorised::vectorised;

/// A move that follows the first `depth` moves of the path, and where it leads.
struct Fork {
    depth: u16,
    mv: Move,
    position: Position,
    key: u64,
}

pub struct Share {
    start: Position,
    salt: u64,
    path: Vec<Move>,
    /// The moves that are still to be followed, the next one last.
    forks: Vec<Fork>,
    /// While there are classes, they stand for the turns.
    classes: Option<Classes>,
}

impl Share {
    /// All turns from `start`. If it may go `by_class`, it can leave out turns that lose within three series.
    pub fn all(start: &Position, salt: u64, by_class: bool) -> Share {
        let classes = by_class.then(|| Classes::of(start)).flatten();
        let mut share = Share { start: *start, salt, path: Vec::new(), forks: Vec::new(), classes };
        if share.classes.is_none() {
            share.fork(start);
        }
        share
    }

    /// The next turn and its end. Nothing if there is no more, or once the meter shows `until`.
    pub fn next(&mut self, claimed: ClaimedPart, meter: &mut Meter, until: u64) -> Option<(&[Move], Position)> {
        match self.classes.as_mut().map(|classes| classes.sift(&mut self.path, meter, until)) {
            Some(Sifted::Exception(end)) => return Some((&self.path, end)),
            Some(Sifted::Nothing) => return None,
            // Other shares may have given up too. They have the same salt, so the turns are still walked once.
            Some(Sifted::GivenUp) => *self = Share::all(&self.start, self.salt, false),
            None => {}
        }
        walk(self, claimed, meter, until).map(|end| (&self.path[..], end))
    }

    /// Splits off the half that would come first, unless too little is left.
    pub fn split(&mut self) -> Option<Share> {
        let classes = self.classes.as_mut().map(Classes::split);
        let forks = self.forks.split_off(self.forks.len().div_ceil(2));
        Some(Share { path: self.path.clone(), forks, classes, ..*self }).filter(|half| !half.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.forks.is_empty() && self.classes.as_ref().is_none_or(Classes::is_empty)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Share>() + self.forks.capacity() * size_of::<Fork>() + self.classes.as_ref().map_or(0, Classes::bytes)
    }

    /// Adds the moves of the position at the end of the path, and returns their number.
    #[inline(always)]
    fn fork(&mut self, position: &Position) -> usize {
        let mut moves = MoveList::new();
        RULES.add_moves(position, &mut moves);
        for &mv in moves.iter().rev() {
            let position = RULES.play(position, mv);
            self.forks.push(Fork { depth: self.path.len() as u16, mv, position, key: position.key() });
        }
        moves.len()
    }
}

vectorised! {
    large fn walk(share: &mut Share, claimed: ClaimedPart<'_>, meter: &mut Meter<'_>, until: u64) -> Option<Position> {
        while meter.nodes() < until && meter.has_time() {
            let Fork { depth, mv, position, key } = share.forks.pop()?;
            let goes_on = position.side() == share.start.side();
            // Whoever claims a position either walks all that follows it, or leaves that in a share.
            if !claimed.claim(key, share.salt, if goes_on { position.moves_left() } else { 0 }) {
                continue;
            }
            share.path.truncate(depth.into());
            share.path.push(mv);
            let moves = if goes_on { share.fork(&position) } else { 0 };
            if moves == 0 {
                return Some(position);
            }
            meter.count(moves as u64);
            for fork in share.forks.iter().rev().take(moves) {
                claimed.prefetch(fork.key, share.salt);
            }
        }
        None
    }
}
