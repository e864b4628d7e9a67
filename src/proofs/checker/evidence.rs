//! What valid proofs say of one position, which may be their own, lie inside one, or come one turn before some.

use foldhash::HashMap;
use parking_lot::Mutex;

use super::allowance::CheckAllowance;
use super::bishop::EndingRule;
use super::bounds::Bounds;
use super::claim::Claim;
use super::endings::EndingCheck;
use super::flaw::Flaw;
use super::games::ProofRules;
use super::play::Verified;
use super::series::ends;
use crate::board::Board;
use crate::rules::{Game, Position};

/// The claims that proofs have shown about a position, and about those that its turns may lead to.
pub struct Evidence {
    rules: &'static ProofRules,
    subject: Position,
    /// Each with the most series that a win takes.
    shown: Mutex<HashMap<(Claim, Position), u32>>,
}

impl Evidence {
    pub fn about(game: &Game) -> Evidence {
        Evidence { rules: ProofRules::of(game), subject: *game.position(), shown: Mutex::default() }
    }

    /// Keeps what a proof says of the subject and of the positions after it.
    pub fn learn(&self, Verified { game, bounds, length, steps, .. }: &Verified) {
        if ProofRules::of(game) != self.rules {
            return;
        }
        bounds.claims(game.side()).for_each(|claim| self.note(claim, game.position(), *length));
        for step in steps.iter().filter(|step| step.position.series().abs_diff(self.subject.series()) <= 1) {
            let mut position = step.position;
            for &mv in step.turn.iter() {
                self.note(step.claim, &position, step.length);
                position = self.rules.play(&position, mv);
            }
            self.note(step.claim, &position, step.length - 1);
        }
    }

    fn note(&self, claim: Claim, position: &Position, length: u32) {
        let waiting = !self.subject.side();
        let may_follow = position.series() == self.subject.series() + 1
            && position.moves_made() == 0
            && position.board().men(waiting).is_subset(self.subject.board().men(waiting));
        if may_follow || *position == self.subject {
            let mut shown = self.shown.lock();
            let known = shown.entry((claim, *position)).or_insert(length);
            *known = length.min(*known);
        }
    }

    /// What is proven of the subject, and in a win or a loss the most series that the game lasts. If its turns are
    /// more than the allowance covers, they add nothing.
    pub fn conclude(&self, allowance: &mut CheckAllowance) -> (Bounds, Option<u32>) {
        let mover = self.subject.side();
        let check = &mut self.rules.endings.check();
        let mut bounds = Bounds::default();
        for by_turns in [false, true] {
            for claim in Claim::all() {
                let claimed = Bounds::of(claim, mover);
                if bounds.implies(claimed) || bounds.implies(Bounds::of(claim.opposite(), mover)) {
                    continue;
                }
                let length = match by_turns {
                    false => self.length(claim, &self.subject, check, allowance),
                    true => self.length_by_turns(claim, check, allowance).unwrap_or_default(),
                };
                match length {
                    Some(length) if claimed.has_winner() => return (claimed, Some(length)),
                    Some(_) => bounds = bounds.and(claimed),
                    None => {}
                }
            }
        }
        (bounds, None)
    }

    /// The length of the proof of a claim, if the end of the game or a proof shows it in just this position.
    fn known_length(&self, claim: Claim, position: &Position) -> Option<u32> {
        if let Some(outcome) = self.rules.outcome(position) {
            return claim.is_met_by(outcome.winner()).then_some(0);
        }
        let shown = |claim| self.shown.lock().get(&(claim, *position)).copied();
        shown(Claim::wins(claim.side)).or_else(|| shown(claim))
    }

    /// The same, and 0 in an ending that bears the claim out.
    fn length(
        &self,
        claim: Claim,
        position: &Position,
        check: &mut EndingCheck,
        allowance: &mut CheckAllowance,
    ) -> Option<u32> {
        self.known_length(claim, position).or_else(|| {
            let is_ending = self.rules.outcome(position).is_none() && self.ends_line(claim, position.board());
            (is_ending && check(position, !claim.side, allowance).is_ok()).then_some(0)
        })
    }

    fn ends_line(&self, claim: Claim, board: &Board) -> bool {
        self.rules.endings.ends_line(claim, board, EndingRule::Wide).is_some()
    }

    /// The same for the subject, from one of its turns if the claim is the mover's, and otherwise from all.
    fn length_by_turns(
        &self,
        claim: Claim,
        check: &mut EndingCheck,
        allowance: &mut CheckAllowance,
    ) -> Result<Option<u32>, Flaw> {
        let is_mover = claim.side == self.subject.side();
        let is_settled =
            |board: &Board| self.ends_line(claim, board) && self.rules.endings.cannot_win(board, !claim.side);
        let look_over = |ends: &[Position]| {
            let mut open = ends.iter().filter(|end| !is_mover && !self.ends_line(claim, end.board()));
            if open.all(|end| self.known_length(claim, end).is_some()) { Ok(()) } else { Err(Flaw::TooManyReplies) }
        };
        let ends = ends(&**self.rules, &self.subject, is_settled, look_over, allowance)?;
        let mut lengths = ends.iter().map(|end| self.length(claim, end, check, allowance));
        let length = match is_mover {
            true => lengths.flatten().min(),
            false => lengths.try_fold(0, |longest, length| Some(length?.max(longest))),
        };
        Ok(length.map(|length| length + 1))
    }
}
