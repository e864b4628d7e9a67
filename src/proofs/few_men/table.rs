//! Where one claim holds, worked out backward from the ends of each series, and only for the placements that are asked for.
//!
//! Every set here has the places of the kings from which the side to move *succeeds*: it upholds the claim if that is its
//! own, and else keeps it from being shown.

use std::sync::Arc;

use foldhash::HashMap;

use super::group::{Group, Legal, arrive, legal, step_back};
use super::horizon::Horizon;
use super::kings::Kings;
use super::placement::EndingPlacement;
use crate::board::{BitBoard, Color, Piece, Rank};
use crate::proofs::checker::{Aim, Claim};
use crate::rules::{EarlyCheck, Position, QUIET_SERIES_TO_DRAW};

/// Why an ending has not been solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    Stopped,
    OutOfMemory,
}

/// What the work on a table may take.
pub struct Means<'a> {
    /// It is told of the work as so many moves.
    pub may_go_on: &'a mut dyn FnMut(u64) -> bool,
    /// The sets that all tables may still add.
    pub room: &'a mut usize,
    /// The moves so far, and those after which it pauses as if it were stopped. A pause loses hardly any work.
    pub moves: u64,
    pub pause: u64,
}

/// A placement, a series, and the count of quiet series at its start or at its end.
type TableKey = (EndingPlacement, u16, u8);

/// Stands for the count in a [raid](Horizon::raids_before), whose series must not end before the capture.
const RAID: u8 = u8::MAX;

/// For each number of moves left from 0, the places where a move may end and the mover succeeds. The last two repeat.
#[derive(Clone)]
struct Arrivals(Arc<[Kings]>);

impl Arrivals {
    fn with_left(&self, moves: usize) -> &Kings {
        let last = self.0.len() - 1;
        &self.0[if moves <= last { moves } else { last - (moves - last) % 2 }]
    }
}

/// For each member of a group, the places where the side has a move: the last of its series, and an earlier one.
type Mobile = [Vec<Kings>; 2];

pub struct ClaimTable {
    early_check: EarlyCheck,
    claim: Claim,
    horizon: Horizon,
    /// Whether the horizon has cut any line short. If not, the claim is false wherever it is not shown.
    pub is_cut: bool,
    /// The sets that it holds, as its owner counts them.
    pub sets: usize,
    starts: HashMap<TableKey, Box<Kings>>,
    arrivals: HashMap<TableKey, Arrivals>,
}

impl ClaimTable {
    pub fn new(early_check: EarlyCheck, claim: Claim, horizon: Horizon) -> ClaimTable {
        ClaimTable {
            early_check,
            claim,
            horizon,
            is_cut: false,
            sets: 0,
            starts: HashMap::default(),
            arrivals: HashMap::default(),
        }
    }

    pub fn holds(&mut self, position: &Position, means: &mut Means) -> Result<bool, Unsolved> {
        let succeeds = match position.moves_made() {
            0 => self.start(self.key_of(position), means)?.has(position.board()),
            _ => self.fewest_moves(position, means)?.is_some(),
        };
        Ok(succeeds == (position.side() == self.claim.side))
    }

    /// If the mover succeeds from a position inside its series, the fewest moves left with which it would too.
    pub fn fewest_moves(&mut self, position: &Position, means: &mut Means) -> Result<Option<usize>, Unsolved> {
        let arrivals = self.arrivals(self.key_of(position), BitBoard::FULL, means)?;
        let succeeds = arrivals.with_left(position.moves_left().into()).has(position.board());
        Ok(arrivals.0.iter().position(|kings| succeeds && kings.has(position.board())))
    }

    fn key_of(&self, position: &Position) -> TableKey {
        (EndingPlacement::of(position), self.horizon.stand_in(position.series()), position.quiet_series())
    }

    fn is_draw_enough(&self, side: Color) -> bool {
        (side == self.claim.side) == (self.claim.aim == Aim::AtLeastDraw)
    }

    /// It is given the count of quiet series if the series is only beginning.
    fn is_beyond(&mut self, placement: &EndingPlacement, series: u16, quiet: Option<u8>) -> bool {
        let Horizon { wide_series, wide_quiet, .. } = self.horizon;
        let is_too_wide = series >= wide_series || quiet.is_some_and(|quiet| quiet >= wide_quiet);
        let is_beyond = series >= self.horizon.series || placement.is_wide() && is_too_wide;
        self.is_cut |= is_beyond;
        is_beyond
    }

