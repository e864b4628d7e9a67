//! The turns of a large series that are still to be refuted.
//!
//! Every one of them needs a refutation, so threads can share them out and waste nothing. A thread takes a share, works
//! on it for a while, and hands back what is left. The walk never starts again, and no turn has to be kept.

mod claimed;
mod classes;
mod share;
#[cfg(test)]
mod tests;

pub use claimed::Claimed;
pub use share::Share;

/// Each turn is either done with, or in one of the shares.
#[derive(Default)]
pub struct Backlog {
    waiting: Vec<Share>,
    /// The shares that threads hold now.
    taken: u16,
}

impl Backlog {
    pub fn of(all: Share) -> Backlog {
        Backlog { waiting: vec![all], taken: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.taken == 0
    }

    /// Whether threads hold all that is left.
    pub fn is_taken(&self) -> bool {
        self.waiting.is_empty() && self.taken > 0
    }

    /// Of the last share it takes only half, so that the next thread finds work too.
    pub fn take(&mut self) -> Option<Share> {
        let half = if let [last] = &mut self.waiting[..] { last.split() } else { None };
        half.or_else(|| self.waiting.pop()).inspect(|_| self.taken += 1)
    }

    pub fn hand_back(&mut self, share: Share) {
        self.taken -= 1;
        if !share.is_empty() {
            self.waiting.push(share);
        }
    }

    pub fn bytes(&self) -> usize {
        self.waiting.iter().map(Share::bytes).sum()
    }
}
