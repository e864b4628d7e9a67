//! The body of a proof: its turns as small numbers, compressed.
//!
//! A [recent](super::recent) turn is its place in their list, from 1. In progressive chess it is always 1, for the first
//! that mates. Any other turn is 0, and then for each move that is not forced its place among the legal ones.

use super::allowance::CheckAllowance;
use super::flaw::Flaw;
use super::games::ProofRules;
use super::packed::Packed;
use super::recent::{Recall, Recent};
use crate::board::{Move, MoveList};
use crate::files::Fault;
use crate::rules::{Position, Rules, Turn};

/// The bytes of one proof's numbers.
const MOST_BYTES: u64 = if cfg!(fuzzing) { 1 << 16 } else { 1 << 28 };
/// A number is the sum of its bytes, and goes on after this one.
const MORE: u8 = u8::MAX;

/// The legal moves, in an order that does not depend on the move generator.
fn choices(rules: &dyn Rules, position: &Position) -> MoveList {
    let mut moves = rules.legal_moves(position);
    moves.sort_unstable_by_key(|&mv| (mv.from(), mv.to(), mv.promotion()));
    moves
}

pub struct TurnWriter {
    rules: &'static ProofRules,
    recent: Recent,
    numbers: Vec<u8>,
}

impl TurnWriter {
    pub fn new(rules: &'static ProofRules) -> TurnWriter {
        TurnWriter { rules, recent: Recent::new(rules.recall), numbers: Vec::new() }
    }

    /// Writes a turn for a position. Unless a recent mate will do, `choose` gives it, and is shown the recent turns.
    pub fn write(
        &mut self,
        start: &Position,
        allowance: &mut CheckAllowance,
        choose: impl FnOnce(&[Turn]) -> Option<Turn>,
    ) -> Result<Turn, Flaw> {
        let recent = self.recent.at(start);
        let (number, turn) = match self.recent.recall {
            Recall::ByPlace => {
                let turn = choose(recent).ok_or(Flaw::NoTurn)?;
                (recent.iter().position(|known| *known == turn).map_or(0, |place| place + 1), turn)
            }
            Recall::FirstMate => match self.recent.first_mate(&**self.rules, start, allowance)? {
                Some(mate) => (1, mate),
                None => (0, choose(recent).ok_or(Flaw::NoTurn)?),
            },
        };
        self.push(number);
        if number == 0 {
            self.write_moves(start, &turn)?;
        }
        self.recent.note(start, &turn);
        Ok(turn)
    }

    fn write_moves(&mut self, start: &Position, turn: &Turn) -> Result<(), Flaw> {
        let rules = &**self.rules;
        let mut position = *start;
        for mv in turn.iter() {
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
    rules: &'static ProofRules,
    recent: Recent,
    numbers: std::vec::IntoIter<u8>,
    turns: u64,
}

impl TurnReader {
    pub fn new(rules: &'static ProofRules, body: &Packed) -> Result<TurnReader, Fault> {
        let numbers = body.unpack(MOST_BYTES).map_err(|flaw| flaw.at("the turns"))?.into_iter();
        Ok(TurnReader { rules, recent: Recent::new(rules.recall), numbers, turns: 0 })
    }

    /// Each turn takes a byte at least.
    pub fn most_turns_left(&self) -> usize {
        self.numbers.len()
    }

    pub fn read(&mut self, start: &Position, allowance: &mut CheckAllowance) -> Result<Turn, Flaw> {
        self.turns += 1;
        let is_by_place = self.recent.recall == Recall::ByPlace;
        let turn = match self.pick(if is_by_place { self.recent.at(start).len() + 1 } else { 2 })? {
            0 => self.read_moves(start)?,
            place if is_by_place => self.recent.at(start)[place - 1].clone(),
            _ => self.recent.first_mate(&**self.rules, start, allowance)?.ok_or(Flaw::NoRecentMate(self.turns))?,
        };
        self.recent.note(start, &turn);
        Ok(turn)
    }

    fn read_moves(&mut self, start: &Position) -> Result<Turn, Flaw> {
        let rules = &**self.rules;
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
