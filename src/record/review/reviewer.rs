//! The searches of a review.

use super::assessment::{Assessment, has_estimates};
use super::turn::{BLUNDER, Mistake, TurnReview};
use crate::engine::Engine;
use crate::rules::{Game, Turn};
use crate::search::{Limits, Purpose, Report, Verdict};

/// A position on which a mark depends gets this many times the time and the nodes of the others.
const CLOSER_LOOK: u32 = 4;
/// With a limit on the depth, it gets so many more plies in a game of one move a turn.
const CLOSER_PLIES: u32 = 2;
/// A move gets that closer look if the value changes by so much across it, either way.
const SUSPICIOUS: f64 = BLUNDER / 2.0;
/// The turns that are shown of a line that is only estimated.
const ESTIMATED_TURNS: usize = 6;
const ESTIMATED_SERIES: usize = 2;

pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    game: &'a Game,
    turns: Vec<Turn>,
    limits: &'a Limits,
    closer: Limits,
    is_progressive: bool,
}

impl<'a> Reviewer<'a> {
    pub fn new(engine: &'a mut Engine, game: &'a Game, limits: &'a Limits) -> Reviewer<'a> {
        let is_progressive = game.rules().is_progressive();
        let depth = limits.depth.map(|depth| if is_progressive { depth } else { depth.saturating_add(CLOSER_PLIES) });
        let closer = Limits { depth, ..limits.times(CLOSER_LOOK) };
        Reviewer { engine, game, turns: game.turns(), limits, closer, is_progressive }
    }

    pub fn run(mut self, on_turn: impl FnMut()) -> Vec<TurnReview> {
        let mut positions = self.assess_all(on_turn);
        if self.is_progressive {
            self.follow_proofs(&mut positions);
        }
        if has_estimates(self.game) {
            self.check_swings(&mut positions);
            self.learn_from_moves(&mut positions);
        }
        let mut game = self.game.at_start();
        let turns = std::mem::take(&mut self.turns);
        let review = |(turn, pair): (Turn, &[Assessment])| self.review(&mut game, turn, &pair[0], &pair[1]);
        turns.into_iter().zip(positions.windows(2)).map(review).collect()
    }

    fn assess(&mut self, game: &Game, purpose: Purpose) -> Assessment {
        Assessment::new(game, self.engine.search(game, purpose, self.limits, |_| {}))
    }

    fn assess_closer(&mut self, game: &Game) -> Assessment {
        Assessment::new(game, self.engine.search(game, self.purpose(), &self.closer, |_| {}))
    }

    fn purpose(&self) -> Purpose {
        if self.is_progressive { Purpose::Solve } else { Purpose::Analyse }
    }

    /// The position before each turn, and the last. They are searched from the end back, so that each search has the
    /// proofs of the later ones.
    fn assess_all(&mut self, mut on_turn: impl FnMut()) -> Vec<Assessment> {
        let mut game = self.game.clone();
        // A draw that could be passed over has not been, if the game ends there.
        let end = game.outcome().map(|outcome| Assessment::new(&game, Report::game_over(outcome, game.side())));
        let mut positions = vec![end.unwrap_or_else(|| self.assess(&game, self.purpose()))];
        for index in (0..self.turns.len()).rev() {
            game.undo_turn();
            let later = &positions[positions.len() - 1];
            positions.push(match later.seen_from(game.position()).verdict {
                Verdict::Win(_) => Assessment::by_turn(game.position(), &self.turns[index], later),
                // Either all turns lose, or one is needed that does not.
                Verdict::Loss(_) if self.game.is_progressive_chess() => self.assess_closer(&game),
                Verdict::Loss(_) if self.is_progressive => Some(self.assess_closer(&game))
                    .filter(Assessment::is_proven)
                    .unwrap_or_else(|| self.assess(&game, Purpose::Analyse)),
                _ => self.assess(&game, self.purpose()),
            });
            on_turn();
        }
        positions.reverse();
        positions
    }

    /// Looks closer at each open position that follows a proven one.
    fn follow_proofs(&mut self, positions: &mut [Assessment]) {
        for index in 1..positions.len() {
            if positions[index - 1].is_proven() && !positions[index].is_proven() {
                positions[index] = self.assess_closer(&self.game.first_turns(index));
            }
        }
    }

    /// Looks closer at both ends of each move across which the value swings. What that finds may make the value
    /// swing across the moves beside it.
    fn check_swings(&mut self, positions: &mut [Assessment]) {
        let mut is_checked: Vec<bool> = positions.iter().map(Assessment::is_proven).collect();
        let swings = |pair: &[Assessment]| {
            pair[0].value.fall_to(pair[1].seen_from(&pair[0].position)).is_some_and(|fall| fall.abs() >= SUSPICIOUS)
        };
        loop {
            let suspects = positions.windows(2).enumerate().filter(|(_, pair)| swings(pair));
            let due = suspects.flat_map(|(index, _)| [index, index + 1]).rfind(|&index| !is_checked[index]);
            let Some(index) = due else { return };
            positions[index] = self.assess_closer(&self.game.first_turns(index));
            is_checked[index] = true;
        }
    }

    /// A position is at least as good as the move that was made in it, even if its own search has missed that.
    fn learn_from_moves(&self, positions: &mut [Assessment]) {
        for (index, turn) in self.turns.iter().enumerate().rev() {
            let by_turn = Assessment::by_turn(&positions[index].position, turn, &positions[index + 1]);
            if !positions[index].is_proven() && by_turn.value.score > positions[index].value.score {
                positions[index] = by_turn;
            }
        }
    }

    /// Reviews the next turn of `game`, and makes it.
    fn review(&mut self, game: &mut Game, turn: Turn, start: &Assessment, end: &Assessment) -> TurnReview {
        let position = start.position;
        let after = end.seen_from(&position);
        // The same moves in another order are no better, and nor is a turn that goes on from an unfinished one.
        let is_played = |other: &Turn| {
            (1..=other.len()).any(|made| game.rules().play_all(&position, &other[..made]) == end.position)
        };
        let error = start.best.as_ref().filter(|line| !is_played(&line.turns[0]));
        let between = if self.is_progressive { Mistake::in_series } else { Mistake::between };
        let error = error.and_then(|line| Some((between(start.value, after, line.verdict)?, line)));
        let better = error.map(|(_, line)| self.shown(game, &line.turns, line.verdict)).unwrap_or_default();
        game.push_all(&turn);
        let mistake = error.map(|(mistake, _)| mistake);
        let is_punished =
            mistake.is_some_and(|mistake| mistake != Mistake::MissesWin) && game.side() != position.side();
        let refutation = if is_punished { self.shown(game, end.expected(), after.verdict) } else { Vec::new() };
        let is_series = self.is_progressive;
        TurnReview { position, is_series, turn, before: start.value, after, mistake, better, refutation }
    }

    /// A line from `game` as it is shown. A search may have kept only its beginning, so one that is proven is carried
    /// on to the end of the game, and an estimated one until its point can be seen.
    fn shown(&mut self, game: &Game, turns: &[Turn], verdict: Verdict) -> Vec<Turn> {
        let mut turns = turns.to_vec();
        if let Verdict::Win(_) | Verdict::Loss(_) = verdict {
            self.engine.finish_line(game, &mut turns, &self.closer);
        }
        let mut end = game.clone();
        turns.iter().for_each(|turn| end.push_all(turn));
        while !self.is_progressive && turns.len() < ESTIMATED_TURNS && end.outcome().is_none() {
            let Some(line) = self.engine.analyse(&end, self.limits).lines.into_iter().next() else { break };
            line.turns.iter().for_each(|turn| end.push_all(turn));
            turns.extend(line.turns);
        }
        if verdict == Verdict::Unknown {
            turns.truncate(if self.is_progressive { ESTIMATED_SERIES } else { ESTIMATED_TURNS });
        }
        turns
    }
}
