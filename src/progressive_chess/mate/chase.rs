//! The guided search: a beam towards each mating net, wider each time, and widest for the nets that came closest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use parking_lot::Mutex;

use super::last_move::mating_move;
use super::net::{Escapes, Net};
use crate::progressive_chess::beam::{Beam, Priority};
use crate::progressive_chess::routes::Terrain;
use crate::rules::{Position, ProgressiveChess, SCOTTISH, Turn};
use crate::search::Meter;

/// Each beam towards a net is so many times as wide as the last.
const WIDENING: usize = 3;
/// In a very long series, a beam is given up after so many moves that bring it no closer.
const LONGEST_STALL: u32 = 12;
// These are in the units of a net's cost, where one more escape to stop counts 7 or more.
const NEARLY_CLOSED: i32 = 8;
const CROWDING: i32 = 4;
const DELAY_A_DOUBLING: i32 = 10;

/// One beam to run. The least is the most urgent.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    delay: i32,
    net: usize,
    width: usize,
}

pub struct Chase {
    rules: ProgressiveChess,
    start: Position,
    escapes: Escapes,
    nets: Vec<Net>,
    attempts: Mutex<BinaryHeap<Reverse<Attempt>>>,
    widest: usize,
}

impl Chase {
    /// Each beam stays within `memory` bytes.
    pub fn new(rules: ProgressiveChess, start: &Position, memory: usize) -> Chase {
        let terrain = Terrain::new(start);
        let escapes = Escapes::new(start, &terrain);
        let nets = Net::all(start, &terrain);
        let attempt = |(index, net): (usize, &Net)| {
            Some(Reverse(Attempt { delay: net.priority(&escapes, start)?.cost, net: index, width: 1 }))
        };
        let attempts = Mutex::new(nets.iter().enumerate().filter_map(attempt).collect());
        Chase { rules, start: *start, escapes, nets, attempts, widest: Beam::widest(start, memory) }
    }

    /// Runs the next beam, if there is one, for as long as it `is_wanted`.
    pub fn run(&self, meter: &mut Meter, is_wanted: impl Fn() -> bool) -> Option<Turn> {
        let Reverse(Attempt { net, width, .. }) = self.attempts.lock().pop()?;
        let mut beam = Beam::new(self.rules, &self.start, width, width as u64);
        let mut closest = self.nets[net].priority(&self.escapes, &self.start)?.cost;
        let mut stalled = 0;
        while !beam.front().is_empty() && stalled < LONGEST_STALL {
            stalled += 1;
            for parent in 0..beam.front().len() {
                let mut mate = None;
                let moves = beam.expand(parent, |link, next| {
                    if next.side() != self.start.side() {
                        return None;
                    }
                    if next.moves_left() == 1 {
                        mate = mate.or_else(|| Some((link, mating_move(self.rules, next)?)));
                        return None;
                    }
                    let priority = self.nets[net].priority(&self.escapes, next)?;
                    if priority.cost < closest {
                        closest = priority.cost;
                        stalled = 0;
                    }
                    if priority.cost > NEARLY_CLOSED {
                        return Some(priority);
                    }
                    // A mate that comes too early for the Italian rule needs only some moves to be lost.
                    let early = mating_move(SCOTTISH, next);
                    stalled = if early.is_some() { 0 } else { stalled };
                    mate = mate.or(early.filter(|_| self.rules.0.allows_check(next)).map(|mv| (link, mv)));
                    Some(if early.is_some() { Priority { cost: 0, ..priority } } else { priority })
                });
                meter.count(moves);
                if let Some((link, mv)) = mate {
                    return Some(beam.turn(link, Some(mv)));
                }
                if !meter.has_time() || parent % 64 == 63 && !is_wanted() {
                    return None;
                }
            }
            beam.advance(CROWDING);
        }
        let width = WIDENING * width;
        if !beam.is_complete() && width <= self.widest {
            self.attempts.lock().push(Reverse(Attempt {
                delay: closest + DELAY_A_DOUBLING * width.ilog2() as i32,
                net,
                width,
            }));
        }
        None
    }
}
