//! Quick games of progressive chess, which branch as they go. Each turn is the best of one beam that stands a short hunt.
//!
//! A beam judges a position about as well as a search that takes several times as long, so it gives far more samples.

use std::sync::Arc;

use fastrand::Rng;

use super::sample::Lesson;
use super::straying::stray;
use crate::board::Move;
use crate::progressive_chess::eval::{LONGEST_ODDS, Outlook, SeriesNetwork, probability};
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::progressive_chess::play::{Appraisal, NODES_A_WIDTH, OpenBranch, SeriesCandidates, Threats, guess_mate};
use crate::proofs::checker::GameValue;
use crate::proofs::few_men::FewMen;
use crate::rules::{Game, Position, ProgressiveChess, Rules, Turn};
use crate::search::{Budget, Meter, SCORE_SCALE, Stop};

/// The nodes of a beam that lists turns.
const NODES: u64 = 2400;
/// Those of the first beam of a hunt. Each later one is wider by at least the next.
const FIRST_GUESS: u64 = 300;
const WIDER: u64 = 2;
/// The hunt for a mate that the network is sure of takes so many times the nodes of a beam, and that for another less, by
/// this power of its chance. If it fell faster, the network would never learn of the mates that it overlooks.
const SUREST_HUNT: f32 = 2.5;
const HUNT_POWER: f32 = 0.3;
/// A hunt that finds nothing takes this off the logarithm of the odds of a mate, and leaves at most the next.
const RULED_OUT: f32 = 0.9;
const MOST_MISSED: f32 = -1.8;
/// In one of so many positions the mate finder hunts too, so that the network learns of mates that it would never guess.
const CHECKED_ONE_IN: u32 = 10;
/// It is there to find mates, so its sweep has only so many nodes for each of the chase.
const SWEEP_IN_CHECK: f32 = 0.2;
/// The nodes that an ending of few men may take, and the memory of its tables.
const NODES_TO_SOLVE: u64 = 30_000;
const MEMORY: usize = 1 << 24;
/// The turns that are tried before a position is given up. It then counts as worse than the next turn looks, by the second.
const MOST_TRIED: usize = 4;
const DESPAIR: f32 = 1.0;
/// The numbers of random turns with which a game begins, each as likely as the others.
const RANDOM_TURNS: [u16; 6] = [0, 1, 1, 2, 2, 2];
/// Beyond these odds half of the games end.
const DECIDED: f32 = 3.5;
const LAST_SERIES: u16 = 16;

pub fn play_game(start: &Game, network: &Arc<SeriesNetwork>, nodes: Option<u64>, seed: u64) -> Vec<String> {
    let Some(rules) = ProgressiveChess::of(start.rules()) else { return Vec::new() };
    let budget = Budget::new(Stop::default(), None, u64::MAX);
    let meter = Meter::new(&budget);
    let nodes = nodes.unwrap_or(NODES);
    let mut game = QuickGame { rules, network, meter, nodes, rng: Rng::with_seed(seed), lessons: Vec::new() };
    let mut position = *start.position();
    let first = position.series() + RANDOM_TURNS[game.rng.usize(..RANDOM_TURNS.len())];
    while (position.series() < first || position.moves_made() > 0)
        && let Some(mv) = game.rng.choice(rules.legal_moves(&position))
    {
        position = rules.play(&position, mv);
    }
    game.branch_off(&position);
    game.lessons.iter().map(|lesson| lesson.write(rules)).collect()
}

struct QuickGame<'a> {
    rules: ProgressiveChess,
    network: &'a SeriesNetwork,
    meter: Meter<'a>,
    nodes: u64,
    rng: Rng,
    lessons: Vec<Lesson>,
}

