//! The order in which turns are tested for a mate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::candidates::End;
use super::threats::Threats;
use crate::board::{Color, Move};
use crate::rules::Position;

const MOST_PUT_BACK: usize = 1024;

/// Turns to try, by their estimates less the penalties for the threats, which grow meanwhile.
pub struct TurnQueue<'a> {
    ends: &'a [End],
    side: Color,
    threats: &'a mut Threats,
    /// Each turn's priority when it was last worked out, and its index.
    heap: BinaryHeap<(i32, Reverse<usize>)>,
}

impl<'a> TurnQueue<'a> {
    pub fn new(ends: &'a [End], side: Color, threats: &'a mut Threats) -> TurnQueue<'a> {
        let heap = ends.iter().enumerate().map(|(index, end)| (end.estimate, Reverse(index))).collect();
        TurnQueue { ends, side, threats, heap }
    }

    pub fn add_threat(&mut self, position: &Position, mate: &[Move]) {
        self.threats.add(position, mate);
    }

    pub fn pop(&mut self) -> Option<&'a End> {
        // A turn goes back when its priority has fallen. The count keeps a long list from holding up the clock.
        for _ in 0..MOST_PUT_BACK {
            let mut first = self.heap.peek_mut()?;
            let end = &self.ends[first.1.0];
            let priority = end.estimate - self.threats.penalty(&end.position, self.side);
            if priority >= first.0 {
                break;
            }
            first.0 = priority;
        }
        self.heap.pop().map(|(_, Reverse(index))| &self.ends[index])
    }
}
