//! The exhaustive search, which alone can prove that there is no mate.
//!
//! It runs in slices. A thread hands back the branches that it has not reached, so any thread can go on with them.

use std::ops::ControlFlow;

use parking_lot::{Mutex, RwLock};

use super::bound::MateBound;
use super::last_move::for_each_mate;
use super::visited::Visited;
use crate::board::{Move, MoveList};
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::search::Meter;

/// The branches that nobody is searching, the deepest last, and the number of those that somebody is.
struct Open {
    waiting: Vec<(Vec<Move>, Position)>,
    taken: usize,
}

pub struct Sweep {
    rules: ProgressiveChess,
    bound: MateBound,
    visited: RwLock<Visited>,
    memory: usize,
    open: Mutex<Open>,
}

impl Sweep {
    pub fn new(rules: ProgressiveChess, start: &Position, memory: usize) -> Sweep {
        let open = Mutex::new(Open { waiting: vec![(Vec::new(), *start)], taken: 0 });
        Sweep { rules, bound: MateBound::new(rules, start), visited: RwLock::new(Visited::new()), memory, open }
    }

    /// Whether every mate has been reported.
    pub fn is_complete(&self) -> bool {
        let open = self.open.lock();
        open.waiting.is_empty() && open.taken == 0
    }

    /// Searches for about `nodes`, or until `found` breaks at a mate.
    pub fn run(&self, meter: &mut Meter, nodes: u64, mut found: impl FnMut(&[Move]) -> ControlFlow<()>) {
        let end = meter.nodes() + nodes;
        let mut stack = Vec::new();
        let mut flow = ControlFlow::Continue(());
        while meter.nodes() < end && flow.is_continue() && meter.has_time() {
            let Some((mut path, position)) = self.take() else { break };
            let visited = self.visited.read();
            let first = usize::from(position.moves_made()) - path.len();
            let mut slice =
                Slice { sweep: self, visited: &visited, stack: &mut stack, children: Vec::new(), inserted: 0 };
            let mut found = |moves: &[Move]| flow = if flow.is_break() { flow } else { found(moves) };
            slice.report_mates(&mut path, &position, &mut found);
            meter.count(1 + slice.expand(&mut path, &position, &mut found));
            let depth = |position: &Position| usize::from(position.moves_made()) - first - 1;
            while meter.nodes() < end
                && let Some((mv, position)) = slice.stack.pop()
            {
                path.truncate(depth(&position));
                path.push(mv);
                slice.report_mates(&mut path, &position, &mut found);
                meter.count(slice.expand(&mut path, &position, &mut found));
            }
            visited.count(slice.inserted);
            let wants_room = visited.wanted_slots(self.memory).is_some();
            drop(visited);
            self.hand_back(
                stack.drain(..).map(|(mv, position)| ([&path[..depth(&position)], &[mv]].concat(), position)),
            );
            if wants_room {
                self.make_room();
            }
        }
    }

    fn take(&self) -> Option<(Vec<Move>, Position)> {
        let mut open = self.open.lock();
        open.waiting.pop().inspect(|_| open.taken += 1)
    }

    fn hand_back(&self, branches: impl Iterator<Item = (Vec<Move>, Position)>) {
        let mut open = self.open.lock();
        open.waiting.extend(branches);
        open.taken -= 1;
    }

    fn make_room(&self) {
        let mut visited = self.visited.write();
        if let Some(slots) = visited.wanted_slots(self.memory) {
            visited.grow(slots);
        }
    }
}

/// One thread's work on one branch.
struct Slice<'a> {
    sweep: &'a Sweep,
    visited: &'a Visited,
    /// Positions that this thread has marked as visited and not yet searched, each with the move that led there.
    stack: &'a mut Vec<(Move, Position)>,
    children: Vec<(Move, Position, u64)>,
    inserted: usize,
}

impl Slice<'_> {
    #[inline(always)]
    fn report_mates(&self, path: &mut Vec<Move>, position: &Position, found: &mut impl FnMut(&[Move])) {
        for_each_mate(self.sweep.rules, position, |mv| {
            path.push(mv);
            found(path);
            path.pop();
        });
    }

    /// Marks the positions after the moves that do not end the series. Returns the number of moves made.
    fn expand(&mut self, path: &mut Vec<Move>, position: &Position, found: &mut impl FnMut(&[Move])) -> u64 {
        debug_assert!(position.moves_left() > 0);
        debug_assert!(path.len() <= usize::from(position.moves_made()));

        let rules = self.sweep.rules;
        let moves_left = position.moves_left() - 1;
        if moves_left == 0 || !self.sweep.bound.allows_mate(position) {
            return 1;
        }
        let mut moves = MoveList::new();
        rules.add_moves(position, &mut moves);
        // All the moves are made before any is looked up, so that the waits for memory overlap.
        self.children.clear();
        self.children.extend(moves.iter().map(|&mv| {
            let next = rules.play(position, mv);
            let key = next.key();
            self.visited.prefetch(key);
            (mv, next, key)
        }));
        for (mv, next, key) in &self.children {
            if next.side() == position.side() && self.visited.insert(*key, moves_left) {
                self.inserted += 1;
                if moves_left > 1 {
                    self.stack.push((*mv, *next));
                } else {
                    path.push(*mv);
                    self.report_mates(path, next, found);
                    path.pop();
                }
            }
        }
        moves.len() as u64
    }
}
