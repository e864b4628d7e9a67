//! A win or a loss within so many turns, and how a search is made to look for it.

use std::time::Duration;

use crate::rules::Game;
use crate::search::{Limits, Report, Verdict};

const MOST_TURNS: u32 = 999;
/// Enough for a search to ask the books.
const NODES_FOR_BOOKS: u64 = 10_000;
/// A limit on the depth alone allows so many nodes, doubled for each turn of it.
const NODES_AT_DEPTH_0: u64 = 500_000;

/// The mover's turns within which it wins, or if negative loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MateGoal(i32);

impl MateGoal {
    /// Reads `2`, `#2` or `#-2`.
    pub fn read(text: &str) -> Option<MateGoal> {
        let turns: i32 = text.strip_prefix('#').unwrap_or(text).parse().ok()?;
        (1..=MOST_TURNS).contains(&turns.unsigned_abs()).then_some(MateGoal(turns))
    }

    /// The harder of two goals, unless they contradict each other.
    pub fn and(self, other: MateGoal) -> Option<MateGoal> {
        let harder = if self.0.abs() < other.0.abs() { self } else { other };
        (self.0.signum() == other.0.signum()).then_some(harder)
    }

    pub fn is_met_by(self, verdict: Verdict) -> bool {
        self.length_of(verdict).is_some_and(|turns| turns <= self.0.unsigned_abs())
    }

    /// The mover's turns in a verdict of this goal's kind.
    fn length_of(self, verdict: Verdict) -> Option<u32> {
        match (verdict, self.0 > 0) {
            (Verdict::Win(turns), true) | (Verdict::Loss(turns), false) => Some(turns.div_ceil(2)),
            _ => None,
        }
    }

    /// Whether a verdict meets the goal or rules it out. A win that takes longer does neither.
    fn is_settled_by(self, verdict: Verdict) -> bool {
        self.is_met_by(verdict) || verdict != Verdict::Unknown && self.length_of(verdict).is_none()
    }

    /// Looks for the goal. If that proves nothing, an ordinary search gets what is left of the limits.
    pub fn search(self, game: &Game, limits: &Limits, search: impl FnMut(&Limits) -> Report) -> Report {
        let mut searches = SharedLimits { search, limits, nodes: 0, time: Duration::ZERO };
        let is_progressive = game.rules().is_progressive();
        if is_progressive {
            // The search for the goal does without the books, which may have the answer.
            let rest = searches.rest(4);
            let report = searches.run(Limits { nodes: Some(at_most(rest.nodes, NODES_FOR_BOOKS)), ..rest });
            if self.is_settled_by(report.verdict) {
                return report;
            }
        }
        // Alpha-beta finds longer wins on its way. The progressive searches do not, so they leave half for that.
        let mut aimed = Limits { mate: Some(self.0), ..searches.rest(if is_progressive { 2 } else { 1 }) };
        if let Some(depth) = limits.depth {
            aimed.nodes = Some(at_most(aimed.nodes, NODES_AT_DEPTH_0 << depth.min(40)));
            aimed.depth = aimed.depth.filter(|_| !is_progressive);
        }
        let mut report = searches.run(aimed);
        // Progressive Giveaway sees one turn past its horizon that the loser must take every man. That is a turn too
        // many, so the horizon is drawn in.
        if is_progressive && self.0 < 0 && matches!(report.verdict, Verdict::Loss(_)) && !self.is_met_by(report.verdict)
        {
            let depth = Some(2 * self.0.unsigned_abs() - 1);
            report = searches.run(Limits { mate: Some(self.0), depth, ..searches.rest(2) });
        }
        if report.verdict != Verdict::Unknown || !is_progressive && searches.are_half_spent() {
            return report;
        }
        searches.run(searches.rest(1))
    }
}

fn at_most(limit: Option<u64>, most: u64) -> u64 {
    limit.map_or(most, |limit| limit.min(most))
}

/// Searches of one position that share their limits, and what they have taken so far.
struct SharedLimits<'a, F> {
    search: F,
    limits: &'a Limits,
    nodes: u64,
    time: Duration,
}

