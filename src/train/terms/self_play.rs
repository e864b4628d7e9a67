//! Quick games of progressive chess. They are short, so the turns that were not chosen give samples too.

use fastrand::Rng;

use crate::board::Move;
use crate::progressive_chess::play::SeriesSearcher;
use crate::rules::{Game, ProgressiveChess};
use crate::search::{Purpose, Searcher, Task, Verdict, expectation};

const NODES: u64 = 30_000;
const MEMORY: usize = 1 << 24;
const LINES: usize = 2;
/// The best turns all have about the same value, however many men they take. Spoilt ones show what a man is worth.
const SPOILT: u64 = 3;
/// A game that is still going by then counts as a draw.
const LAST_SERIES: u16 = 16;

pub fn play_game(start: &Game, nodes: Option<u64>, seed: u64) -> Vec<String> {
    let Some(rules) = ProgressiveChess::of(start.rules()) else { return Vec::new() };
    let mut game = start.clone();
    let mut rng = Rng::with_seed(seed);
    let mut searcher = SeriesSearcher::new(rules, MEMORY);
    for _ in 0..rng.usize(1..4) {
        rng.choice(game.legal_moves()).into_iter().for_each(|mv| game.push(mv));
    }
    // The samples need plain estimates. A search for advice would spend these few nodes on safety, and lower the scores.
    let mut search = |task: Task| searcher.search(&Task { purpose: Purpose::Solve, ..task }, &mut |_| {});
    let mut samples = Vec::new();
    let nodes = nodes.unwrap_or(NODES);
    let winner = loop {
        if game.outcome().is_some() || game.position().series() > LAST_SERIES {
            break game.outcome().and_then(|outcome| outcome.winner());
        }
        let report = search(Task { lines: LINES, ..Task::analysis(game.clone(), nodes, seed) });
        if report.verdict == Verdict::Win(1) {
            break Some(game.side());
        }
        for (index, line) in report.lines.iter().enumerate() {
            let next = after(&game, &line.turns[0]);
            if next.outcome().is_none() {
                samples.push((next.fen(), next.side(), -line.score, index == 0));
            }
        }
        let best = &report.lines[0].turns[0];
        for next in (0..SPOILT).map(|_| spoilt(&game, best, &mut rng)).filter(|next| next.outcome().is_none()) {
            samples.push((next.fen(), next.side(), search(Task::analysis(next, nodes / SPOILT, seed)).score(), false));
        }
        game = after(&game, best);
    };
    let line = |(fen, side, score, was_played)| {
        let result =
            if was_played { winner.map_or(0.5, |it| f32::from(it == side)) } else { expectation(score as f32) };
        format!("{fen} ; none ; {score} ; {result:.3}")
    };
    samples.into_iter().map(line).collect()
}

/// The game after a turn in which one move is left to chance, and so is each later one that this makes illegal.
fn spoilt(start: &Game, turn: &[Move], rng: &mut Rng) -> Game {
    let mut game = start.clone();
    let slip = rng.usize(..turn.len());
    for index in 0.. {
        let legal = game.legal_moves();
        let planned = turn.get(index).filter(|mv| index != slip && legal.contains(mv)).copied();
        match planned.or_else(|| rng.choice(legal)).filter(|_| game.side() == start.side()) {
            Some(mv) => game.push(mv),
            None => break,
        }
    }
    game
}

fn after(game: &Game, turn: &[Move]) -> Game {
    let mut game = game.clone();
    game.push_all(turn);
    game
}
