//! The checker: it plays a strategy against every reply, to the end of the game.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::claim::{Aim, Claim, GameValue};
use super::endings::{always_has_a_move, cannot_win, material};
use super::series::ends;
use crate::board::Board;
use crate::files::Fault;
use crate::notation::write_fen;
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// An ending of so many men is rebuilt in about a second at most. Each further man takes fifty times as long.
const MOST_MEN_REBUILT: u32 = 3;

/// Gives the turn that is to uphold a claim in a position. Nothing that it says is trusted.
type Strategy<'a> = dyn FnMut(Claim, &Position) -> Result<Turn, String> + 'a;

pub struct Checker<'a> {
    strategy: &'a mut Strategy<'a>,
    claim: Claim,
    /// The positions where the claim has been shown, with their lengths.
    shown: HashMap<Position, u32>,
    safe_endings: HashSet<Board>,
    verified: &'a mut Verified,
}

impl Checker<'_> {
    pub fn check(game: &Game, value: GameValue, strategy: &mut Strategy) -> Result<Verified, Fault> {
        let mut verified = Verified { game: game.clone(), value, length: 0, steps: Vec::new(), trusted: [].into() };
        for claim in value.claims(game.side()) {
            let (shown, safe_endings) = Default::default();
            let mut checker = Checker { strategy, claim, shown, safe_endings, verified: &mut verified };
            verified.length = checker.show(game.position())?;
        }
        Ok(verified)
    }

    /// Shows the claim in a position, and returns the most series that this takes. A game never comes back to a
    /// position, since the series number grows, so nothing can rest on itself.
    fn show(&mut self, position: &Position) -> Result<u32, Fault> {
        if let Some(outcome) = RULES.outcome(position) {
            return self.claim.is_met_by(outcome.winner()).then_some(0).ok_or_else(|| self.fault(position, outcome));
        }
        if let Some(&length) = self.shown.get(position) {
            return Ok(length);
        }
        let length = if self.is_safe_ending(position.board()) {
            0
        } else if position.side() == self.claim.side {
            self.show_turn(position)?
        } else {
            let ends = ends(position, |board| self.is_covered(board)).map_err(|reason| self.fault(position, reason))?;
            1 + ends.iter().try_fold(0, |longest, end| self.show(end).map(|length| length.max(longest)))?
        };
        self.shown.insert(*position, length);
        Ok(length)
    }

    fn show_turn(&mut self, position: &Position) -> Result<u32, Fault> {
        let turn = (self.strategy)(self.claim, position).map_err(|reason| self.fault(position, reason))?;
        let mut end = *position;
        for mv in turn.iter() {
            if end.side() != position.side() || !RULES.legal_moves(&end).contains(mv) {
                return Err(self.fault(position, format!("{mv} in {turn} is not legal")));
            }
            end = RULES.play(&end, *mv);
        }
        if end.side() == position.side() && RULES.outcome(&end).is_none() {
            return Err(self.fault(position, format!("{turn} is not a whole turn")));
        }
        let step = self.verified.steps.len();
        self.verified.steps.push(ProofStep { position: *position, turn, length: 0, size: 0 });
        let length = 1 + self.show(&end)?;
        self.verified.steps[step].length = length;
        self.verified.steps[step].size = self.verified.steps.len() - step;
        Ok(length)
    }

    fn is_covered(&self, board: &Board) -> bool {
        self.claim.aim == Aim::AtLeastDraw && cannot_win(board, !self.claim.side)
    }

    fn is_safe_ending(&mut self, board: &Board) -> bool {
        if !self.is_covered(board) {
            return false;
        }
        if board.occupied().len() <= MOST_MEN_REBUILT {
            return always_has_a_move(board, !self.claim.side, &mut self.safe_endings);
        }
        self.verified.trusted.insert(material(board));
        true
    }

    fn fault(&self, position: &Position, reason: impl ToString) -> Fault {
        let fen = write_fen(
            &RULES,
            &Position::at_series(*position.board(), position.series(), position.en_passant(), position.quiet_series()),
        );
        let place =
            if position.moves_made() == 0 { fen } else { format!("{fen} with {} moves made", position.moves_made()) };
        Fault::at(format!("in showing that {}, at {place}", self.claim), reason)
    }
}

/// A position where a strategy's side is to move, and its turn there.
#[derive(Clone, Debug)]
pub struct ProofStep {
    pub position: Position,
    /// Inside a series, the rest of it.
    pub turn: Turn,
    /// In a win, the most series that the game lasts from here, this one included.
    pub length: u32,
    /// This step and those that are first met below it.
    pub size: usize,
}

/// A proof that has been checked.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The position that it is about.
    pub game: Game,
    /// For the side to move.
    pub value: GameValue,
    /// In a win or a loss, the most series that the game lasts.
    pub length: u32,
    /// Each position once, before those that follow from it. A draw has the steps of both sides.
    pub(crate) steps: Vec<ProofStep>,
    /// The endings that were taken on trust, such as `BNK v B`.
    pub trusted: BTreeSet<String>,
}
