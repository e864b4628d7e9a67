//! The checker: it plays a strategy against every reply, to the end of the game.

use foldhash::HashMap;

use super::bounds::Bounds;
use super::claim::{Aim, Claim};
use super::endings::BishopRule;
use super::fixed_point::show_safe;
use super::series::{end_of, ends};
use crate::board::Board;
use crate::files::Fault;
use crate::notation::write_fen;
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};

/// The positions between two looks at the clock. A series with more ends than this is looked over as it is listed.
const MANY: usize = 4096;

/// Says whether a check may go on.
pub type MayCheck<'a> = &'a (dyn Fn() -> bool + Sync);

pub trait Strategy {
    /// The turn that is to uphold a claim in a position. It is not trusted.
    fn turn(&mut self, claim: Claim, position: &Position) -> Result<Turn, String>;

    /// The length of a proof of the claim that has been checked before, if this one rests on it.
    fn premise(&mut self, claim: Claim, position: &Position) -> Option<u32>;

    /// The most positions for which it can yet give either.
    fn most_answers(&self) -> usize;

    /// Where its lines end.
    fn rule(&self) -> BishopRule;
}

pub struct Checker<'a> {
    strategy: &'a mut dyn Strategy,
    may_go_on: MayCheck<'a>,
    claim: Claim,
    /// The positions where the claim has been shown, with their lengths.
    shown: HashMap<Position, u32>,
    /// The positions that have been met, and those of them that have a turn or a premise.
    met: usize,
    answered: usize,
    verified: &'a mut Verified,
}

impl Checker<'_> {
    pub fn check(
        game: &Game,
        bounds: Bounds,
        strategy: &mut dyn Strategy,
        may_go_on: MayCheck,
    ) -> Result<Verified, Fault> {
        let mut verified =
            Verified { game: game.clone(), bounds, length: 0, steps: Vec::new(), rule: BishopRule::Narrow };
        for claim in bounds.claims(game.side()) {
            let (shown, verified) = (HashMap::default(), &mut verified);
            let mut checker = Checker { strategy, may_go_on, claim, shown, met: 0, answered: 0, verified };
            checker.verified.length = checker.show(game.position())?;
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
        let length = if let Some(rule) = drawn_ending(self.claim, position.board(), self.strategy.rule()) {
            self.verified.rule = self.verified.rule.max(rule);
            show_safe(position, !self.claim.side, self.may_go_on).map_err(|reason| self.fault(position, reason))?;
            0
        } else if let Some(length) = self.strategy.premise(self.claim, position) {
            self.answered += 1;
            length
        } else if position.side() == self.claim.side {
            self.show_turn(position)?
        } else {
            let ends = self.replies(position).map_err(|reason| self.fault(position, reason))?;
            1 + ends.iter().try_fold(0, |longest, end| self.show(end).map(|length| length.max(longest)))?
        };
        self.shown.insert(*position, length);
        Ok(length)
    }

    fn show_turn(&mut self, position: &Position) -> Result<u32, Fault> {
        let turn = self.strategy.turn(self.claim, position).map_err(|reason| self.fault(position, reason))?;
        let end = end_of(position, &turn).map_err(|reason| self.fault(position, reason))?;
        let step = self.verified.steps.len();
        self.verified.steps.push(ProofStep { claim: self.claim, position: *position, turn, length: 0, is_last: true });
        self.answered += 1;
        let before = self.answered;
        let length = 1 + self.show(&end)?;
        let step = &mut self.verified.steps[step];
        (step.length, step.is_last) = (length, self.answered == before);
        Ok(length)
    }

    /// The ends of the other side's series. A false claim about a huge one is refused long before all are listed.
    fn replies(&mut self, position: &Position) -> Result<Vec<Position>, String> {
        let (claim, most) = (self.claim, self.strategy.most_answers().saturating_add(self.shown.len()));
        let (mut listed, mut open, rule) = (0, 0, self.strategy.rule());
        let is_drawn = |board: &Board| drawn_ending(claim, board, rule).is_some();
        let watch = |reached: &Position, is_end: bool| {
            self.met += 1;
            if self.met.is_multiple_of(MANY) && !(self.may_go_on)() {
                return Err("the check was stopped".into());
            }
            listed += usize::from(is_end);
            if !is_end || listed <= MANY {
                return Ok(());
            }
            match RULES.outcome(reached) {
                Some(outcome) if !claim.is_met_by(outcome.winner()) => {
                    return Err(format!("a turn leads to {outcome}"));
                }
                Some(_) => {}
                None => open += usize::from(!is_drawn(reached.board())),
            }
            (open <= most).then_some(()).ok_or_else(|| "the series has more ends than the proof has turns".into())
        };
        ends(position, is_drawn, watch)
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

/// The rule by which a strategy gives no more turns on this board, if it is within the `widest` that it may use.
pub fn drawn_ending(claim: Claim, board: &Board, widest: BishopRule) -> Option<BishopRule> {
    let needed = (claim.aim == Aim::AtLeastDraw).then(|| BishopRule::needed(board, !claim.side))?;
    needed.filter(|&needed| needed <= widest)
}

/// A position where a strategy's side is to move, and its turn there.
#[derive(Clone, Debug)]
pub struct ProofStep {
    pub claim: Claim,
    pub position: Position,
    /// Inside a series, the rest of it.
    pub turn: Turn,
    /// In a win, the most series that the game lasts from here, this one included.
    pub length: u32,
    /// Whether no further step or premise is first met below it.
    pub is_last: bool,
}

/// A proof that has been checked.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The position that it is about.
    pub game: Game,
    /// What it proves.
    pub bounds: Bounds,
    /// In a win or a loss, the most series that the game lasts.
    pub length: u32,
    /// Each position once, before those that follow from it. A draw has the steps of both sides.
    pub(crate) steps: Vec<ProofStep>,
    /// The widest rule that a line ends in.
    pub(super) rule: BishopRule,
}
