//! A walk through a series, breadth first, that keeps only the most promising positions after each move.

use crate::board::{Move, MoveList};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};

/// A beam of one more position needs about this much memory, and a [`Link`] for each move of the series.
const BYTES_A_POSITION: usize = 4096;
const SEEN_A_POSITION: usize = 64;
const CLASSES: usize = 256;

/// The moves that lead to a position: the last one, and where the others are kept.
#[derive(Clone, Copy)]
pub struct Link {
    before: u32,
    pub mv: Move,
}

/// How much a position is worth going on from.
#[derive(Clone, Copy)]
pub struct Priority {
    /// The least comes first.
    pub cost: i32,
    /// Positions of one class are alike, and should not crowd out all others.
    pub class: u64,
}

struct Child {
    /// The cost, and below it some bits of the key, so that chance breaks ties.
    rank: i32,
    class: u16,
    parent: u32,
    /// The children that were judged before it.
    serial: u32,
    mv: Move,
}

pub struct Beam {
    rules: ProgressiveChess,
    width: usize,
    salt: u64,
    /// The links of the positions that were kept. Those of `front` are the last.
    links: Vec<Link>,
    front: Vec<Position>,
    /// What each position of the front was as a child.
    kept: Vec<Child>,
    children: Vec<Child>,
    /// Recent keys. One that is forgotten costs only a repeat.
    seen: Vec<u64>,
    is_complete: bool,
}

impl Beam {
    /// The greatest width that fits in `memory` bytes.
    pub fn widest(start: &Position, memory: usize) -> usize {
        (memory / (BYTES_A_POSITION + usize::from(start.moves_left()) * size_of::<Link>())).max(1)
    }

    pub fn new(rules: ProgressiveChess, start: &Position, width: usize, seed: u64) -> Beam {
        debug_assert!(width > 0);

        let seen = vec![0; SEEN_A_POSITION];
        let salt = fastrand::Rng::with_seed(seed).u64(..) | 1;
        Beam {
            rules,
            width,
            salt,
            links: Vec::new(),
            front: vec![*start],
            kept: Vec::new(),
            children: Vec::new(),
            seen,
            is_complete: true,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The positions after the moves made so far, the most promising first.
    pub fn front(&self) -> &[Position] {
        &self.front
    }

    /// Whether there has been room for every position so far.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Makes every move from position number `parent` of the front, and returns how many there are. Each position that
    /// is new goes to `judge`, which returns nothing to leave it out.
    #[inline(always)]
    pub fn expand(&mut self, parent: usize, mut judge: impl FnMut(Link, &Position) -> Option<Priority>) -> u64 {
        let position = self.front[parent];
        let mut moves = MoveList::new();
        self.rules.add_moves(&position, &mut moves);
        for &mv in &moves {
            self.try_move(parent, &position, mv, &mut judge);
        }
        moves.len() as u64
    }

    /// The same for one move of that `position`.
    #[inline(always)]
    pub fn try_move(
        &mut self,
        parent: usize,
        position: &Position,
        mv: Move,
        judge: impl FnOnce(Link, &Position) -> Option<Priority>,
    ) {
        // The start has no link, and so gets a number that finds none.
        let before = (self.links.len() + parent).wrapping_sub(self.front.len()) as u32;
        let next = self.rules.play(position, mv);
        let key = next.key();
        let slot = key as usize & (self.seen.len() - 1);
        if std::mem::replace(&mut self.seen[slot], key) != key
            && let Some(Priority { cost, class }) = judge(Link { before, mv }, &next)
        {
            let rank = cost << 8 | (key.wrapping_mul(self.salt) >> 56) as i32;
            let class = (class.wrapping_mul(self.salt) >> (64 - CLASSES.ilog2())) as u16;
            self.children.push(Child { rank, class, parent: parent as u32, serial: self.children.len() as u32, mv });
        }
    }

    /// For each position of the front after the first move: how many got a priority before it, and its cost with the
    /// crowding.
    pub fn origins(&self) -> impl Iterator<Item = (usize, i32)> {
        self.kept.iter().map(|child| (child.serial as usize, child.rank >> 8))
    }

    /// Makes a new front of the best positions that were judged. Each doubling of the better ones in its class adds
    /// `crowding` to the cost of a position.
    pub fn advance(&mut self, crowding: i32) {
        if self.children.len() > self.width {
            self.is_complete = false;
            self.keep_best(8 * self.width);
            let mut counts = [0u32; CLASSES];
            for child in &mut self.children {
                counts[usize::from(child.class)] += 1;
                child.rank += (crowding << 8) * counts[usize::from(child.class)].ilog2() as i32;
            }
        }
        self.keep_best(self.width);
        let first = self.links.len().wrapping_sub(self.front.len()) as u32;
        let link = |child: &Child| Link { before: first.wrapping_add(child.parent), mv: child.mv };
        self.links.extend(self.children.iter().map(link));
        let play = |child: &Child| self.rules.play(&self.front[child.parent as usize], child.mv);
        self.front = self.children.iter().map(play).collect();
        std::mem::swap(&mut self.kept, &mut self.children);
        self.children.clear();
        // The keys that stay are of earlier moves, and match none to come.
        self.seen.resize(self.seen.len().max(SEEN_A_POSITION * self.front.len().next_power_of_two()), 0);
    }

    fn keep_best(&mut self, count: usize) {
        if self.children.len() > count {
            self.children.select_nth_unstable_by_key(count, |child| child.rank);
            self.children.truncate(count);
        }
        self.children.sort_unstable_by_key(|child| child.rank);
    }

    /// The link of position number `index` of the front, unless that is the start.
    pub fn link(&self, index: usize) -> Option<Link> {
        self.links.get((self.links.len() + index).checked_sub(self.front.len())?).copied()
    }

    /// The moves from the start to the end of a link, and then the `last` one.
    pub fn turn(&self, link: Link, last: Option<Move>) -> Turn {
        let links = std::iter::successors(Some(link), |link| self.links.get(link.before as usize).copied());
        let mut moves: Vec<Move> = last.into_iter().chain(links.map(|link| link.mv)).collect();
        moves.reverse();
        Turn::from(&moves[..])
    }
}
