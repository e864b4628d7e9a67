//! The endings in which the proof of a draw gives no more turns, since the checker can settle them by itself.

use super::allowance::CheckAllowance;
use super::bishop::{EndingRule, cannot_win};
use super::claim::{Aim, Claim};
use super::fixed_point::show_safe;
use super::flaw::{Excess, Flaw};
use crate::board::{Board, Color, has_several};
use crate::proofs::few_men::{FewMen, Unsolved};
use crate::rules::{Position, ProgressiveChess};

/// What the endings of one check may take.
const MEMORY: usize = 1 << 30;

/// Shows that a side cannot win from a position. It may keep what it works out for the next one.
pub type EndingCheck = Box<dyn FnMut(&Position, Color, &mut CheckAllowance) -> Result<(), Flaw>>;

/// The drawn endings of one game.
pub trait Endings: Sync {
    /// Whether the men alone tell that `side` cannot win, whoever is to move and in any series.
    fn cannot_win(&self, board: &Board, side: Color) -> bool;

    /// If a line that is to keep `side` from winning ends on this board, the narrowest rule by which it does.
    fn rule(&self, board: &Board, side: Color) -> Option<EndingRule>;

    /// The check of the positions where such a line ends.
    fn check(&self) -> EndingCheck;

    /// The rule by which the strategy for a claim gives no more turns, if it is within the `widest` that it may use.
    fn ends_line(&self, claim: Claim, board: &Board, widest: EndingRule) -> Option<EndingRule> {
        let needed = (claim.aim == Aim::AtLeastDraw).then(|| self.rule(board, !claim.side))?;
        needed.filter(|&needed| needed <= widest)
    }
}

/// In Progressive Giveaway, the rule of the bishop.
pub struct BishopEndings;

impl Endings for BishopEndings {
    fn cannot_win(&self, board: &Board, side: Color) -> bool {
        cannot_win(board, side)
    }

    fn rule(&self, board: &Board, side: Color) -> Option<EndingRule> {
        EndingRule::needed(board, side)
    }

    fn check(&self) -> EndingCheck {
        Box::new(show_safe)
    }
}

/// In progressive chess, a bare king and the endings of up to four men.
pub struct SmallEndings(pub ProgressiveChess);

impl Endings for SmallEndings {
    fn cannot_win(&self, board: &Board, side: Color) -> bool {
        !has_several(board.men(side))
    }

    fn rule(&self, board: &Board, side: Color) -> Option<EndingRule> {
        (self.cannot_win(board, side) || FewMen::covers(board)).then_some(EndingRule::Narrow)
    }

    fn check(&self) -> EndingCheck {
        let mut few_men = FewMen::new(self.0, MEMORY);
        Box::new(move |position, side, allowance| {
            if !has_several(position.board().men(side)) {
                return Ok(());
            }
            let mut spent = Ok(());
            let wins = few_men.wins(position, side, &mut |moves| {
                spent = allowance.spend(moves as usize);
                spent.is_ok()
            });
            match wins {
                Ok(false) => Ok(()),
                Ok(true) => Err(Flaw::EndingIsWon(side)),
                Err(Unsolved::Stopped) => spent,
                Err(Unsolved::OutOfMemory) => Err(Excess::EndingMemory(MEMORY >> 20).into()),
            }
        })
    }
}
