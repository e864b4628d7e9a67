//! Playing badly on purpose.

use crate::rules::{Game, Turn};
use crate::search::{Limits, Line, Options, Report, Verdict};

/// Even the shortest search beats a beginner. So each level below this one leaves one more turn in twenty to chance.
const CAREFUL: u32 = 10;

/// The limits of a turn at this skill.
pub fn limits(options: &Options, limits: &Limits) -> Limits {
    let nodes = options.is_weakened().then(|| 64 << options.skill);
    Limits { nodes: limits.nodes.into_iter().chain(nodes).min(), ..limits.clone() }
}

/// A random turn, if this is one that is left to chance. The same seed and position give the same answer.
pub fn careless_turn(options: &Options, game: &Game) -> Option<Report> {
    let (rules, mut position) = (game.rules(), *game.position());
    let mut random = fastrand::Rng::with_seed(options.seed ^ position.key());
    if random.u32(..20) >= CAREFUL.saturating_sub(options.skill) || game.outcome().is_some() {
        return None;
    }
    let mut moves = Vec::new();
    while let Some(mv) = random.choice(rules.legal_moves(&position)).filter(|_| position.side() == game.side()) {
        position = rules.play(&position, mv);
        moves.push(mv);
    }
    let lines = vec![Line { turns: vec![Turn::from(&moves[..])], verdict: Verdict::Unknown, score: 0 }];
    Some(Report { verdict: Verdict::Unknown, lines, depth: 1, nodes: moves.len() as u64, time: Default::default() })
}