impl QuickGame<'_> {
    /// Plays on from a position, unless the game is over or the hunt finds a mate.
    fn branch_off(&mut self, position: &Position) {
        if self.rules.outcome(position).is_none() && self.hunt(position).is_none() {
            self.play(position);
        }
    }

    /// Plays on from a position in which the hunt has found no mate. Returns its expected result, in hindsight.
    fn play(&mut self, position: &Position) -> Option<f32> {
        let mate = probability(self.after_hunt(position).mate);
        let lesson = if FewMen::covers(position.board()) {
            Lesson::new(*position, mate, None).with_value(self.solve(position)?, 1, None)
        } else {
            let before = self.meter.nodes();
            let mut turns = self.list(position)?;
            let nodes = self.meter.nodes() - before;
            let (best, odds) = self.choose(position, &mut turns);
            let later = best.as_ref().and_then(|best| self.go_on(position, best, odds, &turns));
            Lesson::new(*position, mate, best.map(|best| best.turn)).with_value(odds, nodes, later)
        };
        let result = mate + (1.0 - mate) * lesson.result;
        self.lessons.push(lesson);
        Some(result)
    }

    /// Plays on after the `best` turn, and now and then after one of the `others` too. Returns what came of the best.
    fn go_on(&mut self, start: &Position, best: &OpenBranch, odds: f32, others: &[OpenBranch]) -> Option<f32> {
        if let Some(other) = stray(self.rules, start, odds, &best.turn, others, &mut self.rng) {
            self.branch_off(&other);
        }
        if self.rules.outcome(&best.end).is_some() {
            None
        } else if start.series() >= LAST_SERIES || odds.abs() > DECIDED && self.rng.bool() {
            self.lessons.push(Lesson::new(best.end, probability(self.after_hunt(&best.end).mate), None));
            None
        } else {
            self.play(&best.end).map(|result| 1.0 - result)
        }
    }

    /// The turns of one beam, the most promising first.
    fn list(&mut self, start: &Position) -> Option<Vec<OpenBranch>> {
        let appraisal = Appraisal { rules: self.rules, network: self.network, threats: &Threats::default() };
        let width = self.nodes.div_ceil(NODES_A_WIDTH).try_into().unwrap_or(usize::MAX);
        let list = SeriesCandidates::new(&appraisal, start, width, MEMORY, start.key(), &mut self.meter)?;
        Some(list.ends.iter().map(|end| list.branch(end)).collect())
    }

    /// Takes turns from the list until one allows no mate that the hunt finds. Returns that one, and the odds of the position.
    fn choose(&mut self, start: &Position, turns: &mut Vec<OpenBranch>) -> (Option<OpenBranch>, f32) {
        let mut threats = Threats::default();
        for _ in 0..MOST_TRIED {
            let promise = |&index: &usize| turns[index].promise(&threats, start.side());
            let Some(index) = (0..turns.len()).rev().max_by_key(promise) else { break };
            let branch = turns.remove(index);
            if let Some(outcome) = self.rules.outcome(&branch.end) {
                return (Some(branch), outcome.winner().map_or(0.0, |_| LONGEST_ODDS));
            }
            match self.hunt(&branch.end) {
                Some(mate) => threats.add(&branch.end, mate),
                None => {
                    let odds = -self.after_hunt(&branch.end).value();
                    return (Some(branch), odds);
                }
            }
        }
        let next = turns.iter().map(|branch| branch.promise(&threats, start.side())).max();
        (None, next.map_or(-LONGEST_ODDS, |promise| (promise as f32 / SCORE_SCALE - DESPAIR).max(-LONGEST_ODDS)))
    }

    /// A mate that is found becomes a lesson.
    fn hunt(&mut self, position: &Position) -> Option<&[Move]> {
        let chance = probability(self.network.outlook(position, self.rules.0.0).mate);
        let most = (SUREST_HUNT * chance.powf(HUNT_POWER) * self.nodes as f32) as u64;
        let wider = [most / (WIDER * WIDER), most].into_iter().filter(|&nodes| nodes >= WIDER * FIRST_GUESS);
        let guess = |nodes| guess_mate(self.rules, self.network, position, nodes, MEMORY, &mut self.meter);
        let mate = [FIRST_GUESS].into_iter().chain(wider).find_map(guess).or_else(|| self.check(position))?;
        self.lessons.push(Lesson::new(*position, 1.0, Some(mate)));
        self.lessons.last()?.turn.as_deref()
    }

    /// Now and then, looks for a mate without the network.
    fn check(&mut self, position: &Position) -> Option<Turn> {
        let hunt = (self.rng.u32(..CHECKED_ONE_IN) == 0).then(|| Hunt::new(self.rules, position, MEMORY, 1))?;
        match hunt.work_by_shares(&mut self.meter, self.nodes, SWEEP_IN_CHECK) {
            Finding::Mate(mate) => Some(mate),
            Finding::NoMate | Finding::Open => None,
        }
    }

    /// What the network expects of a position in which the hunt has found no mate.
    fn after_hunt(&self, position: &Position) -> Outlook {
        let Outlook { mate, rest } = self.network.outlook(position, self.rules.0.0);
        Outlook { mate: (mate - RULED_OUT).min(MOST_MISSED), rest }
    }

    /// The odds of an ending, unless it takes too long.
    fn solve(&self, position: &Position) -> Option<f32> {
        let mut nodes = 0;
        let solved = FewMen::new(self.rules, MEMORY).solve(position, &mut |moves| {
            nodes += moves;
            nodes < NODES_TO_SOLVE
        });
        Some(match solved.ok()?.value {
            GameValue::Win => LONGEST_ODDS,
            GameValue::Draw => 0.0,
            GameValue::Loss => -LONGEST_ODDS,
        })
    }
}

#[test]
fn every_sample_is_of_the_start_of_a_series_and_reads_back() {
    use super::sample::SeriesSample;
    use crate::progressive_chess::eval::Intent;
    use crate::rules::SCOTTISH;

    let start = crate::notation::read_fen(&SCOTTISH, "r3k3/pp3p2/2n5/8/8/5N2/PP3P2/R3K3 w - - 0 5").unwrap();
    let mut game = Game::new(SCOTTISH.name(), Arc::new(SCOTTISH), start);
    game.push(game.legal_moves()[0]);
    let lines = (0..20).flat_map(|seed| play_game(&game, &SeriesNetwork::built_in(), Some(400), seed));
    let samples: Vec<_> = lines.map(|line| SeriesSample::read(&line).expect(&line)).collect();
    assert!(samples.iter().all(|sample| sample.position.series() > 5));
    let mates = Vec::from_iter(samples.iter().filter(|it| it.intent == Intent::Mate && !it.turn.is_empty()));
    assert!(!mates.is_empty() && mates.len() < samples.len());
    for SeriesSample { position, turn, .. } in mates {
        let outcome = SCOTTISH.outcome(&SCOTTISH.play_all(position, turn));
        assert_eq!(outcome.and_then(|outcome| outcome.winner()), Some(position.side()));
    }
}
