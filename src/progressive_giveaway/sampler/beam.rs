//! A beam search through one series. Unlike sampling it makes no move twice, which pays where captures branch.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::finder::{Judge, TurnFinder};
use super::recent::LatelyMet;
use super::sacrifices::keep_sacrifices;
use crate::board::{Color, Move, MoveList, Piece};
use crate::progressive_giveaway::eval::Raid;
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};
use crate::vectorised::vectorised;

/// The shares of the nodes for the captures at the start, and for those that one quiet move brings about.
const FIRST_CAPTURES: f32 = 0.375;
const LATER_CAPTURES: f32 = 0.025;
/// Before the last move, the chance that a move is tried if its man is taken anyway, and if it offers no piece.
const DOOMED_MOVES: f32 = 0.35;
const IDLE_MOVES: f32 = 0.49;
/// What speaks against a position, in spared pieces: a spared pawn, each of its steps, and at most by chance.
const SPARED_PAWN: f32 = 0.95;
const PAWN_STEP: f32 = 0.52;
const LUCK: f32 = 0.74;
/// What speaks for it: an enemy man, and a deadly square.
const ENEMY_MAN: f32 = 0.45;
const DEADLY_SQUARE: f32 = 0.022;

/// The index of a move in [`SeriesBeam::trail`], or [`START`].
type TrailIndex = u32;
const START: TrailIndex = TrailIndex::MAX;

struct SeriesBeam<'a> {
    rng: &'a mut Rng,
    recent: &'a mut LatelyMet,
    /// Each move that was made, and the step before it.
    trail: Vec<(TrailIndex, Move)>,
    /// By the moves left, the steps after which there is no capture, and what speaks against each.
    levels: Vec<Vec<(f32, TrailIndex)>>,
    path: Vec<Move>,
    /// When the meter has counted so many nodes, only the first of several captures is followed.
    hurry_at: u64,
}

impl<J: Judge> TurnFinder<'_, '_, J> {
    /// Weighs the turns that leave the enemy the most to take, for about `nodes` nodes.
    pub(super) fn beam(&mut self, rng: &mut Rng, recent: &mut LatelyMet, nodes: u64) -> ControlFlow<J::Settled> {
        recent.forget(rng);
        let start = *self.start;
        let until = self.meter.nodes() + nodes;
        let levels = vec![Vec::new(); usize::from(start.moves_left()) + 1];
        let hurry_at = self.meter.nodes() + (nodes as f32 * FIRST_CAPTURES) as u64;
        let beam = &mut SeriesBeam { rng, recent, trail: Vec::new(), levels, path: Vec::new(), hurry_at };
        reach(self, beam, &start, START)?;
        for moves_left in (1..=start.moves_left()).rev() {
            let mut level = std::mem::take(&mut beam.levels[usize::from(moves_left)]);
            level.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let next_level_at = self.meter.nodes() + until.saturating_sub(self.meter.nodes()) / u64::from(moves_left);
            for (_, step) in level {
                expand(self, beam, step, (nodes as f32 * LATER_CAPTURES) as u64)?;
                if self.meter.nodes() >= next_level_at || !self.meter.has_time() {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl SeriesBeam<'_> {
    #[inline(always)]
    fn add(&mut self, before: TrailIndex, mv: Move) -> TrailIndex {
        self.trail.push((before, mv));
        (self.trail.len() - 1) as TrailIndex
    }

    /// The moves up to a step.
    #[inline(always)]
    fn path_to(&mut self, mut step: TrailIndex) -> &[Move] {
        self.path.clear();
        while let Some(&(before, mv)) = self.trail.get(step as usize) {
            self.path.push(mv);
            step = before;
        }
        self.path.reverse();
        &self.path
    }
}

vectorised! {
    /// Makes the likely quiet moves after a step, each with `capture_nodes` for the captures that follow it.
    fn expand<J: Judge>(
        finder: &mut TurnFinder<'_, '_, J>,
        beam: &mut SeriesBeam<'_>,
        step: TrailIndex,
        capture_nodes: u64,
    ) -> ControlFlow<J::Settled> {
        let position = RULES.play_all(finder.start, beam.path_to(step));
        let mut moves = MoveList::new();
        let mut nodes = 0;
        Antichess::add_quiet_moves(&position, &mut moves);
        if moves.is_empty() {
            return finder.weigh(beam.path_to(step), &position);
        } else if position.moves_left() == 1 {
            keep_sacrifices(&position, &mut moves, &mut nodes);
        } else {
            let raid = Raid::on(*position.board(), position.side(), position.series());
            nodes += 1 + u64::from(raid.captures);
            let spared = raid.board.men(position.side());
            let pawns = position.board().pieces(Piece::Pawn);
            moves.retain(|mv| match (spared.has(mv.from()), pawns.has(mv.from()) || raid.deadly().has(mv.to())) {
                (false, _) => beam.rng.f32() < DOOMED_MOVES,
                (true, is_useful) => is_useful || beam.rng.f32() < IDLE_MOVES,
            });
        }
        finder.meter.count(nodes);
        for &mv in &moves {
            beam.hurry_at = finder.meter.nodes() + capture_nodes;
            let next = beam.add(step, mv);
            reach(finder, beam, &RULES.play(&position, mv), next)?;
        }
        ControlFlow::Continue(())
    }
}

vectorised! {
    /// Follows the captures in a position, until the turn ends or the mover is free.
    fn reach<J: Judge>(
        finder: &mut TurnFinder<'_, '_, J>,
        beam: &mut SeriesBeam<'_>,
        position: &Position,
        step: TrailIndex,
    ) -> ControlFlow<J::Settled> {
        finder.meter.count(1);
        if !beam.recent.is_new(position) {
            return ControlFlow::Continue(());
        } else if position.side() != finder.start.side() {
            return finder.weigh(beam.path_to(step), position);
        }
        let mut captures = MoveList::new();
        Antichess::add_captures(position, &mut captures);
        if captures.is_empty() {
            let board = position.board().seen_by(position.side());
            let raid = Raid::on(board, Color::White, position.series());
            finder.meter.count(1 + u64::from(raid.captures));
            let pawns = raid.board.pawns(Color::White);
            let men = raid.board.men(Color::White);
            let against = (men - pawns).len() as f32
                + SPARED_PAWN * pawns.len() as f32
                + PAWN_STEP * raid.marches(&board).steps as f32
                + LUCK * beam.rng.f32()
                - ENEMY_MAN * position.theirs().len() as f32
                - DEADLY_SQUARE * (raid.deadly() - board.occupied()).len() as f32;
            beam.levels[usize::from(position.moves_left())].push((against, step));
            return ControlFlow::Continue(());
        }
        let (later, sooner) = captures.split_at(beam.rng.usize(..captures.len()));
        for &mv in sooner.iter().chain(later) {
            let next = beam.add(step, mv);
            reach(finder, beam, &RULES.play(position, mv), next)?;
            if finder.meter.nodes() > beam.hurry_at || !finder.meter.has_time() {
                break;
            }
        }
        ControlFlow::Continue(())
    }
}
