//! The exact value of an ending of progressive chess with up to four men, in any series.
//!
//! However long a series is, its ends are few, and after some moves only their parity still matters. So a series is
//! played backward from its ends, with one bit for each position. Nothing is estimated, and nothing is kept on disk.
//!
//! Each claim is first tried with a near [`Horizon`], which settles most endings, and at last with none. The claims take
//! turns, since the true one is mostly far easier to show than the others are to refute.

mod group;
mod horizon;
mod kings;
mod placement;
mod table;

#[cfg(test)]
mod tests;

pub use table::Unsolved;

use foldhash::HashMap;

use super::checker::{Aim, Claim, GameValue};
use crate::board::{Board, Color, Move, Piece};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use horizon::{Horizon, SecondPiece};
use kings::Kings;
use table::{ClaimTable, Means};

const MOST_MEN: u32 = 4;
/// A claim gets half as many moves as it has had before another has its turn, and at least so many.
const SHORTEST_SPELL: u64 = 100_000;
/// A win without a second piece is cheap to show but slow, so the other tries first get so many moves each.
const HEAD_START: u64 = 1_000_000;
/// The narrower tries nearly always show a win first. So while one is open, the full one gets one move for so many.
const FULL_WIN_ONE_IN: u64 = 4;

/// The value of an ending for the side to move.
pub struct EndingValue {
    pub value: GameValue,
    /// In a win or a loss, the most series that the game lasts.
    pub length: u32,
    /// A turn that keeps the value. In a loss it holds out long.
    pub turn: Turn,
}

/// Solves endings, and keeps what it has worked out for those to come.
pub struct FewMen {
    rules: ProgressiveChess,
    tables: HashMap<TableName, ClaimTable>,
    /// The sets that the tables may have, and that they may still add.
    most_sets: usize,
    room: usize,
}

/// A table by its claim and its horizon.
type TableName = (Claim, Horizon);

/// The work on one claim.
struct ClaimTries {
    claim: Claim,
    second_piece: SecondPiece,
    failed: u16,
    moves: u64,
}

impl ClaimTries {
    /// Whether more of them would seldom show the claim before the full ones do.
    fn is_given_up(&self) -> bool {
        match self.second_piece {
            SecondPiece::Allowed => false,
            SecondPiece::WithinSeries => self.failed >= 5,
            SecondPiece::Never => self.failed >= 8,
        }
    }
}

/// The tries that are furthest behind their share of the moves.
fn most_behind(open: &mut [ClaimTries]) -> Option<&mut ClaimTries> {
    let has_narrow = open.iter().any(|tries| tries.second_piece != SecondPiece::Allowed);
    open.iter_mut().min_by_key(|tries| {
        let is_full_win = tries.claim.aim == Aim::Win && tries.second_piece == SecondPiece::Allowed;
        tries.moves * if has_narrow && is_full_win { FULL_WIN_ONE_IN } else { 1 }
    })
}

/// Whether a side wins, with the tables that show it.
enum Decision {
    /// Before the series of this horizon.
    Wins(Color, Horizon),
    /// No side that was asked about does. The table is one by which the waiting side does not.
    NoneWins(Option<TableName>),
}

impl FewMen {
    /// Its tables keep to `memory` bytes. Working one out takes up to 25 MB more.
    pub fn new(rules: ProgressiveChess, memory: usize) -> FewMen {
        let most_sets = sets_in(memory);
        FewMen { rules, tables: HashMap::default(), most_sets, room: most_sets }
    }

    /// Lets the tables take this memory, if that is more than they may now.
    pub fn allow(&mut self, memory: usize) {
        let more = sets_in(memory).saturating_sub(self.most_sets);
        self.most_sets += more;
        self.room += more;
    }

    pub fn covers(board: &Board) -> bool {
        board.occupied().len() <= MOST_MEN
    }

    /// Whether a side can force mate. The game must not be over. `may_go_on` is told of the work as so many moves.
    pub fn wins(&mut self, position: &Position, side: Color, may_go_on: MayWork) -> Result<bool, Unsolved> {
        Ok(matches!(self.decide(position, &[side], may_go_on)?, Decision::Wins(..)))
    }

    /// The same for both sides, with the turn to make.
    pub fn solve(&mut self, position: &Position, may_go_on: MayWork) -> Result<EndingValue, Unsolved> {
        let mover = position.side();
        let (winner, horizon) = match self.decide(position, &[mover, !mover], may_go_on)? {
            Decision::Wins(winner, horizon) => (winner, horizon),
            Decision::NoneWins(table) => {
                let turn = self.drawing_turn(position, table.expect("both sides were asked about"), may_go_on)?;
                return Ok(EndingValue { value: GameValue::Draw, length: 0, turn });
            }
        };
        let length = horizon.series - position.series();
        let mut table = (Claim::wins(winner), horizon);
        // The loser succeeds against a nearer horizon.
        while winner != mover && self.holds(position, table, may_go_on)? {
            table.1.series = (table.1.series - 2).max(position.series() + 1);
        }
        let turn = self.turn(position, table, may_go_on)?;
        Ok(EndingValue { value: GameValue::of(Some(winner), mover), length: length.into(), turn })
    }

