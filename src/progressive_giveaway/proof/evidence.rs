//! What valid proofs say of one position, which may be their own, lie inside one, or come one turn before some.

use foldhash::HashMap;
use parking_lot::Mutex;

use super::allowance::CheckAllowance;
use super::bounds::Bounds;
use super::checker::{Verified, drawn_ending};
use super::claim::Claim;
use super::endings::BishopRule;
use super::fixed_point::show_safe;
use super::flaw::Flaw;
use super::series::ends;
use crate::board::Board;
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

/// The claims that proofs have shown about a position, and about those that its turns may lead to.
pub struct Evidence {
    subject: Position,
    /// Each with the most series that a win takes.
    shown: Mutex<HashMap<(Claim, Position), u32>>,
}

impl Evidence {
    pub fn about(subject: Position) -> Evidence {
        Evidence { subject, shown: Mutex::default() }
    }

    /// Keeps what a proof says of the subject and of the positions after it.
    pub fn learn(&self, Verified { game, bounds, length, steps, .. }: &Verified) {
        bounds.claims(game.side()).for_each(|claim| self.note(claim, game.position(), *length));
        for step in steps.iter().filter(|step| step.position.series().abs_diff(self.subject.series()) <= 1) {
            let mut position = step.position;
            for &mv in step.turn.iter() {
                self.note(step.claim, &position, step.length);
                position = RULES.play(&position, mv);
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
        let mut bounds = Bounds::default();
        for by_turns in [false, true] {
            for claim in Claim::all() {
                let claimed = Bounds::of(claim, mover);
                if bounds.implies(claimed) || bounds.implies(Bounds::of(claim.opposite(), mover)) {
                    continue;
                }
                let length = match by_turns {
                    false => self.length(claim, &self.subject, allowance),
                    true => self.length_by_turns(claim, allowance).unwrap_or_default(),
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

    /// The length of the proof of a claim, if the rules or a proof show it in just this position.
    fn length(&self, claim: Claim, position: &Position, allowance: &mut CheckAllowance) -> Option<u32> {
        if let Some(outcome) = RULES.outcome(position) {
            return claim.is_met_by(outcome.winner()).then_some(0);
        }
        let shown = |claim| self.shown.lock().get(&(claim, *position)).copied();
        shown(Claim::wins(claim.side)).or_else(|| shown(claim)).or_else(|| {
            drawn_ending(claim, position.board(), BishopRule::Wide)?;
            show_safe(position, !claim.side, allowance).ok().map(|()| 0)
        })
    }

    /// The same for the subject, from one of its turns if the claim is the mover's, and otherwise from all.
    fn length_by_turns(&self, claim: Claim, allowance: &mut CheckAllowance) -> Result<Option<u32>, Flaw> {
        let is_mover = claim.side == self.subject.side();
        let is_drawn = |board: &Board| drawn_ending(claim, board, BishopRule::Wide).is_some();
        let look_over = |ends: &[Position]| {
            let mut allowance = CheckAllowance::of_bytes(0, &|| true);
            let mut open = ends.iter().filter(|end| !is_mover && !is_drawn(end.board()));
            let is_shown = open.all(|end| self.length(claim, end, &mut allowance).is_some());
            if is_shown { Ok(()) } else { Err(Flaw::TooManyReplies) }
        };
        let ends = ends(&self.subject, is_drawn, look_over, allowance)?;
        let mut lengths = ends.iter().map(|end| self.length(claim, end, allowance));
        let length = match is_mover {
            true => lengths.flatten().min(),
            false => lengths.try_fold(0, |longest, length| Some(length?.max(longest))),
        };
        Ok(length.map(|length| length + 1))
    }
}
