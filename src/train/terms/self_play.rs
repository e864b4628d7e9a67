//! Quick games from random openings, and their quiet positions.

use fastrand::Rng;

use crate::board::Move;
use crate::rules::Game;
use crate::search::{Searcher, Task, Verdict};

/// A game that is still going by then counts as a draw.
const LONGEST_GAME: u16 = 300;

pub fn play_game(start: &Game, searcher: &mut dyn Searcher, nodes: u64, seed: u64) -> Vec<String> {
    let (mut game, mut rng) = (start.clone(), Rng::with_seed(seed));
    for _ in 0..rng.usize(4..12) {
        rng.choice(game.legal_moves()).into_iter().for_each(|mv| game.push(mv));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(16 << 20).build();
    let mut positions = Vec::new();
    let play = || loop {
        if game.outcome().is_some() || game.turns_made() >= LONGEST_GAME {
            break game.outcome().and_then(|outcome| outcome.winner());
        }
        let report = searcher.search(&Task::analysis(game.clone(), nodes, seed), &mut |_| {});
        match (report.verdict, report.best()) {
            (Verdict::Win(_), _) => break Some(game.side()),
            (Verdict::Loss(_), _) => break Some(!game.side()),
            (_, None) => break None,
            (_, Some(turn)) => {
                if is_quiet(&game, turn[0]) {
                    positions.push((game.fen(), game.side(), report.score()));
                }
                game.push(turn[0]);
            }
        }
    };
    let Ok(winner) = pool.map(|pool| pool.install(play)) else { return Vec::new() };
    let layout = start.areas().map_or("none".into(), ToString::to_string);
    let line = |(fen, side, score)| {
        let result = winner.map_or(0.5, |winner| f32::from(winner == side));
        format!("{fen} ; {layout} ; {score} ; {result}")
    };
    positions.into_iter().map(line).collect()
}

/// The search asks for an estimate only where no check or capture is pending.
fn is_quiet(game: &Game, best: Move) -> bool {
    let position = game.position();
    !game.rules().is_check(position) && !position.theirs().has(best.victim()) && best.promotion().is_none()
}
