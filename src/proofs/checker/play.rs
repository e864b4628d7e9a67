//! The checker: it plays a strategy against every reply, to the end of the game.

use foldhash::HashMap;

use super::allowance::CheckAllowance;
use super::bishop::EndingRule;
use super::bounds::Bounds;
use super::claim::Claim;
use super::endings::EndingCheck;
use super::flaw::Flaw;
use super::games::ProofRules;
use super::series::{end_of, ends};
use crate::board::Board;
use crate::files::Fault;
use crate::notation::write_fen;
use crate::rules::{Game, Position, Turn};

/// What a move of the strategy costs, since it may take the list of all legal ones to test it.
const MOVES_FOR_OWN_MOVE: usize = 4;

pub trait Strategy {
    /// The turn that is to uphold a claim in a position. It is not trusted.
    fn turn(&mut self, claim: Claim, position: &Position, allowance: &mut CheckAllowance) -> Result<Turn, Flaw>;

    /// The length of a proof of the claim that has been checked before, if this one rests on it.
    fn premise(&mut self, claim: Claim, position: &Position) -> Option<u32>;

    /// The most positions for which it can yet give either.
    fn most_answers(&self) -> usize;

    /// Where its lines end.
    fn rule(&self) -> EndingRule;
}

pub struct Checker<'a, 'b> {
    rules: &'static ProofRules,
    check_ending: EndingCheck,
    strategy: &'a mut dyn Strategy,
    allowance: &'a mut CheckAllowance<'b>,
    claim: Claim,
    /// The positions where the claim has been shown, with their lengths.
    shown: HashMap<Position, u32>,
    /// The positions so far that have a turn or a premise.
    answered: usize,
    verified: &'a mut Verified,
}

impl Checker<'_, '_> {
    pub fn check(
        game: &Game,
        bounds: Bounds,
        strategy: &mut dyn Strategy,
        allowance: &mut CheckAllowance,
    ) -> Result<Verified, Fault> {
        let mut verified =
            Verified { game: game.clone(), bounds, length: 0, steps: Vec::new(), rule: EndingRule::Narrow };
        for claim in bounds.claims(game.side()) {
            let rules = ProofRules::of(game);
            let mut checker = Checker {
                rules,
                check_ending: rules.endings.check(),
                strategy,
                allowance,
                claim,
                shown: HashMap::default(),
                answered: 0,
                verified: &mut verified,
            };
            verified.length = checker.show(game.position())?;
        }
        Ok(verified)
    }

    /// Shows the claim in a position, and returns the most series that this takes. A game never comes back to a
    /// position, since the series number grows, so nothing can rest on itself.
    fn show(&mut self, position: &Position) -> Result<u32, Fault> {
        if let Some(outcome) = self.rules.outcome(position) {
            let is_met = self.claim.is_met_by(outcome.winner());
            return if is_met { Ok(0) } else { Err(self.fault(position, Flaw::GameEnds(outcome))) };
        }
        if let Some(&length) = self.shown.get(position) {
            return Ok(length);
        }
        if let Some(rule) = self.rules.endings.ends_line(self.claim, position.board(), self.strategy.rule()) {
            self.verified.rule = self.verified.rule.max(rule);
            (self.check_ending)(position, !self.claim.side, self.allowance)
                .map_err(|flaw| self.fault(position, flaw))?;
            return Ok(0);
        }
        let length = if let Some(length) = self.strategy.premise(self.claim, position) {
            self.answered += 1;
            length
        } else if position.side() == self.claim.side {
            self.show_turn(position)?
        } else {
            self.show_replies(position)?
        };
        self.shown.insert(*position, length);
        self.allowance.held += 1;
        Ok(length)
    }

    fn show_turn(&mut self, position: &Position) -> Result<u32, Fault> {
        let (turn, end) = self.take_turn(position).map_err(|flaw| self.fault(position, flaw))?;
        let index = self.verified.steps.len();
        self.verified.steps.push(ProofStep { claim: self.claim, position: *position, turn, length: 0, is_last: true });
        self.answered += 1;
        let answered_before = self.answered;
        let length = 1 + self.show(&end)?;
        let step = &mut self.verified.steps[index];
        step.length = length;
        step.is_last = self.answered == answered_before;
        Ok(length)
    }

    /// The strategy's turn, and where it leads.
    fn take_turn(&mut self, position: &Position) -> Result<(Turn, Position), Flaw> {
        let turn = self.strategy.turn(self.claim, position, self.allowance)?;
        self.allowance.spend(MOVES_FOR_OWN_MOVE * turn.len())?;
        self.allowance.make_room(1)?;
        let end = end_of(&**self.rules, position, &turn)?;
        Ok((turn, end))
    }

    fn show_replies(&mut self, position: &Position) -> Result<u32, Fault> {
        let ends = self.replies(position).map_err(|flaw| self.fault(position, flaw))?;
        self.allowance.held += ends.len();
        let longest = ends.iter().try_fold(0, |longest, end| self.show(end).map(|length| length.max(longest)))?;
        self.allowance.held -= ends.len();
        Ok(1 + longest)
    }

    /// The ends of the other side's series. A false claim about a huge one is refused long before all are listed.
    fn replies(&mut self, position: &Position) -> Result<Vec<Position>, Flaw> {
        let Checker { rules, claim, .. } = *self;
        let rule = self.strategy.rule();
        let most_answers = self.strategy.most_answers().saturating_add(self.shown.len());
        let is_drawn = |board: &Board| rules.endings.ends_line(claim, board, rule).is_some();
        let is_settled = |board: &Board| is_drawn(board) && rules.endings.cannot_win(board, !claim.side);
        let look_over = |ends: &[Position]| {
            let mut unanswered = 0;
            for end in ends {
                match rules.outcome(end) {
                    Some(outcome) if !claim.is_met_by(outcome.winner()) => return Err(Flaw::ReplyEnds(outcome)),
                    Some(_) => {}
                    None => unanswered += usize::from(!is_drawn(end.board())),
                }
            }
            if unanswered > most_answers { Err(Flaw::TooManyReplies) } else { Ok(()) }
        };
        ends(&**rules, position, is_settled, look_over, self.allowance)
    }

    fn fault(&self, position: &Position, flaw: Flaw) -> Fault {
        let fen = write_fen(&**self.rules, &position.with_no_move_made());
        let place =
            if position.moves_made() == 0 { fen } else { format!("{fen} with {} moves made", position.moves_made()) };
        flaw.at(format!("in showing that {}, at {place}", self.claim))
    }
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
    pub(super) rule: EndingRule,
}

impl Verified {
    /// The strategy: the FEN of each position where a side with a claim is to move, and its turn there. A FEN stands
    /// for the start of a series, so the moves that the game has already made in its series are part of the turn.
    pub fn turns(&self) -> impl Iterator<Item = (String, Turn)> {
        self.steps.iter().map(|step| {
            let (start, made) = match step.position.moves_made() {
                0 => (step.position, Vec::new()),
                _ => self.game.series_so_far(),
            };
            (write_fen(self.game.rules(), &start), Turn::from(&[&made[..], &step.turn].concat()[..]))
        })
    }
}
