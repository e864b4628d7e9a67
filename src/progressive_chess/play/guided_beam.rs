//! A beam that follows the network's guesses move by move, and keeps the unfinished series that surprise it least.

use super::guesses::{COST_A_BIT, Guess, Guesses};
use crate::progressive_chess::beam::{Beam, Link, Priority};
use crate::rules::Position;
use crate::search::Meter;

/// What a [`GuidedBeam`] is after.
pub trait BeamJudge {
    /// What a series loses, in hundredths of a pawn, for each doubling of the better ones of its class.
    const CROWDING: i32;
    /// The guesses that are tried for each unit of the width, with so many moves left.
    fn tries(&self, moves_left: u16) -> f32;
    /// For a position that a guess leads to: its cost beside that of the surprise, or nothing to leave it out.
    fn judge(&mut self, link: Link, position: &Position, meter: &mut Meter) -> Option<Priority>;
    /// Is shown a position inside the series that has no move.
    fn stuck(&mut self, _: Link, _: &Position) {}
}

pub struct GuidedBeam<'a> {
    pub beam: Beam,
    guesses: Guesses<'a>,
    /// For each position of the front: its cost, and the surprise of its moves.
    paths: Vec<(i32, f32)>,
    /// The surprise of each position that has been judged for the next front.
    surprises: Vec<f32>,
}

impl<'a> GuidedBeam<'a> {
    pub fn new(beam: Beam, guesses: Guesses<'a>) -> GuidedBeam<'a> {
        GuidedBeam { beam, guesses, paths: vec![(0, 0.0)], surprises: Vec::new() }
    }

    /// Whether it has tried and kept every move so far.
    pub fn is_complete(&self) -> bool {
        self.guesses.is_complete() && self.beam.is_complete()
    }

    /// Goes one move further. Returns false if nothing is left to go on from, and nothing if the meter has run out. That
    /// does not stop a beam of width one.
    #[inline(always)]
    pub fn advance<J: BeamJudge>(&mut self, judge: &mut J, meter: &mut Meter) -> Option<bool> {
        let GuidedBeam { beam, guesses, paths, surprises } = self;
        let width = beam.width();
        for (parent, &(cost, surprise)) in paths.iter().enumerate() {
            if let (false, Some(link)) = (guesses.add(beam, parent, cost, surprise, meter), beam.link(parent)) {
                judge.stuck(link, &beam.front()[parent]);
            }
            (width == 1 || meter.has_time()).then_some(())?;
        }
        let mut tries = 2 + (width as f32 * judge.tries(beam.front()[0].moves_left())) as usize;
        // Many guesses lead to the same position, and those count as one try.
        guesses.keep_best(2 * tries);
        while tries > 0
            && let Some(Guess { surprise, parent, mv, .. }) = guesses.next()
        {
            let position = beam.front()[parent as usize];
            beam.try_move(parent as usize, &position, mv, |link, next| {
                tries -= 1;
                meter.count(1);
                let Priority { cost, class } = judge.judge(link, next, meter)?;
                surprises.push(surprise);
                Some(Priority { cost: cost + (COST_A_BIT * surprise) as i32, class })
            });
            (width == 1 || meter.has_time()).then_some(())?;
        }
        guesses.keep_best(0);
        beam.advance(J::CROWDING);
        paths.clear();
        paths.extend(beam.origins().map(|(serial, cost)| (cost, surprises[serial])));
        surprises.clear();
        Some(!paths.is_empty())
    }
}