    /// Works on the win of each of these sides, and on its opposite, until one wins or none can.
    fn decide(&mut self, position: &Position, sides: &[Color], may_go_on: MayWork) -> Result<Decision, Unsolved> {
        let claims = sides.iter().flat_map(|&side| [Claim::wins(side), Claim::does_not_lose(!side)]);
        let has_pawn = !position.board().pieces(Piece::Pawn).is_empty();
        let tries = |claim, second_piece, moves| ClaimTries { claim, second_piece, failed: 0, moves };
        let mut open: Vec<_> = claims.map(|claim| tries(claim, SecondPiece::Allowed, 0)).collect();
        for win in sides.iter().filter(|_| has_pawn).map(|&side| Claim::wins(side)) {
            open.extend([tries(win, SecondPiece::WithinSeries, 0), tries(win, SecondPiece::Never, HEAD_START)]);
        }
        let mut holding = None;
        while let Some(tries) = most_behind(&mut open) {
            let claim = tries.claim;
            let name @ (_, horizon) = (claim, Horizon::of_try(position, claim, tries.second_piece, tries.failed));
            let spell = SHORTEST_SPELL.max(tries.moves / 2);
            let mut is_stopped = false;
            let may_go_on = &mut |moves| {
                tries.moves += moves;
                is_stopped = !may_go_on(moves);
                !is_stopped
            };
            let holds = match self.ask(name, spell, may_go_on, |table, means| table.holds(position, means)) {
                Err(Unsolved::Stopped) if !is_stopped => continue,
                holds => holds?,
            };
            tries.failed += 1;
            // Even a try that the tables know already lets the others have their turn in the end.
            tries.moves += 1;
            match (claim.aim, holds, self.tables[&name].is_cut) {
                (Aim::Win, true, _) => return Ok(Decision::Wins(claim.side, horizon)),
                (_, false, true) => open.retain(|tries| !tries.is_given_up()),
                // The other side wins, and its own tries will tell how soon.
                (Aim::AtLeastDraw, false, false) => open.retain(|tries| tries.claim == claim.opposite()),
                (Aim::Win, false, false) | (Aim::AtLeastDraw, true, _) => {
                    open.retain(|tries| tries.claim != claim && tries.claim != claim.opposite());
                    let is_of_mover = (claim.side == position.side()) == holds;
                    holding = if is_of_mover { Some(name) } else { holding };
                }
            }
        }
        Ok(Decision::NoneWins(holding))
    }

    /// A turn that keeps a draw by a table. If it can, it does not let the other side settle the draw at once, by taking a
    /// man for example.
    fn drawing_turn(&mut self, position: &Position, table: TableName, may_go_on: MayWork) -> Result<Turn, Unsolved> {
        let claim = Claim::does_not_lose(!position.side());
        let settling = (claim, Horizon::of_try(position, claim, SecondPiece::Allowed, 0));
        if !self.holds(position, settling, may_go_on)? {
            let turn = self.turn(position, settling, may_go_on)?;
            if self.holds(&self.rules.play_all(position, &turn), table, may_go_on)? == (table.0.side == position.side())
            {
                return Ok(turn);
            }
        }
        self.turn(position, table, may_go_on)
    }

    /// A turn with which the mover succeeds by a table. It goes straight to its end, and spends spare moves there.
    fn turn(&mut self, start: &Position, table: TableName, may_go_on: MayWork) -> Result<Turn, Unsolved> {
        let mut position = *start;
        let mut turn = Vec::<Move>::new();
        while position.side() == start.side() && self.rules.goes_on(&position) {
            let mut best = None;
            for mv in self.rules.legal_moves(&position) {
                let next = self.rules.play(&position, mv);
                let moves = match next.side() == start.side() {
                    true => self.ask(table, u64::MAX, may_go_on, |table, means| table.fewest_moves(&next, means))?,
                    false => (self.holds(&next, table, may_go_on)? == (table.0.side == start.side())).then_some(0),
                };
                best = best.into_iter().chain(moves.map(|moves| (moves, mv))).min_by_key(|&(moves, _)| moves);
            }
            let (_, mv) = best.expect("a side that succeeds has a move with which it does");
            turn.push(mv);
            position = self.rules.play(&position, mv);
        }
        Ok(turn[..].into())
    }

    fn holds(&mut self, position: &Position, table: TableName, may_go_on: MayWork) -> Result<bool, Unsolved> {
        self.ask(table, u64::MAX, may_go_on, |table, means| table.holds(position, means))
    }

    /// If the memory runs out, it drops the other tables and asks once more.
    fn ask<T>(
        &mut self,
        key @ (claim, horizon): TableName,
        pause: u64,
        may_go_on: MayWork,
        question: impl Fn(&mut ClaimTable, &mut Means) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        let table = self.tables.entry(key).or_insert_with(|| ClaimTable::new(self.rules.0.0, claim, horizon));
        let room = self.room;
        let answer = question(table, &mut Means { may_go_on, room: &mut self.room, moves: 0, pause });
        table.sets += room - self.room;
        if !matches!(answer, Err(Unsolved::OutOfMemory)) || self.tables.len() == 1 {
            return answer;
        }
        self.tables.retain(|other, _| *other == key);
        self.room = self.most_sets - self.tables[&key].sets;
        self.ask(key, pause, may_go_on, question)
    }
}

/// Says whether the work may go on, after so many more moves.
type MayWork<'a, 'b> = &'a mut (dyn FnMut(u64) -> bool + 'b);

fn sets_in(memory: usize) -> usize {
    memory / (size_of::<Kings>() * 5 / 4)
}