    /// At the start of a series.
    fn start(&mut self, (placement, series, quiet): TableKey, means: &mut Means) -> Result<Kings, Unsolved> {
        let quiet = self.horizon.quiet_stand_in(series, quiet);
        let side = Position::side_of_series(series);
        let is_draw_enough = self.is_draw_enough(side);
        if placement.cannot_mate(if is_draw_enough { !side } else { side }) {
            return Ok(if is_draw_enough { Kings::ALL } else { Kings::NONE });
        } else if let Some(known) = self.starts.get(&(placement, series, quiet)) {
            return Ok(Kings::clone(known));
        }
        // If the series is not played, whether the side succeeds by having a move.
        let unplayed = match quiet >= QUIET_SERIES_TO_DRAW {
            true => Some(is_draw_enough),
            false => self.is_beyond(&placement, series, Some(quiet)).then_some(side != self.claim.side),
        };
        if unplayed == Some(false) && !is_draw_enough {
            return Ok(Kings::NONE);
        }
        means.may_begin()?;
        let group = Group::new(placement, side);
        let legal = legal(&group.members, side);
        let mobile = (is_draw_enough || unplayed.is_some()).then(|| self.mobile(&group, &legal, side));
        let drawing = mobile.as_ref().filter(|_| is_draw_enough);
        let mut starts = match (unplayed, &mobile) {
            (Some(true), Some(mobile)) => mobile[usize::from(series > 1)].clone(),
            (Some(_), _) => vec![Kings::NONE; group.members.len()],
            (None, _) => self.play_back((&group, &legal, drawing), series, quiet + 1, means, |_| {})?,
        };
        if let Some(mobile) = drawing {
            // A side that is stuck draws, unless it is in check.
            for ((start, mobile), safe) in starts.iter_mut().zip(&mobile[usize::from(series > 1)]).zip(&legal.last) {
                *start |= &(!mobile.clone()).and(safe);
            }
        }
        means.spend(4 * group.work(), starts.len())?;
        let first = starts[0].clone();
        let keys = group.members.into_iter().map(|member| (member, series, quiet));
        self.starts.extend(keys.zip(starts.into_iter().map(Box::new)));
        Ok(first)
    }

    /// Inside a series. Of the placements that are worked out with it, those with a man on one of the `kept` squares are
    /// remembered too.
    fn arrivals(&mut self, key: TableKey, kept: BitBoard, means: &mut Means) -> Result<Arrivals, Unsolved> {
        if let Some(known) = self.arrivals.get(&key) {
            return Ok(known.clone());
        }
        let (placement, series, quiet) = key;
        let side = Position::side_of_series(series);
        means.may_begin()?;
        let group = Group::new(placement, side);
        let is_kept = |&index: &usize| index == 0 || !group.members[index].men.occupied().is_disjoint(kept);
        let mut lists: Vec<_> = (0..group.members.len()).filter(is_kept).map(|index| (index, Vec::new())).collect();
        let legal = legal(&group.members, side);
        let mobile = self.is_draw_enough(side).then(|| self.mobile(&group, &legal, side));
        self.play_back((&group, &legal, mobile.as_ref()), series, quiet, means, |arrivals| {
            lists.iter_mut().for_each(|(index, list)| list.push(arrivals[*index].clone()));
        })?;
        means.spend(group.work(), lists.len() * lists[0].1.len())?;
        let entries =
            lists.into_iter().map(|(index, list)| ((group.members[index], series, quiet), Arrivals(list.into())));
        self.arrivals.extend(entries);
        Ok(self.arrivals[&key].clone())
    }

    /// After a move from `before` that cannot be undone.
    fn exit(
        &mut self,
        (before, series, quiet): TableKey,
        exit: EndingPlacement,
        means: &mut Means,
    ) -> Result<Arrivals, Unsolved> {
        let side = Position::side_of_series(series);
        let key = (exit, series, if before.is_reset_by(&exit) { 0 } else { quiet });
        if before.is_wide() || !exit.is_wide() {
            return self.arrivals(key, BitBoard::FULL, means);
        }
        // A capture would have left one piece, so the pawn has kept to its file.
        let pawn = (before.men.pawns(side) - exit.men.pawns(side)).next_square().expect("a pawn has promoted");
        let promoted = pawn.file().bitboard() & Rank::Eighth.relative_to(side).bitboard();
        let is_own = side == self.claim.side;
        let is_left_out = is_own && !self.horizon.underpromotes && promoted.is_disjoint(exit.men.pieces(Piece::Queen));
        self.is_cut |= is_left_out;
        if !is_left_out && !self.is_beyond(&exit, series, None) {
            return self.arrivals(key, promoted, means);
        } else if is_own && series < self.horizon.raids_before && !exit.men.men(!side).is_empty() {
            return self.arrivals((exit, series, RAID), promoted, means);
        }
        let legal = legal(&[exit], side);
        let lists = [&legal.last, self.earlier(&legal), self.earlier(&legal)];
        Ok(Arrivals(lists.map(|kings| if is_own { Kings::NONE } else { kings[0].clone() }).into()))
    }