impl<F: FnMut(&Limits) -> Report> SharedLimits<'_, F> {
    /// One of so many parts of what is left.
    fn rest(&self, parts: u32) -> Limits {
        Limits {
            movetime: self.limits.movetime.map(|time| time.saturating_sub(self.time) / parts),
            nodes: self.limits.nodes.map(|nodes| (nodes.saturating_sub(self.nodes) / u64::from(parts)).max(1)),
            ..self.limits.clone()
        }
    }

    /// Whether another search would get less than the earlier ones have had.
    fn are_half_spent(&self) -> bool {
        self.limits.stop.is_requested()
            || self.limits.nodes.is_some_and(|nodes| self.nodes > nodes / 2)
            || self.limits.movetime.is_some_and(|time| self.time > time / 2)
    }

    fn run(&mut self, limits: Limits) -> Report {
        let report = (self.search)(&limits);
        self.nodes += report.nodes;
        self.time += report.time;
        Report { nodes: self.nodes, time: self.time, ..report }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::board::Color;
    use crate::engine::Engine;
    use crate::search::Options;
    use crate::variant::Variant;

    /// Whether `winner` wins within so many turns of both sides, by trying them all.
    fn wins(game: &Game, winner: Color, turns: u32) -> bool {
        match game.outcome() {
            Some(outcome) => return outcome.winner() == Some(winner),
            None if turns == 0 => return false,
            None => {}
        }
        let is_winners = game.side() == winner;
        let decides = game.for_each_turn(|moves| {
            let mut after = game.clone();
            after.push_all(moves);
            if wins(&after, winner, turns - 1) == is_winners {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        decides.is_break() == is_winners
    }

    /// These men on random squares, with White to make the first turn.
    fn random_game(variant: &Variant, men: &str, random: &mut fastrand::Rng) -> Option<Game> {
        let mut squares: Vec<char> = men.chars().chain(std::iter::repeat('1')).take(64).collect();
        // A crowded corner has many quick wins.
        let mut corner: Vec<usize> = (0..64).filter(|square| square % 8 < 4 && square / 8 < 4).collect();
        random.shuffle(&mut corner);
        let placed: Vec<char> = squares.splice(..men.len(), "1".repeat(men.len()).chars()).collect();
        corner.into_iter().zip(placed).for_each(|(square, man)| squares[square] = man);
        let ranks: Vec<String> = squares.chunks(8).map(|rank| rank.iter().collect()).collect();
        let game = variant.game_from_fen(&format!("{} w - - 0 1", ranks.join("/"))).ok()?;
        game.outcome().is_none().then_some(game)
    }

    #[test]
    fn a_goal_is_met_just_if_trying_every_turn_meets_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for (name, armies, goals) in [
            ("chess", ["KRk", "Kkq"], &[1, 2, -1, -2][..]),
            ("antichess", ["RNkb", "KBrn"], &[1, 2, -1, -2]),
            ("progressive-giveaway", ["NPkp", "KRnb"], &[1, 2, -1, -2]),
            ("progressive-italian", ["KRk", "Kkq"], &[1, -1]),
            ("progressive-scottish", ["KQk", "Kkr"], &[1, 2, -1]),
        ] {
            let variant = Variant::named(name).unwrap();
            let mut engine = Engine::new(variant, Options { hash: 8, ..Options::default() }).unwrap();
            let limits = Limits { nodes: Some(100_000), ..Limits::default() };
            let games = armies.iter().cycle().filter_map(|men| random_game(variant, men, &mut random));
            let mut met = 0;
            for game in games.take(24) {
                for &turns in goals {
                    let winner = if turns > 0 { Color::White } else { Color::Black };
                    let report = MateGoal(turns).search(&game, &limits, |limits| {
                        engine.forget();
                        engine.solve(&game, limits)
                    });
                    // Only the winner's own turn can mate.
                    let length =
                        2 * turns.unsigned_abs() - u32::from(turns > 0 && !game.rules().has_compulsory_capture());
                    let is_true = wins(&game, winner, length);
                    assert_eq!(MateGoal(turns).is_met_by(report.verdict), is_true, "{name} {} #{turns}", game.fen());
                    met += u32::from(is_true);
                }
            }
            assert!(met > 0, "{name}");
        }
    }
}
