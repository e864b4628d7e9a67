//! The body of a proof: its turns as small numbers, compressed.
//!
//! A turn is its place among those last used in the same series, from 1. Or it is 0, and then for each move that is
//! not forced its place among the legal ones.

use foldhash::HashMap;

use super::flaw::Flaw;
use super::packed::Packed;
use crate::board::{Move, MoveList};
use crate::files::Fault;
use crate::rules::{Position, Rules, Turn};

/// The bytes of one proof's numbers.
const MOST_BYTES: u64 = if cfg!(fuzzing) { 1 << 16 } else { 1 << 28 };
const MOST_RECENT: usize = 254;
/// A number is the sum of its bytes, and goes on after this one.
const MORE: u8 = u8::MAX;

/// For each series, its turns from the last used on.
#[derive(Default)]
struct Recent(HashMap<u16, Vec<Turn>>);

impl Recent {
    fn at(&self, position: &Position) -> &[Turn] {
        self.0.get(&position.series()).map_or(&[], |turns| turns)
    }

    fn note(&mut self, position: &Position, turn: &Turn) {
        let turns = self.0.entry(position.series()).or_default();
        let place = turns.iter().position(|known| known == turn).unwrap_or_else(|| {
            turns.truncate(MOST_RECENT - 1);
            turns.push(turn.clone());
            turns.len() - 1
        });
        turns[..=place].rotate_right(1);
    }
}

/// The legal moves, in an order that does not depend on the move generator.
fn choices(rules: &dyn Rules, position: &Position) -> MoveList {
    let mut moves = rules.legal_moves(position);
    moves.sort_unstable_by_key(|&mv| (mv.from(), mv.to(), mv.promotion()));
    moves
}

#[derive(Default)]
pub struct TurnWriter {
    recent: Recent,
    numbers: Vec<u8>,
}

impl TurnWriter {
    pub fn recent(&self, position: &Position) -> &[Turn] {
        self.recent.at(position)
    }

    pub fn write(&mut self, rules: &dyn Rules, start: &Position, turn: &Turn) -> Result<(), Flaw> {
        let known = self.recent(start).iter().position(|known| known == turn);
        self.push(known.map_or(0, |place| place + 1));
        self.recent.note(start, turn);
        let mut position = *start;
        for mv in turn.iter().filter(|_| known.is_none()) {
            let moves = choices(rules, &position);
            let place =
                moves.iter().position(|legal| legal == mv).ok_or_else(|| Flaw::IllegalMove(*mv, turn.clone()))?;
            if moves.len() > 1 {
                self.push(place);
            }
            position = rules.play(&position, *mv);
        }
        Ok(())
    }

    fn push(&mut self, number: usize) {
        self.numbers.extend(std::iter::repeat_n(MORE, number / usize::from(MORE)));
        self.numbers.push((number % usize::from(MORE)) as u8);
    }

    pub fn finish(&self) -> Packed {
        Packed::new(&self.numbers)
    }
}

pub struct TurnReader {
    recent: Recent,
    numbers: std::vec::IntoIter<u8>,
    turns: u64,
}

impl TurnReader {
    pub fn new(body: &Packed) -> Result<TurnReader, Fault> {
        let numbers = body.unpack(MOST_BYTES).map_err(|flaw| flaw.at("the turns"))?.into_iter();
        Ok(TurnReader { recent: Recent::default(), numbers, turns: 0 })
    }

    /// Each turn takes a byte at least.
    pub fn most_turns_left(&self) -> usize {
        self.numbers.len()
    }

    pub fn read(&mut self, rules: &dyn Rules, start: &Position) -> Result<Turn, Flaw> {
        self.turns += 1;
        let turn = match self.pick(self.recent.at(start).len() + 1)? {
            0 => self.read_moves(rules, start)?,
            place => self.recent.at(start)[place - 1].clone(),
        };
        self.recent.note(start, &turn);
        Ok(turn)
    }

    fn read_moves(&mut self, rules: &dyn Rules, start: &Position) -> Result<Turn, Flaw> {
        let mut position = *start;
        let mut turn = Vec::<Move>::new();
        while position.side() == start.side() {
            let mv = match choices(rules, &position)[..] {
                [] => break,
                [forced] => forced,
                ref moves => moves[self.pick(moves.len())?],
            };
            turn.push(mv);
            position = rules.play(&position, mv);
        }
        Ok(turn[..].into())
    }

    /// Reads a number that must be less than `choices`.
    fn pick(&mut self, choices: usize) -> Result<usize, Flaw> {
        let mut number = 0;
        loop {
            let byte = self.numbers.next().ok_or(Flaw::TooFewTurns(self.turns))?;
            number += usize::from(byte);
            if number >= choices {
                return Err(Flaw::NoSuchChoice { turn: self.turns, choice: number + 1, choices });
            }
            if byte != MORE {
                return Ok(number);
            }
        }
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        let place = format!("after turn {}", self.turns);
        self.numbers.next().map_or(Ok(()), |_| Err(Flaw::TooManyTurns.at(place)))
    }
}