    /// Where a move may end that is not the last of its series.
    fn earlier<'a>(&self, legal: &'a Legal) -> &'a Vec<Kings> {
        if self.early_check == EarlyCheck::EndsSeries { &legal.last } else { &legal.inside }
    }

    fn mobile(&self, group: &Group, members: &Legal, side: Color) -> Mobile {
        let exits = legal(&group.exits, side);
        [(&members.last, &exits.last), (self.earlier(members), self.earlier(&exits))].map(|(members, exits)| {
            let mut mobile = Vec::with_capacity(members.len());
            step_back(group, members, &Vec::from_iter(exits), &mut mobile);
            mobile
        })
    }

    /// Goes back through a series that ends with this count of `quiet` series, until nothing changes but the parity.
    /// It shows `visit` the [`Arrivals`] for each number of moves left, and returns the places from which a first move
    /// succeeds. It is given those that are [`Mobile`] if to be stuck is a success.
    fn play_back(
        &mut self,
        (group, legal, mobile): (&Group, &Legal, Option<&Mobile>),
        series: u16,
        quiet: u8,
        means: &mut Means,
        mut visit: impl FnMut(&[Kings]),
    ) -> Result<Vec<Kings>, Unsolved> {
        let exit = |&exit| self.exit((group.members[0], series, quiet), exit, means);
        let exits = group.exits.iter().map(exit).collect::<Result<Vec<_>, _>>()?;
        let mut ends = Vec::with_capacity(group.members.len());
        for (&member, last) in group.members.iter().zip(&legal.last) {
            let next = (member, self.horizon.stand_in(series + 1), quiet);
            ends.push(if quiet == RAID { Kings::NONE } else { (!self.start(next, means)?).and(last) });
        }

        let moves = usize::from(series);
        let is_steady = series >= self.horizon.steady_from;
        let mut last = if is_steady { usize::MAX } else { moves };
        let mut first_moves = Vec::new();
        let earliest_repeat = exits.iter().map(|exit| exit.0.len()).fold(3, usize::max);
        let mut arrivals = ends.clone();
        let mut older = Vec::new();
        let mut sources = Vec::new();
        let mut after_exits = Vec::new();
        visit(&arrivals);
        for left in 1.. {
            means.spend(group.work(), 0)?;
            after_exits.clear();
            after_exits.extend(exits.iter().map(|exit| exit.with_left(left - 1)));
            step_back(group, &arrivals, &after_exits, &mut sources);
            if left == last || left >= moves && (left - moves).is_multiple_of(2) {
                self.merge(&mut first_moves, &sources, Position::side_of_series(series));
            }
            if left == last {
                break;
            }
            let mobile = mobile.map(|mobile| &mobile[usize::from(left > 1)][..]);
            let checks = (self.early_check == EarlyCheck::EndsSeries).then_some(&ends[..]);
            arrive(&mut sources, &legal.inside, mobile, checks);
            if left >= earliest_repeat && sources == older {
                last = last.min(left + 2 - (moves + left) % 2);
            } else {
                visit(&sources);
            }
            std::mem::swap(&mut older, &mut arrivals);
            std::mem::swap(&mut arrivals, &mut sources);
        }
        Ok(first_moves)
    }

    /// Takes in the successes of a side in a series of one more length. The claim must hold at all of them.
    fn merge(&mut self, all: &mut Vec<Kings>, these: &[Kings], side: Color) {
        if all.is_empty() {
            return all.extend_from_slice(these);
        }
        self.is_cut |= all != these;
        for (all, these) in all.iter_mut().zip(these) {
            if side == self.claim.side { *all &= these } else { *all |= these }
        }
    }
}

impl Means<'_> {
    fn may_begin(&self) -> Result<(), Unsolved> {
        (self.moves < self.pause).then_some(()).ok_or(Unsolved::Stopped)
    }

    fn spend(&mut self, moves: u64, sets: usize) -> Result<(), Unsolved> {
        self.moves += moves;
        *self.room = self.room.checked_sub(sets).ok_or(Unsolved::OutOfMemory)?;
        (self.may_go_on)(moves).then_some(()).ok_or(Unsolved::Stopped)
    }
}
