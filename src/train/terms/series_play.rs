//! Quick games of progressive chess. They are short, so the turns that were not chosen give samples too.

use fastrand::Rng;

use super::fit::expectation;
use crate::rules::{Game, ProgressiveChess, Turn};
use crate::search::{Searcher, SeriesSearcher, Task, Verdict};

const NODES: u64 = 100_000;
const MEMORY: usize = 1 << 24;
const LINES: usize = 6;
/// A game that is still going by then counts as a draw.
const LAST_SERIES: u16 = 16;

pub fn play_game(start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
    let Some(rules) = ProgressiveChess::of(start.rules()) else { return Vec::new() };
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else { return Vec::new() };
    let (mut game, mut rng, mut searcher) = (start.clone(), Rng::with_seed(seed), SeriesSearcher::new(rules, MEMORY));
    for _ in 0..rng.usize(1..4) {
        rng.choice(game.legal_moves()).into_iter().for_each(|mv| game.push(mv));
    }
    let mut samples = Vec::new();
    let winner = loop {
        if game.outcome().is_some() || game.position().series() > LAST_SERIES {
            break game.outcome().and_then(|outcome| outcome.winner());
        }
        let task = Task { lines: LINES, ..Task::analysis(game.clone(), nodes.unwrap_or(NODES), seed) };
        let report = pool.install(|| searcher.search(&task, &mut |_| {}));
        if report.verdict == Verdict::Win(1) {
            break Some(game.side());
        }
        for (index, line) in report.lines.iter().enumerate() {
            let next = after(&game, &line.turns[0]);
            if next.outcome().is_none() {
                samples.push((next.fen(), next.side(), -line.score, index == 0));
            }
        }
        game = after(&game, &report.lines[0].turns[0]);
    };
    let line = |(fen, side, score, was_played)| {
        let result =
            if was_played { winner.map_or(0.5, |it| f32::from(it == side)) } else { expectation(score as f32) };
        format!("{fen} ; none ; {score} ; {result:.3}")
    };
    samples.into_iter().map(line).collect()
}

fn after(game: &Game, turn: &Turn) -> Game {
    let mut game = game.clone();
    turn.iter().for_each(|&mv| game.push(mv));
    game
}
